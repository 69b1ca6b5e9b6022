import pytest
from scipy.stats import binom

from checker.base.privacy import Scrubber
from checker.report.grid import grids, most_by_chance
from checker.report.terminal import Terminal
from checker.results import Selection
from tests.report.factory import paper_table, results


@pytest.mark.parametrize("cells", [1, 2, 12, 30, 500, 20_000])
@pytest.mark.parametrize("error", [0.001, 0.04, 0.2])
def test_the_wrong_cells_that_chance_allows_are_scipys(cells, error):
    assert most_by_chance(cells, error) == binom.ppf(0.95, cells, error)


def test_tables_of_the_same_name_in_two_studies_stay_apart():
    other = [claim.model_copy(update={"file": "b.yaml"}) for claim in paper_table()[:2]]
    first, second = grids([*paper_table(), *other])
    assert (len(first.rows), len(first.columns), first.status) == (3, 4, "fail")
    assert (second.rows, second.columns) == (["CIFAR-10"], ["SGD", "Adam"])


def test_the_terminal_prints_a_grid_and_explains_only_what_fails_the_gate(capsys):
    found = results(*paper_table(), selection=Selection(options="-k table", total=20))
    with Terminal(Scrubber(), quiet=False) as terminal:
        for claim in found.claims:
            terminal.verdict(claim)
        terminal.summary(found, None)
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "FAIL table-2 (10 reproduced, 1 did not reproduce, 1 inconclusive)"
    assert lines[2].startswith("    CIFAR-10  ✓ 90.1 (90.0 ± 0.4)  ✗ 94.0 (91.0 ± 0.4)  ? 92.8")
    assert "up to 2 wrong among 12" in lines[5]
    assert sum("Over 10 seeds" in line for line in lines) == 2
    assert lines[-3] == "Partial verify: 12 of 20 claims, chosen by -k table."
