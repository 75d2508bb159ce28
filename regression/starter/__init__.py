"""The project that `lmsite init` starts, and how it gets this program."""

from pathlib import Path

FILES = Path(__file__).with_name("files")
