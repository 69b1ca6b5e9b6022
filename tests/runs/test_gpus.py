"""`gpus`, with devices that are only names."""

import pytest

from checker.runs.gpus import allotted
from tests.project import PYTHON

SOURCE = """
import os, time
def run(seed, device):
    names = os.environ["CUDA_VISIBLE_DEVICES"].split(",")
    for name in names:
        os.mkdir(f"../using-{name}")  # This fails if another run has the device.
    time.sleep(0.1)
    for name in names:
        os.rmdir(f"../using-{name}")
    return {"y": int("".join(names))}
"""


@pytest.mark.parametrize(
    ("keys", "device", "expected"),
    [({"gpus": 1}, "auto", {4, 5}), ({"gpus": 2}, "auto", {45}), ({}, "cuda", {4, 5}), ({}, "cuda:1", {45})],
)
def test_each_run_has_its_own_devices_out_of_those_inherited(project, monkeypatch, keys, device, expected):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "4,5")
    project.write("train.py", SOURCE)
    project.study("always(y > 0)", experiment=PYTHON | {"params": {"device": device}, **keys}, seeds=4)
    found = project.verify(jobs=8)
    assert {run.outputs.get("y") for run in found.arms[0].runs} == expected
    assert found.provenance.workers == len(expected)


def test_two_verifies_never_share_a_device(project):
    project.write("train.py", SOURCE)
    project.study("always(y == 6)", experiment=PYTHON | {"params": {"device": ""}, "gpus": 1}, seeds=8)
    both = [
        project.start("verify", "study.yaml", "--fresh", "--out", out, env={"CUDA_VISIBLE_DEVICES": "6"})
        for out in "ab"
    ]
    assert [(process.communicate()[0], process.returncode)[1] for process in both] == [0, 0]


def test_too_few_devices_are_refused(project, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "3")
    project.write("train.py", SOURCE)
    project.study("y > 0", experiment=PYTHON | {"gpus": 2})
    assert "needs 2 GPUs, and 1 can be used here" in project.refusal()


@pytest.mark.parametrize(
    ("inherited", "expected"),
    [("", []), ("-1", []), ("2,0,-1,1", ["2", "0"]), ("GPU-a1, MIG-b", ["GPU-a1", "MIG-b"])],
)
def test_the_list_is_read_as_cuda_reads_it(monkeypatch, inherited, expected):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", inherited)
    assert allotted() == expected
