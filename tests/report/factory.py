"""Results of every form, made without running anything."""

import math
import random
import statistics

from checker.results import (
    Arm,
    Cell,
    Check,
    Claim,
    Curve,
    Provenance,
    Quantity,
    Ranking,
    Results,
    Run,
    RunCounts,
    Study,
    Sweep,
    Task,
)

FILE = "claims/digits.yaml"
SOURCE = "Srivastava et al. 2014, https://example.org/dropout."
ABOUT = "A 64-128-128-10 network is trained for 300 epochs."
NASTY = "<script>alert(1)</script> $x^ $y$ | =cmd() \x1b[31mred\x1b[0m \x00\x07 Demšar ✓ 丢弃 \"'&amp;"


def quantity(label, mean, sd=0.003, seeds=10):
    noise = random.Random(label)
    values = [noise.gauss(0, sd) for _ in range(seeds)]
    values = [mean + value - statistics.fmean(values) for value in values]
    half = 2.26 * sd / math.sqrt(seeds)
    return Quantity(label=label, estimate=mean, low=mean - half, high=mean + half, values=values, sd=sd)


def literal(value):
    return Quantity(label=str(value), estimate=value, low=value, high=value, constant=True, literal=True)


def compare(left, op, right, half=0.0033, threshold=0.0, **changes):
    """A check that is judged as the core judges one."""
    estimate = left.estimate - right.estimate
    low, high = estimate - half, estimate + half
    true, false = {
        ">": (low > threshold, high <= threshold),
        ">=": (low >= threshold, high < threshold),
        "<": (high < threshold, low >= threshold),
        "<=": (high <= threshold, low > threshold),
        "==": (-threshold <= low and high <= threshold, low > threshold or high < -threshold),
    }[op]
    fields = {
        "text": f"{left.label} {op} {right.label}",
        "kind": "compare",
        "op": op,
        "estimate": estimate,
        "low": low,
        "high": high,
        "threshold": threshold,
        "holds": True if true else False if false else None,
        "method": "paired t",
        "level": 0.9875,
        "runs": 10,
        "left": left,
        "right": right,
        "differences": [a - b for a, b in zip(left.values, right.values, strict=False)],
    }
    return Check(**fields | changes)


def counting(kind, condition, broken):
    fields = {"low": None, "high": None, "threshold": 0, "method": "every run", "runs": 5}
    return Check(
        text=f"{kind}({condition})",
        condition=condition,
        kind=kind,
        op="<=",
        estimate=broken,
        holds=not broken,
        **fields,
    )


def claim(id, *checks, **changes):
    holds = {check.holds for check in checks}
    status = "fail" if False in holds else "inconclusive" if None in holds else "pass"
    fields = {
        "id": id,
        "file": FILE,
        "assertion": " and ".join(check.text for check in checks) or "acc > 0.9",
        "confidence": 0.95,
        "status": status,
        "expect": ["pass"],
        "seeds": 10,
        "looks": [5, 10, 20, 40],
        "stop": "seed-budget" if status == "inconclusive" else "settled",
        "checks": list(checks),
        "arms": [0, 1],
        "command": f"reprocheck verify {FILE} --claim {id}",
    }
    return Claim(**fields | changes)


def arm(label, seeds=10, runs=(), **changes):
    noise = random.Random(label)
    done = [
        Run(
            seed=seed, outputs={"gap": noise.gauss(0.02, 0.003), "acc": noise.gauss(0.97, 0.003)}, seconds=0.9
        )
        for seed in range(1, seeds + 1)
    ]
    fields = {
        "file": FILE,
        "experiment": "mlp",
        "kind": "python",
        "target": "train.py:run",
        "label": label,
        "params": {"width": 128, "dropout": 0.5, "device": "cpu"},
        "fingerprint": "3fa9c1d27be04a55",
        "command": f"reprocheck run {FILE} --seed 1",
        "total": seeds + len(runs),
        "runs": [*done, *runs],
    }
    return Arm(**fields | changes)


