"""The studies that were verified, and the options that chose their claims and seeds."""

import shlex

from checker import results
from checker.judge.record.claims import shown_path
from checker.study.load import Loaded
from checker.study.model import Study


def study_record(study: Study) -> results.Study:
    return results.Study(
        file=shown_path(study.file), title=study.title, source=study.source, about=study.about
    )


def selection_record(loaded: Loaded, keyword: str | None, ids: list[str]) -> results.Selection | None:
    if len(loaded.claims) == loaded.total:
        return None
    words = [] if keyword is None else ["-k", keyword]
    for claim in ids:
        words += ["--claim", claim]
    return results.Selection(options=shlex.join(words), total=loaded.total)


def seed_options(first_seed: int | None, max_seeds: int | None) -> list[str]:
    """The words that a command needs to verify a claim on the same seeds."""
    words = []
    if first_seed is not None:
        words += ["--first-seed", str(first_seed)]
    if max_seeds is not None:
        words += ["--max-seeds", str(max_seeds)]
    return words
