"""The variables and modules that a run could have asked for, which no system call shows."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from checker.base.project import SOURCE, stamp_of
from checker.base.secrets import is_env_file

# These change numerics or imports, whoever reads them.
ALWAYS_COUNTED = {
    *("PYTHONPATH", "PYTHONHOME", "PYTHONOPTIMIZE", "PYTHONNOUSERSITE", "LD_PRELOAD", "LD_LIBRARY_PATH"),
    *("CUBLAS_WORKSPACE_CONFIG", "NVIDIA_TF32_OVERRIDE", "ATEN_CPU_CAPABILITY", "XLA_FLAGS", "R_LIBS"),
    *("MKL_CBWR", "MKL_ENABLE_INSTRUCTIONS", "OPENBLAS_CORETYPE", "NPY_DISABLE_CPU_FEATURES"),
    *(
        f"{name}_{setting}"
        for name in ("ONEDNN", "DNNL")
        for setting in ("MAX_CPU_ISA", "DEFAULT_FPMATH_MODE")
    ),
}
# A shell keeps changing these by itself, and `_` is a word of most Python files.
NEVER_COUNTED = {"_", "PWD", "OLDPWD", "SHLVL"}
# A library's variables start with its name, as JAX_ENABLE_X64 does, except for these.
PREFIXES = {"tensorflow": "TF", "huggingface-hub": "HF", "torch": "(?:PY)?TORCH", "scikit-learn": "SKLEARN"}

SETTINGS = re.compile(
    r"\.(ya?ml|toml|json|jsonnet|ini|cfg|conf|gin|mk|bash|zsh|smk|nf)$|/[^./]+$", re.IGNORECASE
)
MOST_SETTINGS_FILES = 1000  # If a run read more, they are a data set.
MOST_SETTINGS_BYTES = 2_000_000  # Code has no limit, since a notebook holds its figures.
WORD = re.compile(rb"[A-Za-z_]\w*")


@dataclass(frozen=True)
class Words:
    all: frozenset[str] = frozenset()
    imported: frozenset[str] = frozenset()  # those on lines that import something


@lru_cache(maxsize=8192)
def _words(path: str, stamp: str | None) -> Words:
    """The stamp is there to expire what is remembered."""
    try:
        with open(path, "rb") as stream:
            if not SOURCE.search(path) and os.fstat(stream.fileno()).st_size > MOST_SETTINGS_BYTES:
                return Words()
            return _words_of(stream.read())
    except OSError:
        return Words()


def _words_of(text: bytes) -> Words:
    importing = b"\n".join(line for line in text.splitlines() if b"import" in line or b"find_spec" in line)
    return Words(*(frozenset(map(bytes.decode, set(WORD.findall(part)))) for part in (text, importing)))


def words_in(files: Iterable[str], command: str = "") -> Words:
    """The words in the code and settings among these files, and in the command."""
    code: list[str] = []
    settings: list[str] = []
    for file in files:
        if SOURCE.search(file) or is_env_file(file):
            code.append(file)
        elif SETTINGS.search(file):
            settings.append(file)
    if len(settings) <= MOST_SETTINGS_FILES:
        code += settings
    found = [_words_of(os.fsencode(command)), *(_words(file, stamp_of(file)) for file in code)]
    none: frozenset[str] = frozenset()
    return Words(none.union(*(w.all for w in found)), none.union(*(w.imported for w in found)))


def counted_variables(names: Iterable[str], words: Words, libraries: Iterable[str]) -> list[str]:
    """Those of these variables that count for a run whose files have these words."""
    prefixes = [PREFIXES.get(name.lower(), re.sub(r"\W", "_", name.upper())) for name in libraries]
    # Code that builds a name shows how it starts, as f"EXP_{key}" and env_prefix="exp_" do.
    prefixes += [word[:-1].upper() for word in words.all if word.endswith("_") and not word.startswith("_")]
    has_prefix = re.compile(f"(?:{'|'.join(prefixes)})_" if prefixes else "$^")
    counted = ALWAYS_COUNTED | words.all
    return [
        name for name in names if name not in NEVER_COUNTED and (name in counted or has_prefix.match(name))
    ]
