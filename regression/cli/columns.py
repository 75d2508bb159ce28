"""A data file's columns, as a table for the terminal."""

from textwrap import shorten

from regression.data import Table, open_table
from regression.dataset import Dataset
from regression.errors import InputError

_LEVELS_SHOWN = 4


def column_listing(dataset: Dataset) -> str:
    table = open_table(dataset)
    rows = [("Column", "Type", "Missing", "Values"), *((name, *_described(table, name)) for name in table.names)]
    width = max(len(row[0]) for row in rows)
    lines = [f"{name:{width}}  {kind:10} {missing:>7}  {values}".rstrip() for name, kind, missing, values in rows]
    return "\n".join([f"{table.name} has {len(table):,} row{'' if len(table) == 1 else 's'}.", "", *lines])


def _described(table: Table, name: str) -> tuple[str, str, str]:
    try:
        column = table.column(name)
    except InputError as error:
        return "unreadable", "", str(error)
    kind: str = table.reading([name]).columns[0].kind
    present = column.dropna()
    if present.empty:
        kind, values = "empty", ""
    elif kind == "number":
        values = f"{present.min():.7g} to {present.max():.7g}"
    elif kind == "date":
        values = f"{present.min().date()} to {present.max().date()}"
    else:
        levels = present.unique()
        values = ", ".join(shorten(str(level), 30, placeholder="...") for level in levels[:_LEVELS_SHOWN])
        values += f" and {len(levels) - _LEVELS_SHOWN:,} more" if len(levels) > _LEVELS_SHOWN else ""
    return kind, f"{len(column) - len(present):,}", values
