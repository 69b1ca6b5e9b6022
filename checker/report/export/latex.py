"""Users' text as LaTeX that pdflatex compiles without any package."""

import unicodedata

from checker.base.text import line

_SYMBOLS = {symbol: f"\\{symbol}" for symbol in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r'\texttt{"}',
    # The end of the row before would take these as its own argument.
    "[": "{[}",
    "*": "{*}",
    "±": r"$\pm$",
    "×": r"$\times$",
    "−": "$-$",
    "≤": r"$\leq$",
    "≥": r"$\geq$",
    "→": r"$\to$",
    "↑": r"$\uparrow$",
    "↓": r"$\downarrow$",
}
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi "
    "psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
_SYMBOLS |= {
    letter: f"$\\{name}$"
    for letter, name in zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ", _GREEK.split(), strict=True)
}
_BUILT_IN = "ßøØłŁæÆœŒ°µ²³·†‡–—’“”…"
_ACCENTS = (
    "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"  # those of the default fonts
)


def escape(text: str) -> str:
    return "".join(map(_letter, unicodedata.normalize("NFC", line(text)))).replace("--", "-{}-")


def _letter(letter: str) -> str:
    if letter in _SYMBOLS:
        return _SYMBOLS[letter]
    is_accented = "À" <= letter <= "ž" and unicodedata.normalize("NFD", letter)[-1] in _ACCENTS
    if letter.isascii() or letter in _BUILT_IN or is_accented:
        return letter
    return f"U+{ord(letter):04X}"  # pdflatex stops at a letter that it has no font for
