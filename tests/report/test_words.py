import pytest

from checker.report.words import full_verdict, gate_line, next_step
from tests.report.factory import claim, gap, results


@pytest.mark.parametrize(
    ("changes", "passed", "failed"),
    [
        ({}, "holds", "does not hold"),
        ({"source": "A paper"}, "reproduced", "did not reproduce"),
        ({"published": "0.9"}, "reproduced", "did not reproduce"),
        ({"source": "A paper", "tags": ["follow-up"]}, "holds", "does not hold"),
    ],
)
def test_only_what_a_source_claimed_can_reproduce(changes, passed, failed):
    assert full_verdict(claim("a", gap(), **changes)) == passed
    assert full_verdict(claim("a", gap(">"), **changes)) == f"{failed}, unexpected"
    assert full_verdict(claim("a", gap(">"), expect=["fail"], **changes)) == f"{failed}, as expected"


def test_an_expected_failure_is_still_a_failure():
    assert gate_line(results(claim("a", gap(">"), expect=["fail"], source="A paper"))) == (
        "1 claim: 1 did not reproduce. The gate holds: every claim ended as expected."
    )


def test_the_gate_fails_when_an_expected_failure_passes():
    assert gate_line(results(claim("a", gap(), expect=["fail"]), claim("b", gap()))) == (
        "2 claims: 2 hold. The gate fails: 1 claim did not end as expected."
    )


def test_a_claim_that_fails_the_gate_says_what_to_do():
    unsettled = gap(effect=-0.001)
    assert next_step(claim("a", gap())) == ""
    assert "`expect: fail`" in next_step(claim("a", gap(">")))
    assert "`expect: pass`" in next_step(claim("a", gap(), expect=["fail"]))
    assert "`expect: [pass, inconclusive]`" in next_step(claim("a", unsettled))
    assert "--max-runs" in next_step(claim("a", unsettled, stop="run-budget", expect=["inconclusive"]))
