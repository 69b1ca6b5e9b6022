"""Each command and kind of input at one size and at ten times that.

python -m benchmarks.scale [--only NAME]
"""

import argparse
import random
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import REPROCHECK, cost, write_study

Steps = Iterator[tuple[str, list[str]]]
PYTHON = ["-c", "import checker; checker.verify('study.yaml')"]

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


def units(folder: Path, times: int) -> Steps:
    rng, higher = random.Random(times), "acc(m='a') > acc(m='b')"

    def write(header: str, rows: Iterable[tuple[object, ...]]) -> None:
        (folder / "t.csv").write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]))

    items = 15_000 * times
    answers = product("ab", range(3), range(items))
    write("m,seed,item,page,acc", ((m, s, f"q{i}", i // 5, int(rng.random() < 0.7)) for m, s, i in answers))
    write_study(folder, {"table": "t.csv", "example": "item", "cluster": "page"}, [{"assert": higher}])
    yield f"`verify`, {items:,} clustered test items under 3 seeds", ["verify", "study.yaml"]
    yield "the same from Python", PYTHON
    yield "`init --from` that table", ["init", "written", "--from", "t.csv"]
    sets = 30 * times
    write(
        "m,dataset,rep,k,acc",
        ((*row, rng.random()) for row in product("abcde", range(sets), range(5), range(10))),
    )
    claims = [
        {"assert": text, "over": "dataset"} for text in (higher, f"rank(acc(m='a'), m={list('abcde')}) < 3")
    ]
    write_study(folder, {"table": "t.csv", "fold": "k", "repeat": "rep"}, claims)
    yield f"`verify`, signed ranks and `rank` over {sets} data sets of 50 folds", ["verify", "study.yaml"]
    yield "the same from Python", PYTHON


def paper(folder: Path, times: int) -> Steps:
    rows = [f"{row}," + ",".join(["90.0 ± 0.5"] * 6) for row in range(5 * times)]
    (folder / "paper.csv").write_text("\n".join(["dataset,a,b,c,d,e,f", *rows]))
    (folder / "e.py").write_text(
        "import random\ndef run(seed, dataset, method): return {'y': random.gauss(90, 0.4)}"
    )
    experiments = {
        "paper": {"table": "paper.csv", "runs": 5, "spread": "sd"},
        "e": {"python": "e.py:run", "params": {"dataset": 0, "method": "a"}},
    }
    cells = {"dataset": "paper.rows", "method": "paper.columns"}
    write_study(
        folder, {}, [{"assert": "reproduces(e.y, paper[method])", "for_each": cells}], experiments=experiments
    )
    yield f"cold `verify`, a paper's table of {30 * times} cells", ["verify", "study.yaml"]
    yield "cached, from Python", PYTHON
    yield "`table` of it", ["table", "--claim", "c0"]


def revisions(folder: Path, times: int) -> Steps:
    files = 500 * times
    for number in range(files):
        (folder / f"{number}.txt").write_text(str(number))
    (folder / "e.py").write_text("import random\ndef run(seed): return {'y': random.random()}")
    author = "-c user.name=Benchmark -c user.email=benchmark@example.org"
    for command in ("init -qb main", "add .", f"{author} commit -qm Start"):
        subprocess.run(["git", *command.split()], cwd=folder, check=True)
    experiments = {"branch": {"python": "e.py:run"}, "main": {"python": "e.py:run", "ref": "main"}}
    write_study(folder, {}, [{"assert": "branch.y > main.y - 1"}], experiments=experiments, seeds=10)
    yield f"cold `verify` with `ref`, a repository of {files:,} files", ["verify", "study.yaml"]
    yield "cached, from Python", PYTHON


def command_for(line: list[str]) -> list[object]:
    return [sys.executable, *line] if line is PYTHON else [REPROCHECK, *line]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="")
    only = parser.parse_args().only
    everything = tables, units, paper, revisions, many_claims, commands, curves
    for steps in (steps for steps in everything if re.search(only, steps.__name__)):
        measured = []
        for times in (1, 10):
            with TemporaryDirectory() as name:
                folder = Path(name)
                measured.append(
                    [(work, cost(folder, *command_for(line))) for work, line in steps(folder, times)]
                )
        for (work, usual), (_, large) in zip(*measured, strict=True):
            sizes = (f"{c.seconds:.1f} s, {c.megabytes:.0f} MB" for c in (usual, large))
            print(f"| {work} | {' | '.join(sizes)} |", flush=True)


if __name__ == "__main__":
    main()
