"""Each command and kind of input at one size and at ten times that.

python -m benchmarks.scale [--only NAME]
"""

import argparse
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import REPROCHECK, cost, write_study

Steps = Iterator[tuple[str, list[str]]]

# In a process of its own: a child's peak memory would otherwise start from ours.
MAKE_TABLES = """
import sys, numpy as np, pandas as pd
row = np.arange(int(sys.argv[1]))
table = pd.DataFrame({"method": np.where(row % 2, "ours", "base"), "task": row // 2 % 50, "seed": row // 100})
table["acc"], table["loss"] = np.random.default_rng(0).normal(row % 2, 1, (2, len(row)))
table.to_csv("t.csv", index=False)
table.to_json("t.json", orient="records")
table.to_json("t.jsonl", orient="records", lines=True)
table.to_parquet("t.parquet")
table[: len(row) // 10].to_excel("t.xlsx", index=False)
"""


def tables(folder: Path, times: int) -> Steps:
    rows = 100_000 * times
    subprocess.run([sys.executable, "-c", MAKE_TABLES, str(rows)], cwd=folder, check=True)
    claims = [
        {"assert": f"{kind}(acc(method='ours')) > {kind}(acc(method='base'))", "across": "task"}
        for kind in ("mean", "iqm")
    ]
    for kind in ("csv", "json", "jsonl", "parquet", "xlsx"):
        write_study(folder, {"table": f"t.{kind}"}, claims)
        yield f"`verify`, {kind} of {rows // (10 if kind == 'xlsx' else 1):,} rows", ["verify", "study.yaml"]


def many_claims(folder: Path, times: int) -> Steps:
    count = 50 * times
    (folder / "e.py").write_text("import random\ndef run(seed, x): return {'y': x + random.random()}")
    claims = [{"assert": f"y(x={x + 1}) > y(x={x})"} for x in range(count)]
    write_study(folder, {"python": "e.py:run", "params": {"x": 0}}, claims)
    yield f"cold `verify`, {count} claims", ["verify", "."]
    for command in (
        ["verify", "."],
        ["check", "."],
        ["report"],
        ["diff", "reports", "reports"],
        ["cache", "prune"],
    ):
        yield f"`{command[0]}`, {count} cached claims", command


def commands(folder: Path, times: int) -> Steps:
    files = 500 * times
    for number in range(files):
        (folder / f"{number}.txt").write_text(str(number))
    write_study(folder, {"command": "echo '{\"y\": {seed}}'"}, [{"assert": "y > 0"}], seeds=40)
    yield f"cold `verify`, 40 commands in a project of {files:,} files", ["verify", "study.yaml"]
    yield f"cached `verify`, a project of {files:,} files", ["verify", "study.yaml"]


def curves(folder: Path, times: int) -> Steps:
    points = 5000 * times
    (folder / "e.py").write_text(f"def run(seed): return {{'y': [seed / (i + 1) for i in range({points})]}}")
    write_study(folder, {"python": "e.py:run"}, [{"assert": "y > 0"}], seeds=40)
    yield f"cold `verify`, 40 curves of {points:,} points", ["verify", "."]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="")
    only = parser.parse_args().only
    for steps in (steps for steps in (tables, many_claims, commands, curves) if only in steps.__name__):
        measured = []
        for times in (1, 10):
            with TemporaryDirectory() as name:
                folder = Path(name)
                measured.append(
                    [(work, cost(folder, REPROCHECK, *line)) for work, line in steps(folder, times)]
                )
        for (work, usual), (_, large) in zip(*measured, strict=True):
            sizes = (f"{c.seconds:.1f} s, {c.megabytes:.0f} MB" for c in (usual, large))
            print(f"| {work} | {' | '.join(sizes)} |", flush=True)


if __name__ == "__main__":
    main()
