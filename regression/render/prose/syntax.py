"""Python-Markdown, set up to read text as pandoc does."""

import re
from string import punctuation
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.blockprocessors import HashHeaderProcessor
from markdown.extensions.smarty import SmartyExtension
from markdown.extensions.tables import TableExtension
from markdown.inlinepatterns import InlineProcessor, SimpleTagInlineProcessor, SubstituteTagInlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from regression.render.prose.blocks import BARE, Caption, Html

_TAGS = {"del": r"(~~)(?=\S)(.+?)~~", "sup": r"(\^)([-−]?\w+)\^", "sub": r"(~)(\w+)~"}
# Brackets count only in pairs, and the sentence keeps its punctuation.
_ADDRESS = r"(?<![\w/\x03])https?://(?:[^\s<>()\"\x02\ufdd0-\ufdd3]|\([^\s<>()]*\))+(?<![.,;:!?'*_~”’\]])"


class _Heading(HashHeaderProcessor):
    """Needs a space, so that a line may start with "#1"."""

    RE = re.compile(r"(?:^|\n)(?P<level>#{1,6}) (?P<header>.*?)(?: #+ *)?(?:\n|$)")


class _BareAddress(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        link = Element("a", href=m[0])
        link.text = AtomicString(m[0])
        return link, m.start(), m.end()


class _SpareSmarty(Treeprocessor):
    """Smarty tries 18 patterns on each text, which is half of a post's time. Most texts have nothing for it."""

    _WANTED = re.compile(r"""['"]|--|\.\.\.""")

    def run(self, root: Element) -> None:
        for element in root.iter():
            if element.text and not self._WANTED.search(element.text):
                element.text = AtomicString(element.text)
            if element.tail and not self._WANTED.search(element.tail):
                element.tail = AtomicString(element.tail)


def parser() -> Markdown:
    """The numbers are priorities among Python-Markdown's own steps, where the highest goes first."""
    markdown = Markdown(extensions=[TableExtension(), SmartyExtension()], output_format="html")
    markdown.ESCAPED_CHARS = list(punctuation)
    markdown.block_level_elements.append(BARE)
    blocks, inline = markdown.parser.blockprocessors, markdown.inlinePatterns

    markdown.preprocessors.deregister("html_block")
    blocks.register(Html(markdown.parser), "html", 12)
    blocks.register(Caption(markdown.parser), "caption", 13)
    blocks.register(_Heading(markdown.parser), "hashheader", 70)
    for name in ("indent", "olist", "ulist"):
        blocks.deregister(name)

    inline.deregister("backtick")
    # Before links, so that a caption keeps those in it.
    inline.register(inline["image_link"], "image_link", 175)
    inline.register(SubstituteTagInlineProcessor(r"\\\n", "br"), "backslash_break", 100)
    inline.register(_BareAddress(_ADDRESS), "address", 85)
    for tag, pattern in _TAGS.items():
        inline.register(SimpleTagInlineProcessor(pattern, tag), tag, 65)
    markdown.treeprocessors.register(_SpareSmarty(markdown), "spare_smarty", 7)
    return markdown
