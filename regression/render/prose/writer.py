"""One post's Markdown to HTML."""

import re
from collections.abc import Callable
from functools import partial
from html import escape

from markdown_it.token import Token

from regression.errors import InputError, Place, located
from regression.project.specs import PostSpec
from regression.project.text import slugify
from regression.render import markup
from regression.render.articles import Articles
from regression.render.fragment import Fragment
from regression.render.highlight import highlight
from regression.render.math import mathml, tex_text
from regression.render.prose.boxes import ALERT, CALLOUTS, EDITIONS, callout_opening, read_box
from regression.render.prose.embedding import MARK, Embedder, Memo
from regression.render.prose.syntax import parser

Locate = Callable[[int], Place]
"""Gives the place so many lines into a piece of text. Counting lines is slow, so it is put off."""

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_OPEN_MATH = re.compile(r"\$\$\n(?!.*\$\$)|\\\[\n(?!.*\\\])", re.DOTALL)
_OWN_ID = re.compile(r"\s*\{#([\w-]+)\}$")


class Writer:
    """Turns into raw HTML each token that we write differently from CommonMark, and lets the parser write the rest."""

    def __init__(self, post: PostSpec, articles: Articles, memo: Memo) -> None:
        self.post, self.memo = post, memo
        self.embedder = Embedder(post, articles, memo, self._caption)
        self.mistakes = self.embedder.mistakes
        self.lines = self.embedder.marked(post.markdown, 1).split("\n")

    def html(self, edition: str) -> str:
        """The article or the slides, as `edition` says."""
        tokens = self._parse(self.lines)
        if unwanted := self._lines_of_other_edition(tokens, edition):
            # Parsed again, so that the footnotes of what is left out go too.
            tokens = self._parse(["" if number in unwanted else line for number, line in enumerate(self.lines)])
        for index, token in enumerate(tokens):
            self._block(tokens, index, partial(self._place, token))
        return self.embedder.with_results(_COMMENT.sub("", _render(tokens)))

    def _parse(self, lines: list[str]) -> list[Token]:
        return parser().parse("\n".join(lines), {"embedder": self.embedder})

    def _place(self, token: Token, lines_down: int = 0) -> Place:
        """The line in the file, where a shortcode may have taken several."""
        above = self.lines[: (token.map or [0])[0] + lines_down]
        return Place(self.post.place().file, len(above) + 1 + self.embedder.as_typed("".join(above)).count("\n"))

    def _lines_of_other_edition(self, tokens: list[Token], edition: str) -> set[int]:
        unwanted: set[int] = set()
        for token in tokens:
            if token.type == "container_box_open" and token.map:
                first, last = token.map
                with self.mistakes.gather(), located(self._place(token)):
                    box = read_box(token.info)
                    if not "".join(self.lines[last : last + 1]).rstrip().endswith(":::"):
                        raise InputError(f"This box has no closing line of {token.markup}.")
                    if box.kind in EDITIONS and box.kind != edition:
                        unwanted.update(range(first, last + 1))
        return unwanted

    def _block(self, tokens: list[Token], index: int, locate: Locate) -> None:
        token = tokens[index]
        match token.type:
            case "fence" | "code_block":
                code = self.embedder.as_typed(token.content)
                language = next(iter(re.findall(r"[\w+#-]+", token.info)), "")
                _raw(token, self.memo.get((code, language), lambda: Fragment(highlight(code, language))).html)
            case "math":
                self._math(token, locate)
            case "table_open":
                _raw(token, '<div class="scroll" tabindex="0"><table>\n')
            case "table_close":
                _raw(token, "</table></div>\n")
            case "container_box_open":
                self._box(tokens, index, locate)
            case "blockquote_open" if alert := ALERT.match(tokens[min(index + 2, len(tokens) - 1)].content):
                inline = tokens[index + 2]
                inline.children = _after_first_line(inline.children or [])
                tokens[index + 1].hidden = tokens[index + 3].hidden = not inline.children
                self._callout(tokens, index, alert[1].lower(), alert[2], locate)
            case "heading_open":
                _name_heading(token, tokens[index + 1])
            case "inline":
                self._inline(token.children or [], locate)
                if tokens[index - 1].type == "paragraph_open" and not tokens[index - 1].hidden:
                    if _OPEN_MATH.match(token.content):
                        self.mistakes.add(locate(0), "This formula is not closed before the next blank line.")
                    self._captioned_image(tokens[index - 1], token, tokens[index + 1], locate)

    def _box(self, tokens: list[Token], index: int, locate: Locate) -> None:
        with self.mistakes.gather():
            with located(locate(0)):
                box = read_box(tokens[index].info)
            if box.kind in CALLOUTS:
                self._callout(tokens, index, box.kind, box.title, locate)
            else:
                tokens[index].hidden = _closing(tokens, index).hidden = True

    def _callout(self, tokens: list[Token], index: int, kind: str, title: str, locate: Locate) -> None:
        _raw(_closing(tokens, index), "</div>\n")
        _raw(tokens[index], callout_opening(kind, self._phrase(title, locate)))

    def _captioned_image(self, opening: Token, inline: Token, closing: Token, locate: Locate) -> None:
        """An image alone in its paragraph is a figure, with its title or else its description as the caption."""
        if [child.type for child in inline.children or []] != ["image"]:
            return
        [image] = inline.children or []
        if caption := str(image.attrs.pop("title", "")) or image.content:
            name = f' id="{escape(str(image.attrs.pop("id")))}"' if "id" in image.attrs else ""
            number = '<span class="figure-number"></span>'
            _raw(opening, f"<figure{name}>")
            _raw(closing, f"<figcaption>{number} {self._phrase(caption, locate)}</figcaption></figure>\n")

    def _inline(self, tokens: list[Token], locate: Locate) -> None:
        for token in tokens:
            if token.type == "math":
                self._math(token, locate)
            elif token.type == "code_inline":
                token.content = self.embedder.as_typed(token.content)
            elif token.type == "image":
                token.children = [Token("text", "", 0, content=self._description(token, locate))]
            elif token.type == "text":
                self._check_text(token.content, locate)

    def _description(self, image: Token, locate: Locate) -> str:
        return markup.plain_text(
            MARK.sub(lambda m: escape(self.embedder.value(m)), self._phrase(image.content, locate))
        )

    def _check_text(self, text: str, locate: Locate) -> None:
        for mark in MARK.finditer(text):
            if self.embedder.fragment(mark).block:
                self.mistakes.add(self.embedder.place(int(mark[1])), "This shortcode needs a line of its own.")
        if "{{<" in text:
            self.mistakes.add(locate(0), 'A shortcode in this paragraph has no closing ">}}".')

    def _math(self, token: Token, locate: Locate) -> None:
        tex = MARK.sub(lambda mark: _value_as_tex(self.embedder.value(mark)), token.content).strip()
        display = token.meta["display"]
        try:
            _raw(token, self.memo.get((tex, display), lambda: Fragment(mathml(tex, display))).html)
        except InputError as error:
            self.mistakes.add(locate(token.meta.get("lines_down", 0)), str(error))

    def _phrase(self, text: str, locate: Locate) -> str:
        """Markdown within one line, such as a caption."""
        tokens = parser().parseInline(text)
        self._inline(tokens[0].children or [], locate)
        return _render(tokens)

    def _caption(self, text: str, place: Place) -> str:
        return self.embedder.with_results(self._phrase(self.embedder.marked(text, place.line or 1), lambda _: place))


