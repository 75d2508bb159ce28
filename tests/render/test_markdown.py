import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from regression.errors import InputError
from regression.render.markup import plain_text


def formulas(html):
    return re.findall(r'<annotation encoding="application/x-tex">(.*?)</annotation>', html, re.DOTALL)


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5-$10, or US$7 and US$9.",
        "From $5 to $10.",
        "Fit mtcars$mpg~mtcars$wt or lm(d$y ~ d$x).",
        "Pay $5 for mtcars$mpg.",
        "Either 5$ or 6$, in dollars ($) or thousands ($).",
        "The correlation (r) in part (c), with {# this #} and {{ that }}.",
    ],
)
def test_prices_and_r_stay_as_typed(project, text):
    assert plain_text(project.article(text)) == text


def test_each_delimiter_gives_math(project):
    html = project.article(r"For $5, $a_1 * b_1$, the $n$th, $2x$, \(c\), $$d$$ and \[e\], not `$f$` or \$g\$.")
    assert formulas(html) == ["a_1 * b_1", "n", "2x", "c", "d", "e"]
    assert html.count('display="block"') == 2


@pytest.mark.parametrize(("opening", "closing"), [("$$", "$$"), (r"\[", r"\]")])
def test_a_line_of_display_math_starts_no_list(project, opening, closing):
    assert formulas(project.article(f"So\n{opening}\ny\n=\n+ x\n{closing}\nholds.")) == ["y\n=\n+ x"]


def test_code_is_coloured_and_escaped(project):
    html = project.article("```{r}\nx <- 1 # $a$ {{< value a b >}}\n```\n\n```unheard-of\n<b>\n```")
    assert 'x &lt;- <span class="n">1</span> <span class="c"># $a$ {{&lt; value a b &gt;}}</span>' in html
    assert "<code>&lt;b&gt;</code>" in html


@pytest.mark.parametrize(
    "text",
    [
        "::: warning Look *out*\nBody\n:::",
        '::: {.callout-warning title="Look *out*"}\nBody\n:::',
        "> [!WARNING] Look *out*\n> Body",
        "> [!warning] Look *out*\n>\n> Body",
    ],
)
def test_callouts_in_each_spelling(project, text):
    assert re.sub(r">\s+<", "><", project.article(text)).strip() == (
        '<div class="callout callout-warning" role="note">'
        '<p class="callout-title">Look <em>out</em></p><p>Body</p></div>'
    )


def test_headings_get_distinct_ids_and_a_table_of_contents(project):
    html = project.article("## It's R²\n### It's R²\n## 2024\n## Other {#mine}")
    names = ["its-r²", "its-r²--2", "section-2024", "mine"]
    assert re.findall(r'<h\d id="(.*?)"', html) == re.findall(r'<li class="level-\d"><a href="#(.*?)"', html) == names


def test_a_first_heading_is_the_title_and_the_only_h1(project):
    project.article("# Tall *plants*\nText\n# Part\n## Detail")
    page = project.read("posts/note/index.html")
    assert re.findall(r"<(h\d)[^>]*>([^<]*)", page) == [("h1", "Tall plants"), ("h2", "Part"), ("h3", "Detail")]


def test_a_lone_image_is_a_numbered_figure(project):
    project.write("content/posts/a.svg", "<svg/>")
    html = project.article(
        'See {{< ref b >}}.\n\n![First](a.svg)\n\n![Dots](a.svg "Of $x$"){#fig-b}\n\nAn ![icon](a.svg).'
    )
    assert plain_text(html) == "See Figure 2. Figure 1. First Figure 2. Of x An ."
    assert re.findall(r'alt="(.*?)"', html) == ["First", "Dots", "icon"]


def test_tables_scroll_and_footnotes_link_back(project):
    html = project.article("| a |\n|--:|\n| 1[^n] |\n\n[^n]: Note.")
    assert '<div class="scroll" tabindex="0"><table>' in html
    assert 'href="#fn1"' in html and 'href="#fnref1"' in html


def test_comments_are_not_published(project):
    project.article("Shown <!-- hush --> too.\n\n<!--\nhush {{< value nothing n >}}\n\n![hush](a.png)\n-->")
    assert not [name for name, content in project.files().items() if b"hush" in content]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("One\ntwo $\\bta$", 4, r'Did you mean "\beta"?'),
        ("{{< slide\n>}}\n\n- a\n\n  $$\n  x^\n  $$", 8, "cannot be read"),
        ("| a |\n|---|\n| 1 |\n| $x^$ |", 6, "cannot be read"),
        ("Text[^a]\n\n[^a]: Of $x^$.", 5, "cannot be read"),
        ("Text\n\n::: nite\nBody\n:::", 5, 'Did you mean "note"?'),
        ("Text\n\n$$\ny = x\n\nMore", 5, "not closed"),
        ("::: slides\nBody", 3, "no closing line"),
        ("::: note\nBody\n:::\n:::", 6, "closes nothing"),
        ("<!-- a\nb -->\n\n```r\nx", 6, "no closing line"),
        ("Text\n\n<!-- hush", 5, 'no closing "-->"'),
        ("```\na\n```\n> [!TIP]\n> 1. a\n>    - $x^$", 8, "cannot be read"),
        pytest.param("- " * 2000 + "a", 1, "nested too deeply", id="deep"),
        ("Text\n\nIt is {{< value a b >}.", 5, 'no closing ">}}"'),
        ("Text {{< slide >}}", 3, "a line of its own"),
        ("![A](a.png){#fig-line}\n\n{{< ref lines >}}", 5, 'Did you mean "line"?'),
    ],
)
def test_a_mistake_has_its_line_and_cause(project, text, line, cause):
    project.write_post(text)
    said = project.refusal()
    assert said.startswith(f"content/posts/note.md:{line}: ") and cause in said and "\n" not in said


PIECES = [
    *"$`*[]()!|#>-\\\n x",
    *["$$", "\n\n", ":::", " note", " slides", "```", "[!TIP]", "[^a]", "[^a]:", "^[", "<div>", "<!--", "-->", "{#a}"],
    *[
        "{{<",
        ">}}",
        "{{< slide >}}",
        "{{< ref a >}}",
        "![a](b)",
        "\\[",
        "\\]",
        "\ufdd0",
        "\ufdd09\ufdd1",
        "\ufdd29\ufdd3",
        "- ",
        "1. ",
        "    ",
        "$x$",
        "`x`",
        "http://a",
        "&#xFDD0;1\ufdd1",
    ],
]


@settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_a_page_or_a_located_message(project, text):
    try:
        assert not re.search("[\ufdd0\ufdd2-\ufdd4\x02\x03]|lmsite-bare", project.article(text, slides="true"))
    except InputError as error:
        assert all(re.search(r"note\.md:\d+: ", message) for message in error.args)
