"""YAML as people type it, and the messages for their mistakes."""

import json

import jsonschema
import pytest
from ruamel.yaml import YAML

from checker.study.load import load_studies
from tests.project import FUNCTION, ROOT

STUDY = """\
title: A study
experiments:
  e:
    python: train.py:run
    params: {x: 0.0}
claims:
  - id: c
    assert: y(x=1) > y
    tolerance: 0.1
"""


@pytest.fixture(autouse=True)
def function(project):
    project.write("train.py", FUNCTION)


def test_exponents_are_floats_and_no_is_text_in_the_experiment_too(project):
    project.write("train.py", "def run(seed, lr, optimizer): return {'ok': lr == 1e-5 and optimizer == 'no'}")
    text = STUDY.replace("{x: 0.0}", "{lr: 1e-5, optimizer: no}").replace(
        "y(x=1) > y", "always(ok == 1.0005)"
    )
    project.write("study.yaml", text.replace("0.1", "1e-3"))
    assert project.claim().status == "pass"


@pytest.mark.parametrize(
    ("old", "new", "place", "fix"),
    [
        ("tolerance", "tolerence", "9:5", "Did you mean 'tolerance'?"),
        ("    tolerance: 0.1", "    id: d", "9:5", "given twice, here and on line 7"),
        ("    tolerance", "tolerance", "9:1", "a key of a claim. Change its indentation"),
        ("    tolerance", "      tolerance", "9:16", "indented like its neighbours"),
        ("    params", "  params", "5:3", "a key of an experiment. Change its indentation"),
        ("    params", "params", "5:1", "a key of an experiment"),
        ("claims:", "  claims:", "6:3", "a key of the study"),
        ("    params: {x: 0.0}", "    params:\n    x: 0.0", "6:5", "indent it under `params`"),
        ("    assert: y(x=1) > y\n", "", "7:5", "'assert' is missing"),
        ("0.1", "-1", "9:5", "not negative"),
        ("0.1", "0,1", "9:5", "a number such as 0.005"),
        ("tolerance: 0.1", "expect: error", "9:5", "cannot list error"),
        ("tolerance: 0.1", "expect: passes", "9:5", "'pass', 'fail' or 'inconclusive'"),
        ("tolerance: 0.1", "seeds: true", "9:5", "a whole number"),
        ("tolerance: 0.1", "seeds: {mx: 3}", "9:13", "Did you mean 'max'?"),
        ("tolerance: 0.1", "seeds: {min: 9, max: 3}", "9:5", "above max"),
        ("tolerance: 0.1", "confidence: 95", "9:5", "less than or equal to"),
        ("    tolerance: 0.1", "  - {id: c, assert: y > 0}", "9:6", "used twice"),
        ("train.py", "trian.py", "4:5", "Did you mean 'train.py'?"),
        ("train.py:run", "train.py", "4:5", "as in train.py:run"),
        ("python: train.py:run", "command: python train.py {x}", "4:5", "never uses {seed}"),
        ("python: train.py:run", "command: python train.py {seed}", "4:5", "never uses {x}"),
        ("python: train.py:run", "command: python train.py {xx} {seed}", "4:5", "Did you mean 'x'?"),
        ("python: train.py:run", "command: python train.py {x} {seed} > log", "4:5", "No shell"),
        ("{x: 0.0}", "{x: 0.0, seed: 1}", "5:22", "itself supplies 'seed'"),
        ("{x: 0.0}", "{x: {0: 1}}", "5:14", "reach runs as text"),
        ("{x: 0.0}", "{x: .inf}", "5:14", "must be finite"),
        ("title: A study", "metrics: {a: b + 1, b: a}", "1:11", "define each other"),
        ("A study", "!!python/object/apply:os.system [true]", "1:1", "must be text"),
    ],
)
def test_a_mistake_gets_its_place_and_fix(project, old, new, place, fix):
    project.write("study.yaml", STUDY.replace(old, new))
    message = project.refusal()
    assert f"study.yaml:{place}: " in message
    assert fix in message


