"""What counts as a secret: by the name that it is given, or by its shape."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from checker.base import limits

# Whatever has such a name is a secret. A name is matched in capitals, with `_` between its words.
_SURE_NAME = re.compile(
    r"PASS_?(WORD|WD|PHRASE)|SECRET(?!AR)|CREDENTIAL|_(PASS|PWD?)$|(^|_)AUTHORIZATION$"
    r"|(API|ACCESS|PRIVATE)_?KEY|(API|ACCESS|AUTH|BEARER|REFRESH|SESSION|HF|HUB)_?TOKEN$"
)
# These are sure in a variable's name, which is in capitals already. A parameter `target_token` is no secret.
_SURE_VARIABLE = re.compile(r"(TOKEN|_PAT)(_?\d+)?$")
# These are also ordinary words, as in `sort_key`, so the value decides.
_DOUBTFUL_NAME = re.compile(r"KEY(?![A-Z])|TOKEN(?!IZ|IS)|AUTH(?!OR)|(^|_)(PASS|PAT|COOKIE)$")
_ORDINARY_NAME = re.compile(
    r"(^|_)(PAD|EOS|BOS|UNK|SEP|CLS|MASK|SPECIAL|START|END|STOP|NEXT|FIRST|LAST|PER|MAX|IMAGE)_TOKEN$"
    r"|(^|_)(FORWARD|BACKWARD|FIRST|SECOND|SINGLE|ONE|TWO|MULTI|LOW|HIGH|BAND|PER)_PASS$"
    r"|_(FILE|PATH|DIR|SOCK|NAME|TYPE|LENGTH|SIZE|LIMIT|BUDGET|COUNT)$"
)
_WORD = re.compile(
    r"\w{0,4}|20\d{6}|(?:[A-Z]{1,5}[a-z]{2,16}){1,4}\d{0,3}|(?:[a-z]{1,20}|[A-Z]{1,12})\d{0,3}"
)

# A token starts a word, or follows a line break that was printed as `\n`.
_START = r"(?:(?<![A-Za-z0-9])|(?<=\\n))"
_SURE_ENDING = r"(?i:password|passwd|passphrase|secret|(?:api|access|secret)[_-]?(?:key|token)|_pwd)"
# Each pattern's group is the secret. The text before it is a hint that is quick to look for. Every repeat
# is bounded or cannot fail afterwards, so that a search takes linear time.
_SHAPES = [
    (hint, re.compile(pattern))
    for hint, pattern in [
        ("://", r"://([^/\s@]{1,500})@"),
        ("_", _START + r"((?:gh[pousr]|github_pat|hf|[sr]k_live)_(?=\w{0,40}?[A-Za-z0-9]{16})\w{20,})"),
        ("sk-", _START + r"(sk-(?=[\w-]{0,60}?[A-Za-z0-9]{16})[\w-]{20,})"),
        ("glpat-", r"(glpat-[\w-]{20,})"),
        ("xox", _START + r"(xox[abprs]-[\w-]{20,})"),
        ("AIza", _START + r"(AIza[\w-]{35})"),
        ("IA", _START + r"(A[KS]IA[A-Z0-9]{16})(?![A-Z0-9])"),
        ("eyJ", _START + r"(eyJ[\w-]{12,}(?:\.[\w-]+){0,4})"),
        ("Bearer ", r"Bearer ([\w.~+/=-]{20,})"),
        ("PRIVATE KEY", r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----([A-Za-z0-9+/=\s\\]+)"),
    ]
]
# A secret beside its name is masked however short it is, unless it is only a placeholder or a constant.
_QUOTED = r"""['"]? ?[=:] ?(['"])(?![{$])((?:\\.|(?!\1)[^\\\n]){1,500})"""
_LISTED = r"""=\[(['"][^\]\n]{1,2000})"""
_BARE = r"""=(?![{$\[=\\]|(?i:none|null|true|false)\b)([^\s'",()]{1,500})"""
_ASSIGNED = re.compile(f"{_SURE_ENDING}(?:{_QUOTED}|{_LISTED}|{_BARE})")
_ENV_FILE = re.compile(r"\.env(\..+|rc)?|.+\.env")
_ENV_LINE = re.compile(
    r"""^[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*=[ \t]*(?:"((?:\\.|[^"\\])*+)"|'([^']*+)'|([^\n]*))""",
    re.MULTILINE | re.DOTALL,
)


@lru_cache(maxsize=4096)  # every run asks about the same variables
def is_secret(name: str, value: str) -> bool:
    """Whether a variable or parameter is a secret, or holds one as a URL with a password does."""
    return has_secret_name(name, value) or any(secret_spans(value))


def has_secret_name(name: str, value: str) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|\W", "_", name).upper()
    if not value or _ORDINARY_NAME.search(words):
        return False
    if value.startswith("/") and os.path.exists(value):  # noqa: PTH110 (Path.exists raises on a long name)
        return False
    if _SURE_NAME.search(words) or _SURE_VARIABLE.search(name):
        return True
    return bool(_DOUBTFUL_NAME.search(words)) and not _is_readable(value)


def _is_readable(value: str) -> bool:
    """Whether it is a number, or made of words as `eval/top1_accuracy` and `<|endoftext|>` are."""
    if re.fullmatch(r"[\d_.,e+-]{1,16}", value):
        return True
    return all(_WORD.fullmatch(part) for part in re.split(r"[\s_/.,:<>|\[\]-]", value))


def secret_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where the text has something with the shape of a secret."""
    for hint, shape in _SHAPES:
        if hint in text:
            yield from (match.span(1) for match in shape.finditer(text))
    lowered = text.lower()
    if any(hint in lowered for hint in ("pass", "secret", "key", "token", "_pwd")):
        yield from (match.span(match.lastindex or 0) for match in _ASSIGNED.finditer(text))


def is_env_file(path: str) -> bool:
    """Whether it is named as `.env`, `.env.local`, `.envrc` and `prod.env` are."""
    return bool(_ENV_FILE.fullmatch(path.rpartition("/")[2]))


def secrets_in_env_file(path: str | os.PathLike[str]) -> Iterator[str]:
    """Such a file exists to hold secrets, so a value that looks random is one under any name."""
    try:
        if not Path(path).is_file():  # `.env` is also a name for a virtual environment
            return
        with Path(path).open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(limits.STUDY_BYTES)
    except OSError:
        return
    for name, double_quoted, single_quoted, bare in _ENV_LINE.findall(text):
        unescaped = re.sub(r"""\\(["'\\$])""", r"\1", double_quoted.replace("\\n", "\n"))
        value = unescaped or single_quoted or re.split(r"\s#", bare)[0].strip()
        if has_secret_name(name, value):
            yield value
        else:
            yield from (value[start:end] for start, end in secret_spans(value))
            yield from (part for part in value.split("/") if not _is_readable(part))
