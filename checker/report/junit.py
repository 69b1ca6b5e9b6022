"""junit.xml: a suite per study and a test per claim."""

from xml.etree import ElementTree as ET

from checker.base.text import line, plain
from checker.report.words import check_line, sentence, surprise, verdict
from checker.results import Claim, Results


def render(results: Results) -> str:
    root = ET.Element("testsuites", name="reprocheck", time=f"{results.provenance.seconds:.3f}")
    suites = {
        file: ET.SubElement(root, "testsuite", name=file, timestamp=results.provenance.started[:19])
        for file in dict.fromkeys(claim.file for claim in results.claims)
    }
    for claim in results.claims:
        suites[claim.file].append(_case(claim, results))
    for group in (root, *suites.values()):
        tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
        group.attrib |= {name: str(len(list(group.iter(tag)))) for name, tag in tags.items()}
    ET.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{plain(ET.tostring(root, encoding="unicode"))}\n'


def _case(claim: Claim, results: Results) -> ET.Element:
    case = ET.Element("testcase", classname=claim.file, name=claim.id, file=claim.file)
    found = sentence(claim)
    parts = [claim.says, claim.assertion, found, *map(check_line, claim.checks), claim.reason, claim.note]
    if claim.status == "error":
        failed = [run for place in claim.arms for run in results.arms[place].runs if run.error]
        parts += [text for run in failed[:3] for text in (run.log or run.error, run.command)]
    body = "\n".join(filter(None, dict.fromkeys([*parts, claim.command])))
    message = line(f"{', '.join(filter(None, (verdict(claim), surprise(claim))))}: {found}")
    if claim.status == "error":
        outcome = ET.SubElement(case, "error", type="error", message=line(found))
    elif not claim.as_expected:
        outcome = ET.SubElement(case, "failure", type=claim.status, message=message)
    elif claim.status != "pass":  # as pytest writes an expected failure, which CI systems know
        outcome = ET.SubElement(case, "skipped", type="pytest.xfail", message=message)
    else:
        outcome = ET.SubElement(case, "system-out")
    outcome.text = body
    return case
