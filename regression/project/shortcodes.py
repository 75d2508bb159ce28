"""The syntax of `{{< NAME ARGUMENT... key=value >}}`."""

import re
from typing import NamedTuple

from regression.errors import InputError

# It ends with its paragraph and, outside quotes, at a backtick, so that a stray opening swallows nothing.
SHORTCODE = re.compile(r"""\{\{<((?:"(?:\\.|[^"\\\n]|\n(?!\s*\n))*+"|(?!>\}\}|\{\{<|\n\s*\n)[^`])*+)>\}\}""")

_QUOTED = r""""(?:\\.|[^"\\])*"|'[^']*'|“[^”]*”"""
_WORD = re.compile(rf"""\s*(?:([A-Za-z][\w-]*)\s*=\s*)?({_QUOTED}|[^\s"'“][^\s"]*)(?=\s|$)""", re.DOTALL)
_SECOND_WORD = re.compile(r"""\{\{<\s*\w+\s+["'“]?([\w.-]+)""")


class Call(NamedTuple):
    name: str
    arguments: tuple[str, ...]
    options: dict[str, str]


def parse_call(inside: str) -> Call:
    """Reads what stands between `{{<` and `>}}`."""
    inside, position = inside.strip(), 0
    words, options = [], {}
    while position < len(inside):
        word = _WORD.match(inside, position)
        if not word:
            raise InputError(f"This shortcode has a quote that does not pair up, near {inside[position:].strip()[:40]}")
        key, value, position = word[1], _unquoted(word[2]), word.end()
        if key in options:
            raise InputError(f'This shortcode gives "{key}" twice.')
        if key:
            options[key] = value
        elif options:
            raise InputError(f'"{value}" follows an option. Put options last, and quotes around a value with spaces.')
        else:
            words.append(value)
    if not words:
        raise InputError("This shortcode has no name.")
    return Call(words[0], tuple(words[1:]), options)


def mentioned_ids(text: str) -> list[str]:
    """In order, each word that stands where a shortcode names its analysis. Cheap, and errs toward too many."""
    return list(dict.fromkeys(_SECOND_WORD.findall(text)))


def _unquoted(word: str) -> str:
    return re.sub(r"\s*\n\s*", " ", word[1:-1]).replace('\\"', '"') if word[0] in "\"'“" else word
