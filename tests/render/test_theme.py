import re

import pytest

from regression.render.accent import accent_css
from regression.render.theme import SHIPPED


def stylesheet(project):
    return re.search(r'rel="stylesheet" href="(.*?)"', project.read("index.html"))[1]


def test_one_template_can_be_replaced_or_extended(project):
    project.write("templates/parts/footer.html", "<footer>Mine</footer>")
    project.write(
        "templates/list.html", "{% extends 'lmsite/list.html' %}{% block main %}Hi{{ super() }}{% endblock %}"
    )
    project.build()
    home = project.read("index.html")
    assert "<footer>Mine</footer>" in home and 'Hi<header class="opening">' in home


def test_custom_css_comes_last_and_renames_the_stylesheet(project):
    project.build()
    before = stylesheet(project)
    project.write("templates/assets/custom.css", '@import "fonts.css";\nh1 { color: red; }')
    project.write("templates/assets/fonts.css", "")
    project.build()
    css = project.read(stylesheet(project))
    assert css.startswith('@import "fonts.css";') and css.endswith("h1 { color: red; }")
    assert before not in project.files() and "assets/fonts.css" in project.files()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ site.titel }}", "titel"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{% include 'parts/hed.html' %}", 'Did you mean "parts/head.html"?'),
        ("{% include 'parts/footer.html' %}", "uses itself"),
    ],
)
def test_a_mistake_in_a_template_has_its_line(project, text, cause):
    project.write("templates/parts/footer.html", f"<footer>\n{text}")
    said = project.refusal()
    assert said.startswith("templates/parts/footer.html:2: ") and cause in said


def luminance(colour):
    parts = [part / 255 for part in bytes.fromhex(colour)]
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("accent", ["#ff0", "#fff", "#000", "#00f", "#f00", "#0f8", "#a23b72", "#808080"])
def test_any_accent_is_readable_on_both_themes(accent):
    pair = r"light-dark\(#(\w+), #(\w+)\)"
    backgrounds = re.findall(rf"--(?:paper|panel): {pair}", (SHIPPED / "assets/base.css").read_text("utf-8"))
    assert len(backgrounds) == 2
    for background in backgrounds:
        for colours in zip(re.search(pair, accent_css(accent)).groups(), background, strict=True):
            darker, lighter = sorted(map(luminance, colours))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5


def test_a_readable_accent_is_kept(project):
    project.write("config.yaml", "site: {accent: '#a23b72'}")
    project.build()
    assert "--accent: light-dark(#a23b72, " in project.read(stylesheet(project))


@pytest.mark.parametrize("name", ["article/sections/findings.html", "sections/finding.html"])
def test_a_misnamed_template_is_warned_of(project, name):
    project.write(f"templates/{name}", "Mine")
    project.write("templates/parts/banner.html", "Mine")
    (warning,) = project.build().warnings
    assert warning.endswith('Did you mean "article/sections/finding.html"?')


def test_a_mistake_in_an_article_template_has_its_line_and_the_choices(project):
    project.write_analyses(growth="")
    project.write("templates/article/sections/data.html", "A\n{{ say.zzz }}")
    assert 'data.html:2: This template fails: There is no "zzz" here. The choices are' in project.refusal()


def test_the_second_colour_gives_way_to_an_accent_like_it():
    assert "--warm" in accent_css("#e69f00") and "--warm" not in accent_css("#0b5fa5")
