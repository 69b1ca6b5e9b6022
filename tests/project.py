"""Throwaway projects built from strings, and ways to verify them."""

import json
import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent

import psutil
import pytest

import checker
from checker.judge.verdict import judge
from checker.study.load import load_studies

ROOT = Path(__file__).parents[1]

FUNCTION = """
import random

def run(seed, x=0.0):
    return {"y": x + random.Random(f"{seed} {x}").gauss(0, 0.1)}
"""
SCRIPT = """
import json, random, sys
x, seed = float(sys.argv[1]), int(sys.argv[2])
y = x + random.Random(f"{seed} {x}").gauss(0, 0.1)
"""
PRINT = "print(json.dumps({'y': y}))\n"
PYTHON = {"python": "train.py:run", "params": {"x": 0.0}}
COMMAND = {"command": "python train.py {x} {seed}", "params": {"x": 0.0}}


class Project:
    def __init__(self, root):
        self.root = root
        root.mkdir(parents=True)

    def write(self, name, text):
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
        return file

    def study(self, *claims, experiment=PYTHON, file="study.yaml", **keys):
        """A claim is its assertion, or a mapping."""
        listed = [
            {"assert": claim} if isinstance(claim, str) else claim for claim in claims or ["y(x=1) > y"]
        ]
        numbered = [{"id": f"c{number}", **claim} for number, claim in enumerate(listed)]
        study = {"seeds": 3, "experiments": {"e": experiment}, "claims": numbered, **keys}
        self.write(file, json.dumps(study, indent=1, ensure_ascii=False))

    def edit(self, name, old, new):
        """The same size and the same mtime, as a quick edit can be."""
        file = self.root / name
        before = file.stat()
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new))
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))

    def verify(self, **options):
        return checker.verify(
            self.root, **{"out": None, "cache": self.root / ".reprocheck", "jobs": 2, **options}
        )

    def claim(self, **options):
        (claim,) = self.verify(**options).claims
        return claim

    def refusal(self, **options):
        with pytest.raises(checker.UserError) as caught:
            self.verify(**options)
        return str(caught.value)

    def start(self, *arguments, env=(), **options):
        return subprocess.Popen(
            ["reprocheck", *map(str, arguments)],
            cwd=self.root,
            env={**os.environ, **dict(env), "STARTED_BY": str(self.root)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            **options,
        )

    def cli(self, *arguments, **options):
        process = self.start(*arguments, **options)
        output, _ = process.communicate(timeout=120)
        assert f'File "{ROOT / "checker"}' not in output, output
        return process.returncode, output

    def results(self):
        def refuse(constant):
            raise AssertionError(f"{constant} is not JSON")

        return json.loads((self.root / "reports/results.json").read_text("utf-8"), parse_constant=refuse)

    def processes(self, root=None):
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get("STARTED_BY") == str(root or self.root):
                    found.append(process)
        return found


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def numbers(results):
    """Everything that a verdict says."""
    return {claim.id: (claim.status, claim.seeds, claim.checks) for claim in results.claims}


def load_claim(assertion, params=None, experiment=(), **keys):
    entry = {"python": "none:run", "params": params or {"p": 0}, **dict(experiment)}
    study = {"experiments": {"e": entry}, "claims": [{"id": "c", "assert": assertion, **keys}]}
    with TemporaryDirectory() as folder:
        Path(folder, "study.yaml").write_text(json.dumps(study))
        return load_studies([Path(folder)]).studies[0].claims[0]


def verdicts(claim, lookup):
    """The verdict at each look, up to the final one."""
    found = [judge(claim, lookup)]
    while not found[-1].stop:
        found.append(judge(claim, lookup, found[-1]))
    return found


def judged(assertion, *arms, **keys):
    """The final verdict, by default at one look. Each arm, chosen by `p`, maps metrics to their values by seed."""
    seeds = len(next(iter(arms[0].values())))
    claim = load_claim(assertion, **{"seeds": seeds, **keys})

    def lookup(arm, seed):
        own = {name: values[seed - 1] for name, values in arms[arm.params["p"]].items()}
        return {"varies": 2 * seed + arm.params["p"] / 2, **own}

    return verdicts(claim, lookup)[-1]


def interval(verdict):
    (finding,) = verdict.findings.values()
    return finding.estimate.low, finding.estimate.high
