"""Options that several commands take."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from pathlib import Path


def add_config(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--config",
        type=_config_path,
        default="",
        metavar="PATH",
        help="the config, or its folder (default: config.yaml, here or above)",
    )


def add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=_positive_number, metavar="N", help="how many cores to use (default: all)")


def _positive_number(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f'"{text}" is not a whole number of 1 or more')
    return int(text)


def _config_path(text: str) -> Path:
    if not text:
        return _nearest_config()
    return Path(text, "config.yaml") if Path(text).is_dir() else Path(text)


def _nearest_config() -> Path:
    """Other programs have a config.yaml too, so one in a folder above must look like ours."""
    here = Path("config.yaml")
    for depth in range(0 if here.exists() else len(Path.cwd().parents)):
        above = Path("../" * (depth + 1), here)
        with suppress(OSError):
            if re.search(rb"(?m)^(?:\xef\xbb\xbf)?analyses:", above.read_bytes()):
                return above
    return here
