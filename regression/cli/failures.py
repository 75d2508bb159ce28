"""What the machine refuses, in words."""

from collections.abc import Iterator
from contextlib import contextmanager

from regression.errors import InputError


@contextmanager
def failures_explained() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        file = error.filename2 or error.filename or "A file cannot be written"
        raise InputError(f"{file}: {error.strerror or error}.") from None
    except MemoryError:
        raise InputError("There is not enough memory for this. Try --jobs 1, or fewer rows or terms.") from None
