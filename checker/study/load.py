"""Finds study files and loads them."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path

from checker.base import limits
from checker.base.errors import UserError, choices, listing
from checker.base.project import walk
from checker.study.claims import load_claims
from checker.study.document import Document
from checker.study.experiments import load_experiment
from checker.study.mistakes import validated
from checker.study.model import Claim, Study
from checker.study.schema import StudyEntry
from checker.study.seeds import SeedOptions
from checker.study.units import check_units

SECTIONS = {"claims", "experiments"}
KEY = re.compile(r"(?m)(?:^|[{,])[^\w\n#]{0,20}(\w{4,14})[\"' ]*:")


@dataclass(frozen=True)
class Loaded:
    studies: list[Study]  # cut down to the selected claims
    skipped: list[Path]  # the YAML files that are not studies
    total: int  # of claims, before any were selected

    @property
    def claims(self) -> list[Claim]:
        return [claim for study in self.studies for claim in study.claims]


def load_studies(
    paths: Iterable[Path],
    keyword: str | None = None,
    first_seed: int | None = None,
    only: Collection[str] = (),
    max_seeds: int | None = None,
) -> Loaded:
    """Load the studies in some files and folders.

    `keyword` keeps the claims whose id or tags contain it, and `only` those with exactly these ids.
    """
    studies, skipped, named = [], [], list(paths)
    for file in {file.resolve(): file for path in named for file in _yaml_files(path)}.values():
        study = load_study(file, SeedOptions(first_seed, max_seeds), required=file in named)
        if study:
            studies.append(study)
        else:
            skipped.append(file)
    if not studies:
        others = f" These have neither `claims` nor `experiments`: {listing(skipped)}." if skipped else ""
        raise UserError(f"No study found in {listing(named)}.{others} `reprocheck init` writes one.")
    ids = [claim.id for study in studies for claim in study.claims]
    for wanted in only:
        if not any(wanted in _ids(claim) for study in studies for claim in study.claims):
            raise UserError(f"No claim has the id '{wanted}'. {choices(wanted, ids, 'Claims')}")
    studies = [replace(s, claims=tuple(c for c in s.claims if _selected(c, keyword, only))) for s in studies]
    studies = [study for study in studies if study.claims]
    if not studies:
        raise UserError(f"No claim's id or tags contain '{keyword}'. {choices(keyword or '', ids, 'Claims')}")
    return Loaded(studies, skipped, len(ids))


def _ids(claim: Claim) -> set[str]:
    """A row of `for_each` answers to its own id, and to that of the entry that it is a row of."""
    return {claim.id, claim.entry.id}


def _selected(claim: Claim, keyword: str | None, only: Collection[str]) -> bool:
    if only and _ids(claim).isdisjoint(only):
        return False
    return any((keyword or "").casefold() in text.casefold() for text in (claim.id, *claim.entry.tags))


def _yaml_files(path: Path) -> Iterator[Path]:
    if not path.exists():
        raise UserError(f"There is no file or folder '{path}'.")
    if path.is_dir():
        yield from sorted(file for file in walk(path) if file.suffix.lower() in (".yaml", ".yml"))
    else:
        yield path


def load_study(file: Path, seeds: SeedOptions, required: bool) -> Study | None:
    try:
        with file.open("rb") as stream:
            content = stream.read(limits.STUDY_BYTES + 1)
        if not required and not _may_be_study(content):  # other tools' YAML may not even parse
            return None
        document = Document(file, content)
        return _load(document, seeds) if required or _is_meant_as_study(document.data) else None
    except OSError as error:
        raise UserError(f"{file}: Cannot read {error.filename!s:.200}: {error.strerror}.") from error


def _sections(keys: Iterable[str]) -> set[str]:
    """The sections that these keys name, or nearly name, as `Claims` and `experiment` do."""
    return {found for key in keys for found in get_close_matches(key.casefold()[:50], SECTIONS, cutoff=0.8)}


def _may_be_study(content: bytes) -> bool:
    text = content.replace(b"\0", b"").decode("latin-1")  # UTF-16 pads with NULs
    return bool(_sections(set(KEY.findall(text))))


def _is_meant_as_study(data: object) -> bool:
    """Skipping a misspelt study would leave the gate green. But `experiment:` alone is common in other tools' files."""
    if not isinstance(data, dict):
        return False
    near = _sections(data)
    return (
        bool(data.keys() & SECTIONS)
        or near == SECTIONS
        or "claims" in near
        or (bool(near) and "'assert'" in str(data))
    )


def _load(document: Document, options: SeedOptions) -> Study:
    file = document.file
    if document.data is None:
        raise document.error((), "The study is empty. It needs `experiments` and `claims`.")
    entry = validated(StudyEntry, document.data, document)
    for name, experiment in entry.experiments.items():
        with document.at("experiments", name):
            check_units(experiment)
    experiments = {name: load_experiment(name, entry, document) for name in entry.experiments}
    claims: dict[str, Claim] = {}
    planned: set[object] = set()
    total = 0
    for index in range(len(entry.claims)):
        place = ("claims", index)
        for claim in load_claims(index, entry, experiments, document, options):
            if claims.setdefault(claim.id, claim) is not claim:
                raise document.error((*place, "id"), f"The id '{claim.id}' is used twice. Change one.")
            if len(claims) > limits.CLAIMS:
                raise document.error(place, f"The study has more claims than the limit of {limits.CLAIMS:,}.")
            for arm in claim.arms:
                seeds = claim.seeds_for(arm, -1)
                if (arm, seeds) not in planned:
                    planned.add((arm, seeds))
                    total += max(len(seeds), 1)
            if total > limits.RUNS:
                raise document.error(place, f"The study plans more runs than the limit of {limits.RUNS:,}.")
    return Study(
        file, entry.title or file.stem, entry.source, entry.about, experiments, tuple(claims.values())
    )
