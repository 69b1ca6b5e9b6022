"""What the scrubber masks, and what it leaves."""

import json
import shlex
import subprocess
import sys
import textwrap
from urllib.parse import quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker import results
from checker.base.privacy import STRETCH, Scrubber
from checker.base.secrets import is_secret

KEY = "q7Zp2LmX9vRt4KwB8nYc3HdF6sJg1TaE5uVo0iWx"


@pytest.mark.parametrize(
    "name",
    """DB_PASS MYSQL_PWD PGPASSWORD AWS_SECRET_ACCESS_KEY HF_TOKEN GITHUB_PAT api_key apiKey x-api-key
    WANDB_API_KEY client_secret Authorization""".split(),  # noqa: SIM905
)
def test_any_value_under_a_secret_name_is_masked(name):
    assert Scrubber([{name: "correct-horse"}]).text("it is correct-horse.") == "it is ***."


@pytest.mark.parametrize("name", ["key", "token", "OPENAI_KEY", "BASIC_AUTH"])
def test_under_a_doubtful_name_the_value_decides(name):
    scrubber = Scrubber([{name: KEY}, {name: "eval/top1_accuracy"}])
    assert scrubber.text(f"{KEY} eval/top1_accuracy") == "*** eval/top1_accuracy"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("max_tokens", "100000000"),
        ("MAX_NEW_TOKENS", "100000000"),
        ("token_budget", "1_000_000_000"),
        ("tokenizer", "meta-llama/Llama-3.1-8B-Instruct"),
        ("TOKENIZER_NAME", "cl100k_base"),
        ("eos_token", "<|endoftext|>"),
        ("target_token", "Washington"),
        ("PWD", "/data/project-x9Tq2"),
        ("OLDPWD", "/data/project-x9Tq2"),
        ("SSH_AUTH_SOCK", "/tmp/ssh-Xk29dLq0/agent.1"),
        ("GOOGLE_APPLICATION_CREDENTIALS", sys.executable),
        ("GIT_AUTHOR_NAME", "Ada Lovelace"),
        ("forward_pass", "checkpointed"),
        ("metric_key", "ResNet50.layer4.weight"),
        ("model", "hf_llama3_8b_instruct_finetuned_v2"),
        ("run", "sk-learn-baseline-2024-final"),
        ("commit", "task-6dd6d03e4b9c652d6d6c917f59515823783aaaaa"),
    ],
)
def test_ordinary_settings_are_left(name, value, monkeypatch):
    monkeypatch.setenv("HOME", "/nobody")
    text = f"{name}={value} and {name}='{value}'"
    assert (Scrubber([{name: value}]).text(text), is_secret(name, value)) == (text, False)


@pytest.mark.parametrize(
    "secret",
    [
        "AKIA" + "Q3EGV7RZ2MXN5TBW",
        "eyJhbGciOiJIUzI1NiJ9." + "eyJzdWIiOiIxIn0.c2lnbmF0dXJl-_x",
        "hf_" + "abcdefghijKLMNOPQRSTuvwxyzabcdefgh",
        "sk-proj-" + KEY,
        "ghp_" + KEY,
    ],
)
def test_a_token_is_known_by_its_shape(secret):
    assert Scrubber().text(f"got '{secret}', then\\n{secret}") == "got '***', then\\n***"


def test_a_secret_beside_its_name_is_masked_however_short():
    text = """acc(api_key='ab'), --set 'api_key="ab"' {"password": "a\\"b"} MYSQL_PWD=ab ftp://me:ab@host"""
    masked = """acc(api_key='***'), --set 'api_key="***"' {"password": "***"} MYSQL_PWD=*** ftp://***@host"""
    assert Scrubber().text(text) == Scrubber().text(masked) == masked
    harmless = "--api-key={api_key} api_key=None Unknown parameter api_key: did you mean x?"
    assert Scrubber([{"API_KEY": "{api_key}"}]).text(harmless) == harmless


