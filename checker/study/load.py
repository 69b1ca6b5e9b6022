"""Finds study files and loads them."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from checker.base import limits
from checker.base.errors import UserError, choices, listing
from checker.base.project import study_keys, walk
from checker.study.claims import load_claims
from checker.study.document import Document
from checker.study.experiments import load_experiment
from checker.study.mistakes import validated
from checker.study.model import Claim, Study
from checker.study.schema import StudyEntry
from checker.study.seeds import SeedOptions

SECTIONS = {"claims", "experiments"}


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
        if wanted not in ids:
            raise UserError(f"No claim has the id '{wanted}'. {choices(wanted, ids, 'Claims')}")
    studies = [replace(s, claims=tuple(c for c in s.claims if _selected(c, keyword, only))) for s in studies]
    studies = [study for study in studies if study.claims]
    if not studies:
        raise UserError(f"No claim's id or tags contain '{keyword}'. {choices(keyword or '', ids, 'Claims')}")
    return Loaded(studies, skipped, len(ids))


def _selected(claim: Claim, keyword: str | None, only: Collection[str]) -> bool:
    if only and claim.id not in only:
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
        if not required and not study_keys(content):  # other tools' YAML may not even parse
            return None
        document = Document(file, content)
        if required or (isinstance(document.data, dict) and document.data.keys() & SECTIONS):
            return _load(document, seeds)
        return None
    except OSError as error:
        raise UserError(f"{file}: Cannot read {error.filename!s:.200}: {error.strerror}.") from error


def _load(document: Document, options: SeedOptions) -> Study:
    file = document.file
    if document.data is None:
        raise document.error((), "The study is empty. It needs `experiments` and `claims`.")
    entry = validated(StudyEntry, document.data, document)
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
