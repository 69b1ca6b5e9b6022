"""index.html: one file that needs no network and no JavaScript."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from checker.base import numbers
from checker.base.bundled import bundled
from checker.base.text import counted, plain, shorten
from checker.report import grid, measured, words
from checker.report.html import view
from checker.report.html.canvas import drawing
from checker.report.html.markup import coded, linked
from checker.results import Results


def render(results: Results) -> str:
    with drawing():
        page = view.page(results)
    return plain(templates().get_template("report.html").render(page=page))


@cache
def templates() -> Environment:
    """All the templates, compiled."""
    found = Environment(
        loader=FileSystemLoader(bundled("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    found.globals |= {
        "words": words,
        "cell_values": grid.cell_values,
        "chance": grid.chance,
        "check_result": measured.check_result,
    }
    found.filters |= {
        "counted": counted,
        "shorten": shorten,
        "linked": linked,
        "coded": coded,
        "duration": numbers.duration,
        "percent": numbers.percent,
    }
    for name in found.list_templates(["html", "css", "js"]):
        found.get_template(name)
    return found
