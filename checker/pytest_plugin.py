"""`pytest --reprocheck claims/`: one test for each claim.

pytest loads this module in every project that has reprocheck installed, so the rest of reprocheck is imported
only once it is needed.
"""

import json
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Literal

import pytest

if TYPE_CHECKING:
    from checker import results

LOG_LINES = 25


@dataclass(frozen=True)
class Outcome:
    """How the test of a claim ends."""

    kind: Literal["passed", "xfailed", "failed", "error"]
    sentence: str
    details: str = ""

    @property
    def message(self) -> str:
        return f"{self.sentence}\n\n{self.details}".strip()


OUTCOMES = pytest.StashKey[dict[str, Outcome]]()  # by each test's key
SHARED_FILE = pytest.StashKey[str]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("reprocheck").addoption(
        "--reprocheck", action="store_true", help="Collect the claims in YAML studies, each as a test."
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if parent.config.getoption("reprocheck") and file_path.suffix.lower() in (".yaml", ".yml"):
        return StudyFile.from_parent(parent, path=file_path)
    return None


def pytest_report_collectionfinish(config: pytest.Config, items: list[pytest.Item]) -> list[str]:
    if config.getoption("reprocheck") and not any(isinstance(item, ClaimTest) for item in items):
        return ["reprocheck: no claim is selected. Name the studies, as in: pytest --reprocheck claims/"]
    return []


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node: Any) -> None:
    """Give all of xdist's workers one file in which to share the outcomes."""
    if node.config.getoption("reprocheck"):
        node.workerinput["reprocheck"] = _shared_file(node.config)


def _shared_file(config: pytest.Config) -> str:
    if SHARED_FILE not in config.stash:
        folder = TemporaryDirectory(prefix="reprocheck-")
        config.add_cleanup(folder.cleanup)
        config.stash[SHARED_FILE] = str(Path(folder.name, "outcomes.json"))
    return config.stash[SHARED_FILE]


class StudyFile(pytest.File):
    claim_ids: list[str]

    def collect(self) -> Iterator["ClaimTest"]:
        from checker.base.errors import UserError
        from checker.base.privacy import Scrubber
        from checker.study.load import load_study
        from checker.study.seeds import SeedOptions

        scrubber = Scrubber()
        try:
            with warnings.catch_warnings(action="default"):
                study = load_study(self.path, SeedOptions(), required=self.session.isinitpath(self.path))
        except UserError as error:
            raise self.CollectError(scrubber.text(str(error))) from None
        claims = study.claims if study else ()
        self.claim_ids = [claim.id for claim in claims]
        for arm in (arm for claim in claims for arm in claim.arms):
            scrubber.add(arm.params)
        for place, claim in enumerate(claims):
            name = scrubber.text(claim.id)
            # Given as text, an id with brackets is parsed as it is when --lf reads it back, so the two are equal.
            test = ClaimTest.from_parent(self, name=name, nodeid=f"{self.nodeid}::{name}")
            test.study, test.place = self, place
            test.extra_keyword_matches.update(claim.entry.tags)
            yield test


class ClaimTest(pytest.Item):
    study: StudyFile
    place: int  # among its study's claims

    @property
    def claim_id(self) -> str:
        return self.study.claim_ids[self.place]

    @property
    def key(self) -> str:
        """Unlike pytest's own id, it stays unique when a secret in it is masked."""
        return f"{self.path} {self.place}"

    def setup(self) -> None:
        """The first claim to be set up verifies them all. What fails here is an error to pytest."""
        if self.config.getoption("setuponly"):
            return
        if OUTCOMES not in self.config.stash:
            self.config.stash[OUTCOMES] = _verify_once(self.session)
        outcome = self.config.stash[OUTCOMES][self.key]
        if outcome.kind == "error":
            pytest.fail(outcome.message, pytrace=False)

    def runtest(self) -> None:
        outcome = self.config.stash[OUTCOMES][self.key]
        if outcome.kind == "xfailed":
            pytest.xfail(outcome.sentence)  # under --runxfail this returns, and the test fails below
        if outcome.kind != "passed":
            pytest.fail(outcome.message, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"claim {self.name}"


def _verify_once(session: pytest.Session) -> dict[str, Outcome]:
    """Under xdist the first worker to ask verifies every selected claim, and the others wait for it."""
    import fcntl

    shared = getattr(session.config, "workerinput", {}).get("reprocheck")
    if shared is None:
        return _verify_selected(session)
    with Path(shared).open("a+", encoding="utf-8") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        file.seek(0)
        if written := file.read():
            return {key: Outcome(**fields) for key, fields in json.loads(written).items()}
        outcomes = _verify_selected(session)
        file.write(json.dumps(outcomes, default=vars))
        return outcomes


def _verify_selected(session: pytest.Session) -> dict[str, Outcome]:
    """One verify does them all, so that claims share runs and fill the cores."""
    selected = {
        item.key: item
        for item in session.items
        if isinstance(item, ClaimTest) and not item.get_closest_marker("skip")
    }
    tests = sorted(selected.values(), key=lambda test: (test.path, test.place))
    studies = {test.path: test.study for test in tests}
    ids = {test.claim_id for test in tests}
    if sum(len(ids.intersection(study.claim_ids)) for study in studies.values()) == len(tests):
        return _verify(tests)
    # `verify` selects by id, and here an id is selected in one study but not in another.
    outcomes: dict[str, Outcome] = {}
    for path in studies:
        outcomes |= _verify([test for test in tests if test.path == path])
    return outcomes


def _verify(tests: list[ClaimTest]) -> dict[str, Outcome]:
    """The tests come in the order of their files and claims, which the results keep."""
    from checker.api import verify
    from checker.base.errors import UserError
    from checker.base.privacy import MASK, Scrubber

    try:
        # A project may turn warnings into errors for its own tests. Those of our libraries are not its concern.
        with warnings.catch_warnings(action="default"):
            found = verify(
                dict.fromkeys(test.path for test in tests),
                only=[test.claim_id for test in tests],
                cache=tests[0].config.invocation_params.dir / ".reprocheck",
                out=None,
                quiet=True,
            )
        pairs = list(zip(tests, found.claims, strict=False))
        same_ids = all(claim.id == test.claim_id or MASK in claim.id for test, claim in pairs)
        if not same_ids or len(tests) != len(found.claims):
            raise UserError("A study changed after pytest collected it. Run pytest again.")
    except (UserError, OSError) as error:
        return {test.key: Outcome("error", Scrubber().text(str(error))) for test in tests}
    return {test.key: _outcome(claim, found) for test, claim in pairs}


def _outcome(claim: "results.Claim", found: "results.Results") -> Outcome:
    from checker.base.text import plain
    from checker.report.measured import check_line
    from checker.report.sentences import explanation

    sentence, *advice = map(plain, explanation(claim) or [claim.status])
    details = [*advice, *map(check_line, claim.checks)]
    if claim.status == "error":
        broken = (run for place in claim.arms for run in found.arms[place].runs if run.error or run.log)
        if run := next(broken, None):
            details += [*run.log.splitlines()[-LOG_LINES:], f"To repeat that run: {run.command}"]
    text = plain("\n".join([*details, f"To repeat the claim: {claim.command}"]))
    if claim.status == "error":
        return Outcome("error", sentence, text)
    if not claim.as_expected:
        return Outcome("failed", sentence, text)
    return Outcome("passed" if claim.status == "pass" else "xfailed", sentence, text)
