"""Decides which modules a function's fork server imports ahead.

A library is loaded ahead only where that cannot matter: if the function's file imports it before doing
anything else, or if it is known to change nothing outside itself when imported. Others are imported by
each run.
"""

import ast
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from checker.runs.job import Job
from checker.runs.places import site_folders

WELL_BEHAVED = {
    *("numpy", "scipy", "pandas", "sklearn", "joblib", "threadpoolctl", "pyarrow", "h5py", "sympy", "mpmath"),
    *("torch", "torchvision", "torchaudio", "torchmetrics", "lightning", "pytorch_lightning", "triton"),
    *("transformers", "datasets", "timm", "einops", "xgboost", "lightgbm", "statsmodels", "skimage"),
    *("matplotlib", "seaborn", "PIL", "networkx", "tqdm", "yaml"),
    *(sys.stdlib_module_names - {"this", "antigravity", "readline", "turtle", "tkinter"}),
}
# PyTorch imports its compiler, which takes as long as torch itself, for the first optimiser.
COMPANIONS = {"torch.optim": "torch._dynamo"}


def _top(module: str) -> str:
    return module.partition(".")[0]


def _is_well_behaved(module: str) -> bool:
    return _top(module) in WELL_BEHAVED and ".experimental" not in module


class Preloads:
    def __init__(self, job: Job) -> None:
        self.modules = list(dict.fromkeys(_evident(job)))
        self._banned: set[str] = set()

    def learn(self, imported: Iterable[str]) -> None:
        new = [name for name in imported if _is_well_behaved(name) and _top(name) not in self._banned]
        self.modules = list(dict.fromkeys([*self.modules, *new]))

    def ban(self, module: str) -> None:
        """Leave a package to each run. What followed it may have relied on coming later, so that goes too."""
        self._banned.add(_top(module))
        kept, is_later = [], False
        for name in self.modules:
            is_later = is_later or _top(name) == _top(module)
            if _top(name) not in self._banned and (not is_later or _is_well_behaved(name)):
                kept.append(name)
        self.modules = kept


def own_folders(job: Job) -> list[str]:
    """Those that come before the libraries on a run's path."""
    source = job.target.rpartition(":")[0]
    return (
        [job.folder, os.path.dirname(os.path.join(job.folder, source))]
        if source.endswith(".py")
        else [job.folder]
    )


def _source_file(job: Job) -> Path | None:
    source = job.target.rpartition(":")[0]
    if source.endswith(".py"):
        return Path(job.folder, source)
    added = (job.variables | job.env).get("PYTHONPATH") or ""
    roots = [
        job.folder,
        *(os.path.join(job.cwd, root) for root in added.split(os.pathsep)),
        *sys.path,
        job.project,
    ]
    files = (Path(root, f"{source.replace('.', '/')}.py") for root in roots)
    return next((file for file in files if file.is_file()), None)


def _is_library(module: str, folders: Iterable[str]) -> bool:
    def is_in(folder: str) -> bool:
        return any(os.path.exists(f"{folder}/{_top(module)}{end}") for end in (".py", "/__init__.py"))

    if _top(module) == "checker" or any(map(is_in, folders)):
        return False
    return _top(module) in sys.stdlib_module_names or any(map(is_in, site_folders()))


def _evident(job: Job) -> Iterator[str]:
    """What the function's file shows, so that even the first runs share one import."""
    try:
        if not (file := _source_file(job)):
            return
        source = file.read_bytes()
        statements = ast.parse(source).body
    except (OSError, SyntaxError, ValueError):  # The run will say so.
        return
    is_first = not (file.parent / "__init__.py").exists()  # A package's own code runs before the file's.
    has_torch = False
    for statement in statements:
        modules = _imported_by(statement)
        if not modules and not _is_docstring(statement):
            if "environ" in ast.dump(statement) and not isinstance(statement, ast.FunctionDef):
                break
            is_first = False
        for module in modules:
            if not _is_library(module, own_folders(job)):
                is_first = False
            elif is_first or _is_well_behaved(module):
                has_torch = has_torch or _top(module) == "torch"
                yield module
    if has_torch:
        yield from (companion for sign, companion in COMPANIONS.items() if sign.encode() in source)


def _imported_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.Import):
        return [alias.name for alias in statement.names]
    if isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
        return [statement.module, *(f"{statement.module}.{alias.name}" for alias in statement.names)]
    return []


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
