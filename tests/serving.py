"""`lmsite serve`, as a process of its own."""

import re
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection


def eventually(check):
    deadline = time.monotonic() + 60
    while not (result := check()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.02)
    return result


class Server:
    def __init__(self, process, log):
        self.process, self._log = process, log
        eventually(lambda: "Serving at" in self.said() or process.poll() is not None)
        assert process.poll() is None, self.said()
        self.url, self.port = re.search(r"http://127\.0\.0\.1:(\d+)/", self.said()).group(0, 1)

    def said(self):
        return self._log.read_text("utf-8")

    def get(self, path, **headers):
        """The status and text, with the path sent just as it is given."""
        connection = HTTPConnection("127.0.0.1", int(self.port), timeout=60)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status, response.read().decode(errors="replace")

    def shows(self, path, text):
        return eventually(lambda: text in self.get(path)[1])


@contextmanager
def server(command, log, **settings):
    with log.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file, **settings) as process:
        try:
            yield Server(process, log)
        finally:
            process.terminate()
