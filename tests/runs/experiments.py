"""Experiments of either kind, made from one statement."""

from tests.project import COMMAND, PRINT, PYTHON, SCRIPT

KINDS = {"python": PYTHON, "command": COMMAND}


def write_experiment(project, kind, statement, seeds=3, **keys):
    """It runs this statement, which may add to `y`. Its claim holds once `y` has grown by more than 5."""
    function = f"def run(seed, x):\n    y = seed / 99\n    {statement}\n    return {{'y': y}}"
    source = SCRIPT + f"{statement}\n" + PRINT if kind == "command" else function
    project.write("train.py", "import glob, json, os, pathlib\n" + source)
    project.study("always(y > 5)", experiment=KINDS[kind] | keys, seeds=seeds)


def executed(project, **options):
    found = project.verify(**options)
    assert found.exit_code != 3, found.claims[0].reason
    return found.runs.executed


def status_and_runs(project, **options):
    found = project.verify(**options)
    assert found.exit_code != 3, found.claims[0].reason
    return found.claims[0].status, found.runs.executed
