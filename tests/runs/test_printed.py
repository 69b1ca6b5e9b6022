import json
import math
import random

import pytest

from checker.base.outputs import RunError
from checker.runs import printed


def captured(project, text, pattern):
    return printed.captured(project.write("log", text.encode()), {"y": pattern})["y"]


@pytest.mark.parametrize("group", [r"([\d.]+)", r"(\d+\.\d+)", r"(\d\.\d{2})", r"(\S+)", r"(?P<y>[0-9.]+)"])
@pytest.mark.parametrize("last", ["nan", "NaN", "-inf", "Infinity", "3.2e-05", "1E+10", "-0.50"])
def test_the_last_line_counts_whatever_its_number(project, group, last):
    first, second = captured(
        project, f"[(] loss: 0.25, lr 1\n[(] loss: {last}, lr 1\n", rf"\[[(]] (?:loss): {group}"
    )
    assert first == 0.25
    assert math.isnan(second) if last.lower() == "nan" else second == float(last)


@pytest.mark.parametrize(
    ("text", "pattern", "whole"),
    [
        ("rate: 12,345", r"rate: ([\d.]+)", "12,345"),
        ("acc: 0.95", r"acc: (\d+)", "0.95"),
        ("acc: 0.95", r"acc.*(\d+)", "0.95"),
        ("loss: -0.5", r"loss\D*([\d.]+)", "-0.5"),
    ],
)
def test_part_of_a_number_is_an_error(project, text, pattern, whole):
    with pytest.raises(RunError, match=f"of '{whole}'"):
        captured(project, text, pattern)


@pytest.mark.parametrize(
    ("text", "pattern", "number"),
    [
        ("acc: info\nacc: 0.5.", r"acc: ([\d.]+)", 0.5),
        ("top-5 ok", r"(\d+) ok", 5),
        ("7,0.5", r"^(\d+),", 7),
        ("7,0.5", r",([\d.]+)", 0.5),
        ("acc: 91.2%", r"acc: (\S+)", 91.2),
    ],
)
def test_ordinary_lines_read_as_their_pattern_says(project, text, pattern, number):
    assert captured(project, text, pattern) == [number]


@pytest.mark.parametrize(
    "last",
    [
        '{"y": nan}',
        '{"y": 0, "ok": False, "train": {"y": 1}}',
        '{\n "ok": False,\n "train": {\n  "y": 1\n }\n}',
        '{"train": {"y": 1}, "y": 0.',
    ],
)
def test_nothing_stands_in_for_a_broken_last_object(project, last):
    with pytest.raises(RunError, match="is not JSON"):
        printed.last_object(project.write("log", f'{{"y": 1}}\n{last}\ndone\n'.encode()))


def test_the_last_object_is_found_wherever_the_blocks_end(project, monkeypatch):
    rng = random.Random(0)
    for _ in range(200):
        monkeypatch.setattr(printed, "BLOCK", rng.randint(80, 200))
        objects = [{"y": rng.random(), "s": '}"{', "l": [{"y": {}}, []], "n": {"y": 2}} for _ in range(3)]
        lines = [f"at {{1}} {json.dumps(item, indent=rng.choice([None, 0, 2]))} ok" for item in objects]
        text = "\n".join(['{"cut": "sho', '{"y": nan}', *lines])
        assert printed.last_object(project.write("log", text.encode())) == objects[-1]
