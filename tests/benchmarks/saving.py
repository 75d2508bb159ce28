"""Times `serve`, from a save to its report of the rebuilt site."""

import subprocess
import time
from statistics import median

import timing


def save_to_rebuilt(project, *edits, repeats=7):
    command = timing.lmsite(project, "serve", "--port", "0")
    with subprocess.Popen(command, env=timing.ENVIRONMENT, stdout=subprocess.PIPE, text=True) as server:

        def wait_for(start):
            next(line for line in server.stdout if line.startswith(start))

        def once(edit):
            time.sleep(0.5)
            start = time.perf_counter()
            edit()
            wait_for("Built")
            return time.perf_counter() - start

        try:
            wait_for("Serving")
            time.sleep(3)  # nobody saves within the server's warm-up
            return [median(once(edit) for _ in range(repeats)) for edit in edits]
        finally:
            server.terminate()
