"""Tells when a source of the site is saved."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import sleep
from typing import NamedTuple

from watchfiles import Change, watch

from regression.errors import Mistakes
from regression.project.config import read_config

# A save is several events. It counts as over after this long without one.
_QUIET_MS = 10
_IDLE_MS = 100
_NOT_UTF8 = re.compile("[\ud800-\udfff]")  # watchfiles cannot take such a path


class _Sources(NamedTuple):
    files: frozenset[Path]
    """Whether they exist or not."""
    whole_folders: frozenset[Path]

    @property
    def folders(self) -> set[Path]:
        """Each is watched without its subfolders, as the config may stand beside a venv or in a home folder."""
        above = {next(filter(os.path.isdir, file.parents)) for file in self.files}
        return {folder for folder in above | self.whole_folders if not _NOT_UTF8.search(str(folder))}

    def include(self, _: Change, name: str) -> bool:
        path = Path(name)
        is_editors_own = path.name.startswith((".", "#", "~$")) or name.endswith("~")
        if path.parent in self.whole_folders and not is_editors_own:
            return True
        return any(file.is_relative_to(path) for file in self.files)


def saves(config: Path) -> Iterator[None]:
    """Yields after each save, and also whenever watching starts, since a save just before then went unseen."""
    while True:
        sources = _sources(config)
        folders = sources.folders
        batches = watch(
            *folders,
            watch_filter=sources.include,
            recursive=False,
            step=_QUIET_MS,
            rust_timeout=_IDLE_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        try:
            for number, changes in enumerate(batches):
                if changes or number == 0:
                    yield
                    # A folder that was made again under its old name is no longer watched.
                    is_replaced = any(Path(name) in folders for _, name in changes)
                    if is_replaced or (now := _sources(config)) != sources or now.folders != folders:
                        break
        except (FileNotFoundError, RuntimeError):  # a folder went before it was watched, or a file's name is not UTF-8
            sleep(_IDLE_MS / 1000)


def _sources(config: Path) -> _Sources:
    tops = [config.parent / "content", config.parent / "templates"]
    files, whole_folders = {config, *tops}, set()
    with suppress(Exception):  # the build reports it
        files |= read_config(config, Mistakes()).data_paths
    waiting = list(map(_real, tops))
    while waiting:
        folder = waiting.pop()
        if folder in whole_folders:
            continue
        with suppress(OSError), os.scandir(folder) as entries:
            whole_folders.add(folder)
            for entry in entries:
                if entry.is_dir() and not entry.name.startswith("."):
                    waiting.append(_real(Path(entry)))
                elif entry.is_symlink() and entry.is_file():
                    files.add(Path(entry))
    # A link can be pointed elsewhere, and its target can be saved.
    named = {path for file in files if "\0" not in str(file) for path in (_real(file.parent) / file.name, _real(file))}
    return _Sources(frozenset(named), frozenset(whole_folders))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises on a loop of links
