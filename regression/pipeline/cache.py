"""Plain values on disk, by key. Each entry carries a checksum, so a torn or damaged one is just a miss."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import DecodeError, msgpack

from regression.pipeline.keys import digest

FOLDER = ".lmsite-cache"
# Entries that the site no longer uses are kept up to these limits, so that undoing an edit is quick.
SPARE_ENTRIES = 200
SPARE_BYTES = 32_000_000

_CHECKSUM_LENGTH = 64


class Cache:
    def __init__(self, root: Path, ignore_old: bool) -> None:
        self._entries = root / FOLDER / "entries"
        self._ignore_old = ignore_old
        self._in_use: set[str] = set()
        # What this build has read or made stays in memory, so it needs no cache that can be written to.
        self._held: dict[str, bytes] = {}
        self._has_written = False

    def get(self, key: str, kind: Any) -> Any:
        if (encoded := self.read(key)) is not None:
            with suppress(DecodeError):
                return msgpack.decode(encoded, type=kind)
        return None

    def put(self, key: str, value: object) -> None:
        self.write(key, msgpack.encode(value))

    def read(self, key: str) -> bytes | None:
        self.keep(key)
        if key not in self._held and not self._ignore_old:
            with suppress(OSError):
                entry = (self._entries / key).read_bytes()
                encoded = entry[_CHECKSUM_LENGTH:]
                if entry[:_CHECKSUM_LENGTH] == _checksum(key, encoded):
                    self._held[key] = encoded
        return self._held.get(key)

    def write(self, key: str, encoded: bytes) -> None:
        self.keep(key)
        self._held[key] = encoded
        with suppress(OSError):
            if not self._has_written:
                self._entries.mkdir(parents=True, exist_ok=True)
                (self._entries.parent / ".gitignore").write_text("*\n")
                self._has_written = True
            (self._entries / key).unlink(missing_ok=True)  # ext4 waits for the disk when a file is overwritten
            (self._entries / key).write_bytes(_checksum(key, encoded) + encoded)

    def keep(self, *keys: str) -> None:
        """Marks entries as in use without reading them."""
        self._in_use.update(keys)

    def prune(self) -> None:
        if not self._has_written:
            return
        with suppress(OSError):  # another build may be pruning too
            spare = [(path.stat(), path) for path in self._entries.iterdir() if path.name not in self._in_use]
            size = 0
            for count, (status, path) in enumerate(sorted(spare, key=lambda entry: -entry[0].st_mtime_ns)):
                size += status.st_size
                if count >= SPARE_ENTRIES or size > SPARE_BYTES:
                    path.unlink()


def _checksum(key: str, encoded: bytes) -> bytes:
    return digest(f"{key}{digest(encoded)}".encode()).encode()
