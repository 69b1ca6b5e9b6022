"""Against a real Dask scheduler and worker processes on loopback."""

import os
import socket
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from distributed import Client

from tests.project import COMMAND, FUNCTION, PRINT, PYTHON, SCRIPT, eventually, numbers

pytestmark = pytest.mark.xdist_group("cluster")


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return f"tcp://127.0.0.1:{server.getsockname()[1]}"


@contextmanager
def dask(folder, *arguments, **env):
    common = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        ["dask", *arguments, *common], cwd=folder, env=os.environ | env, **quiet
    ) as process:
        try:
            yield process
        finally:
            process.kill()


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.address = folder, free_address()
        stack.enter_context(dask(folder, "scheduler", "--host", self.address))
        self.client = stack.enter_context(Client(self.address, timeout=60))
        for _ in range(2):
            stack.enter_context(self.worker())

    @contextmanager
    def worker(self, **env):
        before = len(self.client.nthreads())
        options = ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--local-directory", self.folder]
        with dask(
            self.folder, "worker", self.address, *options, STARTED_BY=str(self.folder), **env
        ) as process:
            self.client.wait_for_workers(before + 1, timeout=60)
            yield process
        eventually(lambda: len(self.client.nthreads()) <= before)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("workers"), stack)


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
    project.study("y(x=0.1) > y", "y(x=-0.9) < y", "repeatable(y)", seeds={})
    local = project.verify(cache=project.root / ".local")
    pid_file = cluster.folder / "pid"
    with cluster.worker(DOOMED=str(pid_file)) as doomed:
        pid_file.write_text(str(doomed.pid))
        remote = project.verify(cluster=cluster.address, jobs=None)
        assert doomed.poll() == -9
    assert numbers(remote) == numbers(local)
    assert {run.outputs["remote"] for arm in remote.arms for run in arm.runs} == {1}
    assert project.verify().runs.executed == 0, "a local verify can use the cluster's runs"
    eventually(
        lambda: not [p for p in project.processes(cluster.folder) if "dask" not in " ".join(p.cmdline())]
    )


def test_commands_timeouts_and_crashes_work_as_they_do_locally(project, cluster):
    project.write("train.py", SCRIPT + "x == 2 and __import__('time').sleep(600)\nx == 3 and 1 / 0\n" + PRINT)
    experiment = COMMAND | {"timeout": 3, "parallel": True}
    project.study("y(x=1) > 0.1", "y(x=2) > 0", "y(x=3) > 0", experiment=experiment, seeds=2, confidence=0.8)
    fine, hung, crashed = project.verify(cluster=cluster.address).claims
    assert (fine.status, "timed out" in hung.reason, "status 1" in crashed.reason) == ("pass", True, True)


@pytest.mark.parametrize("library", ["torch", "click"], ids=["checked first", "seen in a run"])
def test_a_worker_with_another_version_is_refused(project, cluster, tmp_path, library):
    info = tmp_path / "site" / f"{library}-0.1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Name: {library}\nVersion: 0.1\n")
    project.write("train.py", "import click, time; time.sleep(0.1)\n" + FUNCTION)
    project.study(seeds=10)
    with cluster.worker(PYTHONPATH=str(info.parent)):
        assert f"is refused: {library} is 0.1 there" in project.refusal(cluster=cluster.address, jobs=None)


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
        return [process for process in project.processes(cluster.folder) if process.name() == "sleep"]

    process = project.start("verify", ".", "--cluster", cluster.address)
    eventually(sleeping)
    process.send_signal(sent)
    process.communicate(timeout=30)
    eventually(lambda: not sleeping())


def test_an_unreachable_scheduler_is_a_clear_error(project, monkeypatch):
    monkeypatch.setattr("checker.runs.cluster.pool.CONNECT_SECONDS", 0.5)
    project.write("train.py", FUNCTION)
    project.study()
    assert "Cannot reach a Dask scheduler" in project.refusal(cluster=free_address())
