"""Code blocks, coloured at build time."""

from functools import cache
from typing import Any

from markupsafe import Markup, escape


def highlight(code: str, language: str) -> Markup:
    """The whole block. A language that Pygments does not know is shown plain."""
    code = code.strip("\n")
    lexer = _lexer(language.lower()) if language else None
    coloured = "".join(_span(kind, text) for kind, text in lexer.get_tokens(code)) if lexer else escape(code)
    return Markup(f'<div class="code"><pre tabindex="0"><code>{coloured}</code></pre></div>')


@cache
def _lexer(language: str) -> Any:
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return get_lexer_by_name(language, ensurenl=False)
    except ClassNotFound:
        return None


# Four colours are enough to read by, and keep the markup light.
_CLASSES = {"Comment": "c", "Keyword": "k", "Tag": "k", "String": "s", "Number": "n"}


def _span(kind: tuple[str, ...], text: str) -> str:
    name = next((_CLASSES[part] for part in kind if part in _CLASSES), None)
    return f'<span class="{name}">{escape(text)}</span>' if name else escape(text)
