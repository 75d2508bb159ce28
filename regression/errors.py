"""The user's mistakes: where they are, and what was probably meant."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple


class Place(NamedTuple):
    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


class InputError(Exception):
    """One or more mistakes of the user's, each a message that needs no traceback."""

    def __str__(self) -> str:
        return "\n".join(self.args)


@contextmanager
def located(place: Place) -> Iterator[None]:
    """Puts `place` in front of each mistake raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(*(f"{place}: {message}" for message in error.args)) from None


class Mistakes:
    """Gathers mistakes, so that one run reports them all."""

    def __init__(self) -> None:
        self.messages: list[str] = []

    def add(self, place: Place, message: str) -> None:
        self.messages.append(f"{place}: {message}")

    @contextmanager
    def gather(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.messages.extend(error.args)

    def raise_any(self) -> None:
        if self.messages:
            raise InputError(*dict.fromkeys(self.messages))


def suggestion(name: str, choices: Iterable[str], most: int = 12) -> str:
    """A sentence with the nearest right name or, where none is near, the choices. It starts with a space."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    if near := get_close_matches(name.casefold(), by_folded, n=1):
        return f' Did you mean "{by_folded[near[0]]}"?'
    if not by_folded:
        return ""
    listed = ", ".join(f'"{choice}"' for choice in list(by_folded.values())[:most])
    more = f" and {len(by_folded) - most} more" if len(by_folded) > most else ""
    return f" The choices are {listed}{more}."
