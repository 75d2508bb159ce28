"""Characters that both figures and prose must get right."""

import re

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def superscript(exponent: int) -> str:
    return str(exponent).translate(_SUPERSCRIPT)


def fit_for_xml(text: str) -> str:
    """With a space for each character that would make an SVG file unreadable."""
    return _NOT_XML.sub(" ", text)
