"""The runs that claims used, as records."""

import json
import shlex
from collections.abc import Iterable
from typing import Any

from checker import results
from checker.base.outputs import Outputs, last
from checker.judge.frames import renamed
from checker.judge.record.claims import shown_path
from checker.judge.verdict import Verdict
from checker.runs.cache import Finished
from checker.runs.scheduler import Scheduler
from checker.sources.table import Table
from checker.study.model import Arm, Claim

LOG_CHARACTERS = 4000
TABLE_ROWS = 20_000  # copied into the results, over all tables: the rest are in the table itself


def run_command(arm: Arm, seed: int) -> str:
    settings = (f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in arm.changed.items())
    words = ["reprocheck", "run", shown_path(arm.experiment.file), arm.experiment.name, "--seed", str(seed)]
    return shlex.join([*words, *(word for setting in settings for word in ("--set", setting))])


def _shown(arm: Arm, outputs: Outputs) -> dict[str, float | None]:
    """One number for each output: a curve's last value, or the mean over folds or test items."""
    labels = arm.experiment.labels.values()
    units = next((len(own) for name in labels if isinstance(own := outputs.get(name), list)), 0)
    shown = {}
    for name, value in outputs.items():
        if units and isinstance(value, list) and len(value) == units:
            numbers = [number for number in value if number is not None]
            shown[name] = sum(number / units for number in numbers) if len(numbers) == units else None
        else:
            shown[name] = last(value)
    return {name: value for name, value in shown.items() if name not in labels}


def run_record(arm: Arm, seed: int, run: Finished, log: str | None = None) -> results.Run:
    """`log` is given for a run that went wrong."""
    return results.Run(
        seed=seed,
        outputs=_shown(arm, renamed(arm, run.outcome.outputs)),
        seconds=run.outcome.seconds,
        cached=run.cached,
        repeat=arm.repeat,
        error=run.outcome.error,
        log=(log or "")[-LOG_CHARACTERS:],
        command="" if log is None else run_command(arm, seed),
    )


class ArmIndex:
    """Gives each arm its place in the results. Equal arms of different studies share one."""

    def __init__(self, claims: Iterable[Claim], scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._arms: list[Arm] = []
        self._place: dict[Arm, int] = {}
        shared: dict[object, int] = {}
        for arm in (arm for claim in claims for arm in claim.arms):
            key = arm if arm.experiment.table else scheduler.arm_key(arm)
            self._place[arm] = shared.setdefault(key, len(shared))
            if len(shared) > len(self._arms):
                self._arms.append(arm)
        self._seeds: list[set[int]] = [set() for _ in self._arms]
        self._columns: list[set[str]] = [set() for _ in self._arms]
        self._logs: dict[tuple[int, int], str] = {}

    def use(self, claim: Claim, verdict: Verdict) -> list[int]:
        for arm, look in verdict.look_by_arm(claim).items():
            self._seeds[self._place[arm]].update(claim.seeds_for(arm, look))
            self._columns[self._place[arm]].update(claim.outputs[arm])
        return list(dict.fromkeys(self._place[arm] for arm in claim.arms))

    def keep_log(self, arm: Arm, seed: int, log: str) -> None:
        self._logs.setdefault((self._place[arm], seed), log)

    def records(self) -> list[results.Arm]:
        rows_each = TABLE_ROWS // max(sum(bool(arm.experiment.table) for arm in self._arms), 1)
        return [self._record(place, arm, min(rows_each, 1000)) for place, arm in enumerate(self._arms)]

    def _record(self, place: int, arm: Arm, most_rows: int) -> results.Arm:
        experiment = arm.experiment
        if table := experiment.table:
            rows = table.select(arm.params)
            runs = _rows(table, rows[:most_rows], sorted(self._columns[place]))
            total, fingerprint, command = len(rows), table.digest, ""
        else:
            keys = {seed: self._scheduler.key(arm, seed) for seed in sorted(self._seeds[place])}
            found = {seed: run for seed, key in keys.items() if (run := self._scheduler.finished.get(key))}
            runs = [
                run_record(
                    arm, seed, run, run.outcome.log if run.outcome.error else self._logs.get((place, seed))
                )
                for seed, run in found.items()
            ]
            fingerprint = next((run.fingerprint for run in found.values() if run.fingerprint), "")
            total, command = len(runs), run_command(arm, min(keys, default=1))
        return results.Arm(
            file=shown_path(experiment.file),
            experiment=experiment.name,
            kind=experiment.kind,
            target=experiment.target,
            label=arm.label,
            params=arm.params,
            fingerprint=fingerprint,
            command=command,
            tested=sorted(table.column(name).name if table else name for name in self._columns[place]),
            total=total,
            runs=runs,
        )


def _rows(table: Table, rows: Any, names: list[str]) -> list[results.Run]:
    columns = {table.column(name).name: table.last_values(name, rows) for name in names}
    column = table.unit("seed")
    seeds = [column.keys[code] for code in column.codes[rows]] if column else [None] * len(rows)
    return [
        results.Run(
            seed=seed if isinstance(seed, int | None) else str(seed),
            outputs={name: values[row] for name, values in columns.items()},
        )
        for row, seed in enumerate(seeds)
    ]
