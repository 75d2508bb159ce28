"""Formulas on one line of plain text, for descriptions and titles."""

import re
from html import escape
from xml.etree.ElementTree import Element, ParseError, fromstring

from regression.render.markup import plain_text

_FORMS = {"mfrac": "{}/{}", "msup": "{}^{}", "msub": "{}_{}", "msubsup": "{}_{}^{} ", "mroot": "{}^(1/{})"}
_FORMS |= {"munder": _FORMS["msub"], "munderover": _FORMS["msubsup"]}
_COMBINING = str.maketrans({"ˆ": "\u0302", "˜": "\u0303", "¯": "\u0304"})


def readable_text(html: str) -> str:
    return plain_text(re.sub(r"(?s)<math\b.*?</math>", _formula, html))


def _formula(math: re.Match[str]) -> str:
    try:
        return escape(re.sub(r"\^2(?![\w.]?\d|\w)", "²", _linear(fromstring(math[0]))))
    except ParseError:  # an author's own MathML need not be XML
        return math[0]


def _linear(element: Element) -> str:
    parts = [_linear(child) for child in element if child.tag != "annotation"]
    if (form := _FORMS.get(element.tag)) and form.count("{}") == len(parts):
        return form.format(*map(_grouped, parts))
    if element.tag == "msqrt":
        return "√" + _grouped("".join(parts))
    text = (element.text or "").translate(_COMBINING) + "".join(parts)
    if element.get("class") == "overline":
        return text + "\u0304"
    return f" {text} " if element.tag in ("mtr", "mspace") or text in ("=", "≈", "<", ">", "≤", "≥") else text


def _grouped(text: str) -> str:
    is_one_thing = re.fullmatch(r"[\d.,]+|[^\W\d]+|.[\u0300-\u036f]?|\([^()]*\)", text)
    return text if is_one_thing else f"({text})"
