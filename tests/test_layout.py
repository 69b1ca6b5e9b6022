"""Imports point one way, as docs/architecture.md says."""

import ast

from tests.project import ROOT

LAYERS = [
    "pytest_plugin",
    "cli",
    "api",
    "report",
    "judge",
    "results",
    "runs",
    "study",
    "sources",
    "stats",
    "base",
]
PACKAGE = ROOT / "checker"


def layers_imported(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        yield from (name.split(".")[1] for name in names if name.startswith("checker."))


def may_import(layer):
    if layer == "experiments":  # written as a user would
        return {"experiments"}
    if layer == "report":  # from results.json alone
        return {"report", "results", "base"}
    return set(LAYERS if layer == "__init__" else LAYERS[LAYERS.index(layer) :])


def test_imports_point_down():
    files = sorted(PACKAGE.rglob("*.py"))
    wrong = [
        f"{file.relative_to(ROOT)} imports {imported}"
        for file in files
        for imported in layers_imported(file)
        if imported not in may_import(file.relative_to(PACKAGE).parts[0].removesuffix(".py"))
    ]
    assert files
    assert wrong == []


def test_the_tests_mirror_the_source():
    tests = ROOT / "tests"
    folders = {file.parent.relative_to(tests) for file in tests.rglob("test_*.py")}
    assert [folder for folder in folders if not (PACKAGE / folder).is_dir()] == []
