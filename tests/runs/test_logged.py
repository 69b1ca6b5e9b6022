"""`read` on a command."""

import pytest

SCRIPT = """
import os, sys
folder, mode, seed = sys.argv[1], sys.argv[2], int(sys.argv[3])
os.makedirs(folder, exist_ok=True)
folder = folder.replace("NEW", str(len(os.listdir(os.path.dirname(folder) or "."))))
os.makedirs(folder, exist_ok=True)
with open(f"{folder}/metrics.csv", mode) as log:
    if not log.tell():
        print("epoch,acc", file=log)
    for epoch in range(seed + 1):
        print(f"{epoch},{epoch}", file=log)
"""


def study(project, folder, read, mode="w", **keys):
    project.write("train.py", SCRIPT)
    command = f"python -S train.py {folder} {mode} {{seed}}"
    project.study("always(acc > 0)", experiment={"command": command, "read": read, **keys})


@pytest.mark.parametrize(
    ("folder", "read", "keys"),
    [
        ("{dir}/version_0", "{dir}/**/metrics.csv", {"parallel": True}),
        ("logs", "logs/metrics.csv", {}),
        ("logs/NEW", "logs/*/metrics.csv", {}),
        ("logs/NEW", "logs/*/metrics.csv", {"observe": False, "inputs": [], "ignore": "logs"}),
        ("logs/{seed}", "logs/{seed}/*.csv", {"parallel": True}),
    ],
)
def test_each_run_is_read_from_its_own_files(project, folder, read, keys):
    project.write("logs/old/metrics.csv", "epoch,acc\n0,50\n1,60")
    study(project, folder, read, **keys)
    found = project.verify()
    assert [run.outputs.get("acc") for run in found.arms[0].runs] == [1, 2, 3], found.claims[0].reason
    assert project.verify().runs.executed == 0


@pytest.mark.parametrize(
    ("folder", "mode", "message"),
    [("elsewhere", "w", "Those that match were there before it"), ("logs", "a", "an earlier run's results")],
)
@pytest.mark.parametrize("observe", [True, False])
def test_an_earlier_runs_file_is_never_read(project, folder, mode, message, observe):
    project.write("logs/metrics.csv", "epoch,acc\n-2,50\n-1,60\n")
    study(project, folder, "logs/metrics.csv", mode, observe=observe)
    claim = project.claim()
    assert (claim.status, message in claim.reason) == ("error", True)


@pytest.mark.parametrize(
    ("read", "keys", "message"),
    [
        ("logs/*.csv", {"parallel": True}, "could not tell their files apart"),
        ("{dir}/*.csv", {}, "never told {dir}"),
        ("{sead}.csv", {}, "Did you mean 'seed'"),
        ("a.csv", {"capture": {"acc": "(.)"}}, "Remove one of them"),
    ],
)
def test_a_pattern_that_cannot_work_is_refused(project, read, keys, message):
    study(project, "logs", read, **keys)
    assert message in project.refusal()
