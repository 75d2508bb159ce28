"""Finds the file that `dataset` names."""

import os
from pathlib import Path

from regression.errors import InputError, suggestion
from regression.project.text import is_file

DATA_FOLDER = "content/data"
_SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".gz", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet")


def dataset_paths(named: Path, root: Path) -> tuple[Path, Path]:
    """Where a file of this name is looked for."""
    return root / os.path.expanduser(named), root / DATA_FOLDER / named  # noqa: PTH111 (Path's raises on ~nobody)


def find_dataset(named: Path, root: Path) -> Path:
    """A path from the config's folder, or a file in content/data/, where its extension may be left off."""
    data = root / DATA_FOLDER
    for path in dataset_paths(named, root):
        if is_file(path):
            return path
    alike = [path for path in _data_files(data) if str(named) in (path.stem, Path(path.name.removesuffix(".gz")).stem)]
    if len(alike) == 1:
        return alike[0]
    if alike:
        names = " or ".join(f'"{path.name}"' for path in alike)
        raise InputError(f'"{named}" could be {names}. Give the whole name.')
    choices = [path.name for path in _data_files(data)]
    choices += [(named.parent / path.name).as_posix() for path in _data_files(root / named.parent)]
    where = f"beside the config or in {DATA_FOLDER}/"
    raise InputError(f'There is no data file "{named.as_posix()}" {where}.{suggestion(named.as_posix(), choices)}')


def _data_files(folder: Path) -> list[Path]:
    try:
        files = (path for path in folder.iterdir() if path.name != "requirements.txt")
        return sorted(path for path in files if path.suffix.lower() in _SUFFIXES)
    except (OSError, ValueError):
        return []
