"""What authors bring from R Markdown and Quarto."""

import re
from html import unescape

import pytest


def outline(html):
    """Code as [code] and math as $tex$, without the line breaks around tags."""
    html = re.sub(r'(?s)<div class="code">.*?<code>(.*?)</code></pre></div>', lambda code: f"[{code[1]}]", html)
    html = re.sub(r'(?s)<math.*?x-tex">(.*?)</annotation></semantics></math>', r"$\1$", html)
    html = re.sub(r'</?span[^>]*>| role="note"|<a class="anchor".*?</a>|<p class="callout-title">Note</p>', "", html)
    return unescape(re.sub(r"\n+(?=[<\[$])|(?<=>)\n+", "", html)).strip()


@pytest.mark.parametrize("indent", [2, 3, 4])
@pytest.mark.parametrize(("marker", "tag"), [("-", "ul"), ("1.", "ol"), ("1)", "ol")])
def test_lists_nest_by_any_usual_indent(project, marker, tag, indent):
    html = project.article(f"{marker} a\n{' ' * indent}- b\n{' ' * 2 * indent}- c\n{marker} d")
    assert outline(html) == f"<{tag}><li>a<ul><li>b<ul><li>c</li></ul></li></ul></li><li>d</li></{tag}>"


NOTE = '<div class="callout callout-note">'
BLOCKS = {
    "So:\n- a\nb\n\nEnd": "<p>So:</p><ul><li>a\nb</li></ul><p>End</p>",
    "3. a\n\n   b\n\n4. c": '<ol start="3"><li><p>a</p><p>b</p></li><li><p>c</p></li></ol>',
    "- a\n1. b\n\n* * *": "<ul><li>a</li></ul><ol><li>b</li></ol><hr>",
    "It was in\n1973. Rank\n#1 too": "<p>It was in\n1973. Rank\n#1 too</p>",
    "1. a\n\n   ```{r, eval=FALSE}\n   x\n\n   > y\n   ```\n2. b": "<ol><li>a[x\n\n> y]</li><li>b</li></ol>",
    "- a\n  $$\n  y\n  + x\n  $$\n- b": "<ul><li>a$y\n+ x$</li><li>b</li></ul>",
    "> [!NOTE]\n> ~~~\n> a\n>\n> b\n> ~~~\n> $$\n> y\n> > x\n> $$": NOTE + "[a\n\nb]$y\n> x$</div>",
    "> [!NOTE]\n> a\n\n> [!NOTE]\n> b": f"{NOTE}<p>a</p></div>{NOTE}<p>b</p></div>",
    "::: note\n::: note\n```\n:::\n```\n:::\n- a\n:::": f"{NOTE}{NOTE}[:::]</div><ul><li>a</li></ul></div>",
    "- a\n  ::: note\n  b\n  :::": f"<ul><li>a{NOTE}<p>b</p></div></li></ul>",
    "::: {.callout-note}\n## Mind\nb\n:::": NOTE + '<p class="callout-title">Mind</p><p>b</p></div>',
    "````\n```{r}\nx\n```\n````": "[```{r}\nx\n```]",
    "Code:\n\n    `a` $b$\n\n    - c": "<p>Code:</p>[`a` $b$\n\n- c]",
    "<div>\n<p>$x$</p>\n\n*a*\n\n</div>": "<div><p>$x$</p><p><em>a</em></p></div>",
    '<script>a = `$x$`\n\nb = "*c*"</script>': '<script>a = `$x$`\n\nb = "*c*"</script>',
    "- a\n<!-- b -->\n- c": "<ul><li>a</li><li>c</li></ul>",
    "## C# {#sec-c .unnumbered}\n## Sets {a, b}": '<h2 id="sec-c">C#</h2><h2 id="sets-a-b">Sets {a, b}</h2>',
}
PHRASES = {
    r"\$5, \$x\$, \*a\* and \<b\>": "$5, $x$, *a* and <b>",
    "a\\\nb": "a<br>b",
    '"It\'s" 1--2 --- R^2^, H~2~O, ~~no~~': "“It’s” 1–2 — R<sup>2</sup>, H<sub>2</sub>O, <del>no</del>",
    "y ~ x^2+z^2 and `` a`b ``": "y ~ x^2+z^2 and <code>a`b</code>",
    "<https://a.org>": '<a href="https://a.org">https://a.org</a>',
    '[a](<https://a.org/b c> "$d$")': '<a href="https://a.org/b c" title="$d$">a</a>',
    "(See https://a.org/_b_(c)?d=$e$.)": '(See <a href="https://a.org/_b_(c)?d=$e$">https://a.org/_b_(c)?d=$e$</a>.)',
    "[https://a.org](https://b.org)": '<a href="https://b.org">https://a.org</a>',
}


