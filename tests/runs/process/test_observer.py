"""What runs are seen to read, with real system calls."""

import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from checker.runs.places import is_system
from checker.runs.process import seccomp
from tests.project import COMMAND, PRINT, SCRIPT, Project
from tests.runs.experiments import KINDS, executed, status_and_runs, write_experiment

pytestmark = pytest.mark.skipif(not seccomp.MACHINE, reason="runs can be observed only on Linux")

HEADERS = {"x86_64": "x86_64-linux-gnu/asm/unistd_64.h", "aarch64": "asm-generic/unistd.h"}


@pytest.mark.parametrize("machine", HEADERS)
def test_the_numbers_are_those_of_the_kernels_headers(machine):
    header = Path("/usr/include", HEADERS[machine])
    if not header.exists():
        pytest.skip("the kernel's headers are not installed")
    numbers = {
        name: int(n) for name, n in re.findall(r"#define __NR(?:3264)?_(\w+) (\d+)", header.read_text())
    }
    numbers.setdefault("newfstatat", numbers.get("fstatat"))
    assert {name: getattr(call, machine) for name, call in seccomp.CALLS.items()} == {
        name: numbers.get(name) for name in seccomp.CALLS
    }
    assert seccomp.MACHINES[machine].seccomp == numbers["seccomp"]


LONG = "/".join(["d" * 200] * 3)
READERS = {
    "hidden": ("y += int(open('.config/v').read())", ".config/v"),
    "outside": ("y += int(open('../data/v').read())", "../data/v"),
    "long path": (f"y += int(open('{LONG}/v').read())", f"{LONG}/v"),
    "descriptor": ("y += int(os.read(os.open('v', 0, dir_fd=os.open('sub', 0)), 9))", "sub/v"),
    "after chdir": ("os.chdir('sub'); y += int(open('v').read())", "sub/v"),
    "C library": (
        "import ctypes; c = ctypes.CDLL(None); y += int(os.read(c.open(b'v', 0), 9))",
        "v",
    ),
    "posix_spawn": (
        "r, w = os.pipe(); os.posix_spawnp('cat', ['cat', 'v'], {}, file_actions=[(os.POSIX_SPAWN_DUP2, w, 1)]); "
        "y += int(os.read(r, 9))",
        "v",
    ),
    "copy": ("import shutil; y += int(open(shutil.copy('v', f'copy{seed}')).read())", "v"),
    "hard link": ("os.link('v', f'h{seed}'); y += int(open(f'h{seed}').read()); os.remove(f'h{seed}')", "v"),
    "touched first": ("open('v', 'a').close(); y += int(open('v').read())", "v"),
}


@pytest.mark.parametrize("reader", READERS)
def test_a_file_is_an_input_however_it_is_reached(project, reader):
    statement, file = READERS[reader]
    write_experiment(project, "python", statement, seeds=1)
    project.write(file, "1")
    assert [status_and_runs(project), status_and_runs(project)] == [("fail", 1), ("fail", 0)]
    project.edit(file, "1", "9")
    assert status_and_runs(project) == ("pass", 1)


def test_a_shell_script_depends_on_what_its_programs_read_and_on_its_variables(project, monkeypatch):
    project.write(
        "train.sh", '. ./lib.sh; echo "{\\"y\\": $((A + $(cat data/*.txt) + $(./tool) + ${EXTRA:-0}))}"'
    )
    project.write("lib.sh", "A=1")
    project.write("data/a.txt", "1")
    project.write("tool", "#!/bin/sh\necho 1").chmod(0o755)
    project.study("always(y > 0)", experiment={"command": "sh train.sh {seed}"}, seeds=1)
    totals = []
    for file in ("lib.sh", "data/a.txt", "tool", None):
        totals.append(project.verify().arms[0].runs[0].outputs["y"])
        if file:
            project.edit(file, "1", "2")
    monkeypatch.setenv("EXTRA", "10")
    assert [*totals, project.verify().arms[0].runs[0].outputs["y"]] == [3, 4, 5, 6, 16]
    monkeypatch.setenv("UNMENTIONED", "1")
    assert executed(project) == 0


