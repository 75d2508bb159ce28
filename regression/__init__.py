"""Linear models with R's answers, and the articles that explain them."""

from typing import TYPE_CHECKING, Any

from regression.errors import InputError

if TYPE_CHECKING:
    from regression.api import lm

__all__ = ["InputError", "lm"]
__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    # Late, so that a build with no stale analysis loads no numeric library.
    if name == "lm":
        from regression.api import lm

        return lm
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
