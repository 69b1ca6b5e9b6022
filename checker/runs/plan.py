"""Turns an arm and a seed into a job."""

import os
import time
from functools import cache
from pathlib import Path

from checker.base.project import digest
from checker.runs.job import Job
from checker.study.model import Arm, Experiment


def is_parallel(experiment: Experiment) -> bool:
    parallel = experiment.entry.parallel
    return experiment.kind == "python" if parallel is None else parallel


class Planner:
    def __init__(self, journal: Path | None) -> None:
        self._journal = str(journal) if journal else None
        self._since = time.time_ns()
        self.identity = cache(self._identity)

    def _identity(self, experiment: Experiment) -> str:
        """Everything in the study that can change a run's outputs, other than its parameters and seed."""
        entry = experiment.entry
        folders = [os.path.relpath(path, experiment.project) for path in (experiment.folder, experiment.cwd)]
        return digest([experiment.kind, experiment.target, folders, entry.env, entry.capture, entry.threads])

    def job(self, arm: Arm, seed: int) -> Job:
        experiment, entry = arm.experiment, arm.experiment.entry
        return Job(
            kind=experiment.kind,
            target=experiment.target,
            params=arm.params,
            seed=seed,
            repeat=arm.repeat,
            project=str(experiment.project),
            folder=str(experiment.folder),
            cwd=str(experiment.cwd),
            env=entry.env,
            capture=entry.capture,
            inputs=entry.inputs,
            threads=entry.threads or (1 if is_parallel(experiment) else 0),
            timeout=entry.timeout,
            experiment=self.identity(experiment),
            journal=self._journal,
            since=self._since,
        )