def test_dataloader_workers_are_observed(project):
    source = """
        from torch.utils.data import DataLoader

        class Files:
            def __len__(self): return 2
            def __getitem__(self, index): return int(open(f"data/{index}").read())

        def run(seed, x): return {"y": sum(DataLoader(Files(), num_workers=2)).item()}
        """
    project.write("train.py", source)
    project.write("data/0", "1")
    project.write("data/1", "1")
    project.study("always(y == 2)", seeds=1)
    assert [status_and_runs(project), status_and_runs(project)] == [("pass", 1), ("pass", 0)]
    project.edit("data/1", "1", "2")
    assert project.verify(max_runs=0).runs.cached == 0


@pytest.mark.parametrize(
    "statement",
    [
        "y += int(open('current/v').read())",
        "y += int(pathlib.Path('current/v').resolve().read_text())",
        "os.chdir('current'); y += int(open('v').read())",
    ],
)
def test_a_link_that_is_pointed_elsewhere_is_an_edit(project, statement):
    write_experiment(project, "python", statement, seeds=1)
    statuses = []
    for value in "19":
        project.write(f"{value}/v", value)
        (project.root / "current").unlink(missing_ok=True)
        (project.root / "current").symlink_to(value)
        statuses.append(project.claim().status)
    assert statuses == ["fail", "pass"]


@pytest.mark.parametrize("logging", ["", "db.execute('insert into log values (1)'); db.commit(); "])
def test_a_sqlite_database_is_an_input_even_if_runs_add_to_it(project, logging):
    def change(script):
        with closing(sqlite3.connect("data.db")) as database:
            database.executescript(script)

    change("create table log(a); create table t(v); insert into t values (1)")
    query = "y += db.execute('select v from t').fetchone()[0]"
    write_experiment(project, "python", f"import sqlite3; db = sqlite3.connect('data.db'); {logging}{query}")
    assert [status_and_runs(project, jobs=1), status_and_runs(project)] == [("fail", 3), ("fail", 0)]
    change("update t set v = 9")
    assert status_and_runs(project, jobs=1) == ("pass", 3)


@pytest.mark.parametrize("kind", KINDS)
def test_what_a_run_did_not_read_reruns_nothing(project, monkeypatch, kind):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    project.write("helper.py", "")
    project.write("other.py", "")
    project.write("test_it.py", "# 1")
    scan = "import importlib.metadata as m; m.entry_points()"
    write_experiment(project, kind, f"import helper; {scan}; import other, csv")
    assert executed(project) == 3
    project.edit("test_it.py", "1", "2")
    for name in ("notes.txt", "unrelated.py", "plots/a.png"):
        project.write(name, "")
    assert executed(project) == 0


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("statement", "new"),
    [
        ("import contextlib\n    with contextlib.suppress(ImportError): import local; y += 9", "local.py"),
        ("y += 9 * len(list(pathlib.Path(__file__).parent.glob('*.csv'))); import colorsys", "a.csv"),
        (
            "p = pathlib.Path('d'); y += 9 * (p.exists() and p.is_dir() and len(list(p.glob('*.csv'))))",
            "d/a.csv",
        ),
    ],
    ids=["module", "glob", "checked glob"],
)
def test_a_new_file_counts_where_the_run_looked(project, kind, statement, new):
    project.write("d/other", "")
    write_experiment(
        project, kind, statement.replace("\n    ", "\n") if kind == "command" else statement, seeds=1
    )
    assert status_and_runs(project) == ("fail", 1)
    project.write(new, "")
    assert status_and_runs(project) == ("pass", 1)


def test_a_folder_of_logs_that_runs_list_and_add_to_is_no_input(project):
    log = "os.makedirs('logs', exist_ok=True); open(f'logs/{len(os.listdir(\"logs\"))}-{seed}', 'w')"
    write_experiment(project, "python", log, seeds=20)
    assert [executed(project), executed(project)] == [20, 0]
    assert len(list(project.root.glob(".reprocheck/inputs/*"))) <= 3
    shutil.rmtree(project.root / "logs")
    assert executed(project) == 0


def test_ignore_releases_files_and_variables(project, monkeypatch):
    project.write("notes/a/b.txt", "1")
    write_experiment(
        project, "python", "open('notes/a/b.txt'); os.getenv('JOB_ID')", ignore=["notes", "$JOB_*"]
    )
    assert executed(project) == 3
    project.edit("notes/a/b.txt", "1", "2")
    monkeypatch.setenv("JOB_ID", "7")
    assert executed(project) == 0


