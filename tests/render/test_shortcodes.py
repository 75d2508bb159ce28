import re

import pytest

from regression.render.markup import plain_text

ROWS = "{{< value growth n >}}"


@pytest.fixture
def garden(project):
    project.write_analyses(growth="page: false")
    return project


def test_a_value_works_wherever_text_does(garden):
    markdown = f"""
        ## All {ROWS} rows
        **{ROWS}**, $n = {ROWS}$ and ${ROWS}-${ROWS}.

        | Rows |
        |---|
        | {ROWS} |

        <p title="{ROWS}">Raw</p>

        {{{{< figure growth fit caption="*Just* {ROWS} of $n$" >}}}}
    """
    html = garden.article(markdown, title=f"'{ROWS} plants'", description=f"'Of {ROWS} days'")
    expected = '<h2 id="all-rows">All 12 rows', "<strong>12</strong>", "<mn>12</mn>", "$12-$12", "<td>12</td>"
    assert all(piece in html for piece in (*expected, 'title="12"', "<em>Just</em> 12 of <math>"))
    assert "12 plants" in garden.read("index.html") and "Of 12 days" in garden.read("index.html")


def test_a_shortcode_can_be_shown_literally(project):
    html = project.article("{{</* value a n */>}} or `{{< value b n >}}`, between `{{<` and `>}}`")
    assert plain_text(html) == "{{< value a n >}} or {{< value b n >}}, between {{< and >}}"


def test_figures_are_numbered_referred_to_and_downloadable(garden):
    markdown = "See {{< ref fit >}}.\n{{< figure growth fit >}}\n{{< figure growth fit\n  name=fit >}}\nAfter."
    html = garden.article(markdown, slides="true")
    assert html.strip().startswith('<p>See <a class="figure-ref" href="#fig-fit">Figure 2</a>.</p>\n<figure')
    assert not garden.build(strict=True).warnings
    assert 'src="posts/note/thumbnail.svg"' in garden.read("index.html")
    downloads = re.findall(r'href="\.\./([^"/]*\.svg)"', garden.read("posts/note/slides/index.html"))
    assert len(downloads) == 2 and all(f"posts/note/{name}" in garden.files() for name in downloads)


def test_two_analyses_in_a_post_keep_their_own_files_and_ids(garden):
    garden.write_analyses(growth="page: false", early="page: false, subset: day < 8")
    html = garden.article("{{< section growth finding >}}\n\n{{< section early finding >}}")
    downloads = re.findall(r'href="\./(.*?\.svg)"', html)
    assert len({garden.read(f"posts/note/{name}") for name in downloads}) == len(downloads) >= 2
    ids = re.findall(r' id="(.*?)"', html)
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{{< valeu growth n >}}", 'Did you mean "value"?'),
        ("{{< value grwth n >}}", 'Did you mean "growth"?'),
        ("{{< value >}}", "needs the id of an analysis"),
        ("{{< value growth slpoe >}}", 'Did you mean "slope"?'),
        ("In line {{< summary growth >}}", "a line of its own"),
        ("$x = {{< summary growth >}}$", 'Only a "value"'),
    ],
)
def test_a_mistake_has_its_line_and_cause(garden, text, cause):
    garden.write_post(f"{{{{< value growth\nn >}}}}\n\n{text}")
    said = garden.refusal()
    assert said.startswith("content/posts/note.md:6: ") and cause in said and "\n" not in said
