import re

from regression.render.markup import plain_text
from regression.render.prose.slides import cut_into_slides


def deck(project, markdown):
    project.write_post(markdown, title="Talk", slides="true")
    assert not project.build().warnings
    page = project.read("posts/note/slides/index.html").partition("</main>")[0]
    return [plain_text(slide) for slide in re.split(r'<section class="slide[^>]*>', page)[1:]]


def test_headings_and_breaks_start_slides(project):
    slides = deck(project, "Opening\n\n## A\nOne\n{{< slide >}}\nTwo\n\n---\n\nThree\n\n## B\n### C\nFour")
    assert slides == ["Talk", "Opening", "A One", "A Two", "A Three", "B", "C Four"]


def test_each_edition_has_its_own_parts_and_links_to_the_other(project):
    slides = deck(project, "Both\n\n::: article\nLong[^a]\n:::\n\n::: slides\nShort\n:::\n\n[^a]: Aside")
    article = project.read("posts/note/index.html")
    assert slides == ["Talk", "Both Short"]
    assert "Long" in article and "Aside" in article and "Short" not in article
    assert 'href="slides/index.html"' in article
    assert 'href="../index.html"' in project.read("posts/note/slides/index.html")


def test_a_full_slide_runs_on_and_loses_nothing(project):
    paragraphs = [f"Paragraph {number} " + "word " * 40 for number in range(12)]
    slides = deck(project, "## Long\n" + "\n\n".join(paragraphs))[1:]
    assert len(slides) == 3
    assert " ".join(slide.removeprefix("Long ") for slide in slides).split() == " ".join(paragraphs).split()


def test_a_section_is_opened_up_with_one_figure_to_a_slide():
    figure = "<figure><div><svg></svg></div></figure>"
    slides = cut_into_slides(f'<section><h2 id="a">A</h2><p>Text</p>{figure}{figure}<table></table></section>')
    parts = [(slide.text, slide.figure) for slide in slides]
    assert parts == [("<p>Text</p>", figure), ("", figure), ("<table></table>", "")]


def test_the_slides_cannot_refer_to_a_figure_that_they_leave_out(project):
    project.write_post("{{< ref a >}}\n\n::: article\n![A](a.png){#fig-a}\n:::", slides="true")
    assert 'note.md:4: No figure of the slides is named "a"' in project.refusal()
