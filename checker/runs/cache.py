"""Finished runs on disk: runs/ARM/SEED-FINGERPRINT.json, and the manifest of each fingerprint in inputs/."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from checker.base.errors import UserError
from checker.base.files import write_whole
from checker.base.privacy import Scrubber
from checker.base.project import SOURCE, Digests, digest
from checker.runs import revisions
from checker.runs.inputs import Change, Inputs, describe
from checker.runs.job import Input, Job, Manifest, Outcome
from checker.runs.ledger import Ledger
from checker.runs.unobserved import named_paths

FORMAT = 2
KINDS_OF_FORMAT_1 = {
    "arg": "guess",
    "near": "guess",
    "dir": "folder",
    "lib": "version",
    "program": "executable",
}


@dataclass(frozen=True)
class Finished:
    outcome: Outcome
    fingerprint: str = ""
    cached: bool = False
    file: Path | None = None


class Lookup(NamedTuple):
    run: Finished | None
    changes: list[str]  # without a run: what has changed since the newest one


class Dependencies(NamedTuple):
    inputs: Manifest
    observed: bool


def arm_key(job: Job) -> str:
    return digest([job.experiment, json.dumps(job.params), job.repeat])  # A mapping's order may matter.


class Cache:
    def __init__(self, folder: Path, read_only: bool = False, visit: str = "", fresh: bool = False) -> None:
        """`visit` names this `verify`. Under `fresh`, only the runs that it has stored itself are found."""
        self.folder, self._read_only = folder.resolve(), read_only
        self._visit, self._fresh = visit, fresh
        self._ledger = Ledger(self.folder / "ledger.jsonl")
        self._digests = Digests()
        self._digests.known = (self._read(self.folder / "digests.json") or {}).get("stamped", {})
        self._digests_read = dict(self._digests.known)
        self.inputs = Inputs(self._digests, self._ledger, run_programs=not read_only)
        self.manifests: dict[str, Dependencies] = {}  # by fingerprint
        self._stored: dict[str, dict[str, list[str]]] = {}
        self._changes: dict[tuple[object, ...], list[str] | None] = {}
        self._relied_on: dict[tuple[str, str, str], tuple[Job, Manifest]] = {}
        self._written: set[str] = set()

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
        foreign = {path.name for path in self.folder.glob("[!.]*")} - {
            "runs",
            "inputs",
            "checkouts",
            "lost+found",
        }
        if not (self.folder / "CACHEDIR.TAG").exists() and foreign:
            raise UserError(
                f"{self.folder} holds other files. Give the cache a folder of its own with --cache."
            )
        write_whole({self.folder / name: text for name, text in marks.items()})

    def find(self, job: Job) -> Lookup:
        why: list[str] = []
        for file in sorted(self._files_of(job), key=_last_used, reverse=True):
            fingerprint = file.stem.partition("-")[2]
            data = self._read(file) if self._fresh or job.timed else {}
            if (self._fresh or job.timed) and not self._is_of_this_visit(data):
                continue
            changes = self._changed(job, fingerprint)
            if changes == [] and (data := data or self._read(file)):
                dependencies = self.manifests[fingerprint]
                if not dependencies.observed and job.inputs is None and not self._is_of_this_visit(data):
                    continue
                outcome = Outcome(data["outputs"], data["seconds"], device=data["device"])
                outcome.observed = dependencies.observed
                if job.timeout and outcome.seconds > job.timeout:
                    return Lookup(None, ["the timeout is now shorter than the stored run"])
                if not self._read_only:
                    with suppress(OSError):
                        os.utime(file)  # for `prune`
                self._relied_on[job.project, job.experiment, fingerprint] = job, dependencies.inputs
                return Lookup(Finished(outcome, fingerprint, True, file), [])
            why = why or changes or ["a cached file is damaged"]
        return Lookup(None, why)

    def _is_of_this_visit(self, run: dict[str, Any] | None) -> bool:
        return bool(run and self._visit and run.get("visit") == self._visit)

    def _files_of(self, job: Job) -> list[Path]:
        folder = self.folder / "runs" / arm_key(job)
        if folder.name not in self._stored:
            by_seed = self._stored.setdefault(folder.name, {})
            for file in folder.glob("*-*.json"):
                by_seed.setdefault(file.name.partition("-")[0], []).append(file.name)
        return [folder / name for name in self._stored[folder.name].get(str(job.seed), ())]

    def _changed(self, job: Job, fingerprint: str) -> list[str] | None:
        """None if the manifest is missing or damaged."""
        if fingerprint not in self.manifests:
            if not (data := self._read(self.folder / "inputs" / f"{fingerprint}.json")):
                return None
            self.manifests[fingerprint] = _dependencies(data)
        stored = self.manifests[fingerprint]
        key: tuple[object, ...] = (job.project, job.experiment, str(job.inputs), str(job.ignore), fingerprint)
        if not stored.observed:
            key += (named_paths(job), job.kind == "command" and job.arguments()[0])
        if key not in self._changes:
            if stored.observed or job.inputs is not None:
                found = self.inputs.differences(job, stored.inputs, stored.observed)
            else:  # Only the `verify` that made it may use it.
                found = _moved(job, stored.inputs, self.inputs)
            self._changes[key] = list(dict.fromkeys(describe(*pair) for pair in found.items()))
        return self._changes[key]

    def store(self, job: Job, outcome: Outcome) -> Finished:
        """A failed run is not kept, but it too may turn out to have read a file too early."""
        rows = sorted([*item, state] for item, state in outcome.used.items())
        content = {"observed": outcome.observed, "inputs": rows}
        fingerprint = digest(content)
        manifest = self.manifests.setdefault(fingerprint, Dependencies(outcome.used, outcome.observed))
        self._relied_on.setdefault((job.project, job.experiment, fingerprint), (job, manifest.inputs))
        if outcome.error:
            return Finished(replace(outcome, used={}))
        if fingerprint not in self._written:
            self._write(self.folder / "inputs" / f"{fingerprint}.json", content)
            self._written.add(fingerprint)
        file = self.folder / "runs" / arm_key(job) / f"{job.seed}-{fingerprint}.json"
        kept = {name: getattr(outcome, name) for name in ("outputs", "seconds", "device", "log")}
        self._write(file, {"seed": job.seed, "visit": self._visit, **kept})
        return Finished(replace(outcome, log="", used={}), fingerprint, False, file)

    def edited_meanwhile(self) -> list[str]:
        """The inputs that are no longer as the runs of this `verify`, stored or new, found them."""
        present, edited = Inputs(self._digests, self._ledger), set()
        for job, manifest in self._relied_on.values():
            edited |= {item.name for item in _moved(job, manifest, present)}
        return sorted(edited)

    def forget(self, run: Finished) -> str:
        """Remove a run that turned out to be no result, so that it is tried again. Returns its log."""
        assert run.file
        log = Scrubber().text((self._read(run.file) or {}).get("log", ""))  # Format 1 kept logs as printed.
        run.file.unlink(missing_ok=True)
        return log

    def close(self) -> None:
        if self._digests.known != self._digests_read:
            with suppress(UserError):  # it only saves time
                self._write(self.folder / "digests.json", {"stamped": self._digests.known})


def _dependencies(data: dict[str, Any]) -> Dependencies:
    if "observed" in data:
        return Dependencies({Input(*item): state for *item, state in data["inputs"]}, data["observed"])
    # Format 1 named an input KIND:NAME, and held a folder's names themselves.
    inputs = {}
    for key, state in data["inputs"].items():
        kind, _, name = key.partition(":")
        is_listing = kind == "dir" and state is not None
        inputs[Input(KINDS_OF_FORMAT_1.get(kind, kind), name)] = digest(state) if is_listing else state
    return Dependencies(inputs, observed=False)


def _moved(job: Job, manifest: Manifest, present: Inputs) -> dict[Input, Change]:
    """The files and folders that differ now, except those that the runs themselves may have changed."""
    changes = {}
    for item, then in manifest.items():
        is_checked = item.kind in ("file", "module", "folder", "path", "link")
        if (is_checked or (item.kind == "guess" and SOURCE.search(item.name))) and then != (
            now := present.now(job, item)
        ):
            changes[item] = Change(then, now)
    return changes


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
    revisions.prune(folder, cutoff)
    return removed
