"""Reads and rewrites finished HTML. Patterns do it, because a parser would spend its time on the figures' SVG."""

import re
from collections.abc import Callable, Iterator
from html import escape, unescape

from regression.render.documents import Heading

WORDS_A_MINUTE = 220

_UNREAD = re.compile(r"<(svg|script|style|template|annotation)\b.*?</\1>", re.DOTALL)
_INLINE_TAG = re.compile(r"</?(?:a|abbr|b|bdi|wbr|code|em|i|span|strong|sub|sup|m[a-z]+|semantics)\b[^>]*>")
_HEADING = re.compile(r'<h([23])\b([^>]*?\sid="([^"]*)"[^>]*)>(.*?)</h\1>', re.DOTALL)
_LINKING_TAG = re.compile(r"<(?:a|audio|embed|iframe|img|link|script|source|track|video)\s[^>]*>", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_ID = re.compile(r"""\s(?:id|name)=(?:"([^"]*)"|'([^']*)')""")
_ELSEWHERE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
_BLOCK_TAG = re.compile(
    r"<(/?)(aside|blockquote|details|div|dl|figure|h[1-6]|math|ol|p|pre|script|section|table|ul)(?=[\s>])[^>]*>"
)


def plain_text(html: str) -> str:
    bare = re.sub(r"<[^>]*>", " ", _INLINE_TAG.sub("", _UNREAD.sub("", html)))
    return " ".join(unescape(bare).split())


def reading_minutes(html: str) -> int:
    return max(1, round(len(plain_text(html).split()) / WORDS_A_MINUTE))


def distinct_words(html: str) -> str:
    return " ".join(dict.fromkeys(word.strip(",.;:!?()“”") for word in plain_text(html).lower().split()))


def without_links(html: str) -> str:
    return re.sub(r'<sup class="footnote-ref">.*?</sup>|</?a\b[^>]*>', "", html)


def headings(html: str) -> list[Heading]:
    return [
        Heading(int(level), unescape(name), without_links(inside)) for level, _, name, inside in _HEADING.findall(html)
    ]


def with_anchors(html: str) -> str:
    anchor = r'<a class="anchor" href="#\3" aria-label="Link to this section"></a>'
    return _HEADING.sub(rf"<h\1\2>\4{anchor}</h\1>", html)


def ids(html: str) -> list[str]:
    return [unescape(double or single) for double, single in _ID.findall(html)]


def with_addresses(html: str, change: Callable[[str], str]) -> str:
    """Passes each address within the site through `change`."""

    def attribute(match: re.Match[str]) -> str:
        address = unescape(match[2] or match[3] or match[4] or "")
        if match[1].lower() not in ("href", "src", "poster") or _ELSEWHERE.match(address):
            return match[0]
        return f'{match[1]}="{escape(change(address))}"'

    return _LINKING_TAG.sub(lambda tag: _ATTRIBUTE.sub(attribute, tag[0]), html)


def addresses(html: str) -> list[str]:
    found: dict[str, str] = {}
    with_addresses(html, lambda address: found.setdefault(address, address))
    return list(found)


def blocks(html: str) -> Iterator[str]:
    """The outermost elements, and whatever stands between them."""
    depth = start = 0
    for tag in _BLOCK_TAG.finditer(html):
        if depth == 0 and not tag[1]:
            if between := html[start : tag.start()].strip():
                yield between
            start = tag.start()
        depth = max(0, depth + (-1 if tag[1] else 1))
        if depth == 0:
            yield html[start : tag.end()]
            start = tag.end()
    if rest := html[start:].strip():
        yield rest
