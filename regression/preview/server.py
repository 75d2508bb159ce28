"""Serves one folder on loopback. Each page gets the last build's mistakes, and a script that reloads it."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from secrets import token_hex
from threading import Condition, Thread
from typing import Any, NamedTuple
from urllib.parse import quote

from werkzeug import Request, Response
from werkzeug.sansio.utils import host_is_trusted
from werkzeug.security import safe_join
from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.utils import redirect, send_file

from regression.project.text import is_file

HOST = "127.0.0.1"
EVENTS = "/.lmsite/events"

_SECONDS_BETWEEN_EVENTS = 15  # a closed tab is noticed only by writing to it
_SCRIPT = Path(__file__).with_name("reload.js").read_text("utf-8")
_BLANK_PAGE = b'<!doctype html><html lang="en"><title>Not built yet</title><link rel="icon" href="data:,">'
_NOTICE_STYLE = (
    "position:fixed;inset:auto 0 0;z-index:9999;max-height:50vh;overflow:auto;margin:0;padding:1rem;"
    "font:14px/1.5 ui-monospace,monospace;white-space:pre-wrap;overflow-wrap:anywhere;color:#fff;background:#7a1c1c"
)


class _State(NamedTuple):
    version: str
    notice: str


class Preview:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._state = _State(token_hex(8), "")
        self._changed = Condition()

    @property
    def notice(self) -> str:
        return self._state.notice

    def reload(self, notice: str) -> None:
        """Makes open pages load again, with `notice` over them."""
        with self._changed:
            self._state = _State(token_hex(8), notice)
            self._changed.notify_all()

    def respond(self, request: Request) -> Response:
        # A page from elsewhere can point its own host name at this machine, and would then read the drafts.
        if not host_is_trusted(request.headers.get("Host", ""), [HOST, "localhost"]):
            return Response(f"This preview answers only at {HOST} and localhost.", 403)
        if request.path == EVENTS:
            response = Response(self._versions(), mimetype="text/event-stream")
        else:
            response = self._file(request)
        response.headers["Cache-Control"] = "no-store"
        return response

    def _file(self, request: Request) -> Response:
        path = request.path + "index.html" if request.path.endswith("/") else request.path
        if file := self._find(path):
            return self._page(file, 200) if file.suffix == ".html" else send_file(file, request.environ)
        if self._find(f"{path}/index.html"):
            return redirect(f"{quote(path)}/")
        return self._page(self._find("/404.html"), 404)

    def _find(self, path: str) -> Path | None:
        joined = None if "/." in path else safe_join(str(self.folder), path.lstrip("/"))
        return Path(joined) if joined and is_file(Path(joined)) else None

    def _page(self, file: Path | None, status: int) -> Response:
        version, notice = self._state  # before the file is read, so that an old page never gets a new version
        added = f'<script data-version="{version}" data-events="{EVENTS}">{_SCRIPT}</script>'
        if notice:
            added += f'<div id="lmsite-notice" role="alert" style="{_NOTICE_STYLE}">{escape(notice)}</div>'
        html = file.read_bytes() if file else _BLANK_PAGE
        return Response(html + added.encode(errors="replace"), status, mimetype="text/html")

    def _versions(self) -> Iterator[str]:
        while True:
            sent = self._state
            yield f"retry: 500\ndata: {sent.version}\n\n"
            with self._changed:
                if self._state is sent:
                    self._changed.wait(_SECONDS_BETWEEN_EVENTS)


class _QuietHandler(WSGIRequestHandler):
    def log(self, *_: Any) -> None:
        """The terminal is for builds and their mistakes."""


@contextmanager
def serving(preview: Preview, port: int) -> Iterator[int]:
    """Serves from a thread, on `port` or else a free one, and gives that port."""
    with _listen(port) as listener:
        application = Request.application(preview.respond)
        server = make_server(HOST, port, application, True, request_handler=_QuietHandler, fd=listener.fileno())
        Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.shutdown()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError:
        return socket.create_server((HOST, 0))
