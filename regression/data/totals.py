"""Finds the rows that sum up others. A label raises the suspicion, and the arithmetic or the layout confirms it."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from regression.data.arithmetic import Match, dwarfs, is_convincing, match_statistic, match_sum
from regression.data.body import Body
from regression.data.grid import is_text
from regression.data.numerals import lenient_numbers
from regression.data.summary_words import summary_kind
from regression.errors import InputError

_MOST_COLUMNS = 20
_MOST_BLOCKS = 20
_FOOT_ROWS = 10


class _Group(NamedTuple):
    """The rows that share a suspicious label."""

    kind: str  # as from summary_kind, or "empty"
    column: int
    rows: np.ndarray


def drop_totals(body: Body, decimal: str | None) -> None:
    if np.count_nonzero(body.kept) > 1:
        with np.errstate(all="ignore"):
            _Totals(body, decimal).drop()


class _Totals:
    """Masks and row numbers here run over the body's kept rows."""

    def __init__(self, body: Body, decimal: str | None) -> None:
        self.body, self.decimal = body, decimal
        self.chosen = body.kept.copy()
        self.is_total = np.zeros(np.count_nonzero(self.chosen), bool)
        self.valued = sorted(body.header.valued - body.unused)[:_MOST_COLUMNS]

    @cached_property
    def positions(self) -> np.ndarray:
        return np.flatnonzero(self.chosen)

    @cached_property
    def columns(self) -> list[np.ndarray]:
        return [self._numbers(column) for column in self.valued]

    def _numbers(self, column: int) -> np.ndarray:
        cells = self.body.grid.values(column, self.chosen)
        if is_text(cells):
            return lenient_numbers(cells.to_numpy(object), self.decimal)
        return cells.to_numpy(float, na_value=np.nan)

    def drop(self) -> None:
        groups = self._groups()
        self._find_unlabelled()
        if groups:
            self._find_labelled(groups)
        for row in np.flatnonzero(self.is_total):
            self.body.set_aside("total", int(self.positions[row]))

    def _groups(self) -> list[_Group]:
        masks: dict[tuple[str, int, str], np.ndarray] = defaultdict(lambda: np.zeros(len(self.is_total), bool))
        for (column, label), positions in self.body.labels.items():
            rows = np.searchsorted(self.positions, positions[self.chosen[positions]])
            kind, is_among_values = summary_kind(label) or "empty", column in self.body.header.valued
            if kind == "certain" or (is_among_values and label and label.lower() != "n"):
                self.is_total[rows] = True
            elif len(rows) and not is_among_values and (label or 2 * len(rows) < len(self.is_total)):
                # Subtotals such as "North Total" and "South Total" are judged together.
                masks[kind, column, "" if " " in label else label.lower()][rows] = True
        return [_Group(kind, column, rows) for (kind, column, _), rows in masks.items()]

    def _pairs(self, row: int, parts: np.ndarray | slice) -> list[tuple[float, np.ndarray]]:
        return [(values[row], values[parts]) for values in self.columns if np.isfinite(values[row])]

    def _find_unlabelled(self) -> None:
        """Looks at both ends for a row with no label, or one such as "World", that is the sum or mean of the rest."""
        count, start, end = len(self.is_total), int(self.chosen.argmax()), self.body.end
        if count < 4:
            return
        first, last = self._rows(start, start + 20), self._rows(max(start + 1, end - 25), end)
        usual = first[1 : max(count - 3, 3)]
        ends = [*enumerate(last[-3:], count - len(last[-3:])), (0, first[0])]
        are_large = [*self._outgrow(last[-3:], last[:-3]), *self._outgrow(first[:1], usual)]
        for (row, cells), is_large in zip(ends, are_large, strict=True):
            has_gap = any(not cell and all(others) for cell, *others in zip(cells, *usual, strict=False))
            if row not in (1, 2) and not self.is_total[row] and (has_gap or is_large):
                self.is_total[row] = self._is_unlabelled_summary(row, cells, has_gap)

    def _rows(self, start: int, end: int) -> list[list[str]]:
        return list(self.body.grid.rows(start + np.flatnonzero(self.chosen[start:end])))

    def _outgrow(self, rows: list[list[str]], beside: list[list[str]]) -> np.ndarray:
        """A quick test that spares most tables the arithmetic: which rows are far larger than those beside them?"""
        if len(beside) < 9:
            return np.ones(len(rows), bool)
        written = [row[column] if column < len(row) else "" for row in rows + beside for column in self.valued]
        numbers = lenient_numbers(np.array(written, object), self.decimal)
        sizes = np.nan_to_num(abs(numbers)).reshape(len(rows + beside), len(self.valued))
        usual = sizes[len(rows) :]
        # Even among values of both signs, a sum grows with the root of their number.
        least = np.maximum(2 * np.median(usual, axis=0), usual.mean(axis=0) * len(self.is_total) ** 0.5 / 100)
        return (sizes[: len(rows)] > least).any(axis=1)

    def _is_unlabelled_summary(self, row: int, cells: list[str], has_gap: bool) -> bool:
        span = slice(0, row) if row else slice(1, None)  # which, unlike a mask, copies nothing
        pairs = self._pairs(row, span.start + np.flatnonzero(~self.is_total[span]) if self.is_total.any() else span)
        sums = [match_sum(np.array([value]), values) for value, values in pairs]
        if not has_gap or row == 0:
            # A lone column of doublings ends in the sum of the rest, and so does a first row among halvings.
            is_named = len(self.valued) < len(cells) and row > 0
            return Match.PRECISE in sums and (sum(map(bool, sums)) > 1 or (all(sums) and (is_named or has_gap)))
        if Match.PRECISE in sums or (sums and all(sums) and not cells[0] and 0 not in self.valued):
            return True
        means = [match_statistic("mean", *pair) for pair in pairs]
        return is_convincing(means) and all(means) and bool(len(means) > 1 or self.is_total[row - 1])

    def _find_labelled(self, groups: list[_Group]) -> None:
        def any_of(kinds: tuple[str, ...]) -> np.ndarray:
            return np.any([self.is_total, *(group.rows for group in groups if group.kind in kinds)], axis=0)

        labelled = any_of(tuple(group.kind for group in groups if group.kind != "empty"))
        is_lone = [group.rows for group in groups if group.kind != "empty" and group.rows.sum() == 1]
        summing = any_of(("sum", "phrase", "mean"))
        foot = np.logical_and.accumulate(np.any([summing, *is_lone], axis=0)[::-1])[::-1]
        for group in groups:
            if group.kind in ("sum", "phrase", "mean", "empty"):
                exclusions = [self.is_total, any_of(("sum",)) | foot, summing | foot]
                if (
                    self._adds_up(group, exclusions)
                    or self._closes_blocks(group)
                    or self._lacks_labels(group, groups, labelled)
                ):
                    self.is_total |= group.rows
        ends = [
            (row, group)
            for group in groups
            if group.kind != "empty"
            for row in np.flatnonzero(group.rows & foot)[-_FOOT_ROWS:]
        ]
        for row, group in ends:
            self.is_total[row] |= self._sums_up_the_rest(row, group, foot)
        for row, group in ends:  # Below a summary, a row with such a label is one too.
            self.is_total[row] |= group.rows.sum() == 1 and (self.is_total & foot)[:row].any()
        for group in groups:
            if group.kind == "sum":
                self._refuse_doubtful(group, foot)

    def _adds_up(self, group: _Group, exclusions: list[np.ndarray]) -> bool:
        """Whether the rows together add up to all the others, wherever they stand."""
        columns = [values for values in self.columns if np.isfinite(values[group.rows]).any()]
        for excluded in exclusions:
            others = ~group.rows & ~excluded
            matches = [match_sum(values[group.rows], values[others], tiers=3) for values in columns]
            if group.kind == "sum" and (
                Match.PRECISE in matches or (any(matches) and (all(matches) or group.rows[-1]))
            ):
                return True
            if group.kind in ("mean", "empty") and group.rows.sum() > 1 and not all(matches):
                continue
            if is_convincing(matches) or (group.kind == "phrase" and any(matches) and group.rows.sum() > 1):
                return True
        return False

    def _closes_blocks(self, group: _Group) -> bool:
        """Whether each of the rows is the sum, or the mean, of the block of rows above it."""
        ends = np.flatnonzero(group.rows & ~self.is_total)[:_MOST_BLOCKS]
        matches = []
        for start, end in zip([0, *ends + 1], ends, strict=False):
            pairs = self._pairs(end, start + np.flatnonzero(~self.is_total[start:end]))
            statistic = "mean" if group.kind == "mean" else "sum"
            block = [match_statistic(statistic, value, parts) for value, parts in pairs if (parts != value).any()]
            if not any(block):
                return False
            matches += block
        return (len(ends) > 1 or group.kind == "sum") and is_convincing(matches) and Match.PRECISE in matches

    def _lacks_labels(self, group: _Group, groups: list[_Group], labelled: np.ndarray) -> bool:
        """Whether the rows leave empty another column of labels, which all the ordinary rows fill."""
        return group.kind != "empty" and any(
            other.kind == "empty" and other.rows[group.rows].all() and labelled[other.rows].all() for other in groups
        )

    def _sums_up_the_rest(self, row: int, group: _Group, foot: np.ndarray) -> bool:
        is_level = group.rows.sum() > 1
        others = ~self.is_total & (~foot | group.rows)
        others[row] = False
        pairs = self._pairs(row, others)
        statistics = ("sum", "mean") if group.kind in ("sum", "phrase", "mean") else (group.kind,)
        matches = [max(match_statistic(statistic, *pair) for statistic in statistics) for pair in pairs]
        if is_level:
            # Rows rated Average lie near the mean by nature, so one column is too little.
            return Match.PRECISE in matches and all(matches) and (len(matches) > 1 or group.kind != "mean")
        if group.kind in ("sum", "phrase") and (not pairs or any(dwarfs(*pair) for pair in pairs)):
            return True
        is_usual = group.kind in ("sum", "mean", "median", "spread") and others.sum() > 4
        return is_convincing(matches) or (bool(matches) and all(matches) and (is_usual or foot.sum() > 1))

    def _refuse_doubtful(self, group: _Group, foot: np.ndarray) -> None:
        """A total of rates is no sum, so it cannot be told from a firm called Total that stands in the same place."""
        rows = np.flatnonzero(group.rows & ~self.is_total)
        is_at_an_end = len(rows) == 1 and (rows[0] == 0 or foot[rows[0]])
        if is_at_an_end or self._pools_pairs(rows):
            position = int(self.positions[rows[0]])
            label = next(self.body.grid.rows([position]))[group.column]
            raise InputError(
                f'{self.body.where(position)}: the row "{label}" stands where a total would, but is not the sum of '
                "the others. If it is a total, delete it and any like it. If it is an observation, rename it."
            )

    def _pools_pairs(self, rows: np.ndarray) -> bool:
        """Whether every third row lies between the two beside it, as a rate for all lies between men's and women's."""
        if len(rows) < 4 or (np.diff(rows) != 3).any() or rows[0] not in (0, 2) or len(self.is_total) != 3 * len(rows):
            return False
        blocks = [values.reshape(-1, 3) for values in self.columns]
        spans = [(block[:, rows[0]], np.delete(block, rows[0], axis=1)) for block in blocks]
        return not any(((pooled < pair.min(axis=1)) | (pooled > pair.max(axis=1))).any() for pooled, pair in spans)
