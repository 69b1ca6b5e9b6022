"""index.html: one file that needs no network and no JavaScript."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from checker.bundled import bundled
from checker.report import numbers, view, words
from checker.report.canvas import drawing
from checker.results import Results
from checker.text import counted, plain, shorten


def render(results: Results) -> str:
    with drawing():
        page = view.page(results)
    templates = Environment(
        loader=FileSystemLoader(bundled("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["words"] = words
    templates.filters |= {
        "counted": counted,
        "shorten": shorten,
        "duration": numbers.duration,
        "percent": numbers.percent,
    }
    return plain(templates.get_template("report.html").render(page=page))
