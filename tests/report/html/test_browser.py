"""The report in a real Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from checker.base.text import line
from tests.report.factory import NASTY
from tests.report.programs import missing

AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
PHONE, DESK = 375, 1200
UNFOLD = "document.querySelectorAll('details').forEach((fold) => (fold.open = true))"


@pytest.fixture
def visit(chromium, reports):
    """Open a report. Any console message, script error, dialog or further request fails the test."""
    events = []

    def open_report(name="forms", width=DESK, fragment="", **options):
        page = chromium.new_page(viewport={"width": width, "height": 800}, **options)
        url = (reports / name / "index.html").as_uri()
        for event in ("console", "pageerror"):
            page.on(event, lambda found: events.append(found))
        page.on("dialog", lambda dialog: (events.append(dialog), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith(url) or events.append(request))
        page.goto(url + fragment)
        return page

    yield open_report
    for context in chromium.contexts:
        context.close()
    assert events == []


@pytest.mark.parametrize("width", [DESK, PHONE])
def test_the_first_screen_has_the_verdicts_the_gate_and_the_headline_claim(visit, width):
    page = visit(width=width)
    expect(page.locator(".score").first).to_contain_text("did not reproduce")
    expect(page.get_by_text("The gate fails")).to_be_in_viewport()
    expect(page.locator(".rows li").first).to_contain_text("gap-shrinks")
    expect(page.locator(".rows li").first).to_be_in_viewport(ratio=1)


def test_filter_and_search(visit):
    page = visit()
    rows, cards = page.locator(".rows li:visible"), page.locator("article:visible")
    page.get_by_label("Filter by verdict").select_option("Fails the gate")
    assert (rows.count(), cards.count()) == (3, 3)
    page.get_by_label("Filter by verdict").select_option("Did not reproduce")
    page.get_by_role("searchbox").fill("WIDTH generalises")
    assert (rows.count(), cards.count()) == (1, 1)
    expect(page.get_by_role("status")).to_have_text("1 of 12 claims")
    page.get_by_role("searchbox").fill("no such words")
    assert page.locator(".group:visible").count() == 0


@pytest.mark.parametrize("name", ["forms", "units", "nasty"])
def test_every_link_has_one_target(visit, name):
    script = """links => links.map((link) =>
        document.querySelectorAll("#" + CSS.escape(decodeURIComponent(link.hash.slice(1)))).length)"""
    assert set(visit(name).locator("a[href^='#']").evaluate_all(script)) == {1}


def test_the_link_that_a_card_shows_reaches_it(visit):
    shown = visit().locator("#claim-learns-faster .links a").first.inner_text()
    expect(visit(fragment=shown).locator("#claim-learns-faster")).to_be_in_viewport()


def test_the_keyboard_reaches_a_claim_and_its_log(visit):
    page = visit()
    page.get_by_label("Filter by verdict").focus()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("Traceback")).to_be_in_viewport()


def test_a_button_copies_a_command(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    button = page.locator("#claim-crashes button").first
    button.click()
    expect(button).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "reprocheck run claims/digits.yaml --seed 3"


def test_without_javascript_only_the_filter_is_missing(visit):
    page = visit(java_script_enabled=False)
    assert not page.get_by_role("searchbox").is_visible()
    assert page.locator("article:visible").count() == 12
    page.locator("#claim-gap-shrinks summary").click()
    page.locator("#claim-gap-shrinks .arms a").first.click()
    assert page.locator("#arm-1").is_visible()


@pytest.mark.parametrize("name", ["forms", "units", "nasty"])
def test_nothing_overflows_on_a_phone(visit, name):
    page = visit(name, PHONE)
    page.evaluate(UNFOLD)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE


@pytest.mark.parametrize("name", ["forms", "units"])
def test_text_in_figures_is_whole_and_legible_on_a_phone(visit, name):
    script = """texts => texts.filter((text) => {
        const box = text.getBoundingClientRect(), frame = text.ownerSVGElement.getBoundingClientRect();
        const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
        return size < 10 || box.left < frame.left - 1 || box.right > frame.right + 1;
    }).map((text) => text.textContent)"""
    texts = visit(name, PHONE).locator("figure text")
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


@pytest.mark.parametrize("name", ["forms", "units"])
@pytest.mark.parametrize(("scheme", "width"), [("light", DESK), ("dark", PHONE)])
def test_axe_finds_nothing(visit, name, scheme, width):
    if not AXE.exists():
        missing("the accessibility test needs axe-core: run `npm ci`")
    page = visit(name, width, color_scheme=scheme)
    page.evaluate(UNFOLD)
    page.add_script_tag(path=AXE)
    found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]
    assert [(rule["id"], rule["nodes"][0]["html"]) for rule in found] == []
