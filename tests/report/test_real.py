"""The renderers on what the core really produces."""

import random

import checker
from checker.report.sentences import sentence

STUDY = """
experiments:
  runs: {table: runs.csv}
claims:
  - {id: higher, assert: "acc(p=1) > acc(p=0)"}
  - {id: swapped, assert: "acc(p=0) > acc(p=1)", expect: fail}
  - {id: negated, assert: "not acc(p=1) < acc(p=0)"}
  - {id: sweep, assert: "best(-acc, p=[0, 1, 2]) in [0]"}
  - {id: constant, assert: "0.5 < acc(p=0)"}
  - {id: published, assert: "matches(acc(p=2), 0.8)"}
"""


def test_sentences_agree_with_real_verdicts(tmp_path):
    noise = random.Random(1)
    rows = [f"{seed},{p},{0.6 + p / 10 + noise.gauss(0, 0.01)}" for seed in range(8) for p in range(3)]
    (tmp_path / "runs.csv").write_text("\n".join(["seed,p,acc", *rows]))
    (tmp_path / "study.yaml").write_text(STUDY)
    results = checker.verify(tmp_path / "study.yaml", out=tmp_path / "out", cache=tmp_path / "cache")
    said = {claim.id: sentence(claim) for claim in results.claims}
    assert said["higher"].startswith("Over 8 seeds, acc(p=1) was 0.")
    assert "at p 0, 1 and 2. Of 2 checks, this one is the closest call: " in said["sweep"]
    assert {id: text.rpartition(". ")[2] for id, text in said.items()} == {
        "higher": "This shows that it is higher, as claimed.",
        "swapped": "This shows that it is lower, contrary to the claim.",
        "negated": "This shows that it is higher, as claimed.",
        "sweep": "This shows that it is higher, as claimed.",
        "constant": "This shows that it is above 0.5, as claimed.",
        "published": "That is within 0.05 of the published 0.8, as claimed.",
    }
    assert (tmp_path / "out" / "index.html").read_text("utf-8").count("<figure>") == 10
