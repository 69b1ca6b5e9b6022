import pytest

from tests.sources.tables import refusal, table_of, values


def log(*runs):
    """Each run is a task, a method and its steps."""
    rows = (f"{task},{m},{seed},{t},0.5" for seed, (task, m, steps) in enumerate(runs) for t in steps)
    return "\n".join(["task,m,seed,t,acc", *rows])


@pytest.mark.parametrize("step", ["t", "row"])
@pytest.mark.parametrize("end", [20, 99])
def test_a_run_that_was_cut_short_is_not_averaged_in(project, step, end):
    text = log(("x", "a", range(1, 101)), ("x", "a", range(1, end + 1)))
    message = refusal(values, table_of(project, text, step=step))
    assert f" {end} in row {101 + end}, but 100 in row 101" in message
    assert [len(c) for c in values(table_of(project, text, step=step, stops_early=True))] == [100, end]


def test_selecting_a_step_drops_no_run(project):
    table = table_of(project, log(("x", "a", range(9)), ("x", "a", range(3))), step="t")
    assert values(table, t=2) == [[0.5], [0.5]]
    assert "has no t 8" in refusal(values, table, t=8)


def test_runs_that_log_at_their_own_steps_need_only_end_close_together(project):
    runs = ("x", "a", [40, 510, 990]), ("x", "a", [25, 1003])
    assert len(values(table_of(project, log(*runs), step="t"))) == 2
    assert "different steps" in refusal(values, table_of(project, log(*runs, ("x", "a", [700])), step="t"))


def test_arms_of_one_task_must_be_equally_long(project):
    table = table_of(project, log(("x", "a", range(6)), ("x", "b", range(2)), ("y", "a", range(2))), step="t")
    long, short, other = ({"task": task, "m": m} for task, m in ("xa", "xb", "ya"))
    assert "`stops_early: true`" in refusal(table.refuse_uneven_arms, [long, short], ["task"])
    table.refuse_uneven_arms([long, other], ["task"])
    table.refuse_uneven_arms([long | {"t": 5}, short])


def test_a_claim_does_not_compare_a_long_arm_with_a_short_one(project):
    project.write("t.csv", log(("x", "a", range(6)), ("x", "b", range(2))))
    project.study("acc(m='a') > acc(m='b')", experiment={"table": "t.csv", "step": "t"})
    assert "end at different steps" in refusal(project.verify)
