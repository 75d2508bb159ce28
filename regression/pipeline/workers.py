"""Runs tasks on several cores, where that pays."""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from typing import TypeVar

from regression.errors import InputError

Task = TypeVar("Task")
Result = TypeVar("Result")

# A spawned worker imports everything again, which takes about as long as this many tasks.
TASKS_WORTH_SPAWNING = 6
# A process that has built before has nothing to import or compile, so it wins against workers for longer.
TASKS_WORTH_SPAWNING_WHEN_WARM = 20


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def limit_numeric_threads() -> None:
    """Call before numpy loads. Processes fill the cores, and one thread adds up in the same order on any machine."""
    for library in ("OPENBLAS_NUM", "OMP_NUM", "MKL_NUM", "VECLIB_MAXIMUM"):
        os.environ.setdefault(f"{library}_THREADS", "1")


def can_fork() -> bool:
    """Forking is unsafe on macOS, and anywhere once there are threads."""
    return sys.platform == "linux" and threading.active_count() == 1


def run_all(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    jobs: int,
    needs: str,
    meanwhile: Callable[[], None] | None = None,
) -> Iterator[Result]:
    """Yields each result when it is ready, in any order.

    `needs` is the slow module that `work` imports. `meanwhile` runs here while workers, if there are any, start.
    """
    fork = can_fork()
    worth_spawning = TASKS_WORTH_SPAWNING_WHEN_WARM if needs in sys.modules else TASKS_WORTH_SPAWNING
    worth_forking = 1 if meanwhile and needs not in sys.modules else 2
    if jobs < 2 or len(tasks) < (worth_forking if fork else worth_spawning):
        yield from map(work, tasks)
        return

    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
    from multiprocessing import get_context

    jobs = min(jobs, len(tasks))
    if fork and jobs > 1:
        import_module(needs)
    pool = ProcessPoolExecutor(jobs, get_context("fork" if fork else "spawn"), initializer=_end_with_the_build)
    try:
        futures = [pool.submit(work, task) for task in tasks]
        if meanwhile:
            meanwhile()
        for future in as_completed(futures):
            yield future.result()
    except BrokenExecutor:
        raise InputError("A worker was stopped, perhaps for want of memory. Try again with --jobs 1.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_the_build() -> None:
    """Makes a worker go quietly on Ctrl-C, and when the build is killed."""
    import signal
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()
