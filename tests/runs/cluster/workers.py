"""Real Dask schedulers and workers, all on loopback."""

import json
import os
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from distributed import Client

from tests.project import eventually

LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
LOCAL_CLUSTER = LOOPBACK | {"threads_per_worker": 1, "worker_dashboard_address": "127.0.0.1:0"}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def dask(folder, *arguments, **env):
    common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        ["dask", *arguments, *common], cwd=folder, env=os.environ | env, **quiet
    ) as process:
        try:
            yield process
        finally:
            process.kill()


class Cluster:
    def __init__(self, folder, stack, workers):
        self.folder, self.file = folder, folder / "scheduler.json"
        self.scheduler = stack.enter_context(
            dask(folder, "scheduler", "--port", "0", "--scheduler-file", self.file)
        )
        eventually(lambda: self.file.exists() and self.file.read_text().rstrip().endswith("}"), 60)
        self.address = json.loads(self.file.read_text())["address"]
        self.client = stack.enter_context(Client(self.address, timeout=60, set_as_default=False))
        for _ in range(workers):
            stack.enter_context(self.worker())

    @contextmanager
    def worker(self, **env):
        before = self.client.nthreads().keys()
        options = ["--nthreads", "1", "--no-nanny", "--local-directory", self.folder]
        with dask(
            self.folder, "worker", self.address, *options, STARTED_BY=str(self.folder), **env
        ) as process:
            eventually(lambda: self.client.nthreads().keys() - before, 60)
            yield process
        if self.scheduler.poll() is None:
            eventually(lambda: self.client.nthreads().keys() <= before)

    def leftovers(self):
        """What verifies have left on the scheduler and in the workers' folders."""

        def held(dask_scheduler):
            names = [*dask_scheduler.plugins, *dask_scheduler.worker_plugins, *dask_scheduler.tasks]
            return [name for name in names if "reprocheck" in name]

        folders = self.client.run(lambda dask_worker: dask_worker.local_directory).values()
        copies = [copy for folder in folders for copy in Path(folder).glob("reprocheck*")]
        return self.client.run_on_scheduler(held) + copies