def results(*claims, **changes):
    fields = {
        "runs": RunCounts(executed=20, cached=40, saved=180, seconds=71.5),
        "provenance": Provenance(
            started="2026-03-01T12:00:00Z",
            seconds=19.3,
            versions={"reprocheck": "0.1.0", "python": "3.11.7", "torch": "2.13.0"},
            platform="Linux x86_64",
            cpu="Example CPU",
            workers=2,
            commit="7d17f0b5a1c2d3e4f5061728394a5b6c7d8e9f00",
            dirty=True,
        ),
        "studies": [Study(file=FILE, title="Dropout on 8x8 digits", source=SOURCE, about=ABOUT)],
        "claims": list(claims),
        "arms": [arm("dropout=0.5"), arm("dropout=0")],
    }
    return Results(**fields | changes)


def gap(op="<", effect=-0.0058, **changes):
    left, right = quantity("gap(dropout=0.5)", 0.027 + effect), quantity("gap(dropout=0)", 0.027)
    return compare(left, op, right, **changes)


def curve(metric, label, end, used=True):
    step = [float(epoch) for epoch in range(0, 301, 10)]
    mean = [end - 0.5 * math.exp(-epoch / (400 - 380 * end)) for epoch in step]
    return Curve(metric=metric, arm=label, used=used, step=step, mean=mean, sd=[0.012] * len(step))


def every_form():
    """One claim for each figure form, with all four statuses among them."""
    means = {"0": 0.973, "0.2": 0.9796, "0.5": 0.9788, "0.7": 0.9752}
    rates = {rate: quantity(f"acc(dropout={rate})", mean) for rate, mean in means.items()}
    points = [point.model_copy(update={"label": rate}) for rate, point in rates.items()]
    sides = [point.label for point in rates.values()]
    sweep = Sweep(shape="inverted_u", metric="acc", parameter="dropout", points=points, sides=sides)
    peak = [compare(rates["0.2"], ">", rates[end]) for end in ("0", "0.7")]
    wide = quantity("gap(width=512, dropout=0) - gap(width=512, dropout=0.5)", 0.0014)
    narrow = quantity("gap(width=128, dropout=0) - gap(width=128, dropout=0.5)", 0.0058)
    games = ["Alien", "Amidar", "Assault", "BankHeist", "Boxing", "Breakout", "Pong", "Qbert"]
    tasks = [
        Task(label=game, left=quantity(game, 0.3 * place, 0.2), right=quantity(game * 2, 0.2 * place, 0.2))
        for place, game in enumerate(games)
    ]
    iris, spr = quantity("score(agent='iris')", 1.05, 0.1), quantity("score(agent='spr')", 0.7, 0.1)
    exact = {"kind": "matches", "level": None, "low": None, "high": None, "method": "recomputed"}
    far = {"kind": "plausible", "estimate": 0.026, "low": 0.019, "high": 0.029, "holds": False}
    crash = Run(
        seed=3,
        error="ZeroDivisionError: division by zero",
        log='Traceback (most recent call last):\n  File "train.py", line 9, in run\nZeroDivisionError',
        command=f"reprocheck run {FILE} --seed 3",
    )
    curves = [curve("acc_curve", "dropout=0.5", 0.97), curve("acc_curve", "dropout=0", 0.9)]
    return results(
        claim(
            "gap-shrinks",
            gap(),
            says="Dropout narrows the gap between training and test accuracy.",
            published="0.005 against 0.059",
            definitions={"gap": "train_acc - test_acc"},
            given={"width": 128},
            tags=["headline"],
        ),
        claim("inverted-u", *peak, sweeps=[sweep], decisive=1, says="Test accuracy rises, then falls."),
        claim(
            "wider-gains-more",
            compare(wide, ">", narrow, interaction=True),
            says="Dropout narrows the gap more at width 512 than at width 128.",
            expect=["fail", "inconclusive"],
            note="The wide network already generalises well without dropout.",
            source="Section 7.3",
            tags=["width"],
        ),
        claim(
            "gaussian-ties",
            gap("==", -0.003, threshold=0.005),
            says="Gaussian noise does as well as dropout.",
            reason="About 90 seeds would settle it.",
        ),
        claim("accurate", compare(rates["0.5"], ">", literal(0.97)), says="Accuracy exceeds 97%."),
        claim(
            "printed-accuracy",
            compare(rates["0"], "<=", literal(0.941), **far, method="noncentral t"),
            published="0.941",
        ),
        claim("table-mean", compare(iris, "==", literal(1.046), 0, 0.005, **exact), stop="fixed"),
        claim("iris-beats-spr", compare(iris, ">", spr, 0.1, tasks=tasks), tasks=len(tasks), stop="fixed"),
        claim("learns-faster", gap(), curves=curves, says="Dropout learns faster."),
        claim("eval-deterministic", counting("always", "eval_spread == 0", 0), stop="fixed"),
        claim("same-twice", counting("repeatable", "acc", 2), expect=["fail"], stop="fixed"),
        claim("crashes", status="error", stop="error", arms=[2], reason="Seed 3 of mlp(width=0) crashed."),
        arms=[arm("dropout=0.5"), arm("dropout=0"), arm("width=0", 2, [crash])],
    )


