"""History, links into closed folds, and print: what browsers do differently, in Chromium and in Firefox."""

import base64
import subprocess
import time

import pytest

from tests.report.programs import missing, program


class Chromium:
    def __init__(self, page):
        self.page = page
        self.open, self.click, self.type, self.ask = page.goto, page.click, page.type, page.evaluate

    def pdf(self):
        return self.page.pdf(format="A4")


class Firefox:
    """Playwright drives only its own patched Firefox, so this one is driven through Marionette."""

    def __init__(self, client):
        self.client, self.open = client, client.navigate

    def click(self, selector):
        self.client.find_element("css selector", selector).click()

    def type(self, selector, text):
        self.client.find_element("css selector", selector).send_keys(text)

    def ask(self, expression):
        return self.client.execute_script(f"return {expression}", sandbox=None)

    def pdf(self):
        return base64.b64decode(self.client._send_message("WebDriver:Print", {}, key="value"))


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    path = program("firefox-esr", "firefox")
    try:
        from marionette_driver.marionette import Marionette
    except ImportError:
        missing("this test needs marionette-driver")
    folder = tmp_path_factory.mktemp("firefox")
    client = Marionette(bin=path, headless=True, port=0, workspace=str(folder), gecko_log=str(folder / "log"))
    client.start_session()
    yield client
    client.cleanup()


@pytest.fixture(params=["chromium", "firefox"])
def visit(request, reports):
    browser = request.getfixturevalue(request.param)
    tab = Chromium(browser.new_page()) if request.param == "chromium" else Firefox(browser)

    def open_report(name, address=""):
        tab.open("about:blank")
        tab.open((reports / name / "index.html").as_uri() + address)
        return tab

    return open_report


def soon(tab, expression, expected=True):
    deadline = time.monotonic() + 10
    while (found := tab.ask(expression)) != expected and time.monotonic() < deadline:
        time.sleep(0.02)
    assert found == expected, expression


def shows(tab, id):
    """Whether the element's top is on the screen, and nothing hides it."""
    element = f"document.getElementById('{id}')"
    top = f"{element}.getBoundingClientRect().top"
    soon(tab, f"{element}.checkVisibility() && {top} > -2 && {top} < innerHeight")


def is_at(tab, address, search, claims):
    state = "[location.search + location.hash, document.querySelector('input').value, "
    soon(tab, state + "document.querySelectorAll('.claim:not([hidden])').length]", [address, search, claims])


def test_back_and_forward_keep_the_search_and_show_the_claim_that_the_address_names(visit):
    tab = visit("forms", "#claim-table-mean")
    shows(tab, "claim-table-mean")
    tab.type("input", "faster")
    is_at(tab, "?q=faster", "faster", 1)
    tab.click("#row-claim-learns-faster a")
    shows(tab, "claim-learns-faster")

    tab.ask("history.back()")
    is_at(tab, "?q=faster", "faster", 1)
    shows(tab, "row-claim-learns-faster")
    tab.ask("history.back()")
    is_at(tab, "#claim-table-mean", "", 12)
    shows(tab, "claim-table-mean")
    tab.ask("history.forward()")
    is_at(tab, "?q=faster", "faster", 1)
    tab.ask("history.forward()")
    is_at(tab, "?q=faster#claim-learns-faster", "faster", 1)
    shows(tab, "claim-learns-faster")


def test_an_address_restores_the_filter_and_still_reaches_a_claim_that_it_would_hide(visit):
    tab = visit("forms", "?verdict=error#claim-learns-faster")
    is_at(tab, "?verdict=error#claim-learns-faster", "", 2)
    shows(tab, "claim-learns-faster")
    tab.click("#claim-learns-faster .links a + a")
    shows(tab, "row-claim-learns-faster")


def test_links_open_the_folds_around_their_targets(visit):
    shows(visit("forms", "#arm-2"), "arm-2")
    tab = visit("units", "#claim-table-2")
    tab.click("td.fail a")
    shows(tab, "claim-table-2-dataset-CIFAR-10-method-Adam")


def printed(tab):
    command = [program("pdftotext"), "-raw", "-", "-"]
    return "".join(subprocess.run(command, input=tab.pdf(), capture_output=True).stdout.decode().split())


def test_a_wide_table_of_runs_is_whole_in_print(visit):
    text = printed(visit("wide", "#arm-1"))
    assert "".join(f"{1001.5 + n}" for n in range(12)) + "0sexecuted" in text
    assert "Copy" not in text


def test_print_has_the_grid_and_follows_the_filter(visit):
    text = printed(visit("units", "?q=table-2"))
    assert text.count("±0.4") == 12
    assert "forest" not in text
