"""Compiles the three ways to hold a result against a published figure."""

import ast
from collections.abc import Callable

from checker.base.errors import UserError
from checker.base.numbers import half_a_unit
from checker.stats.forms import Check, Read, Sum, literal, reads
from checker.study.language.quantities import Quantities
from checker.study.language.syntax import value_of
from checker.study.language.tolerance import Tolerance
from checker.study.model import arms_of


class NothingPrinted(UserError):
    """The published table has a dash or a blank in this cell."""


def _rounding(quantities: Quantities, figure: Sum, node: ast.expr) -> float | None:
    """None unless the figure is one number as it was printed."""
    if figure.terms or any(isinstance(part, ast.BinOp) for part in ast.walk(node)):
        return None
    printed = value_of(node, quantities.names)
    return half_a_unit(str(int(printed) if isinstance(printed, bool) else printed))


def _plausible(quantities: Quantities, left: ast.expr, right: ast.expr, tolerance: Tolerance) -> Check:
    metric, figure = quantities.sum(left), quantities.sum(right)
    if not metric.means():
        raise UserError(
            f"plausible is for a figure from one run, and `{metric.text}` has no value in one run. "
            "Give it a metric, or use matches or reproduces for a published summary."
        )
    if not all(arms_of(read)[0].experiment.entry.deterministic for read in reads(figure)):
        raise UserError(f"`{figure.text}` varies with the seed. plausible needs a published number there.")
    margin, text = tolerance.margin("<=", figure), f"plausible({metric.text}, {figure.text})"
    rounding = _rounding(quantities, figure, right) or 0.0
    return Check("plausible", metric, "<=", figure, margin.size, margin.relative, text, rounding=rounding)


def _matches(quantities: Quantities, left: ast.expr, right: ast.expr, tolerance: Tolerance) -> Check:
    metric, figure = quantities.sum(left), quantities.sum(right)
    text = f"matches({metric.text}, {figure.text})"
    if not metric.terms:
        raise UserError(f"`{text}` must have the estimate first and the published figure second.")
    margin, rounding = tolerance.margin("==", figure), _rounding(quantities, figure, right)
    if rounding is None and not figure.terms and not margin.size:
        raise UserError(f"`{figure.text}` has no printed precision. Write one number, or give a tolerance.")
    return Check("matches", metric, "==", figure, max(margin.size, rounding or 0.0), margin.relative, text)


def _reproduces(quantities: Quantities, left: ast.expr, right: ast.expr, tolerance: Tolerance) -> Check:
    """The band is two printed standard deviations around the printed mean, plus rounding and tolerance."""
    metric, cell = quantities.sum(left), quantities.sum(right)
    text = f"reproduces({metric.text}, {cell.text})"
    match cell.means():
        case [(Read(column, [_]) as read, weight)] if metric.terms and arms_of(read)[0].experiment.table:
            (arm,) = arms_of(read)
        case _:
            raise UserError(f"`{text}` must have the rerun first, and one cell of a published table second.")
    table = arm.experiment.table
    assert table
    if column in arm.experiment.metrics:
        raise UserError(
            f"'{column}' is a derived metric. Name the printed column, and rescale it in the assertion."
        )
    summary = table.printed(column, table.select(arm.params, [column]))
    if summary is None:
        raise NothingPrinted(f"{table.label} has no figure for `{cell.text}`.")
    if summary.sd is None and tolerance.written is None:
        advice = "Give the claim a `tolerance`, or use plausible for a figure from one run."
        if summary.error is not None:
            advice = "It has a standard error, so give the experiment `runs`."
        raise UserError(
            f"'{summary.text}' under '{column}' in {table.label} does not say how far runs scatter. {advice}"
        )
    figure = literal(summary.mean * weight + cell.constant).named(cell.text)
    band = abs(weight) * (2 * ((summary.sd or 0.0) + summary.sd_rounding) + summary.mean_rounding)
    margin = band + tolerance.margin("==", figure).size
    return Check("reproduces", metric, "==", figure, margin, text=text, printed=summary.text)


PUBLISHED: dict[str, Callable[[Quantities, ast.expr, ast.expr, Tolerance], Check]] = {
    "plausible": _plausible,
    "matches": _matches,
    "reproduces": _reproduces,
}
