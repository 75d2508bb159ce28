"""A file's bytes, unpacked within a limit."""

import gzip
import zlib
from pathlib import Path

from regression.errors import InputError

MAX_BYTES = 2**31
# Tables pack about five to one. Past this size, a far higher ratio marks a file made to fill the memory.
FREELY_UNPACKED = 2**28
MAX_PACKING = 50
MAX_CELLS = 50_000_000


def check_size(name: str, unpacked: int, packed: int) -> None:
    limit = min(MAX_BYTES, max(FREELY_UNPACKED, MAX_PACKING * packed))
    if unpacked > limit:
        raise InputError(
            f"{name} is too large: its unpacked size is over the limit of {limit // 2**20:,} MB. "
            "Save only the columns that you need, as plain CSV."
        )


def check_cells(name: str, rows: int, columns: int, limit: int = MAX_CELLS) -> None:
    if rows * columns > limit:
        raise InputError(
            f"{name} is too large: {rows:,} rows by {columns:,} columns is over the limit of {limit:,} cells. "
            "Delete any stray cells far from the table, or save it as CSV."
        )


def changed(path: Path) -> InputError:
    return InputError(f"{path.name} changed while it was being read. Try again.")


def read_bytes(path: Path) -> bytes:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise InputError(f"{path.name} is not a file.")
        check_size(path.name, size, size)
        data = path.read_bytes()
    except FileNotFoundError:
        raise InputError(f"There is no file {path}.") from None
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error.strerror}.") from None
    return _gunzip(path, size) if data.startswith(b"\x1f\x8b") else data


def _gunzip(path: Path, packed: int) -> bytes:
    pieces, size = [], 0
    try:
        with gzip.open(path) as file:
            while piece := file.read(2**22):
                size += len(piece)
                check_size(path.name, size, packed)
                pieces.append(piece)
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{path.name} cannot be unpacked: it is damaged or cut short.") from None
    return b"".join(pieces)
