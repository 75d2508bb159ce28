"""Shows how far a long build has come: a bar in a terminal, and plain lines elsewhere."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

SECONDS_BEFORE_BAR = 1.0
SECONDS_BETWEEN_LINES = 3.0


@contextmanager
def progress_shown() -> Iterator[Callable[[int, int], None]]:
    last, bar = monotonic(), None

    def show_line(done: int, total: int) -> None:
        nonlocal last
        if monotonic() - last >= SECONDS_BETWEEN_LINES and done < total:
            last = monotonic()
            print(f"Building: {done} of {total}", file=sys.stderr, flush=True)

    def show_bar(done: int, total: int) -> None:
        nonlocal bar
        if bar is not None:
            bar.update(done - bar.n)
        elif monotonic() - last >= SECONDS_BEFORE_BAR and done < total:
            bar = _bar(done, total)

    try:
        yield show_bar if sys.stderr.isatty() else show_line
    finally:
        if bar is not None:
            bar.close()


def _bar(done: int, total: int) -> Any:
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # its watching thread would rule out forking workers
    return tqdm(initial=done, total=total, leave=False, bar_format="Building {bar:30} {n} of {total}, {remaining} left")
