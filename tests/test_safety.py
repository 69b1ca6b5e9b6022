"""Users' text stays text, secrets stay out, limits hold, and only `verify` and `run` start the author's code."""

import csv
import os
import resource
import subprocess
from xml.etree import ElementTree

import pytest

from checker.base import limits
from tests.project import COMMAND, PRINT, PYTHON, SCRIPT, Project

HOSTILE = "=cmd() <script>alert(1)</script> $x^ | ; rm x [bold] \x1b[31mred\x1b[0m"


def written(project):
    return {file.name: file.read_text("utf-8") for file in project.root.glob("reports/*")}


def test_hostile_text_stays_text_everywhere(project):
    project.write("x", "")
    project.write(
        "train.py",
        "import sys\nprint(sys.argv[1], '{\"y\": %s}' % sys.argv[2])\nsys.exit(sys.argv[1] == 'b')",
    )
    experiment = {"command": "python train.py {text} {seed}", "params": {"text": "a"}}
    claim = {"assert": f"increasing(y, text=['a', {HOSTILE!r}])", "says": HOSTILE, "note": HOSTILE}
    project.study(claim, "y(text='b') > 0", experiment=experiment, title=HOSTILE)
    code, terminal = project.cli("verify", ".")
    files = written(project)
    assert (code, (project.root / "x").exists()) == (3, True)
    assert "[bold]" in terminal
    assert not [name for name, text in {**files, "terminal": terminal}.items() if "\x1b" in text]
    assert "<script>alert" not in files["index.html"] + files["summary.md"]
    assert ElementTree.fromstring(files["junit.xml"].encode()).find(".//testcase") is not None
    assert not [
        cell for row in csv.reader(files["runs.csv"].splitlines()) for cell in row if cell.startswith("=")
    ]


def test_accents_work_under_an_ascii_locale(tmp_path):
    project = Project(tmp_path / "Demšar's files (1)")
    project.write("é/train.py", SCRIPT + "print('✓')\n" + PRINT)
    experiment = {"command": "python train.py {x} {seed} {name}", "params": {"x": 0.0, "name": "š"}}
    project.study(experiment=experiment, title="Demšar ✓", file="é/étude 1.yaml")
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    code, output = project.cli("verify", ".", env=ascii_locale)
    assert code == 0, output
    assert "Demšar ✓" in written(project)["index.html"]
    assert project.results()["claims"][0]["file"] == "é/étude 1.yaml"


def test_secrets_and_the_home_path_are_in_no_output(project):
    git = ["git", "-c", "user.name=a", "-c", "user.email=a@example.com"]
    remote = "https://me:remote-secret@example.com/r.git"
    for arguments in (["init"], ["remote", "add", "origin", remote], ["commit", "--allow-empty", "-m", "."]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)
    source = (
        "import os\ndef run(seed, x): os.system('env; git remote -v'); raise OSError(os.getenv('API_TOKEN'))"
    )
    project.write("train.py", source)
    home = str(project.root.parent)
    project.study(f"y(x='{home}/data') > 0", experiment=PYTHON | {"env": {"DB_PASSWORD": "study-secret"}})
    code, terminal = project.cli("verify", project.root, env={"API_TOKEN": "shell-secret", "HOME": home})
    everything = terminal + "".join(written(project).values())
    assert (code, "OSError: ***" in everything) == (3, True)
    assert [
        text for text in ("remote-secret", "shell-secret", "study-secret", home) if text in everything
    ] == []
    assert len(project.results()["provenance"]["commit"]) == 40


def test_check_report_diff_and_tables_run_none_of_the_authors_code(project):
    trap = f"open({str(project.root / 'ran')!r}, 'w')\n"
    for name in ("train.py", "sitecustomize.py", "json.py", "numpy.py"):
        project.write(name, trap)
    project.write("bin/python", f"#!/bin/sh\ntouch {project.root / 'ran'}").chmod(0o755)
    experiments = {
        "f": PYTHON,
        "m": PYTHON | {"python": "train:run"},
        "c": COMMAND | {"env": {"PYTHONPATH": "."}},
        "own": COMMAND | {"command": "bin/python train.py {x} {seed}"},
        "path": COMMAND | {"env": {"PATH": str(project.root / "bin")}},
    }
    project.study(*(f"{name}.y > 0" for name in experiments), experiments=experiments)
    project.write("t.csv", "y\n1\n1.1\n1.2\n")
    project.study("y > 0", experiment={"table": "t.csv"}, file="table.yaml")
    commands = [("check", "."), ("verify", "table.yaml"), ("report",), ("diff", "reports", "reports")]
    assert [project.cli(*command)[0] for command in commands] == [0, 0, 0, 0]
    assert not (project.root / "ran").exists()


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def study_with(claim, top=""):
    return f"{top}experiments:\n  e: {{python: m:run, params: {{a: 0, b: 0, c: 0}}}}\nclaims:\n  - id: c\n    {claim}\n"


