"""Chromium, for the tests that need a browser."""

import os
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright

PHONE, DESKTOP = {"width": 375, "height": 740}, {"width": 1280, "height": 720}


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no Chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def watched_page(browser, **options):
    """A page that must log no error and make no failed request."""
    context = browser.new_context(**{"viewport": DESKTOP} | options)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    # Leaving a page cuts its last requests short, which is no fault.
    page.on("requestfailed", lambda request: request.failure != "net::ERR_ABORTED" and faults.append(request.url))
    page.on("response", lambda response: response.status >= 400 and faults.append(response.url))
    yield page
    context.close()
    assert not faults


@contextmanager
def hosted(folder):
    """The address of a plain file server on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}"
        finally:
            host.shutdown()
