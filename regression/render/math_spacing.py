"""Spaces latex2mathml's output as TeX would. Browsers go by the tags, and it gives several symbols the wrong one."""

from xml.etree.ElementTree import Element

_OPERATORS = {"~": "∼", "±": "±", "⟂": "⟂", ":": ":"}
_SIGNS = ("−", "+", "±")
_CLOSING = (")", "]", "}", "|", "‖", "!", "′", "⟩", "…", "⋯", "∞")
_UNSPACED = ("|", "/")
_WITH_LIMITS = ("min", "max", "lim", "sup", "inf", "argmin", "argmax")
_THIN = "0.17em"


def respace(parent: Element) -> None:
    children = list(parent)
    for child in children:
        respace(child)
        if child.tag == "mi" and child.text in _OPERATORS:
            child.tag, child.text = "mo", _OPERATORS[child.text]
    if parent.tag == "msub" and children[0].tag == "mo" and children[0].text in _WITH_LIMITS:
        parent.tag = "munder"
        children[0].set("movablelimits", "true")
    if parent.tag not in ("mrow", "mtd", "mstyle"):
        return
    for before, child, after in zip([None, *children], children, [*children[1:], None], strict=False):
        text = child.text or ""
        follows_operator = before is not None and before.tag == "mo" and before.text not in _CLOSING
        if child.tag in ("mi", "mo") and len(text) > 1 and text.isalpha() and not child.attrib:  # log, Var
            child.tag = "mo"
            child.set("lspace", "0" if before is None or follows_operator else _THIN)
            child.set("rspace", "0" if after is None or after.text in ("(", "[") else _THIN)
        elif child.tag == "mo" and (text in _UNSPACED or (text in _SIGNS and follows_operator)):
            child.attrib |= {"lspace": "0", "rspace": "0"}
