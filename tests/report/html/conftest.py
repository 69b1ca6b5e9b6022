import pytest
from playwright.sync_api import sync_playwright

from checker.report.write import write_reports
from checker.results import Run
from tests.report.factory import NASTY, arm, claim, every_form, gap, other_units, results, with_text
from tests.report.programs import program


@pytest.fixture(scope="module")
def chromium():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def reports(tmp_path_factory):
    outputs = {f"validation_accuracy_{n}": 1001.5 + n for n in range(12)}
    made = {
        "forms": every_form(),
        "units": other_units(),
        "nasty": with_text(NASTY + "w" * 90),
        "wide": results(claim("a", gap(), arms=[0]), arms=[arm("x", 0, [Run(seed=1, outputs=outputs)])]),
    }
    folder = tmp_path_factory.mktemp("reports")
    for name, found in made.items():
        write_reports(found, folder / name)
    return folder
