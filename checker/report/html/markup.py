"""Links and code in users' text, and the names that links inside the page point to."""

import re
from collections import Counter

from markupsafe import Markup, escape

_REFERENCE = re.compile(
    r"""(?P<url>https?://[^\s<>"]+)|arXiv:\s?(?P<arxiv>\d{4}\.\d{4,5}(?:v\d+)?)|doi:\s?(?P<doi>10\.\d+/[^\s<>"]+)""",
    re.IGNORECASE,
)
_SITES = {"url": "", "arxiv": "https://arxiv.org/abs/", "doi": "https://doi.org/"}


def linked(text: str) -> Markup:
    """The text, with each web address, arXiv number and DOI as a link."""
    html, done = Markup(), 0
    for found in _REFERENCE.finditer(text):
        kind = found.lastgroup or "url"
        target = _without_punctuation(found[kind])
        end = found.start(kind) + len(target)
        link = Markup('<a href="{}" rel="noreferrer">{}</a>').format(
            _SITES[kind] + target, text[found.start() : end]
        )
        html += escape(text[done : found.start()]) + link
        done = end
    return html + escape(text[done:])


def _without_punctuation(address: str) -> str:
    """Drops what belongs to the sentence around an address. A bracket that the address opened stays."""
    address = address.rstrip(".,;:!?'")
    if address.endswith(")") and address.count(")") > address.count("("):
        return address[:-1]
    return address


def coded(text: str) -> Markup:
    """The text, with what stands between backticks as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


class Anchors:
    """Names that come from ids, so that a link outlives a change of verdict."""

    def __init__(self) -> None:
        self._seen = Counter[str]()

    def new(self, kind: str, id: str) -> str:
        name = f"{kind}-" + re.sub(r"[^\w.]+", "-", id).strip("-")
        self._seen[name] += 1
        return name if self._seen[name] == 1 else f"{name}--{self._seen[name]}"