def in_a_command(text):
    return shlex.quote(json.dumps(text, ensure_ascii=False))


PRINTERS = [str, repr, json.dumps, quote_plus, in_a_command, lambda text: json.dumps(repr(text))]


@given(st.text("QXZ789'\"\\\n é&", min_size=8, max_size=40), st.sampled_from(PRINTERS))
def test_a_secret_is_masked_however_it_is_escaped(secret, printer):
    assert not set(Scrubber([{"DB_PASS": secret}]).text(f"a {printer(secret)} b")) & set("QXZ789")


@given(st.integers(0, len(KEY)), st.integers(0, len(KEY)), st.integers(0, 20))
def test_a_secret_that_was_cut_is_masked(start, end, indent):
    part = KEY[start:end]
    expected = "***" if len(part) >= STRETCH else part
    assert Scrubber([{"API_KEY": KEY}]).text(" " * indent + part + "…") == " " * indent + expected + "…"


def test_each_line_of_a_secret_is_masked():
    lines = textwrap.wrap(KEY, 10)
    printed = "".join(f"[rank 0] {line}\r\n" for line in lines)
    assert Scrubber([{"DEPLOY_SECRET": "\n".join(lines)}]).text(printed) == "[rank 0] ***\r\n" * 4


def test_secrets_are_learnt_from_nested_parameters_and_urls():
    scrubber = Scrubber()
    assert scrubber.text(KEY) == KEY
    scrubber.add({"client": {"api_key": [KEY], "n": 3}, "url": "postgres://me:hunter2@db/x"})
    assert scrubber.text(f"{KEY} me:hunter2 db/x") == "*** *** db/x"


def test_secrets_are_learnt_from_env_files(tmp_path):
    lines = [
        "\ufeffexport DB_PASS = first-value # a comment",
        "API_KEY='second # value'",
        'APP_SECRET="third \\"value\\"\r\nfourth-value"',
        f"HOOK=https://hooks.example.com/services/{KEY}",
        "MODEL=gpt-4o-2024-08-06",
    ]
    (tmp_path / ".env.local").write_text("\r\n".join(lines), "utf-8")
    (tmp_path / "notes.txt").write_text("API_KEY=not-from-an-env-file")
    (tmp_path / ".env").mkdir()
    scrubber = Scrubber()
    scrubber.add_env_files([*tmp_path.iterdir(), tmp_path / "gone.env"])
    secrets = ["first-value", "second # value", 'third "value"', "fourth-value", KEY]
    ordinary = ["gpt-4o-2024-08-06", "https://hooks.example.com", "a comment", "not-from-an-env-file"]
    assert [scrubber.text(text) for text in secrets + ordinary] == ["***"] * 5 + ordinary


def test_a_record_is_scrubbed_throughout():
    params = {"api_key": "ab", "max_tokens": 100000000, "headers": [{"note": KEY}]}
    arm = results.Arm.model_construct(params=params, runs=[results.Run(seed=1, log=KEY)])
    scrubbed = Scrubber([{"API_KEY": KEY}]).record(arm)
    assert scrubbed.params == {"api_key": "***", "max_tokens": 100000000, "headers": [{"note": "***"}]}
    assert scrubbed.runs[0].log == "***"


def test_repetitive_text_is_scrubbed_under_a_cap_on_time_and_without_libraries():
    program = """
import resource, sys
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
before = set(sys.modules)
from checker.base.privacy import Scrubber
scrubber = Scrubber([{"API_KEY": "a" * 5000 + "b"}])
for unit in ["a", "sk-", "hf_", "eyJ", "://", "://a", "password='", "secret=", "AKIA", "Bearer "]:
    scrubber.text(unit * (300_000 // len(unit)))
print({name.split(".")[0] for name in sys.modules.keys() - before} - sys.stdlib_module_names)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "{'checker'}\n"
