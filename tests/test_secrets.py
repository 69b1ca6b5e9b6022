"""No secret reaches a report, the terminal or the cache, whole or in part."""

import pytest

from checker.base.privacy import STRETCH
from tests.project import PYTHON

KEY = "q7Zp2LmX9vRt4KwB8nYc3HdF6sJg1TaE5uVo0iWx"


def leaks(project, *printed, secret=KEY, longest=STRETCH - 1):
    """The places that hold more of the secret than this many characters."""
    files = [file for folder in ("reports", ".reprocheck") for file in project.root.glob(f"{folder}/**/*")]
    texts = {str(file): file.read_text("utf-8", "replace") for file in files if file.is_file()}
    texts |= {f"terminal: {output}": output for output in printed}
    pieces = [secret[start : start + longest + 1] for start in range(len(secret) - longest)]
    return [place for place, text in texts.items() if any(piece in text for piece in pieces)]


def test_a_key_is_masked_before_any_message_or_log_is_cut(project):
    project.write(
        "train.py",
        """
        import os
        from checker.base.limits import LOG_BYTES

        def run(seed, x):
            key = os.environ["SERVICE_KEY"]
            print(key + "." * ((4000 if x else LOG_BYTES) - 10 * seed))
            if x == 1:
                raise ValueError(("." * seed + key) * 100)
            return {"y": key * 9 if x else seed}
        """,
    )
    experiments = {"f": PYTHON | {"params": {"x": 0}}}
    experiments["c"] = {"command": "sh -c 'echo y=$0$0$0$0$0$0$0$0$0$SERVICE_KEY$SERVICE_KEY' {seed}0"}
    experiments["c"]["capture"] = {"y": r"y=(\S+)"}
    project.study(*(f"f.y(x={x}) > 0" for x in range(3)), "c.y > 0", experiments=experiments)
    code, output = project.cli("verify", ".", env={"SERVICE_KEY": KEY})
    assert (code, "***" in output) == (3, True)
    assert leaks(project, output, longest=5) == []


def test_a_secret_parameter_is_in_no_label_assertion_or_command(project):
    other = KEY[::-1]
    project.write(
        "train.py",
        """
        def run(seed, api_key, x, max_tokens):
            print("using", api_key)
            return {"y": seed / x}
        """,
    )
    project.study(
        f"y(api_key='{other}', max_tokens=100000000) >= y",
        f"y(api_key='{other}', x=0) > 0",
        f"increasing(y, api_key=['{KEY}', '{other}'])",
        {"assert": "y > 0", "for_each": {"api_key": [KEY, other]}},
        {"assert": "y > 0", "across": {"api_key": [KEY, other]}},
        experiment=PYTHON | {"params": {"api_key": KEY, "x": 1, "max_tokens": 1}},
    )
    commands = [
        ("check", "."),
        ("verify", "."),
        ("check", "."),
        ("run", "study.yaml", "e", "--set", f"api_key={other}"),
        ("diff", "reports", "reports"),
    ]
    codes, printed = zip(*(project.cli(*command) for command in commands), strict=True)
    assert codes == (0, 3, 0, 0, 0), printed
    assert "max_tokens=100000000" in printed[1]
    assert leaks(project, *printed, longest=5) + leaks(project, *printed, secret=other, longest=5) == []


@pytest.mark.parametrize(
    "assertion",
    [
        f"y({' ' * 160}api_key='{KEY}') >",
        f"y(api_key='{KEY}')",
        f"y(api_key='{KEY}', z=1) > 0",
        f"increasing(y, api_key=['a', '{KEY}']) >",
    ],
)
def test_a_mistake_in_a_study_is_shown_without_its_secrets(project, assertion):
    project.write("train.py", "def run(seed, api_key): pass")
    project.study(assertion, experiment=PYTHON | {"params": {"api_key": ""}})
    code, output = project.cli("check", ".")
    assert (code, leaks(project, output)) == (2, [])


@pytest.mark.parametrize("observe", [True, False])
@pytest.mark.parametrize("kind", ["python", "command"])
def test_values_from_an_env_file_that_a_run_read_are_masked(project, kind, observe):
    name = "settings/prod.env" if observe else ".env"
    project.write(name, f'SERVICE={KEY}\nDB_PASS="two words\\nsecond line"\n')
    project.write(
        "train.py",
        f"""
        import sys

        def run(seed, x):
            text = open({name!r}).read()
            print(text, repr(text), '{{"y": %d}}' % seed, sep="\\n")
            assert not x, text
            return {{"y": seed}}

        if __name__ == "__main__":
            run(int(sys.argv[1]), float(sys.argv[2]))
        """,
    )
    target = {"python": "train.py:run", "command": "python train.py {seed} {x}"}[kind]
    project.study("y > 0", "y(x=1) > 0", experiment={kind: target, "params": {"x": 0}, "observe": observe})
    code, output = project.cli("verify", ".")
    assert (code, "SERVICE=***" in output) == (3, True), output
    for secret in (KEY, "two words", "second line"):
        assert leaks(project, output, secret=secret, longest=8) == []
