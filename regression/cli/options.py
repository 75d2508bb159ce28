"""Options that several commands take."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path


def add_config(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--config",
        type=_config_path,
        default=Path("config.yaml"),
        metavar="PATH",
        help="the config, or its folder (default: config.yaml)",
    )


def add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=_positive_number, metavar="N", help="how many cores to use (default: all)")


def _positive_number(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f'"{text}" is not a whole number of 1 or more')
    return int(text)


def _config_path(text: str) -> Path:
    return Path(text, "config.yaml") if Path(text).is_dir() else Path(text)
