"""Against a real Dask scheduler and worker processes on loopback."""

import subprocess
from contextlib import ExitStack, suppress

import psutil
import pytest

from tests.project import COMMAND, FUNCTION, PRINT, PYTHON, SCRIPT, eventually, numbers
from tests.runs.cluster.workers import Cluster

pytestmark = pytest.mark.xdist_group("cluster")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("workers"), stack, workers=2)


def commands(project, cluster):
    """Of the workers and all that they have started."""
    found = []
    for process in project.processes(cluster.folder):
        with suppress(psutil.NoSuchProcess):
            found.append(process.cmdline())
    return found


def test_a_worker_killed_in_the_middle_changes_no_number(project, cluster):
    project.write("helper.py", "SHIFT = 2")
    project.write("data/shift.txt", "3")
    project.write(
        "train.py",
        """
        import os, random, time, helper

        def run(seed, x):
            if os.environ.get("DOOMED"):
                os.kill(int(open(os.environ["DOOMED"]).read()), 9)
                time.sleep(600)
            time.sleep(0.02)
            y = x + helper.SHIFT + float(open("data/shift.txt").read()) + random.gauss(0, 1 + x)
            return {"y": y, "remote": "reprocheck-" in __file__}
        """,
    )
    experiment = PYTHON | {"ignore": ["$DOOMED"]}
    project.study("y(x=0.1) > y", "y(x=-0.9) < y", "repeatable(y)", seeds={}, experiment=experiment)
    local = project.verify(cache=project.root / ".local")
    pid_file = cluster.folder / "pid"
    with cluster.worker(DOOMED=str(pid_file)) as doomed:
        pid_file.write_text(str(doomed.pid))
        remote = project.verify(cluster=cluster.address, jobs=None)
        assert doomed.poll() == -9
    assert numbers(remote) == numbers(local)
    assert {run.outputs["remote"] for arm in remote.arms for run in arm.runs} == {1}
    assert project.verify().runs.executed == 0, "a local verify can use the cluster's runs"
    eventually(lambda: all("dask" in " ".join(command) for command in commands(project, cluster)))


def test_commands_timeouts_and_crashes_work_as_they_do_locally(project, cluster):
    project.write("train.py", SCRIPT + "x == 2 and __import__('time').sleep(600)\nx == 3 and 1 / 0\n" + PRINT)
    experiment = COMMAND | {"timeout": 3, "parallel": True}
    project.study("y(x=1) > 0.1", "y(x=2) > 0", "y(x=3) > 0", experiment=experiment, seeds=2, confidence=0.8)
    fine, hung, crashed = project.verify(cluster=cluster.address).claims
    assert (fine.status, "timed out" in hung.reason, "status 1" in crashed.reason) == ("pass", True, True)


@pytest.mark.parametrize("library", ["torch", "click"], ids=["checked first", "seen in a run"])
def test_a_worker_with_another_version_is_refused(project, tmp_path, library):
    info = tmp_path / "site" / f"{library}-0.1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Name: {library}\nVersion: 0.1\n")
    project.write("train.py", "import click\n" + FUNCTION)
    project.study(seeds=10)
    with ExitStack() as stack:
        own = Cluster(tmp_path, stack, workers=0)
        stack.enter_context(own.worker(PYTHONPATH=str(info.parent)))
        assert f"is refused: {library} is 0.1 there" in project.refusal(cluster=own.address, jobs=None)


def test_a_file_that_was_not_sent_is_an_error_and_inputs_sends_it(project, cluster):
    project.write(".data/a", "")
    project.write("train.py", "import glob\ndef run(seed, x): return {'y': len(glob.glob('.data/*'))}")
    project.study("always(y == 1)")
    assert "only if `inputs` lists them" in project.claim(cluster=cluster.address).reason
    project.study("always(y == 1)", experiment=PYTHON | {"inputs": ".data/*"})
    assert project.claim(cluster=cluster.address).status == "pass"


@pytest.mark.parametrize("sent", [15, 9])
def test_stopping_verify_stops_the_runs_on_the_workers(project, cluster, sent):
    project.write("train.py", "import os\ndef run(seed, x): os.system('sleep 600')")
    project.study()

    def sleeping():
        return ["sleep", "600"] in commands(project, cluster)

    process = project.start("verify", ".", "--cluster", cluster.address)
    eventually(sleeping)
    assert cluster.leftovers()
    process.send_signal(sent)
    process.communicate(timeout=30)
    eventually(lambda: not sleeping())
    eventually(lambda: cluster.leftovers() == [])


def test_a_run_sees_our_variables_and_not_the_workers(project, cluster, monkeypatch):
    project.write("src/shift.py", "SHIFT = 10")
    project.write(
        "train.py",
        """
        import os, time, shift

        def run(seed, x):
            time.sleep(0.05)
            return {"y": shift.SHIFT + float(os.getenv("RATE", 0)) + float(os.getenv("THEIRS", 0))}
        """,
    )
    project.study("always(y == 12)", seeds=9)
    monkeypatch.setenv("RATE", "2")
    monkeypatch.setenv("PYTHONPATH", str(project.root / "src"))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    with cluster.worker(RATE="5", THEIRS="100"):
        code, output = project.cli("verify", ".", "--cluster", cluster.file)
    assert code == 0, output
    assert "0 executed" in project.cli("verify", ".")[1], "a local verify can use those runs"


