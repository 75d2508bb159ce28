"""What each shortcode puts into a post, and the arguments that it takes."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup, escape

from regression.errors import InputError, suggestion
from regression.render.article import numbers
from regression.render.article.values import Value, values_of
from regression.render.article.writer import Writer
from regression.render.fragment import Fragment
from regression.render.highlight import highlight

_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}
_SUMMARY_PARTS = ("call", "residuals", "coefficients", "fit")
"""R sets them apart with blank lines."""


@dataclass(frozen=True)
class Call:
    name: str
    arguments: Sequence[str]
    options: Mapping[str, str]

    def allow(self, *options: str) -> None:
        for key in self.options:
            if key not in options:
                raise InputError(f'"{self.name}" has no option "{key}".{suggestion(key, options)}')

    def choice(self, choices: Collection[str], default: str = "") -> str:
        """The one argument after the id."""
        if len(self.arguments) > bool(choices):
            raise InputError(
                f'"{self.name}" was given too much: "{self.arguments[-1]}". Put quotes around a name with spaces.'
            )
        chosen = self.arguments[0] if self.arguments else default
        if choices and chosen not in choices:
            cause = f'There is no {self.name} "{chosen}".' if chosen else f"Say which {self.name}, after the id."
            raise InputError(cause + suggestion(chosen, choices, most=20))
        return chosen

    def switch(self, key: str, default: bool) -> bool:
        text = self.options.get(key, str(default))
        if text.lower() not in _SWITCHES:
            raise InputError(f'"{key}" is true or false, not "{text}".')
        return _SWITCHES[text.lower()]

    def number(self, key: str, low: float, high: float) -> float | None:
        if key not in self.options:
            return None
        try:
            if low <= (number := float(self.options[key])) <= high:
                return number
        except ValueError:
            pass
        raise InputError(f'"{key}" takes a number from {low:g} to {high:g}, not "{self.options[key]}".')


def _value(writer: Writer, call: Call) -> Fragment:
    call.allow("digits", "significant", "percent", "times", "abs", "signed", "equals")
    values = values_of(writer.analysis)
    if call.arguments and call.arguments[0] not in values:
        _refuse_value(call.arguments[0], values, writer.spec.id)
    name = call.choice(values)
    value = values[name]
    if value.content is None:
        raise InputError(f'"{writer.spec.id}" has no {name}: it is undefined for this model.')
    if isinstance(value.content, str) and call.options:
        raise InputError(f"{name} is text, so it takes no options.")
    text = _formatted(value, call)
    if call.switch("signed", False):
        text = f"−\N{NO-BREAK SPACE}{text[1:]}" if text.startswith("−") else f"+\N{NO-BREAK SPACE}{text}"
    if call.switch("equals", False) and not text.startswith("<"):
        text = f"=\N{NO-BREAK SPACE}{text}"
    return Fragment(str(escape(text)), block=False)


def _refuse_value(name: str, values: Collection[str], analysis: str) -> None:
    family = [each for each in values if "." in name and each.startswith(name.partition(".")[0] + ".")]
    nearest = suggestion(re.sub(r"(?i)\br\^?[2²]$", "r_squared", name), family or values, most=6)
    raise InputError(f'There is no value "{name}".{nearest} For all of them, run: lmsite values {analysis}')


def _formatted(value: Value, call: Call) -> str:
    if not isinstance(value.content, int | float):
        return str(value.content)
    digits, figures = call.number("digits", -15, 15), call.number("significant", 1, 15)
    times, is_percent = call.number("times", -1e100, 1e100), call.switch("percent", False)
    number = value.content * (1 if times is None else times)
    number = abs(number) if call.switch("abs", False) else number
    if digits is None and figures is None:
        usual = numbers.percent if is_percent else value.usual if times is None else numbers.significant
        return usual(number)
    number *= 100 if is_percent else 1
    text = numbers.significant(number, int(figures or 1)) if digits is None else numbers.fixed(number, int(digits))
    return text + "%" * is_percent


def _equation(writer: Writer, call: Call) -> Fragment:
    call.allow()
    form = call.choice(("numbers", "symbols", "sums"), "numbers")
    return _present(writer, call, form, writer.equation(form))


def _summary(writer: Writer, call: Call) -> Fragment:
    call.allow()
    part = call.choice(("all", *_SUMMARY_PARTS), "all")
    if part == "all":
        return writer.fragment(writer.summary())
    paragraphs = "".join(text for text, _, _ in writer.analysis.model.summary).strip().split("\n\n")
    return Fragment(str(highlight(paragraphs[_SUMMARY_PARTS.index(part)], "")))


def _table(writer: Writer, call: Call) -> Fragment:
    call.allow("caption")
    name = call.choice(writer.names("tables"))
    return _present(writer, call, name, writer.table(name, call.options.get("caption")))


def _figure(writer: Writer, call: Call) -> Fragment:
    call.allow("caption", "name", "line", "band", "flag", "panel")
    kind, name = call.choice(writer.names("figures"), "fit"), call.options.get("name", "")
    if not re.fullmatch(r"[\w-]*", name):
        raise InputError(f'A figure\'s name has only letters, digits, "-" and "_", so it cannot be "{name}".')
    line, band = call.switch("line", True), call.switch("band", True)
    figure = writer.analysis.figures.get(kind)
    if figure and "script" in figure.facts and not line:
        raise InputError(f"The reader moves the line of {kind}, so it cannot be left out.")
    panel = _panel(call, len(figure.panels)) if figure else None
    html = writer.figure(kind, name, call.options.get("caption"), line, band, call.switch("flag", True), panel)
    return _present(writer, call, kind, html)


def _panel(call: Call, panels: int) -> int | None:
    choices = {str(number): number for number in range(1, panels + 1)}
    if (chosen := call.options.get("panel")) is None:
        return None
    if chosen not in choices:
        raise InputError(f'This figure has no panel "{chosen}".{suggestion(chosen, choices)}')
    return choices[chosen]


def _section(writer: Writer, call: Call) -> Fragment:
    call.allow("title", "style")
    name = call.choice(writer.names("sections"))
    style = call.options.get("style", writer.spec.style)
    if style not in ("full", "brief"):
        raise InputError(f'"style" is full or brief, not "{style}".')
    return _present(writer, call, name, writer.section(name, call.options.get("title"), teach=style == "full"))


def _code(writer: Writer, call: Call) -> Fragment:
    call.allow()
    language = call.choice(("r", "python"), "r")
    return Fragment(str(highlight(getattr(writer.analysis.code, language), language)), files=writer.data_file())


def _present(writer: Writer, call: Call, name: str, html: Markup) -> Fragment:
    if not html:
        key = {"groups": "group", "predictions": "predict", "comparison": "compare", "residuals-order": "order"}.get(
            name
        )
        is_unset = key and not getattr(writer.spec, key)
        cause = f'That needs "{key}" in the config.' if is_unset else "It makes no sense for this model and these rows."
        raise InputError(f'"{writer.spec.id}" has no {call.name} "{name}". {cause}')
    return writer.fragment(html)


SHORTCODES: dict[str, Callable[[Writer, Call], Fragment]] = {
    "value": _value,
    "equation": _equation,
    "summary": _summary,
    "table": _table,
    "figure": _figure,
    "section": _section,
    "code": _code,
}
