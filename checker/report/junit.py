"""junit.xml: a suite per study and a test per claim."""

from collections import Counter
from pathlib import PurePath
from xml.etree import ElementTree as ET

from checker.base.text import line, plain
from checker.report import words
from checker.report.measured import check_line
from checker.report.sentences import explanation, sentence
from checker.results import Claim, Results

MOST_LOGS = 3

_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def render(results: Results) -> str:
    root = ET.Element("testsuites", name="reprocheck", time=f"{results.provenance.seconds:.3f}")
    suites = {file: _suite(root, file, results) for file in dict.fromkeys(c.file for c in results.claims)}
    suite_seconds = dict.fromkeys(suites, 0.0)
    for claim, seconds in zip(results.claims, _seconds(results), strict=True):
        suites[claim.file].append(_case(claim, seconds, results))
        suite_seconds[claim.file] += seconds
    for file, suite in suites.items():
        suite.set("time", f"{suite_seconds[file]:.3f}")
    for group in (root, *suites.values()):
        group.attrib |= {name: str(len(list(group.iter(tag)))) for name, tag in _COUNTED.items()}
    ET.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{plain(ET.tostring(root, encoding="unicode"))}\n'


def _suite(root: ET.Element, file: str, results: Results) -> ET.Element:
    suite = ET.SubElement(root, "testsuite", name=file, timestamp=results.provenance.started[:19])
    if results.selection:
        properties = ET.SubElement(suite, "properties")
        ET.SubElement(properties, "property", name="selection", value=words.partial_line(results))
    return suite


def _seconds(results: Results) -> list[float]:
    """The time of the runs executed for each claim. Claims that share an arm share its time."""
    users = Counter(place for claim in results.claims for place in claim.arms)
    spent = [sum(run.seconds for run in arm.runs if not run.cached) for arm in results.arms]
    return [sum(spent[place] / users[place] for place in claim.arms) for claim in results.claims]


def _class_name(file: str) -> str:
    """Jenkins splits it at the last dot into a package and a class, so only folders are set off by dots."""
    path = PurePath(file)
    folders = [part for part in path.parent.parts if part not in (path.anchor, "..", "~")]
    return ".".join(part.replace(".", "_") for part in (*folders, path.stem))


def _case(claim: Claim, seconds: float, results: Results) -> ET.Element:
    case = ET.Element(
        "testcase", classname=_class_name(claim.file), name=claim.id, file=claim.file, time=f"{seconds:.3f}"
    )
    message = line(f"{words.full_verdict(claim)}: {sentence(claim)}")
    if claim.status == "error":
        outcome = ET.SubElement(case, "error", type="error", message=line(sentence(claim)))
    elif not claim.as_expected:
        outcome = ET.SubElement(case, "failure", type=claim.status, message=message)
    elif claim.status != "pass":  # as pytest writes an expected failure, which CI systems know
        outcome = ET.SubElement(case, "skipped", type="pytest.xfail", message=message)
    else:
        outcome = ET.SubElement(case, "system-out")
    outcome.text = _body(claim, results)
    return case


def _body(claim: Claim, results: Results) -> str:
    parts = [claim.says, claim.assertion, *explanation(claim), *map(check_line, claim.checks), claim.note]
    if claim.status == "error":
        broken = [run for place in claim.arms for run in results.arms[place].runs if run.error or run.command]
        parts += [text for run in broken[:MOST_LOGS] for text in (run.log or run.error, run.command)]
    parts += [claim.command, words.partial_line(results)]
    return "\n".join(filter(None, dict.fromkeys(parts)))
