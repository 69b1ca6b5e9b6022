"""The ways to name a cluster, and clusters that change size."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from threading import Thread

import pytest
from distributed import Client, LocalCluster

from checker.runs.cluster.pool import ClusterPool
from checker.runs.inputs import Inputs
from checker.runs.plan import Planner
from checker.study.load import load_studies
from tests.project import FUNCTION, ROOT, eventually
from tests.runs.cluster.workers import LOCAL_CLUSTER, Cluster, free_port

pytestmark = pytest.mark.xdist_group("connection")


@pytest.fixture
def study(project, monkeypatch):
    monkeypatch.setattr("checker.runs.cluster.connection.CONNECT_SECONDS", 2)
    project.write("train.py", FUNCTION)
    project.study()


def test_tls_works_with_a_cluster_or_a_client_and_both_stay_open(project, study):
    with (
        LocalCluster(n_workers=1, security=True, protocol="tls://", **LOCAL_CLUSTER) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        for named in (cluster, client):
            found = project.verify(cluster=named, fresh=True)
            assert (found.exit_code, found.runs.cached, found.provenance.cluster) == (0, 0, True)
        assert client.submit(abs, -1).result() == 1

        code, output = project.cli("verify", ".", "--fresh", "--cluster", cluster.scheduler_address)
        assert (code, "TLS__CA_FILE" in output) == (2, True), output

        env = {}
        for name, text in [
            ("CA_FILE", cluster.security.tls_ca_file),
            ("CLIENT__CERT", cluster.security.tls_client_cert),
            ("CLIENT__KEY", cluster.security.tls_client_key),
        ]:
            env[f"DASK_DISTRIBUTED__COMM__TLS__{name}"] = str(project.write(f"../{name}", text))
        code, output = project.cli("verify", ".", "--fresh", "--cluster", cluster.scheduler_address, env=env)
        assert code == 0, output
    assert "The Dask client is closed" in project.refusal(cluster=client, fresh=True)


@pytest.mark.parametrize(
    ("named", "cause"),
    [
        ("tcp://127.0.0.1:{port}", "Cannot reach a Dask scheduler at tcp://127.0.0.1"),
        ("tls://127.0.0.1:{port}", "For TLS, set"),
        ("htp://127.0.0.1:{port}", "unknown address scheme"),
        ("missing.json", "scheduler file missing.json: No such file"),
        ("train.py", "it holds no address"),
        ("", "must be an address"),
    ],
)
def test_a_cluster_that_cannot_be_reached_is_refused_with_the_cause(project, study, named, cause):
    assert cause in project.refusal(cluster=named.format(port=free_port()))


def test_an_adaptive_cluster_grows_with_the_work(project):
    project.write("train.py", "import time\ndef run(seed, x): time.sleep(1); return {'y': seed}")
    project.study("always(y > 0)", seeds=16)
    with LocalCluster(n_workers=0, **LOCAL_CLUSTER) as cluster:
        cluster.adapt(minimum=0, maximum=3, interval="200ms", wait_count=100)
        assert project.claim(cluster=cluster, jobs=None).status == "pass"
        assert len(cluster.workers) > 1


def test_having_no_worker_is_shown_and_so_is_losing_the_scheduler(project, tmp_path):
    project.write("train.py", "import time\ndef run(seed, x): time.sleep(600)")
    project.study()
    with ExitStack() as stack:
        cluster = Cluster(tmp_path, stack, workers=0)
        process = stack.enter_context(project.start("verify", ".", "--cluster", cluster.file))
        stack.callback(process.kill)

        def shown(text):
            return any(text in line for line in process.stdout)

        assert shown("has no workers yet")
        with cluster.worker():
            assert shown("has a worker now")
        assert shown("has no workers left")
        cluster.client.close()
        cluster.scheduler.kill()
        assert shown("Is the scheduler still up")
        assert process.wait(30) == 2


def test_the_slurm_recipe_works_with_stand_ins_for_slurms_commands(project, tmp_path):
    """The real dask-jobqueue writes the job scripts, and this sbatch starts each of them here."""
    sbatch = (
        '#!/bin/sh\nsetsid bash -c "$(cat "$1")" >/dev/null 2>&1 </dev/null &\necho "Submitted batch job $!"'
    )
    project.write("../bin/sbatch", sbatch).chmod(0o755)
    project.write("../bin/scancel", '#!/bin/bash\nkill -- "-$1" || true').chmod(0o755)
    project.cli("init")
    (recipe,) = re.findall(
        r"^```python\n(.*?)^```$", (ROOT / "docs/cluster.md").read_text("utf-8"), re.M | re.S
    )
    assert '"ib0"' in recipe
    recipe = recipe.replace('"ib0"', '"lo"').replace("maximum_jobs=4", "maximum_jobs=1")
    env = os.environ | {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}", "HOME": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", recipe], env=env, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert project.results()["provenance"]["cluster"]


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_closing_the_pool_frees_every_thread_that_waits_for_a_run(project, study, tmp_path):
    """It races with the end of the client's event loop, so it is tried many times."""
    (arm, _) = load_studies([project.root]).claims[0].arms
    job = Planner(project.root / ".reprocheck").job(arm, 1)
    with ExitStack() as stack:
        cluster = Cluster(tmp_path, stack, workers=0)

        def waiting():
            return cluster.client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))

        for _ in range(15):
            pool = ClusterPool(cluster.address, None, Inputs(), print)
            threads = [
                Thread(target=pool.run, args=(job, slot, lambda: True), daemon=True) for slot in range(32)
            ]
            for thread in threads:
                thread.start()
            eventually(lambda: waiting() == 32)
            pool.close()
            for thread in threads:
                thread.join(10)
                assert not thread.is_alive()
            eventually(lambda: waiting() == 0)
