"""The output folder. A build touches only files that a build made, and never leaves half of one."""

import json
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from filelock import FileLock

from regression.errors import InputError
from regression.pipeline.keys import digest, digest_of_file

MANIFEST = ".lmsite-files.json"
_LOCK = ".lmsite-lock"
_STAGING = ".lmsite-staging"
_READABLE = 0o644  # by a web server, whatever the umask


def refuse_overlap(out: Path, sources: Collection[Path], source_folders: Collection[Path]) -> None:
    """Refuses an output folder that holds any of the sources, or lies within a folder of them."""
    if not out.exists():
        out = out.resolve()
    elif not out.is_dir():
        raise InputError(f"{out}: This is a file, and the site needs a folder. Choose another with --out.")
    for source in (*sources, *source_folders):
        if _is_within(source, out):
            raise InputError(f"{out}: The site cannot go here, as this folder holds {source.name}. Change --out.")
    for folder in source_folders:
        if _is_within(out, folder):
            raise InputError(f"{out}: The site cannot go inside {folder.name}/, which holds sources. Change --out.")


def _is_within(path: Path, folder: Path) -> bool:
    """Asks the file system where it can, since that may ignore case."""
    path, folder = path.resolve(), folder.resolve()
    if not folder.exists():
        return path.is_relative_to(folder)
    return any(above.exists() and above.samefile(folder) for above in (path, *path.parents))


@contextmanager
def locked_output(folder: Path) -> Iterator["Output"]:
    """The folder, for this build alone. Another waits its turn."""
    _make_folder(folder)
    with FileLock(folder / _LOCK, mode=_READABLE):
        yield Output(folder)


class Output:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._ours = self._read_manifest()

    def holds(self, path: str, wanted: str) -> bool:
        """Whether a file of ours is there, with the digest `wanted`."""
        return path in self._ours and self._digest(path) == wanted

    def update(self, paths: Collection[str], made: dict[str, bytes]) -> tuple[int, int]:
        """Makes `paths` our files, of which those not in `made` are there already. Gives (written, removed)."""
        changed = {path: content for path, content in made.items() if not self.holds(path, digest(content))}
        withdrawn = self._ours.difference(paths)
        self._refuse_to_overwrite(changed)
        staging = self._folder / _STAGING
        shutil.rmtree(staging, ignore_errors=True)
        if not (changed or withdrawn):
            return 0, 0
        try:
            # All that needs room on the disk comes first, so that a full one leaves the old site whole.
            staging.mkdir()
            during = _stage(staging / "during", _manifest(self._ours.union(paths)))
            after = _stage(staging / "after", _manifest(paths))
            staged = {path: _stage(staging / str(n), content) for n, (path, content) in enumerate(changed.items())}
            # While files move, the list names the old and the new, so that the next build knows them all.
            during.replace(self._folder / MANIFEST)
            for path in withdrawn:
                self._remove(self._folder / path)
            for path, file in staged.items():
                _make_folder((self._folder / path).parent)
                file.replace(self._folder / path)
            after.replace(self._folder / MANIFEST)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
        return len(changed), len(withdrawn)

    def _read_manifest(self) -> set[str]:
        try:
            listed = json.loads((self._folder / MANIFEST).read_bytes())
        except (FileNotFoundError, ValueError):
            return set()
        return {path for path in listed if isinstance(path, str)} if isinstance(listed, list) else set()

    def _digest(self, path: str) -> str | None:
        with suppress(OSError):
            return digest_of_file(f"{self._folder}/{path}")
        return None

    def _is_inside(self, file: Path) -> bool:
        """Whether it is in the folder, and no link or .. leads there."""
        return file.parent.resolve() == file.parent and file.is_relative_to(self._folder)

    def _refuse_to_overwrite(self, changed: dict[str, bytes]) -> None:
        ours = {path.casefold() for path in self._ours}
        refusals = []
        for path, content in changed.items():
            file = self._folder / path
            is_foreign = path.casefold() not in ours and os.path.lexists(file) and self._digest(path) != digest(content)
            if is_foreign or file.is_dir():
                refusals.append(f"{file}: No build made this, so it is not overwritten. Move it, or change --out.")
            elif not self._is_inside(file):
                link = next(above for above in PurePosixPath(path).parents if (self._folder / above).is_symlink())
                refusals.append(f"{self._folder / link}: The site is not written through a link. Remove it.")
        if refusals:
            raise InputError(*list(dict.fromkeys(refusals))[:10])

    def _remove(self, file: Path) -> None:
        if not self._is_inside(file) or file.is_dir():
            return
        with suppress(FileNotFoundError, NotADirectoryError):
            file.unlink()
        with suppress(OSError):  # stops at the first folder that holds something
            for folder in file.relative_to(self._folder).parents[:-1]:
                (self._folder / folder).rmdir()


def _manifest(paths: Collection[str]) -> bytes:
    return json.dumps(sorted(paths), indent=0).encode()


def _stage(file: Path, content: bytes) -> Path:
    file.write_bytes(content)
    file.chmod(_READABLE)
    return file


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        folder.chmod(0o755)