@pytest.mark.parametrize(
    "content",
    [
        STUDY.encode("utf-8-sig"),
        STUDY.encode("utf-16"),
        STUDY.replace("\n", "\r\n").encode(),
        f"---\n{STUDY}...\n".encode(),
        STUDY.replace("y(x=1) > y", "|\n      y(x=1)\n      > y").encode(),
        STUDY.replace("    tolerance: 0.1", "    <<: {tolerance: 0.1, id: other}\n    note:").encode(),
    ],
)
def test_ways_of_saving_the_same_study(project, content):
    (claim,) = load_studies([project.write("study.YML", content).parent]).studies[0].claims
    assert (claim.id, claim.leaves[0].text, claim.leaves[0].margin) == ("c", "y(x=1) > y", 0.1)


def test_other_yaml_is_skipped_and_listed(project):
    project.write("study.yaml", STUDY)
    project.write("chart.yaml", "dir: experiments/x\n{{ not yaml")
    project.write(".github/claims.yml", "claims: 1")
    assert project.verify().skipped == ["chart.yaml"]


def test_nothing_to_verify_is_never_success(project):
    assert project.cli("verify", ".")[0] == 2
    project.write("study.yaml", "")
    assert [project.cli("verify", path)[0] for path in (".", "study.yaml", "absent")] == [2, 2, 2]
    project.write("study.yaml", STUDY.partition("claims:")[0] + "claims: []")
    assert project.cli("verify", ".")[0] == 2
    project.write("study.yaml", STUDY)
    assert project.cli("verify", ".", "-k", "other")[0] == 2
    assert not (project.root / "reports").exists()


def test_for_each_makes_a_claim_per_row(project):
    rows = [
        {"x": 1, "published": 1.0},
        {"x": 2, "published": 9, "expect": "fail", "note": "Far from {published}."},
    ]
    project.study({"assert": "plausible(y, published)", "for_each": rows, "says": "At {x}."}, seeds=10)
    found = project.verify()
    assert [(c.id, c.says, c.published, c.status, c.note) for c in found.claims] == [
        ("c0[x=1]", "At 1.", "1.0", "pass", ""),
        ("c0[x=2]", "At 2.", "9", "fail", "Far from 9."),
    ]
    assert found.exit_code == 0


def test_first_seed_moves_every_range_together(project):
    project.study("y > 0", {"assert": "y > 0", "seeds": {"first": 101}}, {"assert": "y > 0", "seeds": [7, 8]})
    claims = load_studies([project.root], first_seed=5001).studies[0].claims
    assert [list(claim.seeds) for claim in claims] == [[5001, 5002, 5003], [5101, 5102, 5103], [7, 8]]


def test_the_schema_accepts_our_studies_and_not_a_misspelling(project):
    validator = jsonschema.Draft202012Validator(json.loads(project.cli("schema")[1]))
    yaml = YAML(typ="safe")
    for file in [*ROOT.glob("claims/*.yaml"), *ROOT.glob("examples/*/*.yaml")]:
        validator.validate(yaml.load(file))
    assert not validator.is_valid(yaml.load(STUDY.replace("tolerance", "tolerence")))


@pytest.mark.parametrize(
    ("written", "value"),
    [("128_64", "128_64"), ("256_128", "256_128"), ("1_0.5", "1_0.5"), ("10_000", 10000)],
)
def test_digits_joined_by_underscores_are_text_unless_they_are_round_thousands(project, written, value):
    study = (
        f"experiments: {{e: {{python: 'a:b', params: {{p: {written}}}}}}}\nclaims: [{{id: c, assert: y > 0}}]"
    )
    (arm,) = load_studies([project.write("s.yaml", study)]).claims[0].arms
    assert arm.params == {"p": value}


@pytest.mark.parametrize(
    ("text", "is_mistake"),
    [
        ("Experiments: {}\nClaims: []", True),
        ("claim:\n- id: a", True),
        ("experiment: {}\nchecks: [{assert: a > b}]", True),
        ("experiment: baseline\nlr: 0.1", False),
        ("kind: Pod\nspec: {claims: [gpu]}", False),
    ],
)
def test_a_file_whose_top_keys_are_near_misses_is_not_skipped(project, text, is_mistake):
    project.write("train.py", "")
    project.study()
    other = project.write("other.yaml", text)
    if is_mistake:
        assert "other.yaml:1:1: Unknown key" in project.refusal()
    else:
        assert load_studies([project.root]).skipped == [other]
