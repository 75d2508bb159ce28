"""Sets latex2mathml's output as TeX would. Browsers go by tags and characters, and it gives several the wrong one."""

from xml.etree.ElementTree import Element

_OPERATORS = {"~": "∼"} | {sign: sign for sign in "±⟂:⩽⩾⟹⟸⟺"}
_SIGNS = ("−", "+", "±")
_CLOSING = (")", "]", "}", "|", "‖", "!", "′", "⟩", "…", "⋯", "∞")
_UNSPACED = ("|", "‖", "/", "…")
_WITH_LIMITS = ("min", "max", "lim", "sup", "inf", "argmin", "argmax")
_THIN = "0.17em"
# Over one letter, and over several. Math fonts stretch only the combining characters.
_ACCENTS = {"^": ("ˆ", "\u0302"), "~": ("˜", "\u0303")}
_OVERLINE = "―"


def respace(parent: Element) -> None:
    for child in parent:
        respace(child)
        if child.tag == "mi" and child.text in _OPERATORS:
            child.tag, child.text = "mo", _OPERATORS[child.text]
    if parent.tag == "msub" and parent[0].tag == "mo" and parent[0].text in _WITH_LIMITS:
        parent.tag = "munder"
        parent[0].set("movablelimits", "true")
    elif parent.tag == "msup" and parent[1].text in ("′", "″", "‴"):  # a font's prime is raised already
        parent.tag = "mrow"
    elif parent.tag == "mover":
        _set_accent(parent)
    elif parent.tag in ("mrow", "mtd", "mstyle"):
        _space_row(list(parent))


def _set_accent(over: Element) -> None:
    base, accent = over[:2]
    if accent.text in _ACCENTS:
        is_wide = len("".join(base.itertext())) > 1
        over.set("accent", str(accent.text == "^").lower())  # a tilde set so low would touch its letter
        accent.text = _ACCENTS[accent.text][is_wide]
        accent.set("stretchy", str(is_wide).lower())
    elif accent.text == _OVERLINE:  # Chromium stretches no line, so the stylesheet draws it
        over.remove(accent)
        over.tag, over.attrib = "mrow", {"class": "overline"}


def _space_row(row: list[Element]) -> None:
    for before, child, after in zip([None, *row], row, [*row[1:], None], strict=False):
        follows_operator = before is not None and before.tag == "mo" and before.text not in _CLOSING
        if (name := _function_name(child)) is not None:
            name.tag = "mo"
            name.set("lspace", "0" if before is None or follows_operator else _THIN)
            name.set("rspace", "0" if after is None or after.text in ("(", "[") else _THIN)
        elif child.tag == "mo" and (child.text in _UNSPACED or (child.text in _SIGNS and follows_operator)):
            child.attrib |= {"lspace": "0", "rspace": "0"}


def _function_name(element: Element) -> Element | None:
    """Such as log or Var, from under any subscript or limit."""
    while element.tag in ("msub", "msup", "munder") or (element.tag == "mrow" and len(element) == 1):
        element = element[0]
    text = element.text or ""
    is_name = element.tag in ("mi", "mo") and len(text) > 1 and text.isalpha() and "mathvariant" not in element.attrib
    return element if is_name else None
