"""Takes a post's shortcodes out before Markdown sees them, and puts their results in afterwards."""

import re
from collections.abc import Callable
from html import escape, unescape

from markupsafe import Markup

from regression.errors import InputError, Mistakes, Place, located, suggestion
from regression.project.shortcodes import SHORTCODE, Call, parse_call
from regression.project.specs import PostSpec
from regression.render.articles import Articles, shows_points
from regression.render.fragment import Fragment

MARK = re.compile("\ufdd0(\\d+)\ufdd1")
"""Stands for a shortcode while Markdown is parsed. Unicode keeps these two characters for such inner use."""
SLIDE_BREAK = '<hr class="slide-break">'

_OWN_SHORTCODES = ("ref", "slide")
_SHORTCODE_OR_REFERENCE = re.compile(rf"{SHORTCODE.pattern}|@(?<![\w/\\]@)fig-\w(?:[\w-]*\w)?")


class Memo:
    """The fragments of a post's last build, so that editing its prose makes none of them again."""

    def __init__(self, earlier: dict[str, Fragment]) -> None:
        self.earlier = earlier
        self.used: dict[str, Fragment] = {}

    def get(self, inputs: tuple[object, ...], make: Callable[[], Fragment]) -> Fragment:
        key = repr(inputs)
        if key not in self.used:
            made = self.earlier.get(key) or make()
            self.used[key] = Fragment(str(made.html), made.block, made.files, {k: str(v) for k, v in made.once.items()})
        return self.used[key]


class Embedder:
    """The shortcodes of one post. Each runs only if its mark reaches the page, so one in code or a comment does not."""

    def __init__(self, post: PostSpec, articles: Articles, memo: Memo, inline: Callable[[str, Place], str]) -> None:
        self.post, self.articles, self.memo, self.inline = post, articles, memo, inline
        self.mistakes = Mistakes()
        self.files: dict[str, bytes] = {}
        self.once: dict[str, str] = {}
        self.drawn: list[str] = []
        """The analysis of each plot of points that reached the page."""
        self.calls: dict[int, Call] = {}
        self._sources: list[tuple[str, Place]] = []
        self._fragments: dict[int, Fragment] = {}

    def marked(self, text: str, line: int) -> str:
        """`text`, which starts on `line`, with a mark for each shortcode."""
        text, position = text.replace("\ufdd0", "\ufffd"), 0

        def mark(match: re.Match[str]) -> str:
            nonlocal line, position
            line, position = line + text.count("\n", position, match.start()), match.start()
            self._sources.append((match[0], Place(self.post.place().file, line)))
            return f"\ufdd0{len(self._sources) - 1}\ufdd1"

        return _SHORTCODE_OR_REFERENCE.sub(mark, text)

    def as_typed(self, text: str) -> str:
        return MARK.sub(lambda mark: self._sources[int(mark[1])][0], text)

    def place(self, number: int) -> Place:
        return self._sources[number][1]

    def fragment(self, mark: re.Match[str]) -> Fragment:
        number = int(mark[1])
        if number not in self._fragments:
            self._fragments[number] = Fragment("", block=False)
            with self.mistakes.gather():
                self._fragments[number] = self._run(number)
        return self._fragments[number]

    def value(self, mark: re.Match[str]) -> str:
        """The result as plain text, for a place where nothing else can stand."""
        html = self.fragment(mark).html
        if "<" in html:
            self.mistakes.add(self.place(int(mark[1])), 'Only a "value" shortcode can stand here.')
            return ""
        return unescape(html)

    def with_values(self, text: str, place: Place) -> str:
        return MARK.sub(self.value, self.marked(text, place.line or 1))

    def with_results(self, html: str) -> str:
        return MARK.sub(self._adopt, html)

    def _adopt(self, mark: re.Match[str]) -> str:
        """Takes a fragment for the page, with its files. One whose name is taken is renamed."""
        fragment = self.fragment(mark)
        html = fragment.html
        if shows_points(html):
            self.drawn.append(self.calls[int(mark[1])].arguments[0])
        for name, content in fragment.files.items():
            free, count = name, 1
            while self.files.setdefault(free, content) != content:
                count += 1
                free = f"{count}-{name}"
            html = html.replace(f'"./{name}"', f'"./{free}"')
        self.once |= fragment.once
        return html

    def _run(self, number: int) -> Fragment:
        source, place = self._sources[number]
        if literal := re.fullmatch(r"\{\{</\*(.*)\*/>\}\}", source, re.DOTALL):
            return Fragment(f"<code>{escape('{{<' + literal[1] + '>}}')}</code>", block=False)
        with located(place):
            call = self.calls[number] = parse_call(
                source.replace("@fig-", "ref ") if source[0] == "@" else source[3:-3]
            )
            if call.name in _OWN_SHORTCODES:
                return _own(call)
        options = {
            key: Markup(self.inline(text, place)) if key == "caption" else self.with_values(text, place)
            for key, text in call.options.items()
        }
        call = call._replace(options=options)
        stamp = self.articles.stamps.get(call.arguments[0]) if call.arguments else None
        return self.memo.get((stamp, *call), lambda: self._from_article(call, place))

    def _from_article(self, call: Call, place: Place) -> Fragment:
        from regression.render.article.shortcodes import SHORTCODES
        from regression.render.environment import template_mistakes

        with template_mistakes(self.articles.theme), located(place):
            if call.name not in SHORTCODES:
                nearest = suggestion(call.name, [*SHORTCODES, *_OWN_SHORTCODES])
                raise InputError(f'There is no shortcode "{call.name}".{nearest}')
            specs = self.articles.specs
            if not call.arguments:
                raise InputError(f'"{call.name}" needs the id of an analysis.{suggestion("", specs)}')
            name, *arguments = call.arguments
            if name not in specs:
                raise InputError(f'There is no analysis "{name}".{suggestion(name, specs)}')
            if name not in self.articles.stamps:
                raise InputError(f'The analysis "{name}" is a draft, so only a draft can show it.')
            return self.articles.article(name).shortcode(call.name, arguments, call.options)


def _own(call: Call) -> Fragment:
    if call.name == "slide":
        if call.arguments or call.options:
            raise InputError('"slide" takes nothing more: write {{< slide >}}.')
        return Fragment(SLIDE_BREAK)
    if len(call.arguments) != 1 or call.options:
        raise InputError('"ref" takes the name of one figure: write {{< ref NAME >}}.')
    return Fragment(f'<a class="figure-ref" href="#fig-{escape(call.arguments[0])}"></a>', block=False)
