"""Functions and commands, run in real worker processes."""

import os
import shlex
from itertools import count

import pytest

from tests.project import COMMAND, FUNCTION, PRINT, PYTHON, SCRIPT, numbers


def outputs(results, name="y"):
    return [run.outputs[name] for arm in results.arms for run in arm.runs]


def test_exit_codes(project):
    project.write("train.py", FUNCTION)
    codes = []
    for claims in (
        ["y(x=1) > y"],
        ["y(x=1) < y"],
        [{"assert": "y(x=1) < y", "expect": "fail"}],
        [{"assert": "y(x=1) > y", "expect": ["fail", "inconclusive"]}],
        ["y(x=1) < y", "y(x='crash') > y"],
    ):
        project.study(*claims)
        codes.append(project.cli("verify", ".")[0])
    assert codes == [0, 1, 0, 1, 3]
    assert [claim["status"] for claim in project.results()["claims"]] == ["fail", "error"]


def test_seeds_are_added_only_while_a_claim_is_open_and_runs_are_shared(project):
    project.write("train.py", FUNCTION)
    seeds = {"min": 5, "max": 40}
    project.study("y(x=1) > y", "y(x=1e-9) > y(x=0)", "always(y(x=2) > 0)", seeds=seeds)
    project.study("y(x=1.0) > 0", file="other.yaml", seeds=seeds)
    found = project.verify(jobs=1)
    _, clear, tie, _ = found.claims
    assert [(c.seeds, c.stop) for c in found.claims if c is not tie] == [
        (5, "settled"),
        (5, "settled"),
        (5, "fixed"),
    ]
    assert (clear.status, tie.status, tie.seeds > 5) == ("pass", "inconclusive", True)
    assert found.runs.executed == 5 + 2 * tie.seeds + 5
    assert found.dataframe().groupby("x").size().to_dict() == {0: tie.seeds, 1e-9: tie.seeds, 1: 5, 2: 5}


def test_max_runs_leaves_claims_open_and_resumable(project):
    project.write("train.py", FUNCTION)
    project.study()
    for most, executed, status in [
        (0, 0, "inconclusive"),
        (4, 4, "inconclusive"),
        (9, 2, "pass"),
        (0, 0, "pass"),
    ]:
        found = project.verify(max_runs=most)
        assert (found.runs.executed, found.claims[0].status) == (executed, status)


def test_code_that_can_be_imported_only_once_is_imported_by_each_run(project):
    project.write("train.py", "import sys\nassert not hasattr(sys, 'flag')\nsys.flag = 1\n" + FUNCTION)
    project.study()
    assert project.claim(jobs=1).status == "pass"


@pytest.mark.parametrize(
    ("file", "target"),
    [
        ("checker.py", "checker.py:run"),
        ("checker.py", "checker:run"),
        ("json.py", "json.py:run"),
        ("my dír/my-train.py", "my dír/my-train.py:run"),
        ("pkg/train.py", "pkg/train.py:run"),
        ("pkg/train.py", "pkg.train:run"),
    ],
)
def test_where_a_function_may_live(project, file, target):
    project.write("pkg/__init__.py", "VALUE = 1")
    project.write(file, ("from . import VALUE\n" if "pkg" in file else "") + FUNCTION)
    project.study(experiment=PYTHON | {"python": target})
    assert project.claim().status == "pass"


def test_repeatable_runs_each_seed_in_a_second_process(project):
    project.write("train.py", "def run(seed, x): return {'y': seed, 'order': hash('text') % 999983}")
    project.study("repeatable(y)", "repeatable(order)")
    found = project.verify()
    assert ([claim.status for claim in found.claims], found.runs.executed) == (["pass", "fail"], 6)


@pytest.mark.parametrize(
    ("ending", "keys"),
    [
        ("print({'y': 0}, json.dumps({'y': 9}), json.dumps({'y': y, 'n': {'y': 9}}, indent=2), 'done')", {}),
        ("json.dump({'y': y}, open(sys.argv[3], 'w'))", {"command": COMMAND["command"] + " {out}"}),
        (
            "print('y: 9'); print(f'y: \\x1b[1m{y}\\x1b[0m,', file=sys.stderr)",
            {"capture": {"y": r"y: (\S+)"}},
        ),
        ("print(json.dumps({'val': {'y': y}}))", {"rename": {"val/y": "y"}}),
    ],
)
def test_a_commands_metrics(project, ending, keys):
    project.write("train.py", FUNCTION)
    project.study()
    expected = numbers(project.verify())
    project.write("train.py", SCRIPT + ending)
    project.study(experiment=COMMAND | keys)
    assert numbers(project.verify()) == expected