def test_a_moved_project_sees_the_data_that_is_now_beside_it(project, tmp_path):
    project.write("../v", "1")
    write_experiment(project, "python", "y += int(open('../v').read())")
    assert status_and_runs(project) == ("fail", 3)
    moved = Project(tmp_path / "elsewhere/project")
    shutil.copytree(project.root, moved.root, dirs_exist_ok=True)
    moved.write("../v", "1")
    assert status_and_runs(moved) == ("fail", 0)
    moved.write("../v", "9")
    assert status_and_runs(moved) == ("pass", 3)


def test_an_edit_to_an_installed_library_reruns_and_an_unused_one_does_not(project):
    subprocess.run(["python", "-m", "venv", "--without-pip", ".venv"], check=True)
    (site,) = project.root.glob(".venv/lib/*/site-packages")
    for name in ("used", "unused"):
        project.write(f"{site}/{name}.py", "V = 1")
        project.write(f"{site}/{name}-1.dist-info/METADATA", f"Name: {name}\nVersion: 1")
        project.write(f"{site}/{name}-1.dist-info/RECORD", f"{name}.py,sha256={'A' * 43},5")
    write_experiment(
        project, "command", "import used; y += used.V", command=".venv/bin/python train.py {x} {seed}"
    )
    assert status_and_runs(project) == ("fail", 3)
    project.write(f"{site}/unused.py", "V = 10")
    assert executed(project) == 0
    project.write(f"{site}/used.py", "V = 10")
    assert status_and_runs(project) == ("pass", 3)


CHECKPOINT = (
    "open('best', 'w').write(str(seed)); __import__('time').sleep(0.1); "
    "y = 9 * (open('best').read() == str(seed))"
)


@pytest.mark.parametrize("kind", KINDS)
def test_runs_that_overlap_on_a_checkpoint_are_done_again_alone(project, kind):
    write_experiment(project, kind, CHECKPOINT, seeds=4, parallel=True)
    assert [status_and_runs(project, jobs=4), status_and_runs(project)] == [("pass", 4), ("pass", 0)]


@pytest.mark.parametrize("kind", KINDS)
def test_two_verifies_do_not_read_each_others_checkpoint(project, kind):
    write_experiment(project, kind, CHECKPOINT, seeds=6)
    options = (["--cache", ".a", "--out", "a"], ["--cache", ".b", "--out", "b", "--first-seed", 50])
    both = [project.start("verify", "study.yaml", *own) for own in options]
    assert [(process.communicate()[0], process.returncode)[1] for process in both] == [0, 0]


def test_a_run_that_hands_its_work_on_is_unobserved(project, monkeypatch, capsys):
    project.write("bin/srun", '#!/bin/sh\nexec "$@"').chmod(0o755)
    monkeypatch.setenv("PATH", f"{project.root}/bin:{os.environ['PATH']}")
    write_experiment(project, "command", "pass", seeds=1, command="srun python train.py {x} {seed}")
    assert [executed(project), executed(project)] == [1, 1]
    assert "could not be observed" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("statement", "file"),
    [
        ("y += 5 * os.path.getsize('v') - 5", "v"),
        ("y += 5 * os.path.getsize('../data/v') - 5", "../data/v"),
        # As make does, in a folder that the run also lists and writes to.
        (
            "os.listdir(); open(f'{seed}.log', 'w'); "
            "y += int(open('v' if os.path.getmtime('v') > os.path.getmtime('built') else 'built').read())",
            "v",
        ),
    ],
    ids=["size", "outside", "age"],
)
def test_a_file_that_a_run_only_looked_at_is_an_input(project, statement, file):
    project.write(file, "1")
    os.utime(project.root / file, (0, 0))
    project.write("built", "1")
    write_experiment(project, "python", statement, seeds=1)
    assert [status_and_runs(project), status_and_runs(project)] == [("fail", 1), ("fail", 0)]
    project.write(file, "999")
    assert status_and_runs(project) == ("pass", 1)


@pytest.mark.parametrize("statement", ["os.path.exists('../data/v')", "len(glob.glob('../data/*'))"])
def test_a_path_that_was_missed_outside_the_project_counts(project, statement):
    write_experiment(project, "python", f"y += 9 * {statement}", seeds=1)
    assert [status_and_runs(project), status_and_runs(project)] == [("fail", 1), ("fail", 0)]
    project.write("../data/v", "")
    assert status_and_runs(project) == ("pass", 1)


