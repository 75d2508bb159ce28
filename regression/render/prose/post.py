"""A post or a plain page to its document."""

import re
from textwrap import shorten

from regression.errors import suggestion
from regression.project.specs import PostSpec
from regression.render import markup
from regression.render.articles import Articles
from regression.render.documents import CARD, THUMBNAIL, Document, Listing, Outline
from regression.render.fragment import Fragment
from regression.render.math_text import readable_text
from regression.render.numbering import number_figures
from regression.render.prose.embedding import SLIDE_BREAK, Embedder, Memo
from regression.render.prose.slides import cut_into_slides
from regression.render.prose.writer import Writer

_OPENING_TITLE = re.compile(r"\s*<h1\b[^>]*>(.*?)</h1>", re.DOTALL)


def post_document(post: PostSpec, articles: Articles, memo: Memo) -> Document:
    writer = Writer(post, articles, memo)
    embedder = writer.embedder
    title = embedder.with_values(post.title or "", post.place("title"))
    description = embedder.with_values(post.description or "", post.place("description"))
    heading, body = _edition(writer, "article", title)
    body = body.replace(SLIDE_BREAK, "")
    deck = _edition(writer, "slides", title)[1] if post.slides else ""
    writer.mistakes.raise_any()

    files = embedder.files | _pictures(embedder)
    listing = Listing(
        kind=post.kind,
        folder=post.folder,
        title=title or heading or (_title_from_name(post.slug) if post.folder else ""),
        description=description or _opening_words(body),
        date=post.date,
        author=post.author,
        tags=post.tags,
        minutes=markup.reading_minutes(body),
        draft=post.draft,
        has_thumbnail=THUMBNAIL in files,
        has_card=CARD in files,
        has_slides=post.slides,
    )
    links = [
        address
        for address in markup.addresses(body + deck)
        if address[:1] not in "#?" and address.removeprefix("./") not in files
    ]
    return Document(
        outline=Outline(listing, markup.distinct_words(body), files=tuple(files), links=tuple(links)),
        lede=description,
        body=markup.with_anchors(body),
        contents=markup.headings(body),
        slides=cut_into_slides(deck),
        once="".join(embedder.once.values()),
        files=files,
    )


def _edition(writer: Writer, edition: str, title: str) -> tuple[str, str]:
    """The text of an opening # heading that serves as the title, and the HTML after it."""
    html, heading = writer.html(edition), ""
    if (opening := _OPENING_TITLE.match(html)) and title in ("", markup.plain_text(opening[1])):
        html, heading = html[opening.end() :], readable_text(opening[1])
    if "<h1" in html:  # the page's title is its only h1
        html = re.sub(r"<(/?)h([1-5])\b", lambda tag: f"<{tag[1]}h{int(tag[2]) + 1}", html)
    if not writer.mistakes.messages:  # a figure that failed would take the references to it along
        _check_references(html, edition, writer.embedder)
    return heading, number_figures(html)


def _check_references(html: str, edition: str, embedder: Embedder) -> None:
    names = [name.removeprefix("fig-") for name in markup.ids(html) if name.startswith("fig-")]
    named_before: set[str] = set()
    for number, call in sorted(embedder.calls.items()):
        name = "".join(call.arguments)
        if call.name == "ref" and f'href="#fig-{name}"' in html and name not in names:
            nearest = suggestion(name, names) or " Name one with name=NAME."
            embedder.mistakes.add(embedder.place(number), f'No figure of the {edition} is named "{name}".{nearest}')
        elif call.name == "figure" and names.count(given := call.options.get("name", "")) > 1:
            if given in named_before:
                embedder.mistakes.add(embedder.place(number), f'Another figure is already named "{given}".')
            named_before.add(given)


def _pictures(embedder: Embedder) -> dict[str, bytes]:
    """Those of the first analysis whose points the post draws."""
    if not embedder.drawn:
        return {}
    articles, name = embedder.articles, embedder.drawn[0]
    return embedder.memo.get((articles.stamps[name],), lambda: Fragment("", files=articles.pictures(name))).files


def _title_from_name(slug: str) -> str:
    words = re.sub(r"^\d{4}-\d\d-\d\d-", "", slug).replace("-", " ")
    return words[0].upper() + words[1:]


def _opening_words(body: str) -> str:
    first = re.search(r"<p>(.*?)</p>", body, re.DOTALL)
    return shorten(readable_text(markup.without_links(first[1])), 200, placeholder="…") if first else ""