def cell(row, column, mean, printed, sd=0.4):
    """One cell of a published table, rerun on ten seeds."""
    figure = Quantity(label="paper.acc", estimate=printed, sd=sd, printed=f"{printed:.1f} ± {sd}")
    rerun = quantity(f"acc(dataset={row!r}, method={column!r})", mean, sd)
    check = compare(rerun, "==", figure, 0.3, 2 * sd + 0.05, kind="reproduces", method="t")
    place = Cell(table="table-2", row=row, column=column, row_name="dataset", column_name="method")
    return claim(f"table-2[dataset={row},method={column}]", check, cell=place, evidence="10 seeds")


def paper_table(rows=("CIFAR-10", "SVHN", "STL"), columns=("SGD", "Adam", "Lion", "Ours")):
    """Every cell reproduces, except the first row's second, which fails, and its third, which is open."""
    misses = {(0, 1): 3.0, (0, 2): 0.8}
    return [
        cell(row, column, 90 - 5 * r + c + misses.get((r, c), 0.1), 90.0 - 5 * r + c)
        for r, row in enumerate(rows)
        for c, column in enumerate(columns)
    ]


def other_units():
    """The forms whose unit is not the seed, a relative tolerance, and a published table."""
    forest, tree = quantity("acc(model='forest')", 0.91, 0.02), quantity("acc(model='tree')", 0.86, 0.02)
    folds = compare(forest, ">", tree, 0.02, method="corrected t")
    ranks = {"ours": 1.6, "boosting": 2.3, "random forest": 3.1, "SVM": 3.6, "nearest neighbours": 4.4}
    points = [Quantity(label=name, estimate=rank) for name, rank in ranks.items()]
    ranking = Ranking(metric="acc", parameter="method", points=points, critical_difference=1.36)
    rank = compare(quantity("rank(acc(method='ours'))", 1.6, 0.7), "<", literal(2.5), 0.4)
    decay, dropout = quantity("error(decay=0.03)", 0.075, 0.01), quantity("error(dropout=0.5)", 0.683, 0.05)
    return results(
        claim("forest-wins", folds, unit="fold", evidence="10 folds", stop="fixed", looks=[]),
        claim(
            "ranks-high", rank, unit="task", evidence="20 tasks", tasks=20, rankings=[ranking], stop="fixed"
        ),
        claim("l2-matches", compare(decay, "==", dropout, 0.1, 0.0683, relative=0.1), tolerance="10%"),
        *paper_table(),
    )


def with_text(text):
    """Every form and unit, with this text wherever a user's own words can be."""
    fixed = {"kind", "op", "status", "expect", "stop", "shape", "started"}

    def swap(value):
        if isinstance(value, dict):
            swapped = {name: item if name in fixed else swap(item) for name, item in value.items()}
            return swapped | {name: {text: swapped[name].popitem()[1]} for name in named(value)}
        if isinstance(value, list):
            return [swap(item) for item in value]
        return text + value if isinstance(value, str) else value

    def named(value):
        return [name for name in ("params", "outputs", "versions", "given", "definitions") if value.get(name)]

    forms = every_form()
    both = forms.model_copy(update={"claims": [*forms.claims, *other_units().claims]})
    return Results.model_validate(swap(both.model_dump()))
