"""The example site as a reader meets it, opened from disk."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import PHONE, hosted, watched_page
from playwright.sync_api import expect

POST = "posts/reading-rs-summary/index.html"
KINDS = {
    "home": "index.html",
    "report": "reports/petals/index.html",
    "post": POST,
    "deck": "posts/direction-and-strength/slides/index.html",
    "tags": "tags/index.html",
    "search": "search/index.html",
    "about": "about/index.html",
    "404": "404.html",
}
# Axe would preload the stylesheets by a request, which a page on disk may not make.
WCAG = {"preload": False, "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


def violations(page):
    found = Axe().run(page, options=WCAG).response["violations"]
    return [(rule["id"], node["html"][:150]) for rule in found for node in rule["nodes"]]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


def is_dark(page):
    red = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    return int(red) < 128


@pytest.mark.parametrize("kind", KINDS)
def test_no_page_violates_wcag_in_either_theme(visit, example_site, kind):
    page = visit(example_site / KINDS[kind])
    if kind == "search":
        page.get_by_role("searchbox").fill("residual")
        page.locator(".entry").first.wait_for()
    # Axe passes over what is hidden.
    page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
    page.evaluate("document.body.classList.remove('presenting')")
    assert not is_dark(page) and violations(page) == []
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size(PHONE)
    assert is_dark(page) and violations(page) == []


def test_no_page_logs_an_error_or_scrolls_sideways_on_a_phone(visit, example_site):
    paths = sorted(example_site.rglob("*.html"))
    assert len(paths) > len(KINDS)
    for path in paths:
        page = visit(path, viewport=PHONE)
        page.evaluate("document.body.classList.remove('presenting')")
        assert not scrolls_sideways(page), path
        page.close()


def test_what_is_too_wide_for_a_phone_scrolls_in_its_own_box(visit, project):
    formula = " + ".join(rf"\beta_{term} x_{term}" for term in range(9))
    row = "| column " * 12
    project.article(
        f"So ${formula}$.\n\n$${formula}$$\n\n{row}\n{'|---' * 12}\n\nhttps://a.org/{'b' * 90} `{'c' * 90}`",
        title="W" * 40,
    )
    assert not scrolls_sideways(page := visit(project.site / "posts/note/index.html", viewport=PHONE))
    assert violations(page) == []


def test_search_ranks_titles_first_and_keeps_its_words_in_the_address(visit, example_site):
    page = visit(example_site / "index.html")
    page.get_by_role("link", name="Search").click()
    box, titles = page.get_by_role("searchbox"), page.locator(".entry h2")
    box.fill("zzzz")
    expect(page.get_by_role("status")).to_have_text("No pages match.")
    box.fill("PUROMYCIN")
    expect(titles.first).to_contain_text("puromycin")
    expect(titles.last).to_have_text("About")
    page.reload()
    titles.first.click()
    expect(page.locator("h1")).to_contain_text("puromycin")


def test_the_theme_switch_works_from_disk(visit, example_site):
    page = visit(example_site / "index.html", color_scheme="light")
    page.get_by_role("button", name="Dark theme").click()
    assert is_dark(page)


@pytest.fixture
def served_home(browser, example_site):
    """From disk, Chromium now and then forgets what a page stored just before it was left."""
    with hosted(example_site) as address, watched_page(browser) as page:
        page.goto(address)
        yield page


@pytest.mark.parametrize("system", ["light", "dark"])
def test_the_chosen_theme_lasts_from_page_to_page(served_home, system):
    page = served_home
    page.emulate_media(color_scheme=system)
    switch, was_dark = page.get_by_role("button", name="Dark theme"), system == "dark"
    assert is_dark(page) == was_dark
    switch.click()
    page.get_by_role("link", name="About").click()
    page.wait_for_url("**/about/**")
    expect(switch).to_have_attribute("aria-pressed", str(not was_dark).lower())
    assert is_dark(page) != was_dark
    switch.click()
    page.emulate_media(color_scheme="light" if was_dark else "dark")
    assert is_dark(page) != was_dark, "switching back follows the system again"


def test_the_copy_button_copies_the_code_alone(visit, example_site):
    page = visit(example_site / POST, permissions=["clipboard-read", "clipboard-write"])
    block = page.locator(".code", has_text="library(ggplot2)")
    block.get_by_role("button").click()
    expect(block.get_by_role("button")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == block.locator("code").text_content()


def test_the_404_page_leads_home(visit, example_site):
    page = visit(example_site / "404.html")
    page.get_by_role("link", name="home page").click()
    expect(page).to_have_url((example_site / "index.html").as_uri())


def test_the_contents_lead_to_a_section_and_mark_it(visit, example_site):
    page = visit(example_site / POST)
    link = page.locator(".contents a").nth(2)
    link.click()
    expect(page.locator(link.get_attribute("href"))).to_be_in_viewport()
    expect(link).to_have_attribute("aria-current", "location")
