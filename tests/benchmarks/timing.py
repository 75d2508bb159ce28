"""Times whole processes."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}

# A child starts as a copy of its parent, so only a small go-between can tell its peak memory.
_MEASURE = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
sys.exit(status != 0)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(command, before=lambda: None, repeats=3):
    """The median time, and the largest process's peak memory."""
    costs = []
    for _ in range(repeats):
        before()
        done = subprocess.run(
            [sys.executable, "-c", _MEASURE, *command], env=ENVIRONMENT, capture_output=True, text=True
        )
        if done.returncode:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
        costs.append(Cost(*map(float, done.stdout.split())))
    return Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def lmsite(project, *arguments):
    return [sys.executable, ROOT / "build.py", *arguments, "--config", project / "config.yaml"]


def cold(project, *arguments, repeats=3):
    def forget():
        for folder in ("site", ".lmsite-cache"):
            shutil.rmtree(project / folder, ignore_errors=True)

    return run(lmsite(project, *arguments), forget, repeats)


def in_process(work, repeats):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(*cells):
    print()
    print_row(*cells)
    print("|" + "---|" * len(cells))