def test_a_value_stays_one_argument(project):
    text = "a b; rm x $(y) {seed} 'é\""
    project.write(
        "train.py", f"import json, sys\nprint(json.dumps({{'ok': sys.argv[1:3] == [{text!r}, '{{a:1}}']}}))"
    )
    command = {"command": "python train.py {text} {a:1} {seed}", "params": {"text": text}}
    project.study("always(ok)", experiment=command)
    assert project.claim().status == "pass"


@pytest.mark.parametrize(("parallel", "slots"), [(None, {0}), (True, {0, 1})])
def test_commands_run_one_at_a_time_unless_told_otherwise(project, parallel, slots):
    project.write(
        "sub/train.py",
        """
        import json, os, sys, time
        assert not os.listdir(sys.argv[2])
        open(sys.argv[2] + "/scratch", "w")
        time.sleep(0.1)
        print(json.dumps({"y": int(os.environ["GPU"])}))
        """,
    )
    keys = {
        "command": "python train.py {seed} {dir}",
        "env": {"GPU": "{slot}"},
        "cwd": "sub",
        "parallel": parallel,
    }
    project.study("always(y >= 0)", experiment=keys)
    assert set(outputs(project.verify())) == slots


@pytest.mark.parametrize(
    ("source", "experiment", "message"),
    [
        ("def run(seed, x): return 0.9", PYTHON, "returned float instead of a mapping"),
        ("def train(seed, x): pass", PYTHON, "no function 'run'. It defines: train"),
        ("def run(seed): pass", PYTHON, "unexpected keyword argument 'x'"),
        ("def run(", PYTHON, "SyntaxError"),
        ("import sys\ndef run(seed, x): sys.exit(0)", PYTHON, "SystemExit"),
        ("print('done')", COMMAND, "printed no JSON object"),
        ("print('done')", COMMAND | {"capture": {"y": "y=(.*)"}}, "matches the pattern for 'y'"),
        ("print('y=oops')", COMMAND | {"capture": {"y": "y=(.*)"}}, "captured 'oops'"),
        (SCRIPT + PRINT + "sys.exit(4)", COMMAND, "exited with status 4"),
        ("", COMMAND | {"command": "no-such-program {x} {seed}"}, "cannot start 'no-such-program'"),
    ],
    ids=count(),
)
def test_a_broken_experiment_names_the_cause(project, source, experiment, message):
    project.write("train.py", source)
    project.study("y > 0", experiment=experiment, seeds=2)
    claim = project.claim()
    assert claim.status == "error"
    assert message in claim.reason


def test_a_misspelt_metric_costs_one_run_per_worker(project):
    project.write(
        "train.py", "def run(seed, x):\n    open('calls', 'a').write('.')\n    return {'acc': 1, 'loss': 2}"
    )
    project.study("ac(x=1) > ac", seeds=20)
    assert "Did you mean 'acc'? Its metrics: acc, loss." in project.claim().reason
    assert len((project.root / "calls").read_text()) <= 2


@pytest.mark.parametrize("bad", ["1 / 0", "float('nan')", "float('-inf')"])
def test_three_bad_seeds_of_ten_are_an_error(project, bad):
    project.write("train.py", f"def run(seed, x): return {{'y': {bad} if seed % 3 == 0 else seed}}")
    project.study("y > 0", seeds=10)
    assert project.cli("verify", ".")[0] == 3
    assert "seeds 3, 6, 9" in project.results()["claims"][0]["reason"]
    assert "seeds 3, 6, 9" in (project.root / "reports/index.html").read_text("utf-8")


def test_each_crash_is_shown_with_its_traceback_and_a_command_that_repeats_it(project):
    project.write("train.py", "def run(seed, x):\n    raise [KeyError, OSError, ValueError][seed - 1](x)")
    project.study("y(x='a b') > 0")
    _, output = project.cli("verify", ".")
    before_verdict = output.partition("ERROR c0")[0]
    assert before_verdict.count('File "train.py", line 2') == 3
    commands = sorted(
        line.partition("To repeat it: ")[2] for line in output.splitlines() if "To repeat" in line
    )
    code, again = project.cli(*shlex.split(commands[2])[1:])
    assert (code, again.splitlines()[-1]) == (3, "Run failed: ValueError: a b")


@pytest.mark.parametrize("bad", ["1 / 0", "float('nan')", "'out of memory'"])
def test_a_run_that_failed_is_tried_again(project, bad):
    source = f"import os\ndef run(seed, x): return {{'y': 9 + seed if seed != 2 or os.path.exists('ok') else {bad}}}"
    project.write("train.py", source)
    project.study("y > 0")
    assert project.claim().status == "error"
    project.write("ok", "")
    found = project.verify()
    assert (found.claims[0].status, found.runs.executed) == ("pass", 1)


