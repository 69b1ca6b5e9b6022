"""What a verdict must not depend on, and what no input may do."""

import random
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from checker.base.errors import UserError
from checker.study.load import load_studies
from tests.project import FUNCTION, Project, judged, numbers
from tests.study.test_study_files import STUDY

SIDES = [("a", "b"), ("a - b", "c"), ("median(a)", "median(b)"), ("iqm(a)", "iqm(b)"), ("std(a)", "std(c)")]
UNITLESS = [("a / c", "b / c"), ("prob(a > b)", "0.5")]
MIRROR = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}
OPPOSITE = {"pass": "fail", "fail": "pass", "inconclusive": "inconclusive"}

ops = st.sampled_from(list(MIRROR))
tolerances = st.sampled_from([0, 0.05, 1])


@st.composite
def arms(draw):
    rng, n = np.random.default_rng(draw(st.integers(0, 999))), draw(st.integers(2, 25))
    return {
        name: rng.normal(draw(st.sampled_from([-2, 1, 1.5, 4])), rng.uniform(0.1, 1), n).tolist()
        for name in "abc"
    }


@given(arms(), st.sampled_from(SIDES + UNITLESS), ops, tolerances)
def test_swapping_sides_mirrors_the_verdict(arm, sides, op, tolerance):
    left, right = sides
    first = judged(f"{left} {op} {right}", arm, tolerance=tolerance)
    second = judged(f"{right} {MIRROR[op]} {left}", arm, tolerance=tolerance)
    (one,), (other,) = first.findings.values(), second.findings.values()
    assert first.status == second.status
    assert (one.estimate.low, one.estimate.high) == approx((-other.estimate.high, -other.estimate.low))


@given(
    arms(),
    st.lists(st.tuples(st.sampled_from(SIDES), ops), min_size=1, max_size=3),
    st.sampled_from(["and", "or"]),
)
def test_not_swaps_pass_and_fail(arm, comparisons, joint):
    text = f" {joint} ".join(f"{left} {op} {right}" for (left, right), op in comparisons)
    assert (
        judged(f"not ({text})", arm, tolerance=0.1).status
        == OPPOSITE[judged(text, arm, tolerance=0.1).status]
    )


@given(
    arms(), st.sampled_from(SIDES + UNITLESS), ops, tolerances, st.sampled_from([1e-150, 1e-7, 100, 1e120])
)
def test_units_do_not_matter(arm, sides, op, tolerance, unit):
    text, scaled = f" {op} ".join(sides), {name: [x * unit for x in values] for name, values in arm.items()}
    in_units = tolerance * (unit if sides in SIDES else 1)
    assert judged(text, scaled, tolerance=in_units).status == judged(text, arm, tolerance=tolerance).status


@settings(max_examples=20)
@given(arms(), st.randoms(use_true_random=False), st.sampled_from(["seed", "run"]))
def test_the_order_of_rows_does_not_matter(arm, chance, seed_column):
    rows = [f"{name},{seed},{x}\n" for name, values in arm.items() for seed, x in enumerate(values)]
    found = []
    for _ in range(2):
        with TemporaryDirectory() as folder:
            project = Project(Path(folder, "p"))
            project.write("t.csv", f"m,{seed_column},y\n" + "".join(rows))
            project.study(
                "y(m='a') > y(m='b')", "iqm(y(m='a')) > iqm(y(m='c'))", experiment={"table": "t.csv"}
            )
            found.append(
                [(c.status, c.checks[0].low, c.checks[0].high) for c in project.verify(quiet=True).claims]
            )
        chance.shuffle(rows)
    assert found[0] == [approx(claim) for claim in found[1]]


@settings(max_examples=6)
@given(st.permutations(range(3)), st.permutations([0, 0.05, 0.3]), st.integers(1, 3), st.integers(0, 99))
def test_claim_order_arm_order_workers_and_cache_do_not_matter(order, sweep, jobs, seed):
    def claims(values):
        texts = ["y(x=0.3) > y", "y(x=0.05) > y", f"best(y, x={list(values)}) in [0.3]"]
        return [{"id": str(place), "assert": text} for place, text in enumerate(texts)]

    def summary(results):
        return {
            name: (status, seeds, sorted((check.text, check.low, check.high) for check in checks))
            for name, (status, seeds, checks) in numbers(results).items()
        }

    with TemporaryDirectory() as folder:
        project = Project(Path(folder, "p"))
        project.write("train.py", FUNCTION)
        project.study(*claims(sorted(sweep)), seeds={})
        expected = summary(project.verify(jobs=1, quiet=True))
        files = sorted(project.root.glob(".reprocheck/runs/*/*.json"))
        for file in random.Random(seed).sample(files, len(files) // 2):
            file.unlink()
        project.study(*(claims(sweep)[place] for place in order), seeds={})
        assert summary(project.verify(jobs=jobs, quiet=True)) == expected


WORDS = "a b p= 0 1 .5 1e999 'x' true null [ ] ( ) ( ) , : . + - * / ** < > == != not and or in if lambda"
NAMES = "best median std prob count always matches plausible repeatable increasing inverted_u min abs"
atoms = st.sampled_from(
    ["a", "b(p=1)", "e.a", "0", "2.5", "-1", "true", "null", "'x'", "[0, 1]", "a[1:]", "a[0]"]
)
expressions = st.recursive(
    atoms,
    lambda inner: st.one_of(
        st.builds(
            "({} {} {})".format,
            inner,
            st.sampled_from(["+", "-", "*", "/", "<", ">=", "==", "!=", "and", "or", "in"]),
            inner,
        ),
        st.builds("{}({})".format, st.sampled_from([*NAMES.split(), "not ", "-"]), inner),
        st.builds("{}({}, {})".format, st.sampled_from(NAMES.split()), inner, inner | st.just("p=[0, 1, 2]")),
    ),
    max_leaves=6,
)


@settings(max_examples=600)
@given(
    st.one_of(st.text(), st.lists(st.sampled_from((WORDS + " " + NAMES).split())).map(" ".join), expressions),
    expressions,
    st.sampled_from([None, 0.1, "5%"]),
)
def test_any_assertion_gives_a_verdict_or_a_clean_error(text, other, tolerance):
    arm = {"a": [[1.0, 2.0], [0.0, 3.0], [1.0, 5.0]], "b": [0, 1, 1]}
    for assertion in (text, f"{text} > {other}"):
        with suppress(UserError):
            verdict = judged(assertion, arm, arm, arm, tolerance=tolerance)
            assert verdict.status in ("pass", "fail", "inconclusive", "error")


PIECES = [
    *"\n :-[]{}&*!|>'\"#%?,\t\0",
    "&a ",
    "*a",
    "<<: ",
    "!!int ",
    "!!set ",
    "---",
    "null",
    "seeds: ",
    "for_each: ",
]


@settings(max_examples=500)
@given(
    st.lists(
        st.tuples(st.integers(0, len(STUDY)), st.integers(0, 12), st.sampled_from(PIECES) | st.text()),
        max_size=3,
    ),
    st.binary(max_size=3),
)
def test_any_file_gives_a_study_or_a_clean_error(edits, ending):
    text = STUDY.replace("train.py", "train")
    for place, length, piece in edits:
        text = text[:place] + piece + text[place + length :]
    with TemporaryDirectory() as folder:
        file = Path(folder, "study.yaml")
        for content in (text.encode(), text.encode() + ending):
            file.write_bytes(content)
            try:
                assert load_studies([file]).studies[0].claims
            except UserError as error:
                assert str(error).startswith(str(file))
