"""Finds the rows that sum up others. A label raises the suspicion, and the arithmetic or the layout confirms it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np
import pandas as pd

from regression.data.body import Body
from regression.data.header import is_value
from regression.data.numerals import lenient_numbers
from regression.data.summary_words import summary_kind
from regression.errors import InputError

_MOST_COLUMNS = 20
_STATISTICS: tuple[Callable[[np.ndarray], float], ...] = (
    np.mean,
    np.median,
    np.min,
    np.max,
    np.sum,
    np.std,
    len,
    lambda values: np.std(values, ddof=1),
    lambda values: np.var(values, ddof=1),
    lambda values: np.std(values, ddof=1) / np.sqrt(len(values)),
)


def drop_totals(body: Body, decimal: str | None) -> None:
    if body.kept.any():
        with np.errstate(all="ignore"):
            _Totals(body, decimal).drop()


def _rounding(values: np.ndarray) -> float:
    """Half of the last decimal place in which the values are written."""
    some = values[np.isfinite(values)][:50]
    return next((0.5 / 10**places for places in range(9) if (np.round(some, places) == some).all()), 0.0)


def _is_sum(totals: np.ndarray, parts: np.ndarray, most_times: int = 1) -> bool:
    """Whether the totals add up to the parts: once, or once for each tier of subtotals."""
    total, whole = np.nansum(totals), np.nansum(parts)
    times = np.round(total / whole)
    if not 1 <= times <= most_times or np.count_nonzero(np.nan_to_num(parts[:1000])) < 2:
        return False
    # Parts that were rounded after they were added may miss their total by a little.
    slack = _rounding(totals) * np.sqrt(len(totals)) + _rounding(parts) * np.sqrt(len(parts))
    return bool(abs(total - times * whole) <= min(slack, 2e-3 * abs(total)) + 1e-9 * abs(total))


def _is_statistic(value: float, parts: np.ndarray, statistics: tuple[Callable[[np.ndarray], float], ...]) -> bool:
    parts = parts[np.isfinite(parts)]
    slack = _rounding(np.array([value])) + 1e-9 * abs(value)
    return len(parts) > 1 and any(abs(statistic(parts) - value) <= slack for statistic in statistics)


class _Totals:
    """Rows are counted here among the body's kept rows."""

    def __init__(self, body: Body, decimal: str | None) -> None:
        self.body, self.decimal = body, decimal
        self.chosen = body.kept.copy()
        self.is_total = np.zeros(np.count_nonzero(self.chosen), bool)
        self.numbers: dict[int, np.ndarray] = {}

    @cached_property
    def positions(self) -> np.ndarray:
        return np.flatnonzero(self.chosen)

    def columns(self) -> Iterator[np.ndarray]:
        for column in sorted(self.body.header.valued):
            if column < len(self.body.header.names) and (column in self.numbers or len(self.numbers) < _MOST_COLUMNS):
                if column not in self.numbers:
                    self.numbers[column] = lenient_numbers(self.body.grid.values(column, self.chosen), self.decimal)
                yield self.numbers[column]

    def drop(self) -> None:
        if self.body.labels:
            self._by_label()
        self._by_arithmetic_alone()
        for row in np.flatnonzero(self.is_total):
            self.body.set_aside("total", int(self.positions[row]))

    def _by_label(self) -> None:
        groups: dict[tuple[str, int, str], np.ndarray] = defaultdict(lambda: np.zeros(len(self.is_total), bool))
        for (column, label), positions in self.body.labels.items():
            rows = np.searchsorted(self.positions, positions[self.chosen[positions]])
            kind = summary_kind(label) or "empty"
            if kind == "certain" or (kind != "empty" and column in self.body.header.valued):
                self.is_total[rows] = True
            elif len(rows) and (kind != "empty" or 2 * len(rows) < len(self.is_total)):
                # Subtotals such as "North Total" and "South Total" are judged together.
                groups[kind, column, "" if kind == "phrase" else label.lower()][rows] = True
        labelled, summed = self.is_total.copy(), self.is_total.copy()
        for (kind, _, _), rows in groups.items():
            labelled |= rows & (kind != "empty")
            summed |= rows & (kind == "sum")
        foot = np.logical_and.accumulate(labelled[::-1])[::-1]
        for (kind, column, _), rows in sorted(groups.items(), key=lambda group: group[0][0] != "phrase"):
            is_sum_word = kind != "statistic"
            if self._add_up(rows, [self.is_total, labelled, summed | foot], is_sum_word) or self._close_blocks(
                rows, kind, labelled
            ):
                self.is_total |= rows
            elif kind in ("sum", "phrase") and column not in self.body.header.valued:
                self.is_total |= rows & self._lack_other_labels(rows, column)
        for (kind, column, _), rows in sorted(groups.items(), key=lambda group: group[0][0] == "sum"):
            if kind != "empty":
                self._judge_ends(kind, column, rows, foot)

    def _add_up(self, rows: np.ndarray, exclusions: list[np.ndarray], is_sum_word: bool) -> bool:
        """Whether the rows together add up to all the others, wherever they stand."""
        count = np.count_nonzero(rows)
        for excluded in exclusions:
            others = ~rows & ~excluded
            columns = [values for values in self.columns() if np.isfinite(values[rows]).any()]
            sums = [
                values for values in columns if _is_sum(values[rows], values[others], min(count, 1 + 2 * is_sum_word))
            ]
            # Small counts can add up by chance.
            if sums and (len(sums) == len(columns) or any(self._is_exact(values[rows]) for values in sums)):
                return True
            if sums and is_sum_word and (rows[-1] or 2 * len(sums) >= len(columns)):
                return True
        return False

    @staticmethod
    def _is_exact(totals: np.ndarray) -> bool:
        return bool(abs(np.nansum(totals)) >= 200 * _rounding(totals))

    def _close_blocks(self, rows: np.ndarray, kind: str, labelled: np.ndarray) -> bool:
        """Whether each of the rows is the sum or the mean of the block of rows above it."""
        ends = np.flatnonzero(rows)[:20]
        if len(ends) < 2 and kind != "sum":
            return False
        statistics = (np.sum, np.mean, np.median) if kind == "statistic" else (np.sum,)
        for start, end in zip([0, *ends + 1], ends, strict=False):
            block = start + np.flatnonzero(~labelled[start:end])
            pairs = [(values[end], values[block]) for values in self.columns() if np.isfinite(values[end])]
            pairs = [(value, parts) for value, parts in pairs if (parts != value).any()]
            hits = sum(_is_statistic(value, parts, statistics) for value, parts in pairs)
            if not hits or 2 * hits <= len(pairs):
                return False
        return True

    def _lack_other_labels(self, rows: np.ndarray, column: int) -> bool:
        """Whether the rows leave empty some other column of labels that every other row fills."""
        positions = self.positions[rows]
        return any(
            np.isin(positions, empty).all()
            and len(self.positions) > 2 * len(empty)
            and np.isin(empty[self.chosen[empty]], self.positions[rows | self.is_total | self._labelled]).all()
            for (other, label), empty in self.body.labels.items()
            if not label and other != column and other not in self.body.header.valued
        )

    @cached_property
    def _labelled(self) -> np.ndarray:
        named = [positions for (_, label), positions in self.body.labels.items() if label]
        return np.isin(self.positions, np.concatenate(named))

    def _judge_ends(self, kind: str, column: int, rows: np.ndarray, foot: np.ndarray) -> None:
        """Judges a labelled row at the foot of the table, or a lone "Total" at its head, by itself."""
        is_level = np.count_nonzero(rows & ~self.is_total) > 1
        ends = foot.copy()
        ends[0] = kind == "sum" and not is_level
        for row in np.flatnonzero(rows & ends & ~self.is_total)[-5:]:
            alone = np.arange(len(rows)) == row
            others = ~self.is_total & ~alone & (~foot | (rows & is_level))
            pairs = [(values[row], values[others]) for values in self.columns() if np.isfinite(values[row])]
            if not others.any():
                continue
            if is_level:
                hits = sum(_is_statistic(*pair, (np.sum, np.mean)) and self._is_exact(pair[0][None]) for pair in pairs)
                is_summary = hits == len(pairs) > 0
            else:
                hits = sum(_is_statistic(value, parts, _STATISTICS) for value, parts in pairs)
                is_summary = (
                    2 * hits > len(pairs) or not pairs or self.is_total[foot & (np.arange(len(rows)) < row)].any()
                )
            # A total that was not brought up to date still dwarfs the rows.
            dwarfs = kind != "statistic" and any(_dwarfs(value, parts) for value, parts in pairs)
            if is_summary or (dwarfs and not is_level) or self._lack_other_labels(alone, column):
                self.is_total[row] = True
            elif kind == "sum" and not is_level:
                position = int(self.positions[row])
                label = next(self.body.grid.rows([position]))[column]
                raise InputError(
                    f'{self.body.where(position)}: the row "{label}" stands where a total would, but is not the sum '
                    "of the others. If it is a total, delete it. If it is an observation, move it among the others."
                )

    def _by_arithmetic_alone(self) -> None:
        """A last row with no label, or one in a language not known here, that is the sum or the mean of the rest."""
        if len(self.is_total) < 4 or self.is_total[-1]:
            return
        position = len(self.chosen) - 1 - int(self.chosen[::-1].argmax())
        cells = next(self.body.grid.rows([position]))
        sample = [row for row in self.body.header.sample[:-1] if len(row) == len(cells)][:20]
        has_gap = any(not cell and sample and all(row[column] for row in sample) for column, cell in enumerate(cells))
        if not has_gap and not self._outgrows(cells, sample):
            return
        others = ~self.is_total
        others[-1] = False
        pairs = [(values[-1:], values[others]) for values in self.columns() if np.isfinite(values[-1])]
        sums = [total for total, parts in pairs if _is_sum(total, parts)]
        exact = any(map(self._is_exact, sums)) or len(others) > 6
        means = [
            total for total, parts in pairs if _is_statistic(total[0], parts, (np.mean,)) and self._is_exact(total)
        ]
        if has_gap:
            self.is_total[-1] = (bool(sums) and (exact or len(sums) == len(pairs))) or len(means) == len(pairs) > 1
        else:
            self.is_total[-1] = exact and (len(sums) > 1 or len(sums) == len(pairs) > 0)

    def _outgrows(self, cells: list[str], sample: list[list[str]]) -> bool:
        """A quick test that spares most tables the arithmetic: is a last value above the first rows' sum?"""
        for column in sorted(self.body.header.valued)[:_MOST_COLUMNS]:
            if column < len(cells) and is_value(cells[column]):
                values = lenient_numbers(
                    pd.Series([row[column] for row in [*sample, cells]], dtype=object), self.decimal
                )
                if abs(values[-1]) >= 0.99 * abs(np.nansum(values[:-1])):
                    return True
        return False


def _dwarfs(value: float, parts: np.ndarray) -> bool:
    return bool(value > 1.5 * np.nanmax(parts, initial=0) and 0.7 < value / np.nansum(parts) < 1.5)
