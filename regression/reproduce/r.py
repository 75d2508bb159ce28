"""The R code: read the table, fit, print and draw."""

from collections.abc import Iterator, Mapping
from pathlib import PurePath

from regression.formula import Binary, Expression, Formula, Name, Parentheses, backticked, deparse
from regression.formula.deparse import deparse_call, quoted
from regression.model.values import Values
from regression.reproduce.ggplot import ggplot_code
from regression.reproduce.r_expressions import RWriter
from regression.reproduce.recipe import Recipe
from regression.reproduce.table import has_times, is_neutralised, is_whole, neutralised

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
        # With names unchecked, a column that has no heading would stop lm().
        *[f'{data} <- {data}[names({data}) != ""]'] * _has_odd_names(recipe),
        *_conversions(recipe, data),
        *_picking(recipe, data),
        *_ordering(recipe, data),
        f"{model} <- {deparse_call('lm', arguments)}".replace(" \n", "\n"),
        f"summary({model})",
        f"confint({model})" if fit.level == 0.95 else f"confint({model}, level = {fit.level})",
        "",
        "library(ggplot2)",
        ggplot_code(recipe, data, model, labels),
    ]
    return "\n".join(lines) + "\n"


def _has_odd_names(recipe: Recipe) -> bool:
    return any(backticked(name) != name or not name.isascii() for name in recipe.read)


def _reading_arguments(recipe: Recipe, file_name: str) -> Iterator[str]:
    yield quoted(file_name)
    if _has_odd_names(recipe):
        yield "check.names = FALSE"
    if texts := recipe.mistakable_texts:
        headings = map(neutralised, texts) if recipe.is_published else texts
        classes = (f'{backticked(heading)} = "character"' for heading in headings)
        yield f"colClasses = c({', '.join(classes)})"
    if recipe.missing_marks:
        yield f"na.strings = {_texts(recipe.missing_marks)}"
    if not all(text.isascii() for name, values in recipe.read.items() for text in (name, *values.levels)):
        yield 'encoding = "UTF-8"'


def _conversions(recipe: Recipe, data: str) -> Iterator[str]:
    if recipe.is_published and any(map(is_neutralised, recipe.read)):
        yield f'names({data}) <- sub("^\'", "", names({data}))'
    for name, values in (recipe.columns if recipe.is_published else recipe.read).items():
        column = f"{data}${backticked(name)}"
        if values.kind == "date" and has_times(values):
            yield f'{column} <- as.numeric(as.POSIXct({column}, tz = "UTC", format = "%F %H:%M:%OS")) / 86400  # days'
        elif values.kind == "date":
            yield (
                f'{column} <- as.Date({column}, "%F")'
                if recipe.read[name].has_gaps
                else f"{column} <- as.Date({column})"
            )
        elif recipe.is_published and any(map(is_neutralised, values.levels)):
            yield f'{column} <- sub("^\'", "", {column})'
        elif values.kind == "logical" and not recipe.is_published:
            yield f"{column} <- as.logical({column})"  # R would read True and False as text
        elif recipe.mentions("*", "+") and is_whole(values):
            yield f"{column} <- as.numeric({column})"  # R would read integers, whose product is NA past 2^31


def _picking(recipe: Recipe, data: str) -> Iterator[str]:
    """Before lm(), and not within it, so that the figure has the same rows."""
    if recipe.conditions:
        parts = list(map(RWriter(recipe.before_picking).expression, recipe.conditions))
        if len(parts) > 1 and isinstance(parts[0], Binary) and parts[0].operator == "|":
            parts[0] = Parentheses(parts[0])
        yield f"{data} <- subset({data}, {' & '.join(map(deparse, parts))})"


def _ordering(recipe: Recipe, data: str) -> Iterator[str]:
    for name, values in recipe.columns.items():
        if values.kind == "factor" and not _sorts_alike_everywhere(levels := _level_order(recipe, name, values)):
            column = f"{data}${backticked(name)}"
            yield f"{column} <- factor({column}, levels = {_texts(levels)})"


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
