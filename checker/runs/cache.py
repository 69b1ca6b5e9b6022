"""Finished runs on disk: runs/ARM/SEED-FINGERPRINT.json, and the manifest of each fingerprint in inputs/."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from checker.base.errors import UserError
from checker.base.files import write_whole
from checker.base.project import Digests, digest
from checker.runs.inputs import Inputs, Manifest, describe
from checker.runs.job import Job, Outcome
from checker.runs.journal import Journal

FORMAT = 1


@dataclass(frozen=True)
class Finished:
    outcome: Outcome
    fingerprint: str = ""
    cached: bool = False
    file: Path | None = None


def arm_key(job: Job) -> str:
    return digest([job.experiment, json.dumps(job.params), job.repeat])  # a mapping's order may matter


class Cache:
    def __init__(self, folder: Path, read_only: bool = False) -> None:
        self.folder, self._read_only = folder.resolve(), read_only
        self.journal_file = self.folder / "written.jsonl"
        self._journal = Journal(self.journal_file)
        self._digests = Digests()
        self._digests.known = (self._read(self.folder / "digests.json") or {}).get("files", {})
        self._digests_read = dict(self._digests.known)
        self.inputs = Inputs(self._digests, run_programs=not read_only)
        self.manifests: dict[str, Manifest] = {}
        self._stored: dict[str, dict[str, list[str]]] = {}
        self._changes: dict[tuple[str, ...], list[str] | None] = {}
        self._fingerprints: dict[tuple[str, str], str] = {}
        self._disagreements: dict[tuple[str, str, str], set[str | None]] = {}

    def _read(self, file: Path) -> dict[str, Any] | None:
        """None if the file is missing or damaged, which only costs a rerun."""
        try:
            data = json.loads(file.read_bytes())
            version, check = data.pop("format"), data.pop("check", None)
            newer = version > FORMAT
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return None
        if newer:
            raise UserError(
                f"{file} has format {version}, and this reprocheck reads up to {FORMAT}. "
                "Upgrade reprocheck, or choose another folder with --cache."
            )
        return data if check == digest(data) else None

    def _write(self, file: Path, data: dict[str, Any]) -> None:
        write_whole({file: json.dumps({"format": FORMAT, **data, "check": digest(data)})})

    def prepare(self) -> None:
        """Fail before any run is spent if the folder cannot be written, and keep it out of git and backups."""
        marks = {".gitignore": "*\n", "CACHEDIR.TAG": "Signature: 8a477f597d28d172789f06886806bc55\n"}
        foreign = {path.name for path in self.folder.glob("[!.]*")} - {"runs", "inputs", "lost+found"}
        if not (self.folder / "CACHEDIR.TAG").exists() and foreign:
            raise UserError(
                f"{self.folder} holds other files. Give the cache a folder of its own with --cache."
            )
        write_whole({self.folder / name: text for name, text in marks.items()})

    def find(self, job: Job) -> tuple[Finished | None, list[str]]:
        """The stored run; or else what changed since the newest one that is out of date."""
        folder = self.folder / "runs" / arm_key(job)
        if folder.name not in self._stored:
            by_seed = self._stored.setdefault(folder.name, {})
            for file in folder.glob("*-*.json"):
                by_seed.setdefault(file.name.partition("-")[0], []).append(file.name)
        files = [folder / name for name in self._stored[folder.name].get(str(job.seed), ())]
        why: list[str] = []
        for file in sorted(files, key=_last_used, reverse=True):
            fingerprint = file.stem.partition("-")[2]
            changes = self._changed(job, fingerprint)
            if changes == [] and (data := self._read(file)):
                outcome = Outcome(data["outputs"], data["seconds"], device=data["device"])
                if job.timeout and outcome.seconds > job.timeout:
                    return None, ["the timeout is now shorter than the stored run"]
                if not self._read_only:
                    with suppress(OSError):
                        os.utime(file)  # for `prune`
                return Finished(outcome, fingerprint, True, file), []
            why = why or changes or ["a cached file is damaged"]
        return None, why

    def _changed(self, job: Job, fingerprint: str) -> list[str] | None:
        key = (job.project, job.experiment, self.inputs.declared(job)[0], fingerprint)
        if key not in self._changes:
            self._changes[key] = None
            if data := self._read(self.folder / "inputs" / f"{fingerprint}.json"):
                self.manifests[fingerprint] = data["inputs"]
                changes = (
                    describe(name, *pair)
                    for name, pair in self.inputs.differences(job, data["inputs"]).items()
                    if not self._journal.explains(name, *pair, job.experiment)
                )
                self._changes[key] = list(dict.fromkeys(changes))
        return self._changes[key]

    def store(self, job: Job, outcome: Outcome) -> Finished:
        declared_digest, declared = self.inputs.declared(job)
        key = (declared_digest, digest(outcome.used))
        if key not in self._fingerprints:
            manifest = {**declared, **outcome.used}
            fingerprint = digest(manifest)
            self._write(self.folder / "inputs" / f"{fingerprint}.json", {"inputs": manifest})
            self.manifests[fingerprint], self._fingerprints[key] = manifest, fingerprint
            for name, seen in outcome.used.items():
                if seen != (first := self.inputs.now(job.project, name)):
                    self._disagreements.setdefault((job.project, job.experiment, name), {first}).add(seen)
        file = self.folder / "runs" / arm_key(job) / f"{job.seed}-{self._fingerprints[key]}.json"
        about = {"target": job.target, "params": job.params, "seed": job.seed}
        kept = {name: getattr(outcome, name) for name in ("outputs", "seconds", "device", "log")}
        self._write(file, about | kept)
        return Finished(replace(outcome, log="", used={}), self._fingerprints[key], False, file)

    def edited_meanwhile(self) -> list[str]:
        """The inputs that runs saw in different states, other than through their own writing."""
        journal, inputs, edited = Journal(self.journal_file), Inputs(self._digests), set()
        for (project, experiment, name), states in self._disagreements.items():
            now = inputs.now(project, name)
            if not all(state == now or journal.explains(name, state, now, experiment) for state in states):
                edited.add(name.partition(":")[2])
        return sorted(edited)

    def forget(self, run: Finished) -> str:
        """Remove a run that turned out to be no result, so that it is tried again. Returns its log."""
        assert run.file
        log = str((self._read(run.file) or {}).get("log", ""))
        run.file.unlink(missing_ok=True)
        return log

    def close(self) -> None:
        if self._digests.known != self._digests_read:
            with suppress(UserError):  # it only saves time
                self._write(self.folder / "digests.json", {"files": self._digests.known})


def _last_used(file: Path) -> float:
    try:
        return file.stat().st_mtime
    except OSError:
        return 0.0


def _run_files(folder: Path) -> Iterator[Path]:
    """Only names of our own making, since --cache may point anywhere."""
    return folder.glob(f"runs/{'[0-9a-f]' * 32}/*[0-9]-{'[0-9a-f]' * 32}.json*")


def size(folder: Path) -> tuple[int, int]:
    """The number of stored runs, and their bytes."""
    sizes = [file.stat().st_size for file in _run_files(folder)]
    return len(sizes), sum(sizes)


def prune(folder: Path, days: float) -> int:
    """Remove the runs that no `verify` has used for this long, and the manifests that only they needed."""
    cutoff, removed, needed = time.time() - days * 86400, 0, set()
    for file in list(_run_files(folder)):
        if _last_used(file) <= cutoff:
            file.unlink(missing_ok=True)
            removed += 1
            with suppress(OSError):
                file.parent.rmdir()
        else:
            needed.add(file.name.partition("-")[2])
    for file in folder.glob(f"inputs/{'[0-9a-f]' * 32}.json"):
        if file.name not in needed and _last_used(file) <= cutoff:
            file.unlink(missing_ok=True)
    return removed