def _render(tokens: list[Token]) -> str:
    return parser().renderer.render(tokens, parser().options, {})


def _raw(token: Token, html: str) -> None:
    token.type, token.content = "html_inline", html


def _closing(tokens: list[Token], index: int) -> Token:
    return next(token for token in tokens[index:] if token.nesting < 0 and token.level == tokens[index].level)


def _after_first_line(tokens: list[Token]) -> list[Token]:
    breaks = (index for index, token in enumerate(tokens) if token.type in ("softbreak", "hardbreak"))
    return tokens[next(breaks, len(tokens)) + 1 :]


def _name_heading(opening: Token, inline: Token) -> None:
    """Its id is the author's `{#id}`, or its words without the live values, which would change it with the data."""
    children = inline.children or []
    if children and children[-1].type == "text" and (own := _OWN_ID.search(children[-1].content)):
        children[-1].content = children[-1].content[: own.start()]
        opening.attrs["id"] = own[1]
        return
    words = "".join(child.content for child in children if child.type in ("text", "code_inline", "math"))
    slug = slugify(re.sub("['’]", "", MARK.sub("", words)))
    # Plain numbers are the addresses of slides.
    opening.attrs["id"] = slug if slug and not slug.isdigit() else f"section-{slug}".rstrip("-")


def _value_as_tex(value: str) -> str:
    """A sign stays an operator, so that it is spaced as one; the rest is shown as it was formatted."""
    number = value.lstrip("−-")
    sign = "-" if number != value else ""
    return sign + (f"{{{number}}}" if re.fullmatch(r"[0-9.]+", number) else tex_text(number))