@pytest.mark.parametrize(
    ("name", "cause"), [("API_KEY", "is a secret"), ("SLURM_JOB_ID", "describes the machine")]
)
def test_a_variable_that_is_not_sent_is_refused_by_name(project, cluster, monkeypatch, name, cause):
    project.write("train.py", f"import os\ndef run(seed, x): return {{'y': len(os.getenv('{name}', ''))}}")
    project.study("always(y == 0)")
    monkeypatch.setenv(name, "only-ours")
    refusal = project.refusal(cluster=cluster.address)
    assert f"${name} differs there and {cause}" in refusal
    assert f"`ignore: [${name}]`" in refusal
    project.study("always(y == 0)", experiment=PYTHON | {"ignore": [f"${name}"]})
    assert project.claim(cluster=cluster.address).status == "pass"


def test_neither_secrets_nor_unread_variables_reach_the_scheduler(project, cluster):
    project.write(".env", "DB_PASS=in-the-env-file")
    project.write(
        "train.py", "import os\ndef run(seed, x): os.getenv('HF_TOKEN', 'RATE'); os.system('sleep 600')"
    )
    project.study()

    def held(dask_scheduler):
        import pickle

        tasks = [pickle.dumps(task.run_spec) for task in dask_scheduler.tasks.values()]
        return b"".join([*dask_scheduler.worker_plugins.values(), *tasks]) if tasks else b""

    ours = {"HF_TOKEN": "in-a-secret", "UNREAD": "in-an-unread-one", "RATE": "in-a-read-one"}
    with project.start("verify", ".", "--cluster", cluster.address, env=ours) as process:
        try:
            eventually(lambda: cluster.client.run_on_scheduler(held))
            sent = cluster.client.run_on_scheduler(held)
        finally:
            process.kill()
    values = [*ours.values(), "in-the-env-file", "sleep 600"]
    assert [value for value in values if value.encode() in sent] == ["in-a-read-one", "sleep 600"]


def test_a_file_that_only_we_have_is_an_error_even_if_the_run_does_without(project, cluster):
    subprocess.run(["git", "init", "-q"], check=True)
    project.write(".gitignore", "local.cfg")
    project.write("local.cfg", "")
    project.write("train.py", "import os\ndef run(seed, x): return {'y': os.path.exists('local.cfg')}")
    project.study("always(y == 0)")
    claim = project.claim(cluster=cluster.address)
    assert (claim.status, "copy of local.cfg" in claim.reason) == ("error", True)


@pytest.mark.parametrize("observe", [True, False])
def test_a_script_may_write_logs_and_read_ignored_files_that_its_arguments_name(project, cluster, observe):
    subprocess.run(["git", "init", "-q"], check=True)
    project.write(".gitignore", "data\nlogs")
    project.write("data/y.json", '{"y": 1}')
    project.write("logs/old.txt", "")
    script = "#!/bin/sh -e\nmkdir -p out\necho $2 > logs/$2.txt\necho $2 >> out/history\ncat $1/y.json"
    project.write("train.sh", script).chmod(0o755)
    project.study(
        "always(y == 1)", experiment={"command": "./train.sh data {seed}", "observe": observe}, seeds=5
    )
    claim = project.claim(cluster=cluster.address)
    assert claim.status == "pass", claim.reason


def test_two_workers_on_one_machine_share_neither_a_slot_nor_a_gpu(project, tmp_path):
    project.write(
        "train.py",
        f"""
        import os, time

        def run(seed, x):
            marks = ["{tmp_path}/" + name + os.environ[name] for name in ("SLOT", "CUDA_VISIBLE_DEVICES")]
            for mark in marks:
                os.mkdir(mark)
            time.sleep(0.5)
            for mark in marks:
                os.rmdir(mark)
            return {{"y": int(os.environ["CUDA_VISIBLE_DEVICES"])}}
        """,
    )
    project.study("always(y > 3)", experiment=PYTHON | {"gpus": 1, "env": {"SLOT": "{slot}"}}, seeds=6)
    with ExitStack() as stack:
        own = Cluster(tmp_path, stack, workers=0)
        for _ in range(2):
            stack.enter_context(own.worker(CUDA_VISIBLE_DEVICES="4,5"))
        found = project.verify(cluster=own.address, jobs=None)
    assert found.claims[0].status == "pass", found.claims[0].reason
    assert {run.outputs["y"] for run in found.arms[0].runs} == {4, 5}


def test_a_ref_runs_its_own_code_on_the_workers(project, cluster):
    project.write("src/model.py", "QUALITY = 9")
    project.write(
        "train.py", "import model\ndef run(seed, x): return {'y': model.QUALITY + len(open('data').read())}"
    )
    project.write(".gitignore", "data")
    project.write("data", "1")
    git = ["git", "-c", "user.name=a", "-c", "user.email=a@example.com"]
    for arguments in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "."]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)
    project.write("src/model.py", "QUALITY = 1")
    branch = PYTHON | {"inputs": ["data"], "env": {"PYTHONPATH": "src"}}
    experiments = {"branch": branch, "main": PYTHON | {"inputs": ["data"], "ref": "main"}}
    project.study("always(branch.y == 2)", "always(main.y == 10)", experiments=experiments)
    found = project.verify(cluster=cluster.address)
    assert [(claim.status, claim.reason) for claim in found.claims] == [("pass", "")] * 2
    assert project.verify().runs.executed == 0


def test_a_timed_experiment_is_refused(project, cluster):
    project.write("train.py", FUNCTION)
    project.study("seconds < 10", experiment=PYTHON | {"timed": True})
    assert "without --cluster" in project.refusal(cluster=cluster.address)
