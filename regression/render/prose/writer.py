"""One post's Markdown to HTML."""

import re
from html import escape, unescape
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor

from regression.errors import InputError, Place, located
from regression.project.specs import PostSpec
from regression.project.text import slugify
from regression.render import markup
from regression.render.articles import Articles
from regression.render.fragment import Fragment
from regression.render.highlight import highlight
from regression.render.math import DEFINITION, mathml, tex_text
from regression.render.math_text import readable_text
from regression.render.prose.blocks import BARE, Blocks
from regression.render.prose.embedding import MARK, Embedder, Memo
from regression.render.prose.footnotes import Footnotes
from regression.render.prose.foreign import foreign_fault
from regression.render.prose.images import Images
from regression.render.prose.literals import LITERAL, Literal, Literals
from regression.render.prose.syntax import parser

_HEADING = re.compile(r"<h([1-6])>(.*?)(?: *\{(?:#([\w:.-]+)|-|\.[A-Za-z])[^{}]*\})?</h\1>")
_LITERAL_IN_PLACE = re.compile(rf"{LITERAL.pattern}(?P<stop>[.,;:!?)]*)(?=(?P<rest_of_tag>[^<>]*>)?)")
_BARE_TAG = re.compile(rf"(?<=<li>)\n(?=<{BARE}>)|</?{BARE}>(?:\n(?=</li>))?")
_LETTERS_IN_PHONE_LINE = 20
_UNCLOSED = {
    "open_fence": "This code has no closing line like its opening one.",
    "open_comment": 'This comment has no closing "-->".',
    "open_display": "This formula is not closed before the next blank line.",
    "open_shortcode": 'This shortcode has no closing ">}}".',
}


