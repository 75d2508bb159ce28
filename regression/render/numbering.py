"""Numbers a finished page's figures, fills in the references to them, and keeps their ids apart."""

import re
from collections import Counter

_NUMBER = '<span class="figure-number"></span>'
_FIGURE_OR_NUMBER = re.compile(rf'<figure\b(?:[^>]*?\sid="([^"]*)")?|{_NUMBER}')
_REFERENCE = re.compile(r'(<a class="figure-ref" href="#([^"]*)">)</a>')
_ID = re.compile(r'(<(?:figure|section|h[1-6])\b[^>]*?\sid=")([^"]*)"')


def number_figures(html: str) -> str:
    numbers: dict[str, int] = {}
    count, current = 0, ""

    def number(match: re.Match[str]) -> str:
        nonlocal count, current
        if match[0] != _NUMBER:
            current = match[1] or ""
            return match[0]
        count += 1
        numbers.setdefault(current, count)
        return f'<span class="figure-number">Figure {count}.</span>'

    html = _FIGURE_OR_NUMBER.sub(number, html)
    html = _REFERENCE.sub(lambda match: f"{match[1]}Figure {numbers.get(match[2], '')}</a>", html)
    return _with_unique_ids(html)


def _with_unique_ids(html: str) -> str:
    seen: Counter[str] = Counter()

    def rename(match: re.Match[str]) -> str:
        seen[match[2]] += 1
        return match[0] if seen[match[2]] == 1 else f'{match[1]}{match[2]}--{seen[match[2]]}"'

    return _ID.sub(rename, html)
