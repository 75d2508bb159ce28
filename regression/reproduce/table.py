"""The cleaned table as a CSV file, and what its readers must be told."""

import re
from collections.abc import Mapping
from typing import Literal

import numpy as np

from regression.model.values import LOGICAL_LEVELS, Values

# A spreadsheet runs a cell that starts with = + - or @, unless an apostrophe comes first. Text that starts with an
# apostrophe gets another, so that taking one off always gives the text back.
_NEEDS_APOSTROPHE = re.compile(r"\s*[=+\-@]|['\t\r]")
_READ_AS_VALUE = re.compile(r"(?i)\s.*|.*\s|[\d.#<].*|t|f|true|false|n/?a|nan|none|null|inf|infinity|", re.DOTALL)


def cleaned_csv(columns: Mapping[str, Values]) -> str:
    header = ",".join(map(_text_cell, columns))
    return "\n".join([header, *map(",".join, zip(*map(_cells, columns.values()), strict=True)), ""])


def is_neutralised(text: str) -> bool:
    return bool(_NEEDS_APOSTROPHE.match(text))


def has_plain_levels(values: Values) -> bool:
    """Whether a reader's defaults give the levels back, with none taken for a number or a missing value."""
    return not any(_READ_AS_VALUE.fullmatch(level) or is_neutralised(level) for level in values.levels)


def neutralised(text: str) -> str:
    return "'" + text if is_neutralised(text) else text


def has_times(values: Values) -> bool:
    return bool(np.any(values.data % 1 > 0))


def is_whole(values: Values) -> bool:
    return values.kind == "number" and not np.any(values.data % 1 > 0)


def _cells(values: Values) -> list[str]:
    if values.kind == "number":
        return [repr(number).removesuffix(".0") if number == number else "" for number in values.data.tolist()]
    if values.kind == "date":
        moments = values.to_series().to_numpy()
        unit: Literal["D", "s", "ms"]
        unit = "D" if not has_times(values) else "s" if np.all(moments == moments.astype("datetime64[s]")) else "ms"
        return [text.replace("NaT", "").replace("T", " ") for text in np.datetime_as_string(moments, unit).tolist()]
    texts = [*map(_text_cell, values.levels or LOGICAL_LEVELS), ""]
    return [texts[place] for place in np.nan_to_num(values.data, nan=-1).astype(int).tolist()]


def _text_cell(text: str) -> str:
    text = neutralised(text)
    return text if re.fullmatch(r"[\w.]+", text) else '"' + text.replace('"', '""') + '"'
