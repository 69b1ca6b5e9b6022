"""Turns an arm and a seed into a job."""

import os
import re
from functools import cache
from pathlib import Path
from typing import Any

from checker.base.project import digest
from checker.runs import gpus
from checker.runs.job import Job
from checker.runs.revisions import Revision
from checker.sources.keys import FileKeys, UnitKeys
from checker.study.model import Arm, Experiment

NAMES_A_GPU = re.compile(r"cuda(:\d+)?$")


def is_parallel(experiment: Experiment) -> bool:
    entry = experiment.entry
    if entry.timed:
        return False
    if entry.parallel is not None:
        return entry.parallel
    return experiment.kind == "python" or bool(entry.gpus)


def may_run_ahead(experiment: Experiment) -> bool:
    """Whether free slots may do runs that no claim needs yet."""
    return is_parallel(experiment)


def _gpus(arm: Arm) -> int:
    """Unless the study says, an arm that asks for `cuda` gets one GPU. With `cuda:1` it needs to see them all."""
    entry = arm.experiment.entry
    if entry.gpus is not None:
        return entry.gpus
    if entry.parallel is not None or "CUDA_VISIBLE_DEVICES" in entry.env or not is_parallel(arm.experiment):
        return 0
    devices = {value for value in arm.params.values() if isinstance(value, str) and NAMES_A_GPU.match(value)}
    if not devices:
        return 0
    return len(gpus.allotted()) if devices - {"cuda", "cuda:0"} else min(len(gpus.allotted()), 1)


class Planner:
    def __init__(self, cache_folder: Path | None, read_only: bool = False) -> None:
        self._cache, self._read_only = (cache_folder or Path(".reprocheck")).resolve(), read_only
        self._identity = cache(_identity)
        self._gpus = cache(_gpus)
        self._revision = cache(Revision)

    def job(self, arm: Arm, seed: int) -> Job:
        job, experiment = self._job(arm, seed), arm.experiment
        if job.kind == "command":
            job.arguments()  # A flag's bad value is the study's fault, and is refused before any run.
        if experiment.entry.ref:
            revision = self._revision(experiment.project, experiment.entry.ref, self._cache)
            job = revision.job(job)
            if not self._read_only:
                revision.prepare(job)
        return job

    def _job(self, arm: Arm, seed: int) -> Job:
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
            experiment=self._identity(experiment),
            ignore=entry.ignore,
            labels=_labels(experiment),
            read=entry.read,
            read_keys=_read_keys(experiment),
            observe=entry.observe and not entry.timed,  # Observation would be part of the time.
            exclusive=not is_parallel(experiment),
            # A repeated run writes the very files that `read` takes from the first.
            alone=entry.timed or (arm.repeat and "{dir}" not in (entry.read or "{dir}")),
            timed=entry.timed,
            gpus=self._gpus(arm),
            cache=str(self._cache),
        )


def _labels(experiment: Experiment) -> list[str]:
    """The outputs that name a unit, as the run itself calls them."""
    entry = experiment.entry
    original = {new: old for old, new in entry.rename.items()}
    return [
        original.get(name, name) for name in (entry.fold, entry.repeat, entry.example, entry.cluster) if name
    ]


def _read_keys(experiment: Experiment) -> dict[str, Any]:
    """The keys that say how to read a command's files."""
    entry, names = experiment.entry, {*FileKeys.names(), *UnitKeys.names()}
    return entry.model_dump(include=names, exclude_unset=True, by_alias=True) if entry.read else {}


def _identity(experiment: Experiment) -> str:
    """Everything in the study that can change a run's outputs, other than its parameters and seed."""
    entry = experiment.entry
    folders = [os.path.relpath(path, experiment.project) for path in (experiment.folder, experiment.cwd)]
    parts: list[object] = [
        experiment.kind,
        experiment.target,
        folders,
        entry.env,
        entry.capture,
        entry.threads,
    ]
    # These count only where they are used, so that runs stored before they existed are still found.
    later: dict[str, object] = {
        "labels": _labels(experiment),
        "timed": entry.timed,
        "gpus": entry.gpus,
        "ignore": entry.ignore,
    }
    later |= {"read": entry.read, "read_keys": _read_keys(experiment), "ref": bool(entry.ref)}
    if used := {name: value for name, value in later.items() if value}:
        parts.append(used)
    return digest(parts)
