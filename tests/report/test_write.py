import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from checker.base.errors import UserError
from checker.report.write import OUTPUTS, check_out, write_reports
from checker.results import FORMAT, read_results
from tests.report.factory import NASTY, arm, claim, gap, results, with_text

SMALL = results(claim("a", gap()))
# How the files of version 0.1.0 begin.
RELEASED = {
    "index.html": '<!doctype html>\n<html lang="en">\n<head>\n<title>Bagging · reprocheck</title>\n',
    "results.json": '{"format": 1, "runs": {"executed": 3, "cached": 0',
    "runs.csv": "file,experiment,seed,seconds,cached,repeat,failure,acc\n",
    "junit.xml": '<?xml version="1.0" encoding="utf-8"?>\n<testsuites name="reprocheck" time="0.4"',
    "summary.md": "## reprocheck: the gate holds\n",
}
THEIRS = {
    "index.html": "<!doctype html><title>My notes on reprocheck</title>",
    "results.json": '{"format": 1, "runs": [0.9, 0.8]}',
    "runs.csv": "file,experiment,seed,acc\na,b,1,0.9\n",
    "junit.xml": '<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests">',
    "summary.md": "",
}


def test_all_five_files_are_written_and_the_results_read_back(tmp_path):
    written, out = with_text(NASTY), tmp_path / "résultats finaux"
    write_reports(written, out)
    assert {file.name for file in out.iterdir()} == set(RELEASED)
    assert read_results(out) == written
    assert json.loads((out / "results.json").read_bytes(), parse_constant=pytest.fail)["format"] == FORMAT
    assert not any(b"\x1b" in file.read_bytes() or b"\x00" in file.read_bytes() for file in out.iterdir())
    write_reports(results(claim("a"), arms=[arm("x", 0), arm("y", 0)]), out)
    write_reports(SMALL, out)
    assert read_results(out) == SMALL


def test_an_undecodable_argument_does_not_stop_the_report(tmp_path):
    odd = arm("x", params={"path": "caf\udce9"})
    write_reports(results(claim("a", gap(), arms=[0]), arms=[odd]), tmp_path)
    assert read_results(tmp_path).arms[0].params == {"path": "caf?"}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_report_of_the_released_version_is_replaced(tmp_path, newline):
    for name, text in RELEASED.items():
        (tmp_path / name).write_text(text, "utf-8", newline=newline)
    write_reports(SMALL, tmp_path)
    assert read_results(tmp_path) == SMALL


@pytest.mark.parametrize("name", OUTPUTS)
def test_a_file_of_the_users_is_never_replaced(tmp_path, name):
    before = RELEASED | {name: THEIRS[name]}
    for file, text in before.items():
        (tmp_path / file).write_text(text, "utf-8")
    with pytest.raises(UserError, match=f"{name}, which reprocheck did not write"):
        write_reports(SMALL, tmp_path)
    assert {file.name: file.read_text("utf-8") for file in tmp_path.iterdir()} == before


def test_a_saved_dataframe_a_link_and_a_folder_are_the_users(tmp_path):
    SMALL.dataframe().to_csv(tmp_path / "runs.csv", index=False)
    with pytest.raises(UserError, match=r"runs\.csv, which"):
        check_out(tmp_path)
    (tmp_path / "index.html").symlink_to("nowhere")
    (tmp_path / "summary.md").mkdir()
    with pytest.raises(UserError, match=r"index\.html, .*runs\.csv, .*summary\.md, which"):
        check_out(tmp_path)


def test_a_file_is_no_folder_and_checking_creates_nothing(tmp_path):
    check_out(tmp_path / "new" / "deep")
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "out").touch()
    with pytest.raises(UserError, match="which is a file"):
        check_out(tmp_path / "out" / "deep")


def test_a_folder_that_cannot_be_written_is_refused(tmp_path):
    tmp_path.chmod(0o555)
    locked = Path("/proc") if os.geteuid() == 0 else tmp_path  # root ignores the mode
    with pytest.raises(UserError, match="Cannot write the report to"):
        check_out(locked / "reports")


def test_checking_does_not_import_the_page():
    code = "import sys, checker.report.write; sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