@pytest.mark.parametrize(("text", "html"), BLOCKS.items())
def test_blocks(project, text, html):
    assert outline(project.article(text)) == html


@pytest.mark.parametrize(("text", "html"), PHRASES.items())
def test_phrases(project, text, html):
    assert outline(project.article(text)) == f"<p>{html}</p>"


def test_a_table_has_a_caption_and_bars_in_its_code_and_math(project):
    html = outline(project.article("| a | b |\n|---|---|\n| `Pr(>|t|)` | $|x|$ |\n\n: Of *tests*"))
    assert "<table><caption>Of <em>tests</em></caption>" in html
    assert "<td><code>Pr(>|t|)</code></td><td>$|x|$</td>" in html


def test_footnotes_are_numbered_as_they_are_read_and_unused_ones_left_out(project):
    html = project.article("a[^z] b^[In `line`] c[^z]\n\n[^y]: Unused\n[^z]: One\n\n    Two")
    assert re.findall(r'href="#fn(\d)"', html) == ["1", "2", "1"]
    assert re.findall(r"<p>(\w+)", html.partition("<ol>")[2]) == ["One", "Two", "In"]
    assert "Unused" not in html


def test_a_figure_keeps_its_size_and_the_links_in_its_caption(project):
    html = outline(project.article('![By [*us*](https://a.org)](https://a.org/b.png){width="50%" onload=go()}'))
    assert html == (
        '<figure><img alt="By us" src="https://a.org/b.png" width="50%">'
        '<figcaption>Figure 1. By <a href="https://a.org"><em>us</em></a></figcaption></figure>'
    )


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("It is `r coef(fit)[2]`.", "never run"),
        ("```{r}\n#| echo: false\nplot(x)\n```", "never run"),
        ("```{r, fig.cap='A'}\nplot(x)\n```", "never run"),
        ("As shown [@smith, p. 3].", "footnote"),
        ("See @tbl-one.", "Only figures"),
        ("See @fig-none.", "No figure"),
        ("$$x$$ {#eq-one}", r"\tag"),
        (". . .", "no pauses"),
        ("{{ value mass slope }}", "between {{< and >}}"),
        ("::: {.notes}\nHush\n:::", "Speaker notes"),
    ],
)
def test_what_would_be_published_raw_is_refused(project, text, advice):
    project.write_post(text, slides="true")
    message = project.refusal()
    assert message.startswith("content/posts/note.md:4: ") and advice in message


def test_lookalikes_are_left_alone(project):
    html = project.article("`r = 1` ``r f(x)`` `@fig-a [@b]` a@fig-b.org [@me](https://a.org) {{ value }}\n\n    [@c]")
    assert all(part in html for part in ("r f(x)", "@fig-a [@b]", "a@fig-b.org", ">@me</a>", "{{ value }}", "[@c]"))


def test_a_figure_reference_is_a_link(project):
    assert 'href="#fig-a">Figure 1</a>.' in project.article("See @fig-a.\n\n![A](https://a.org/a.png){#fig-a}")


def test_a_notebook_is_not_passed_over(project):
    project.write("content/posts/note.qmd", "Text")
    assert "Rename it note.md" in project.refusal()
    project.write_post("Text", format="revealjs")
    assert "slides: true" in project.refusal() and "qmd" not in project.refusal()


@pytest.mark.parametrize("definition", [r"$\newcommand{\B}[1]{\beta_{#1}}$", r"\newcommand{\B}[1]{\beta_{#1}}"])
def test_macros_last_and_a_bare_equation_has_its_tag(project, definition):
    html = project.article(definition + "\n\n\\begin{equation}\n\\tag{1} \\B{0}\n\\end{equation}")
    assert re.search(r'display="block".*<mi>β</mi>.*<mspace.*<mtext>\(1\)</mtext>', html)


def test_a_description_keeps_the_sense_of_its_math(project):
    project.article(r"So $R^2 = \frac{135.9}{\sqrt{n+1}}$ or $\frac{135.9}{33.68}$.")
    assert "So R² = 135.9/(√(n+1)) or 135.9/33.68." in project.read("index.html")
