"""Add an analysis to the config, or list a data file's columns."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import Any

from regression.cli.options import add_config
from regression.errors import InputError

_MODEL_KEYS = ("x", "y", "formula", "group", "weights", "subset", "title")
_READING_KEYS = ("sheet", "separator", "decimal", "encoding", "missing", "date_format", "skip")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("data", type=Path, metavar="DATA", help="a data file, or the name of one in content/data/")
    add("--x", action="append", metavar="COL", help="the predictor's column; repeat --x for more")
    add("--y", metavar="COL", help="the response's column")
    add("--formula", help='the model as an R formula, such as "mpg ~ log(hp)", instead of --x and --y')
    add("--group", metavar="COL", help="a column whose values each get a colour and a line")
    add("--weights", metavar="COL", help="the column of weights")
    add("--subset", metavar="CONDITION", help='which rows to use, such as "Month > 6"')
    add("--title", help="the report's title (default: generated)")
    add("--id", help="the analysis's id (default: made from the model)")
    add_config(parser)
    add = parser.add_argument_group("where a file needs help (as the keys of dataset)").add_argument
    add("--sheet", help="a workbook's sheet, by name or position")
    add("--separator", metavar="MARK", help="what parts the cells")
    add("--decimal", metavar="MARK", help="the decimal mark")
    add("--encoding", metavar="NAME", help="the text's encoding")
    add("--missing", action="append", metavar="MARK", help="one more mark for a missing value")
    add("--date-format", metavar="FORMAT", help="as in %%d/%%m/%%Y")
    add("--skip", type=_line_count, metavar="N", help="how many lines stand above the header")


def run(arguments: Namespace) -> None:
    from regression.pipeline.adding import add_analysis, dataset_named

    model, reading = _given(arguments, _MODEL_KEYS), _given(arguments, _READING_KEYS)
    dataset = dataset_named(arguments.data, reading, arguments.config)
    if not model:
        from regression.cli.columns import column_listing

        print(column_listing(dataset))
        print("\nTo add an analysis, give --x and --y, or --formula.")
        return
    if model.keys() & {"x", "y", "formula"} not in ({"x", "y"}, {"formula"}):
        raise InputError("Give either --formula, or both --x and --y. With none of them, the columns are listed.")

    from textwrap import fill

    had_config = arguments.config.exists()
    added = add_analysis(arguments.config, dataset, model, arguments.id)
    print(*(fill(paragraph, 100) for paragraph in added.finding), sep="\n\n", end="\n\n")
    if added.copy:
        print(f"The project has its own copy of the data, {added.copy}. Make any corrections there.")
        print("Once it is committed, whoever can read the repository can read all its columns.")
    if added.is_new:
        config = arguments.config if had_config else f"a new {arguments.config}"
        print(f'Added "{added.id}" to {config}. See its report with: lmsite serve')
    else:
        print(f'{arguments.config} has this analysis already, as "{added.id}".')


def _given(arguments: Namespace, keys: tuple[str, ...]) -> dict[str, Any]:
    given = {key: value for key in keys if (value := getattr(arguments, key)) not in (None, "")}
    return {key: tuple(value) if isinstance(value, list) else value for key, value in given.items()}


def _line_count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f'"{text}" is not a whole number')
    return int(text)