class Writer:
    """Marks stand for shortcodes and literals while Markdown is parsed, and give way to their HTML afterwards."""

    def __init__(self, post: PostSpec, articles: Articles, memo: Memo) -> None:
        self.post, self.memo = post, memo
        self.embedder = Embedder(post, articles, memo, self._caption)
        self.mistakes = self.embedder.mistakes
        self.literals = Literals(self.embedder.as_typed)
        self.text = self._marked(post.markdown, Place(post.place().file, 1))
        formulas = (literal.text for literal in self.literals if literal.kind in ("math", "display", "macro"))
        self._macros = "".join(definition[0] for tex in formulas for definition in DEFINITION.finditer(tex))

    def html(self, edition: str) -> str:
        """The article or the slides, as `edition` says."""
        markdown = parser()
        blocks = Blocks(markdown.parser, self.literals, self.embedder, edition)
        markdown.parser.blockprocessors.register(blocks, "blocks", 78)
        markdown.treeprocessors.register(Footnotes(markdown, blocks.notes), "footnotes", 30)
        markdown.treeprocessors.register(_Elements(markdown, self), "elements", 25)
        markdown.treeprocessors.register(Images(markdown, self._words), "images", 15)
        try:
            html = markdown.convert(self.text)
        except RecursionError:
            raise InputError(f"{self.post.place()}: Lists, boxes or brackets are nested too deeply here.") from None
        html = html.replace("<table", '<div class="scroll" tabindex="0"><table').replace("</table>", "</table></div>")
        return self._finished(_HEADING.sub(self._named_heading, html))

    def code_block(self, code: str, language: str = "") -> str:
        code = self.embedder.as_typed(code)
        return self.memo.get((code, language), lambda: Fragment(highlight(code, language))).html

    def _marked(self, text: str, place: Place) -> str:
        return self.literals.marked(self.embedder.marked(text, place.line or 1), place)

    def _finished(self, html: str) -> str:
        html = _BARE_TAG.sub("", html)
        return self.embedder.with_results(_LITERAL_IN_PLACE.sub(self._in_place, html))

    def _in_place(self, mark: re.Match[str]) -> str:
        literal, stop = self.literals[mark[1]], mark["stop"]
        html = (escape(literal.text) if mark["rest_of_tag"] else self._literal(literal)) + stop
        if not html.startswith("<math>"):
            return html
        # A browser breaks no line within a formula, but would between it and its full stop.
        if len(markup.plain_text(html)) > _LETTERS_IN_PHONE_LINE:
            return f'<span class="long-math" tabindex="0">{html}</span>'
        return f'<span class="unbroken">{html}</span>' if stop else html

    def _caption(self, text: str, place: Place) -> str:
        html = parser().convert(f"<div>{self._marked(text, place)}</div>")  # in which no block can start
        return self._finished(html.replace("<div>", "", 1).replace(f"</div></{BARE}>", ""))

    def _words(self, html: str) -> str:
        """Plain text, for an image's description."""
        return readable_text(self._finished(MARK.sub(lambda mark: escape(self.embedder.value(mark)), html)))

    def _literal(self, literal: Literal) -> str:
        if fault := foreign_fault(literal.kind, literal.text):
            self.mistakes.add(literal.place, fault)
        match literal.kind:
            case "macro" if DEFINITION.match(literal.text):
                return ""
            case "pause" if self.post.slides:
                self.mistakes.add(literal.place, "A slide has no pauses. Start another with {{< slide >}}.")
            case "fence":
                opening, *lines, _ = literal.text.split("\n")
                return self.code_block("\n".join(lines), next(iter(re.findall(r"\w[\w+#-]*", opening)), ""))
            case "code":
                code = self.embedder.as_typed(literal.text.strip("`")).replace("\n", " ")
                return f"<code>{escape(code.strip() or code, quote=False)}</code>"
            case "math" | "display":
                return self._math(literal)
            case "raw":
                return re.sub(r"(?s)<!--.*?-->", "", literal.text)
            case kind if kind in _UNCLOSED:
                self.mistakes.add(literal.place, _UNCLOSED[kind])
        return escape(literal.text)

    def _math(self, literal: Literal) -> str:
        display = literal.kind == "display"
        delimiter = 2 if display or literal.text[0] == "\\" else 1
        typed = literal.text if literal.text.startswith("\\begin") else literal.text[delimiter:-delimiter]
        tex = MARK.sub(lambda mark: _value_as_tex(self.embedder.value(mark)), DEFINITION.sub("", typed)).strip()
        if not tex and DEFINITION.search(typed):
            return ""
        with self.mistakes.gather(), located(literal.place):
            return self.memo.get(
                (tex, display, self._macros), lambda: Fragment(mathml(tex, display, self._macros))
            ).html
        return ""

    def _named_heading(self, heading: re.Match[str]) -> str:
        """Its id is the author's `{#id}`, or its words without the live values, which would change it with the data."""
        level, html, own = heading.groups()
        words = markup.plain_text(LITERAL.sub(lambda mark: escape(self.literals[mark[1]].text), html))
        slug = slugify(re.sub("['’]", "", MARK.sub("", words)))
        # Plain numbers are the addresses of slides.
        name = own or (slug if slug and not slug.isdigit() else f"section-{slug}".rstrip("-"))
        return f'<h{level} id="{name}">{html}</h{level}>'


class _Elements(Treeprocessor):
    """Colours indented code, and finds each block's shortcode that stands in a line of text."""

    def __init__(self, markdown: Markdown, writer: Writer) -> None:
        super().__init__(markdown)
        self.writer = writer

    def run(self, root: Element) -> None:
        embedder = self.writer.embedder
        for block in root.findall(".//pre"):
            code = self.writer.literals.as_typed(unescape(block[0].text or ""))
            block.clear()
            block.tag, block.text = BARE, self.md.htmlStash.store(self.writer.code_block(code))
        for element in root.iter():
            text = element.text or ""
            if element.tag == BARE and (text.startswith("<") or MARK.fullmatch(text)):
                continue
            for mark in MARK.finditer(text):
                if embedder.fragment(mark).block:
                    embedder.mistakes.add(embedder.place(int(mark[1])), "This shortcode needs a line of its own.")


def _value_as_tex(value: str) -> str:
    """A sign or relation stays an operator, so that it is spaced as one; the rest is shown as it was formatted."""
    number = value.lstrip("−-+=<\N{NO-BREAK SPACE}")
    sign = value.removesuffix(number).replace("−", "-").strip()
    return sign + (f"{{{number}}}" if re.fullmatch(r"[0-9.]+", number) else tex_text(number))
