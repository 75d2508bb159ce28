"""Keys made from content, never from time stamps."""

import os
import sys
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cache
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any

from msgspec import msgpack

PACKAGE = Path(__file__).resolve().parents[1]
# Templates are keyed apart, and the others make no part of a site.
_NOT_KEYED = ("templates", "__pycache__", "preview", "starter")


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def digest_of_file(path: Path | str) -> str:
    with open(path, "rb") as file:  # noqa: PTH123 (a Path for each of a site's files is a cost that shows)
        return file_digest(file, sha256).hexdigest()


def key_of(*inputs: object) -> str:
    """The key of something that this program makes from `inputs`."""
    return digest(msgpack.encode([_program(), *inputs], enc_hook=_by_name))


def meaning(spec: Any, kind: type | None = None) -> list[object]:
    """What a spec says, apart from where it says it, so that moving it stales nothing."""
    assert is_dataclass(spec)
    return [getattr(spec, field.name) for field in fields(kind or spec) if field.compare]


def _by_name(path: Path) -> str:
    """Only a data file's name reaches a page; its content is keyed apart."""
    return path.name


@cache
def _program() -> str:
    """Our own code, Python, and the version of every installed library."""
    code = {path.relative_to(PACKAGE).as_posix(): digest(path.read_bytes()) for path in _sources()}
    # These names hold the versions, and listing them is many times quicker than asking importlib.metadata.
    libraries: set[str] = set()
    for folder in sys.path:
        with suppress(OSError):
            libraries.update(name for name in os.listdir(folder) if name.endswith((".dist-info", ".egg-info")))  # noqa: PTH208
    return digest(msgpack.encode([code, sys.version, sorted(libraries)]))


def _sources() -> list[Path]:
    found = []
    for folder, subfolders, names in os.walk(PACKAGE):
        subfolders[:] = [name for name in subfolders if name not in _NOT_KEYED]
        found += [Path(folder, name) for name in names]
    return sorted(found)