def test_looks_at_other_runs_checkpoints_the_study_and_by_git_rerun_nothing(project):
    os.utime(project.write("README", "1"), (9, 9))
    subprocess.run("git init -q; git add README", shell=True, check=True)
    statement = (
        "os.system('git diff-files --quiet'); os.stat('study.yaml'); os.makedirs('c', exist_ok=True); "
        "open(f'c/{seed}', 'wb').write(os.urandom(8)); sorted(glob.glob('c/*'), key=os.path.getmtime)"
    )
    write_experiment(project, "python", statement)
    assert [executed(project, jobs=1), executed(project, jobs=1, fresh=True)] == [3, 3]
    project.write("README", "22")
    project.write("c/1", "")
    project.study("always(y > 6)")
    assert executed(project) == 0


def test_data_at_the_root_is_not_taken_for_the_systems_libraries():
    paths = ["/librispeech/a.flac", "/lib/libc.so.6", "/lib64/ld.so"]
    assert [is_system(path, "/project") for path in paths] == [False, True, True]


# Seed 1 does the first part, waits for seed 2 if that is running too, and does the second.
OVERLAP = """
    import time
    def run(seed, x):
        time.sleep(0.15 * (seed == 2))
        {}
        time.sleep(0.5 * (seed == 1))
        return {{"y": {}}}
    """


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (
            "pathlib.Path(f'{seed}.pt').write_text(str(seed))",
            "open(max(glob.glob('*.pt'), key=os.path.getmtime)).read() == str(seed)",
        ),
        ("open('best', 'w')", "os.path.exists('best') and not os.remove('best')"),
        ("open('best', 'w')", "not os.remove('best')"),
        ("is_there = os.path.exists('out')", "is_there or not os.mkdir('out')"),
    ],
    ids=["newest checkpoint", "removed", "removed twice", "made twice"],
)
def test_overlapping_runs_give_what_they_would_one_at_a_time(project, first, second):
    project.write("train.py", "    import glob, os, pathlib" + OVERLAP.format(first, second))
    project.study("always(y)", seeds=2)
    assert status_and_runs(project) == ("pass", 2)


@pytest.mark.parametrize(
    "look",
    [
        "root = root.resolve()",
        "os.access(root, os.R_OK); root.exists()",
        *("root.exists();" * n for n in range(4)),
    ],
)
def test_going_through_the_project_is_not_taken_for_a_search_for_modules(project, look):
    listing = (
        f"import os, pathlib\nroot = pathlib.Path.cwd(); {look}\ny += 9 * len(list(root.glob('*.csv')))\n"
    )
    project.write("src/train.py", SCRIPT + listing + PRINT)
    project.study("always(y > 5)", experiment=COMMAND | {"command": "python src/train.py {x} {seed}"})
    assert project.claim().status == "fail"
    project.write("a.csv", "")
    assert project.claim().status == "pass"


@pytest.mark.parametrize("kind", KINDS)
def test_folders_that_only_python_searched_are_no_inputs(project, kind):
    """Its search passes several new folders in a row, ends in vain at the last, and enters a package."""
    for name in ("a/other.py", "b/found.py", "b/package/__init__.py", "b/package/part.py", "last/final.py"):
        project.write(name, "")
    statements = [
        "import importlib.util, sys",
        "sys.path[:0] = [os.path.abspath('a'), os.path.abspath('b')]",
        "import found, package.part, other",
        "sys.path.append(os.path.abspath('last'))",
        "importlib.util.find_spec('absent')",
        "open('a/other.py')",
        "import final",
    ]
    write_experiment(project, kind, "; ".join(statements))
    assert executed(project) == 3
    for folder in (".", "a", "b", "b/package", "last"):
        project.write(f"{folder}/notes.txt", "")
    assert executed(project) == 0


def test_a_listing_of_the_scripts_folder_counts_though_an_import_follows(project):
    project.write("package/__init__.py", "")
    project.write("package/part.py", "")
    listing = "os.path.isdir(os.getcwd()); y += 9 * ('a.csv' in os.listdir(os.getcwd()))"
    write_experiment(project, "command", f"import package; {listing}; from package import part", seeds=1)
    assert status_and_runs(project) == ("fail", 1)
    project.write("a.csv", "")
    assert status_and_runs(project) == ("pass", 1)
