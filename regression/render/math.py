"""TeX to MathML, at build time."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from regression.errors import InputError, suggestion

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# latex2mathml neither reads escapes in \text{} nor escapes what it writes. So special characters cross it
# disguised as private-use ones, and we take its tree rather than its text.
_SPECIAL = "\\{}$&#_%^~"
_DISGUISE = {ord(character): 0xF0000 + ord(character) for character in _SPECIAL}
_REVEAL = {disguised: plain for plain, disguised in _DISGUISE.items()}
_TEXT = re.compile(r"(\\(?:text(?:rm|it|bf|sf|tt)?|mbox)\s*\{)((?:\\textbackslash\{\}|\\.|[^\\{}])*)\}")
_TEXT_ESCAPE = re.compile(r"\\textbackslash(?:\{\}| )?|\\([{}$&#_%^~ ])")
_ENTITY = re.compile(r"&#x([0-9A-Fa-f]{1,5});")

_BRACED = r"\{(?:[^{}]|" * 5 + r"\{\}" + r")*+\}" * 5
DEFINITION = re.compile(
    rf"\\(?:(?:re)?newcommand|DeclareMathOperator|def)\s*(?:\{{\\[A-Za-z]+\}}|\\[A-Za-z]+)(?:\[\d\]|#\d|\s)*{_BRACED}"
)

_MATRICES = tuple(f"{brackets}matrix" for brackets in ("", "p", "b", "B", "v", "V", "small"))
_ENVIRONMENTS = ("align", "aligned", "array", "cases", "equation", "gather", "gathered", "split", *_MATRICES)
# Common TeX that latex2mathml knows only by another name.
_RESPELLINGS = {
    r"\\arg\s*\\?(min|max)(?![A-Za-z])|\\operatorname\*?\{arg\W*(min|max)\}": r"\\operatorname{arg\1\2}",
    r"\\arg(?![A-Za-z])": r"\\operatorname{arg}",
    r"\\operatorname\*": r"\\operatorname",
    r"\\(?:nonumber|notag)(?![A-Za-z])|\\label\{[^{}]*\}": "",
    r"(?s)\\tag\s*\{([^{}]*)\}(.*?)(?=\\\\|\\end\b|\Z)": r"\2\\qquad\\text{(\1)}",
    r"\\tag\*": r"\\qquad\\text",
    r"\{,\}": r"\\text{,}",
    r"\\(begin|end)\{equation\*?\}": "",
    r"\\(begin|end)\{gather(?:ed|\*)?\}": r"\\\1{matrix}",
    r"\\(begin|end)\{align(?:ed)?\}": r"\\\1{align*}",
}
_ARGUMENTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "mover": 2, "munder": 2, "msubsup": 3, "munderover": 3}


@lru_cache(maxsize=4096)
def mathml(tex: str, display: bool = False, macros: str = "") -> Markup:
    """`macros` holds the definitions that the formula may use."""
    from xml.etree.ElementTree import tostring

    from latex2mathml.converter import convert_to_element

    from regression.render.math_spacing import respace

    prepared = _prepared(tex, macros)
    try:
        formula = convert_to_element(prepared, display="block" if display else "inline")
    except Exception:  # its errors share no base class, and carry no message
        raise _mistake(tex, "Look for a missing argument, \\right or \\end, or a doubled ^ or _.") from None
    for element in formula.iter():
        _decode(element, tex)
    respace(formula)
    # A box that scrolls must be within the keyboard's reach.
    opening = '<math display="block" tabindex="0">' if display else "<math>"
    content = "".join(tostring(part, "unicode", short_empty_elements=False) for part in formula)
    source = f'<annotation encoding="application/x-tex">{escape(tex.translate(_REVEAL))}</annotation>'
    return Markup(f"{opening}<semantics>{content}{source}</semantics></math>")


def tex_text(text: str) -> str:
    """TeX that shows `text` as it is, whatever it holds."""
    return f"\\text{{{literal(text)}}}"


def literal(text: str) -> str:
    """`text` with no character left that means something to TeX."""
    return text.translate(_DISGUISE)


def _prepared(tex: str, macros: str) -> str:
    def unescaped(escaped: re.Match[str]) -> str:
        return literal(escaped[1] or "\\")

    ready = macros.replace("renewcommand", "newcommand") + tex
    ready = _TEXT.sub(
        lambda text: f"{text[1]}{_TEXT_ESCAPE.sub(unescaped, text[2]).replace('%', literal('%'))}}}", ready
    )
    ready = re.sub(r"(?<=\d)( ?)%", r"\1\\%", ready)  # in "95%" nobody means a comment
    braces = re.sub(r"\\.", "", ready)
    if braces.count("{") != braces.count("}"):
        raise _mistake(tex, "Its braces do not pair up.")
    for name in re.findall(r"\\begin\{(\w+)", ready):
        if name not in _ENVIRONMENTS:
            raise _mistake(tex, f'There is no environment "{name}".{suggestion(name, _ENVIRONMENTS, most=20)}')
    for spelling, known in _RESPELLINGS.items():
        ready = re.sub(spelling, known, ready)
    if "\\\\" in ready and "\\begin" not in ready and "\\substack" not in ready:
        # Browsers break a formula only between the rows of a table.
        return f"\\begin{{align*}}{ready}\\end{{align*}}"
    return ready


def _decode(element: "Element", tex: str) -> None:
    """Refuses what latex2mathml passed over in silence, and turns its entities into characters."""
    if command := re.match(r"\\[A-Za-z]+", element.text or ""):
        raise _mistake(tex, f"There is no command {command[0]}.{_nearest_command(command[0])}")
    if len(element) < _ARGUMENTS.get(element.tag, 0):
        raise _mistake(tex, "A command lacks an argument.")
    element.text = _ENTITY.sub(lambda entity: chr(int(entity[1], 16)), element.text or "").translate(_REVEAL)
    element.attrib.pop("href", None)


def _nearest_command(command: str) -> str:
    from latex2mathml import commands, symbols_parser

    known = [*symbols_parser.SYMBOLS, *(name for name in vars(commands).values() if isinstance(name, str))]
    # Lower case last, so that it wins where two commands differ only in case.
    nearest = suggestion(command, sorted(name for name in known if name.startswith("\\")))
    return nearest if nearest.endswith("?") else ""


def _mistake(tex: str, cause: str) -> InputError:
    shown = " ".join(tex.translate(_REVEAL).split())
    return InputError(f"The formula ${shown[:80]}$ cannot be read. {cause}")