def bomb(wrap):
    return "l0: &l0 {k: v}\n" + "".join(
        f"l{i}: &l{i} {wrap % ', '.join([f'*l{i - 1}'] * 9)}\n" for i in range(1, 12)
    )


THOUSAND, HUNDRED = list(range(1000)), list(range(100))
TOO_MUCH = {
    "file": study_with("assert: y > 0", "#" * limits.STUDY_BYTES + "\n"),
    "aliases": study_with("assert: y > 0", bomb("[%s]")),
    "merges": study_with("assert: y > 0", bomb("{<<: [%s]}")),
    "cycle": study_with("assert: y > 0", "title: &a [*a]\n"),
    "yaml depth": study_with("assert: y > 0", f"title: {'[' * 10_000}{']' * 10_000}\n"),
    "brackets": study_with(f"assert: {'(' * 10_000}y{')' * 10_000} > 0"),
    "fewer brackets": study_with(f"assert: {'(' * 1000}y{')' * 1000} > 0"),
    "signs": study_with(f"assert: y > {'-' * 9000}1"),
    "long sum": study_with(f"assert: y{'+y' * 4000} > 0"),
    "number": study_with(f"assert: y > {'9' * 400}"),
    "metrics": study_with("assert: m0 > 0", "metrics:\n" + "".join(f"  m{i}: m{i + 1}\n" for i in THOUSAND)),
    "sweep": study_with(f"assert: increasing(y, a={THOUSAND})"),
    "checks": study_with(f"assert: inverted_u(y, a={HUNDRED}) or inverted_u(y, b={HUNDRED})"),
    "claims": study_with(f"assert: y > 0\n    for_each: {{a: {THOUSAND}, b: {THOUSAND}, c: {THOUSAND}}}"),
    "tasks": study_with(f"assert: y > 0\n    across: {{a: {THOUSAND}, b: {THOUSAND}, c: {THOUSAND}}}"),
    "seeds": study_with("assert: y > 0\n    seeds: 1000000000"),
    "runs": study_with(
        f"assert: increasing(y, a={HUNDRED})\n    across: {{b: {THOUSAND}}}\n    for_each: {{c: {THOUSAND}}}"
    ),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_a_study_past_a_limit_is_refused_under_a_cap_on_memory_and_time(project, name):
    project.write("study.yaml", TOO_MUCH[name])
    code, output = project.cli("verify", "study.yaml", preexec_fn=capped, env={"OPENBLAS_NUM_THREADS": "1"})
    assert (code, "limit" in output, len(output) < 1000) == (2, True, True), output


def test_a_tower_of_powers_is_refused_under_the_same_cap(project):
    project.write("study.yaml", study_with("assert: y > 9**9**9"))
    code, output = project.cli("verify", "study.yaml", preexec_fn=capped, env={"OPENBLAS_NUM_THREADS": "1"})
    assert (code, "not a finite number" in output) == (2, True), output


def test_a_table_past_the_limit_is_refused(project):
    os.truncate(project.write("t.csv", ""), limits.TABLE_BYTES + 1)
    project.study("y > 0", experiment={"table": "t.csv"})
    assert "over the limit" in project.refusal()


def test_outputs_past_the_limit_fail_that_run(project):
    project.write("train.py", f"def run(seed, x): return {{'y': [0] * {limits.OUTPUT_NUMBERS + 1}}}")
    project.study("y > 0", seeds=1)
    assert "more numbers than the limit" in project.claim().reason


def test_a_run_that_prints_without_end_is_stopped(project):
    source = f"import os, time\ndef run(seed, x):\n    os.ftruncate(1, {limits.PRINTED_BYTES + 1})\n    time.sleep(600)"
    project.write("train.py", source)
    project.study("y > 0", seeds=1)
    assert "printed more than the limit" in project.claim().reason
