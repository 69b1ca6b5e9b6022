"""Each run of a function gives what a fresh interpreter would."""

import pytest

from checker.runs.process import seccomp
from tests.project import PYTHON


def values(project, name="y", **options):
    found = project.verify(jobs=1, **options)
    assert found.exit_code != 3, found.claims[0].reason
    return [run.outputs[name] for arm in found.arms for run in arm.runs]


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a library of one module."""
    site = tmp_path / "site-packages"
    site.mkdir()
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.syspath_prepend(site)
    monkeypatch.setattr("checker.runs.preload.site_folders", lambda: [site])
    return lambda name, source: (site / f"{name}.py").write_text(source)


def test_libraries_are_loaded_once_and_seeded_and_no_state_carries_over(project):
    project.write("helper.py", "calls = []")
    project.write(
        "train.py",
        """
        import builtins, decimal, multiprocessing, os, random, signal, statistics, sys, warnings, helper
        multiprocessing.set_start_method("fork")

        def run(seed, x):
            preloaded = "torch" in sys.modules and "sklearn.ensemble" in sys.modules
            import numpy, torch, sklearn.ensemble  # Importing the last one draws random numbers.
            drawn = [random.random(), numpy.random.rand(), torch.rand(1).item()]
            random.seed(seed), numpy.random.seed(seed), torch.manual_seed(seed)
            seeded = drawn == [random.random(), numpy.random.rand(), torch.rand(1).item()]
            leaks = [
                len(helper.calls), "LEAK" in os.environ, hasattr(builtins, "leak"), statistics.fmean is None,
                torch.nn.functional.dropout is None, sklearn.get_config()["assume_finite"],
                decimal.getcontext().prec == 3, numpy.geterr()["divide"] == "raise", os.umask(0o013) == 0o013,
                torch.get_default_dtype() != torch.float32, sys.getrecursionlimit() == 4321,
            ]
            helper.calls.append(seed), os.environ.update(LEAK="1"), sys.setrecursionlimit(4321)
            builtins.leak = statistics.fmean = torch.nn.functional.dropout = None
            sklearn.set_config(assume_finite=True), numpy.seterr(divide="raise")
            decimal.getcontext().prec = 3
            torch.set_default_dtype(torch.float64), torch.set_num_interop_threads(1)
            torch.backends.fp32_precision = "ieee"
            return {"ok": numpy.bool_(seeded and not any(leaks)), "preloaded": preloaded, "curve": torch.ones(3)}
        """,
    )
    project.study("always(ok and curve[2] == 1)")
    assert values(project, "preloaded") == [0, 1, 1]
    assert project.claim().status == "pass"


def test_a_library_that_comes_first_is_imported_once(project, install):
    install("lib", "import os\nPID = os.getpid()")
    project.write("train.py", "import lib\ndef run(seed, x): return {'y': lib.PID}")
    project.study("always(y > 0)")
    assert len(set(values(project))) == 1


@pytest.mark.parametrize(
    ("library", "source"),
    [
        ("import os\nV = int(os.getenv('V', 1))", "import os\nos.environ['V'] = '9'\nimport lib"),
        ("import os\nV = int(os.getenv('V', 1))", "import settings\nimport lib"),
        ("import math\nV = math.e", "import math\nmath.e = 9\nimport lib"),
        ("V = int(open('value').read())", "import lib"),
        (
            "import queue, threading\nasks, V = queue.Queue(), 1\n"
            "threading.Thread(target=lambda: [asks.get().put(9) for _ in range(9)], daemon=True).start()",
            "import lib, queue\nlib.asks.put(answer := queue.Queue())\nlib.V = answer.get(timeout=5)",
        ),
    ],
    ids=["variable", "variable in a module", "patch", "settings file", "thread"],
)
def test_a_library_that_cannot_be_loaded_ahead_is_left_to_each_run(project, install, library, source):
    install("lib", library)
    project.write("settings.py", "import os\nos.environ['V'] = '9'")
    project.write("train.py", source + "\ndef run(seed, x): return {'y': lib.V}")
    project.study("always(y > 0)")
    if "open" in library:
        project.write("value", "1")
        assert values(project) == [1, 1, 1]
        project.write("value", "9")
    assert values(project) == [9, 9, 9]


@pytest.mark.parametrize("importing", ["import tqdm", "tqdm = importlib.import_module('tqdm')"])
def test_one_arm_may_set_a_variable_before_it_imports_what_another_loaded(project, install, importing):
    install("tqdm", "import os\nV = int(os.getenv('V', 1))")  # under the name of one that is loaded ahead
    source = f"""
        import importlib, os
        def run(seed, x):
            if x:
                os.environ["V"] = "9"
            {importing}
            return {{"y": tqdm.V}}
        """
    project.write("train.py", source)
    project.study("always(y == 1)", "always(y(x=1) == 9)")
    assert values(project) == [1, 1, 1, 9, 9, 9]


def test_the_users_module_hides_one_that_a_library_loaded_ahead(project, install):
    install("lib", "import colorsys")
    project.write("src/colorsys.py", "V = 9")
    source = "import lib, sys\ndef run(seed, x): return {'y': lib.colorsys.V}"
    project.write("src/train.py", source)
    project.study("always(y == 9)", experiment=PYTHON | {"python": "src/train.py:run"})
    assert values(project) == [9, 9, 9]


def test_a_run_ends_as_python_would(project):
    source = """
        import atexit
        log = open("unclosed", "w")
        atexit.register(lambda: open("at-exit", "w").write("2"))
        def run(seed, x): return {"y": log.write("1")}
        """
    project.write("train.py", source)
    project.study("always(y)", seeds=1)
    assert values(project) == [1]
    assert [(project.root / name).read_text() for name in ("unclosed", "at-exit")] == ["1", "2"]


def test_where_forks_cannot_be_checked_a_failed_run_imports_for_itself(project, install, monkeypatch):
    monkeypatch.setattr("checker.runs.local.CAN_CHECK_FORKS", False)
    install("lib", "import os\nPID = os.getpid()")
    project.write("train.py", "import lib, os\ndef run(seed, x): return {'y': 9 // (lib.PID == os.getpid())}")
    project.study("always(y == 9)")
    assert values(project) == [9, 9, 9]


@pytest.mark.skipif(not seccomp.MACHINE, reason="runs can be observed only on Linux")
def test_settings_that_a_library_missed_when_it_was_loaded_ahead_count(project, install):
    install("lib", "import os\nV = int(open('librc').read()) if os.path.exists('librc') else 1")
    project.write("train.py", "import lib\ndef run(seed, x): return {'y': lib.V}")
    project.study("always(y > 0)")
    assert values(project) == [1, 1, 1]
    project.write("librc", "9")
    assert values(project) == [9, 9, 9]
