"""Users' text files, and the names that become addresses."""

import os
import re
import unicodedata
from pathlib import Path

from regression.errors import InputError, Place

LONGEST_NAME = 60


def read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        place = Place(str(path), error.object.count(b"\n", 0, error.start) + 1)
        raise InputError(f"{place}: This file is not UTF-8 text. Save it with the encoding UTF-8.") from None
    except OSError as error:
        raise InputError(f"{path}: This file cannot be read: {error.strerror}.") from None


def is_file(path: Path) -> bool:
    """Unlike Path.is_file, this takes any name that a user may type, however long."""
    return os.path.isfile(path)  # noqa: PTH113


def slugify(text: str) -> str:
    """Lower-case letters and digits of any script, joined by hyphens. Empty if there are none."""
    folded = unicodedata.normalize("NFC", text).lower()
    # Marks are kept because Indic scripts write vowels with them.
    kept = "".join(character if unicodedata.category(character)[0] in "LMN" else " " for character in folded)
    return re.sub(r" +", "-", kept.strip())[:LONGEST_NAME].rstrip("-")
