"""index.html."""

from html import escape

from checker.report.words import gate_line
from checker.results import Results


def render(results: Results) -> str:
    return f"<!doctype html><meta charset=utf-8><title>reprocheck</title><p>{escape(gate_line(results))}"
