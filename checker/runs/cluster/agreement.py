"""A run on a worker counts only if what it read there is what we have here."""

from dataclasses import replace

from checker.base.errors import UserError, listing
from checker.base.project import SOURCE
from checker.runs.cluster.remote import Versions, versions
from checker.runs.cluster.sending import why_not_sent
from checker.runs.inputs import VERSIONED, Change, Inputs
from checker.runs.job import Input, Job, Outcome
from checker.runs.places import is_outside

SOFTWARE = VERSIONED | {"module", "importable", "program", "executable"}


def check_versions(worker: str, found: Versions) -> None:
    unequal = [
        _both(name, Change(found.get(name), ours))
        for name, ours in versions().items()
        if found.get(name) != ours
    ]
    if unequal:
        raise _refusal(worker, unequal, "Give it the same environment.")


def differences(job: Job, outcome: Outcome, inputs: Inputs) -> dict[Input, Change]:
    """In each change, `then` is the worker's state and `now` is ours."""
    if outcome.error and not outcome.used:  # It never started, or it was stopped.
        return {}
    found = inputs.differences(job, outcome.used, outcome.observed)
    return {item: change for item, change in found.items() if not _is_written_by_runs(item, change)}


def _is_written_by_runs(item: Input, change: Change) -> bool:
    """An unobserved run lists all the project's files. The copy began equal, so only runs can have changed it."""
    is_in_copy = item.kind == "guess" and bool(change.then) and not is_outside(item.name)
    return is_in_copy and not SOURCE.search(item.name)


def checked(worker: str, outcome: Outcome, unequal: dict[Input, Change]) -> Outcome:
    """Other software or variables refuse the worker. Other files make this run an error."""
    software = [
        _both(item.name, change)
        for item, change in unequal.items()
        if item.kind in SOFTWARE and not _is_in_project(item)
    ]
    if software:
        raise _refusal(worker, software, "Give it the same environment.")
    if names := [item.name for item in unequal if item.kind == "variable"]:
        causes = [f"${name} differs there and {why_not_sent(name) or 'cannot be set'}" for name in names]
        ignored = ", ".join(f"${name}" for name in names)
        advice = (
            "Such variables are not sent. Give the worker the same value or, if that does not matter to the "
            f"results, add `ignore: [{ignored}]` to the experiment."
        )
        raise _refusal(worker, causes, advice)
    if not unequal:
        return outcome
    paths = listing(dict.fromkeys(item.name for item in unequal), 8)
    error = (
        f"the worker's copy of {paths} is not the same as ours. Files that git ignores are sent only if "
        "`inputs` lists them, and files outside the project never are. List what does not matter under `ignore`"
    )
    return replace(outcome, error=error, used={})


def _is_in_project(item: Input) -> bool:
    return item.kind == "importable" and bool(item.where) and not is_outside(item.where)


def _both(name: str, change: Change) -> str:
    return f"{name} is {change.then or 'absent'} there and {change.now or 'absent'} here"


def _refusal(worker: str, causes: list[str], advice: str) -> UserError:
    return UserError(f"Worker {worker} is refused: {listing(causes, 8)}. {advice}")
