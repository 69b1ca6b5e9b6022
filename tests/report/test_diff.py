from checker.report.diff import diff, status_changed
from checker.results import Selection
from tests.report.factory import NASTY, claim, every_form, gap, results, with_text

OLD = results(claim("a", gap()), claim("b", gap()))


def test_nothing_changed_whatever_the_order():
    new = results(*reversed(OLD.claims))
    assert diff(OLD, new) == []
    assert not status_changed(OLD, new)


def test_a_changed_status_comes_first_with_its_effect():
    new = results(claim("a", gap(effect=-0.007)), claim("b", gap(effect=-0.001)))
    lines = diff(OLD, new)
    assert lines[0] == "status   b (claims/digits.yaml): pass -> inconclusive"
    assert lines[1].endswith("−0.0058 (−0.0091 to −0.0025) -> −0.0010 (−0.0043 to 0.0023)")
    assert lines[2] == "changed  a (claims/digits.yaml): still pass"
    assert status_changed(OLD, new)


def test_a_move_too_small_to_see_is_given_as_a_number():
    new = results(claim("a", gap(effect=-0.005801)), claim("b", gap()))
    assert diff(OLD, new)[1].endswith("moved by −0.000001")
    assert not status_changed(OLD, new)


def test_a_removed_claim_counts_as_a_change_and_an_added_one_does_not():
    fewer = results(claim("a", gap()))
    assert diff(OLD, fewer) == ["removed  b (claims/digits.yaml): was pass"]
    assert diff(fewer, OLD) == ["added    b (claims/digits.yaml): pass"]
    assert (status_changed(OLD, fewer), status_changed(fewer, OLD)) == (True, False)


def test_a_loosened_claim_is_reported():
    loose = claim("a", gap(threshold=-0.001), expect=["pass", "inconclusive"])
    text = "\n".join(diff(OLD, results(loose, claim("b", gap()))))
    assert "expect: pass -> inconclusive, pass" in text
    assert "true if < 0 -> < −0.001" in text


def test_a_new_error_gives_its_reason():
    new = results(claim("a", status="error", reason="Seed 3 crashed."), claim("b", gap()))
    assert "Seed 3 crashed." in "\n".join(diff(OLD, new))


def test_lines_are_plain():
    lines = diff(every_form(), with_text(NASTY + "\n"))
    assert lines
    assert all(line.isprintable() for line in lines)


def test_a_partial_side_is_named_before_the_claims_that_it_lacks():
    partial = results(claim("a", gap()), selection=Selection(options="--claim a", total=2))
    assert diff(OLD, partial)[0] == "partial  the new results have 1 of 2 claims, chosen by --claim a"
