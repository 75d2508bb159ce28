import re
from xml.etree import ElementTree

import feedparser
import pytest

URL = "https://example.org/notes/"
MARKUP = "A <b>bold</b> & {{ 6 * 7 }} </script> claim"


@pytest.fixture
def blog(project):
    project.write("config.yaml", "site: {title: Notes, author: Class, per_page: 2}")
    project.write_post("Oldest", "a", title="Alder", date="2025-01-01", tags="[Trees, C++]")
    project.write_post("Newest " * 700, "b", title="Birch", date="2025-03-01", tags="[trees, C#]")
    project.write_post("Middle", "c", title=f"'{MARKUP}'", description=f"'{MARKUP}'", date="2025-02-01")
    project.write_post("Undated", "d é")
    project.write("content/about.md", "# About us\nText")
    return project


def entries(project, folder):
    return re.findall(r'<h2><a href="[./]*posts/(.*?)/', project.read(f"{folder}index.html"))


def test_the_home_page_is_newest_first_and_paged(blog):
    assert not blog.build().warnings
    assert (entries(blog, ""), entries(blog, "page/2/")) == (["b", "c"], ["a", "d-é"])
    home = blog.read("index.html")
    assert 'rel="next" href="page/2/index.html"' in home and "1 March 2025" in home and "3 min read" in home
    assert '<a href="about/index.html">About us</a>' in home


def test_index_md_opens_the_first_page_only(blog):
    blog.write("content/index.md", "# Hello\nWelcome to [Alder](posts/a.md).")
    blog.build()
    assert "<h1>Hello</h1>" in blog.read("index.html")
    assert 'Welcome to <a href="posts/a/index.html">' in blog.read("index.html")
    assert entries(blog, "") == ["b", "c"] and "Welcome" not in blog.read("page/2/index.html")


def test_tags_merge_by_case_but_not_by_sign(blog):
    blog.build()
    tags = {tag: entries(blog, f"tags/{tag}/") for tag in ("trees", "c-plus-plus", "c-sharp")}
    assert tags == {"trees": ["b", "a"], "c-plus-plus": ["a"], "c-sharp": ["b"]}


def test_a_post_links_to_its_neighbours(blog):
    blog.build()
    links = re.findall(r'rel="(prev|next)" href="../../posts/(\w)', blog.read("posts/c/index.html"))
    assert links == [("prev", "b"), ("next", "a")]


def test_what_needs_an_address_comes_and_goes_with_it(blog):
    blog.build(url=URL.rstrip("/"))
    assert f'<link rel="canonical" href="{URL}posts/a/">' in blog.read("posts/a/index.html")
    places = [place.text for place in ElementTree.fromstring(blog.read("sitemap.xml")).findall(".//{*}loc")]
    assert {URL, f"{URL}about/", f"{URL}posts/d-%C3%A9/"} <= set(places)
    blog.build()
    assert not {"feed.xml", "sitemap.xml"} & set(blog.files())
    assert "canonical" not in blog.read("posts/a/index.html")


def test_a_feed_reader_has_no_complaint(blog):
    blog.build(url=URL)
    feed = feedparser.parse(blog.files()["feed.xml"])
    assert not feed.bozo and feed.version == "atom10"
    assert [entry.link for entry in feed.entries] == [f"{URL}posts/{slug}/" for slug in ("b", "c", "a", "d-%C3%A9")]
    assert feed.entries[1].title == feed.entries[1].summary == MARKUP
    assert feed.entries[0].published_parsed[:3] == (2025, 3, 1)


def test_titles_stay_text(blog):
    blog.build(url=URL)
    for name, content in blog.files().items():
        if name.endswith((".html", ".xml")):
            assert b"<b>" not in content and b" 42 " not in content, name


def test_search_knows_the_words_of_posts_and_pages(blog):
    blog.build()
    index = blog.read(re.search(r'data-index="(.*?)"', blog.read("search/index.html"))[1])
    assert '["posts/a/","Alder","Oldest","Trees C++","oldest"]' in index and '"about/"' in index


@pytest.mark.parametrize("url", [None, URL])
def test_the_404_page_loads_nothing_by_a_relative_address(blog, url):
    blog.build(url=url)
    addresses = re.findall(r'<\w+ [^>]*(?:href|src)="(.*?)"', blog.read("404.html"))
    assert addresses and all(address.startswith((url or "/", "data:", "#")) for address in addresses)


def test_a_report_has_a_picture_and_with_an_address_a_card(project):
    project.write_analyses(site=f"{{url: '{URL}'}}", growth="title: Taller")
    assert not project.build().warnings
    assert 'src="reports/growth/thumbnail.svg"' in project.read("index.html")
    assert f'"og:image" content="{URL}reports/growth/card.png"' in project.read("reports/growth/index.html")
    assert project.files()["reports/growth/card.png"].startswith(b"\x89PNG")