def test_a_flag_that_is_set_in_five_of_five_runs_is_no_pass(project):
    project.write("train.py", "def run(seed, x): return {'success': 1.0, 'time': seed}")
    project.study("success > 0.9", seeds=5)
    assert project.claim().status == "inconclusive"


def test_a_script_that_ignores_its_seed_is_inconclusive(project):
    project.write("train.py", SCRIPT.replace("{seed} ", "") + PRINT)
    project.study(experiment=COMMAND, seeds={})
    claim = project.claim()
    assert (claim.status, claim.seeds) == ("inconclusive", 10)
    assert "the seed is being ignored" in claim.reason


def test_the_sentence_agrees_with_the_verdict_when_arms_are_swapped(project, capsys):
    project.write("train.py", FUNCTION.replace('"y"', '"loss"'))
    project.study("loss(x=0) < loss(x=1)", "loss(x=1) < loss(x=0)")
    project.verify()
    first, _, second = capsys.readouterr().out.partition("FAIL c1")
    assert "it is lower, as claimed" in first
    assert "it is higher, contrary to the claim" in second


def test_one_cpu_means_one_worker_with_one_thread(project):
    project.write("train.py", "import os\ndef run(seed, x): return {'y': int(os.environ['OMP_NUM_THREADS'])}")
    project.study("always(y == 1)", experiment=PYTHON | {"threads": 8})
    one = {min(os.sched_getaffinity(0))}
    assert project.cli("verify", ".", preexec_fn=lambda: os.sched_setaffinity(0, one))[0] == 0
    assert project.results()["provenance"]["workers"] == 1


def test_no_worker_idles_while_any_claim_needs_a_run(project):
    source = """
        import os, time
        def run(seed, x):
            open(f"started-{x}", "w")
            while not os.path.exists(f"started-{1 - x}"):
                time.sleep(0.01)
            return {"y": 1}
        """
    project.write("train.py", source)
    project.study("y(x=0) > 0", "y(x=1) > 0", experiment=PYTHON | {"deterministic": True, "timeout": 20})
    assert project.verify().exit_code == 0


def test_torch_stays_out_of_the_main_process(project):
    project.write("train.py", FUNCTION)
    project.study()
    _, output = project.cli("verify", ".", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in output.splitlines()}
    assert "numpy" in imported
    assert not imported & {"torch", "pandas", "scipy.stats"}


@pytest.mark.parametrize(("flag", "off"), [("{aug:--aug}", []), ("{aug:--aug/--no-aug}", ["--no-aug"])])
def test_a_boolean_becomes_a_flag(project, flag, off):
    project.write("train.py", f"import sys\nprint('{{\"y\": %d}}' % [{off}, ['--aug']].index(sys.argv[2:]))")
    command = {"command": f"python train.py {{seed}} {flag}", "params": {"aug": False}}
    project.study("always(y == 0 and y(aug=true) == 1)", experiment=command, seeds=1)
    assert project.claim().status == "pass"
    project.study("always(y(aug='no') == 0)", experiment=command, seeds=1)
    assert "takes true or false, not 'no'" in project.refusal()
    project.study("always(y == 0)", experiment=command | {"params": {"aug": "no"}})
    assert "must be true or false" in project.refusal()


def test_a_command_that_fails_on_an_empty_argument_is_shown_how_to_write_a_flag(project):
    project.write("train.py", "raise SystemExit(2)")
    command = {"command": "python train.py {seed} {aug}", "params": {"aug": ""}}
    project.study("y > 0", "y(aug='--aug') > 0", experiment=command, seeds=1)
    empty, given = project.verify().claims
    assert "write {aug:--aug}" in empty.reason
    assert given.reason.endswith("it exited with status 2.")


def test_timed_runs_go_alone_take_turns_and_are_never_reused(project, tmp_path):
    source = f"""
        import time
        def run(seed, x):
            print("start", seed, file=open({str(tmp_path / "log")!r}, "a", buffering=1))
            time.sleep(x)
            print("end", seed, file=open({str(tmp_path / "log")!r}, "a", buffering=1))
            return {{"y": 1}}
        """
    project.write("train.py", source)
    project.study(
        "always(seconds(x=0.05) >= 0.05 and seconds(x=0.02) >= 0.02)", experiment=PYTHON | {"timed": True}
    )
    assert project.claim(jobs=4).status == "pass"
    expected = [f"{event} {seed}" for seed in (1, 1, 2, 2, 3, 3) for event in ("start", "end")]
    assert (tmp_path / "log").read_text().splitlines() == expected
    assert project.verify().runs.executed == 6
