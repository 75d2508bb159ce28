"""The example decks as a teacher presents them."""

import re

import pytest
from browsing import DESKTOP, PHONE
from playwright.sync_api import expect

DECKS = ["reading-rs-summary", "direction-and-strength", "prediction-and-groups"]
# On a slide 720 px high, 24 px is 18 pt in the usual 7.5-inch slide of PowerPoint.
SMALLEST_PX = {"p:not([class]), li": 24, "td, pre": 18, "figcaption, caption, .explanation, .controls": 17}

SPILLING = """(slide) => {
  const floor = Math.min(slide.getBoundingClientRect().bottom, document.querySelector(".deck-controls").offsetTop + 8);
  const spills = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const scrolls = getComputedStyle(element).overflowX === "auto" && element.scrollWidth > element.clientWidth + 1;
    return scrolls || left < 0 || top < 0 || right > innerWidth || bottom > floor;
  };
  const shown = [...slide.querySelectorAll(":not(svg *, math *)")].filter((element) => element.checkVisibility());
  return shown.filter(spills).map((element) => element.outerHTML.slice(0, 80));
}"""
SIZES = """(all) => all.filter((element) => element.checkVisibility())
  .map((element) => parseFloat(getComputedStyle(element).fontSize) * element.currentCSSZoom)"""


@pytest.fixture
def deck(visit, example_site):
    return lambda name=DECKS[1], **options: visit(example_site / "posts" / name / "slides/index.html", **options)


def shows(page, number):
    expect(page.locator(".slide:visible")).to_have_id(str(number))
    expect(page.locator(".counter")).to_have_text(f"{number} / {page.locator('.slide').count()}")


def swipe(page, start, end):
    session = page.context.new_cdp_session(page)
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]})


def turn_to(page, selector):
    number = page.locator(".slide", has=page.locator(selector)).first.get_attribute("id")
    page.goto(f"{page.url.partition('#')[0]}#{number}")
    shows(page, number)
    return int(number)


@pytest.mark.parametrize("name", DECKS)
def test_each_slide_fits_and_can_be_read_from_the_back(deck, name):
    page = deck(name)
    slides = page.locator(".slide").all()
    assert len(slides) > 10
    for number, slide in enumerate(slides, 1):
        assert slide.is_visible() and slide.evaluate(SPILLING) == [], number
        for selector, smallest in SMALLEST_PX.items():
            assert min(slide.locator(selector).evaluate_all(SIZES), default=smallest) >= smallest, (number, selector)
        page.keyboard.press("PageDown")


def test_text_grows_to_fill_a_slide_and_shrinks_to_fit_one(visit, project):
    code = "\n".join(["x <- 1"] * 30)
    project.article(f"## Short\nWords\n\n## Long\n```r\n{code}\n```", slides="true")
    page = visit(project.site / "posts/note/slides/index.html")
    _, short, long = page.locator(".slide-text").evaluate_all("(all) => all.map((text) => text.currentCSSZoom)")
    assert short > 1 > long
    assert page.locator(".slide").last.evaluate(SPILLING) == []


def test_no_explanation_of_the_summary_spills_from_its_slide(deck):
    page = deck(DECKS[0])
    turn_to(page, ".r-summary .explanation")
    slide = page.locator(".slide.current")
    for number in slide.locator("pre [data-role]").all():
        number.focus()
        assert slide.evaluate(SPILLING) == [], number.inner_text()
    expect(slide.locator(".explanation.active")).to_be_visible()


def test_keys_and_buttons_turn_slides_and_stop_at_the_ends(deck):
    page = deck()
    last = page.locator(".slide").count()
    turns = [("ArrowLeft", 1), ("ArrowRight", 2), ("Space", 3), ("Shift+Space", 2), ("End", last), ("ArrowDown", last)]
    for key, number in [*turns, ("PageUp", last - 1), ("Home", 1)]:
        page.keyboard.press(key)
        shows(page, number)
        assert page.url.endswith(f"#{number}")
    page.get_by_role("button", name="Next slide").click()
    shows(page, 2)
    page.get_by_role("button", name="Previous slide").click()
    shows(page, 1)


def test_an_address_names_a_slide_or_something_on_it(deck):
    page = deck()
    address = page.url
    heading = page.locator("[id='4'] > :is(h2, h3)").get_attribute("id")
    for name, number in (("7", 7), (heading, 4), ("nothing", 1), ("100%", 1)):
        page.goto(f"{address}#{name}")
        shows(page, number)
    page.goto(f"{address}#9")
    page.wait_for_load_state("networkidle")
    page.reload()
    shows(page, 9)


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_sideways_swipe_turns_a_slide(deck, viewport):
    page = deck(viewport=viewport, has_touch=True)
    for start, end, number in (((300, 40), (100, 50), 2), ((200, 300), (190, 40), 2), ((100, 40), (300, 40), 1)):
        swipe(page, start, end)
        shows(page, number)


def test_an_interactive_figure_is_driven_without_turning_its_slide(deck):
    page = deck(has_touch=True)
    number = turn_to(page, "[data-kind=least-squares]")
    figure = page.locator(".slide.current figure")
    trial = figure.locator("output").first

    before = trial.inner_text()
    figure.get_by_role("slider").first.press("ArrowRight")
    expect(trial).not_to_have_text(before)
    before = trial.inner_text()
    box = figure.locator(".handle").last.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    swipe(page, (x, y), (x - 200, y - 60))
    expect(trial).not_to_have_text(before)
    shows(page, number)

    figure.get_by_role("slider").first.press("PageDown")
    shows(page, number + 1)
    page.keyboard.press("ArrowRight")
    shows(page, number + 2)


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_print_gives_one_slide_to_a_page(deck, viewport):
    page = deck(DECKS[0], viewport=viewport)
    pdf = page.pdf(prefer_css_page_size=True)
    assert re.findall(rb"/MediaBox \[(.*?)\]", pdf) == [b"0 0 960 540"] * page.locator(".slide").count()
    page.emulate_media(media="print")
    page.wait_for_function("[...document.querySelectorAll('.slide-text')].every((text) => text.currentCSSZoom > 0.9)")
