"""The report in a real Chromium."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from checker.base.text import line
from checker.report.write import write_reports
from tests.report.factory import NASTY, every_form, with_text

AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
PHONE, DESK = 375, 1200
UNFOLD = "document.querySelectorAll('details').forEach((fold) => (fold.open = true))"


def missing(reason):
    (pytest.fail if "REPROCHECK_REQUIRE_BROWSER" in os.environ else pytest.skip)(reason)


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        missing("the browser tests need chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    for name, results in (("forms", every_form()), ("nasty", with_text(NASTY + "w" * 90))):
        write_reports(results, folder / name)
    return folder


@pytest.fixture
def visit(browser, reports):
    """Open a report. Any console message, script error, dialog or further request fails the test."""
    events = []

    def open_report(name="forms", width=DESK, fragment="", **options):
        page = browser.new_page(viewport={"width": width, "height": 800}, **options)
        url = (reports / name / "index.html").as_uri()
        for event in ("console", "pageerror"):
            page.on(event, lambda found: events.append(found))
        page.on("dialog", lambda dialog: (events.append(dialog), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith(url) or events.append(request))
        page.goto(url + fragment)
        return page

    yield open_report
    for context in browser.contexts:
        context.close()
    assert events == []


def test_the_first_screen_has_the_gate_and_the_surprises(visit):
    page = visit()
    expect(page.get_by_text("The gate fails")).to_be_in_viewport()
    expect(page.locator(".rows li").first).to_contain_text("crashes")
    expect(page.locator(".rows li", has_text="wider-gains-more")).to_contain_text("Did not reproduce")
    expect(page.locator(".rows li").nth(5)).to_be_in_viewport()


def test_filter_and_search(visit):
    page = visit()
    rows, cards = page.locator(".rows li:visible"), page.locator("article:visible")
    page.get_by_label("Filter by verdict").select_option("surprise")
    assert (rows.count(), cards.count()) == (3, 3)
    page.get_by_label("Filter by verdict").select_option("fail")
    page.get_by_role("searchbox").fill("WIDTH generalises")
    assert (rows.count(), cards.count()) == (1, 1)
    expect(page.get_by_role("status")).to_have_text("1 of 12 claims")
    page.get_by_role("searchbox").fill("no such words")
    assert page.locator(".group:visible").count() == 0


@pytest.mark.parametrize("name", ["forms", "nasty"])
def test_every_link_has_one_target(visit, name):
    script = """links => links.map((link) =>
        document.querySelectorAll("#" + CSS.escape(decodeURIComponent(link.hash.slice(1)))).length)"""
    assert set(visit(name).locator("a").evaluate_all(script)) == {1}


def test_a_link_reaches_a_claim_that_the_filter_hid(visit):
    page = visit()
    page.get_by_label("Filter by verdict").select_option("error")
    page.evaluate("location.hash = 'claim-learns-faster'")
    expect(page.locator("#claim-learns-faster")).to_be_in_viewport()


def test_the_keyboard_reaches_a_claim_and_its_log(visit):
    page = visit()
    page.get_by_label("Filter by verdict").focus()
    for key in ("Tab", "Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("Traceback")).to_be_in_viewport()


def test_without_javascript_only_the_filter_is_missing(visit):
    page = visit(java_script_enabled=False)
    assert not page.get_by_role("searchbox").is_visible()
    assert page.locator("article:visible").count() == 12
    page.locator("#claim-gap-shrinks summary").click()
    page.locator("#claim-gap-shrinks .arms a").first.click()
    assert page.locator("#arm-1").is_visible()


@pytest.mark.parametrize("name", ["forms", "nasty"])
def test_nothing_overflows_on_a_phone(visit, name):
    page = visit(name, PHONE)
    page.evaluate(UNFOLD)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE


def test_text_in_figures_is_whole_and_legible_on_a_phone(visit):
    script = """texts => texts.filter((text) => {
        const box = text.getBoundingClientRect(), frame = text.ownerSVGElement.getBoundingClientRect();
        const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
        return size < 10 || box.left < frame.left - 1 || box.right > frame.right + 1;
    }).map((text) => text.textContent)"""
    texts = visit(width=PHONE).locator("figure text")
    assert texts.count() > 50
    assert texts.evaluate_all(script) == []


def test_figures_follow_the_colour_scheme_and_print_on_white(visit):
    page = visit()

    def ink():
        return page.locator("figure text").first.evaluate("text => getComputedStyle(text).fill")

    light = ink()
    page.emulate_media(color_scheme="dark")
    assert ink() != light
    page.emulate_media(color_scheme="dark", media="print")
    assert ink() == light
    assert not page.get_by_role("searchbox").is_visible()


def test_text_stays_text(visit):
    page = visit("nasty")
    assert page.locator("script").count() == 1
    assert page.locator("h1").inner_text().startswith(line(NASTY))
    assert page.locator("figure text").first.text_content().startswith("<script>alert(1)</script> $x^ $y$ |")


@pytest.mark.parametrize(("scheme", "width"), [("light", DESK), ("dark", PHONE)])
def test_axe_finds_nothing(visit, scheme, width):
    if not AXE.exists():
        missing("the accessibility test needs axe-core: run `npm ci`")
    page = visit(width=width, color_scheme=scheme)
    page.evaluate(UNFOLD)
    page.add_script_tag(path=AXE)
    found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]
    assert [(rule["id"], rule["nodes"][0]["html"]) for rule in found] == []
