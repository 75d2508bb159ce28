"""The R code: read the table, fit, print and draw."""

from collections.abc import Iterator, Mapping
from pathlib import PurePath

from regression.formula import Expression, Formula, Name, backticked
from regression.formula.deparse import deparse_call, quoted
from regression.model.values import Values
from regression.reproduce.ggplot import ggplot_code
from regression.reproduce.r_expressions import RWriter
from regression.reproduce.recipe import Recipe
from regression.reproduce.table import has_times, is_neutralised, is_plain_text, is_whole

_TAKEN = ("fit", "band", "pi", "T", "F")


def r_code(recipe: Recipe, file_name: str, labels: Mapping[str, str]) -> str:
    fit, writer = recipe.fit, RWriter(recipe)
    stem = PurePath(file_name).stem
    data = recipe.unused_name(stem if stem.isascii() and backticked(stem) == stem and stem not in _TAKEN else "data")
    model = recipe.unused_name("fit")
    arguments: dict[str, Expression | Formula] = {"": writer.formula(), "data": Name(data)}
    if fit.frame.weights:
        arguments["weights"] = writer.number(fit.frame.weights)
    lines = [
        f"{data} <- read.csv({', '.join(_reading_arguments(recipe, file_name))})",
        *_conversions(recipe, data),
        f"{model} <- {deparse_call('lm', arguments)}".replace(" \n", "\n"),
        f"summary({model})",
        f"confint({model})" if fit.level == 0.95 else f"confint({model}, level = {fit.level})",
        "",
        "library(ggplot2)",
        ggplot_code(recipe, data, model, labels),
    ]
    return "\n".join(lines) + "\n"


def _reading_arguments(recipe: Recipe, file_name: str) -> Iterator[str]:
    columns = recipe.columns
    yield quoted(file_name)
    if any(is_neutralised(name) or name == "NA" for name in columns):
        yield f"col.names = {_texts(list(columns))}"
    if any(backticked(name) != name or not name.isascii() for name in columns):
        yield "check.names = FALSE"
    if not all(is_plain_text(values) for values in columns.values() if values.kind == "factor"):
        classes = ['"character"' if values.kind == "factor" else "NA" for values in columns.values()]
        yield f'colClasses = c({", ".join(classes)}), na.strings = ""'
    if not all(text.isascii() for name, values in columns.items() for text in (name, *values.levels)):
        yield 'encoding = "UTF-8"'


def _conversions(recipe: Recipe, data: str) -> Iterator[str]:
    for name, values in recipe.columns.items():
        column = written = f"{data}${backticked(name)}"
        if values.kind == "date" and has_times(values):
            written = f'as.numeric(as.POSIXct({column}, tz = "UTC", format = "%F %H:%M:%OS")) / 86400  # days'
        elif values.kind == "date":
            written = f'as.Date({column}, "%F")' if recipe.has_gaps else f"as.Date({column})"
        elif values.kind == "factor":
            if any(map(is_neutralised, values.levels)):
                written = f'sub("^\'", "", {column})'
            if not _sorts_alike_everywhere(levels := _level_order(recipe, name, values)):
                written = f"factor({written}, levels = {_texts(levels)})"
        elif recipe.mentions("*", "+") and is_whole(values):
            written = f"as.numeric({column})"  # R would read integers, whose product is NA past 2^31
        if written != column:
            yield f"{column} <- {written}"


def _level_order(recipe: Recipe, name: str, values: Values) -> list[str]:
    """The fit's order, baseline first, where the column is a predictor as it stands."""
    for variable in recipe.fit.variables:
        if recipe.header_name(variable.expression) == name:
            return list(variable.levels)
    return list(values.levels)


def _sorts_alike_everywhere(levels: list[str]) -> bool:
    """R sorts text by the rules of the reader's locale."""
    plain = all(level.isascii() and level.isalnum() for level in levels)
    return plain and levels == sorted(levels) == sorted(levels, key=lambda level: (level.lower(), level.swapcase()))


def _texts(texts: list[str]) -> str:
    return f"c({', '.join(map(quoted, texts))})"
