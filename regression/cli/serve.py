"""Show the site in a browser, and rebuild it on each save."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

from regression.cli.build import describe
from regression.cli.failures import failures_explained
from regression.cli.options import add_config, add_jobs
from regression.cli.progress import progress_shown
from regression.errors import InputError

if TYPE_CHECKING:
    from regression.pipeline.build import Options
    from regression.preview.server import Preview


def add_arguments(parser: ArgumentParser) -> None:
    add_config(parser)
    add = parser.add_argument
    add("--port", type=_port, default=8000, metavar="N", help="the port, if it is free (default: 8000)")
    add("--drafts", action=BooleanOptionalAction, default=True, help="show drafts (default), or leave them out")
    add_jobs(parser)


def run(arguments: Namespace) -> None:
    import signal
    from tempfile import TemporaryDirectory

    from regression.pipeline.build import Options
    from regression.preview.server import HOST, Preview, serving
    from regression.preview.warming import warm_up
    from regression.preview.watching import saves
    from regression.project.config import require_config

    require_config(arguments.config)
    # The preview holds drafts, so it stays out of any folder that could be published, and goes when we do.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with suppress(KeyboardInterrupt), TemporaryDirectory(prefix="lmsite-", ignore_cleanup_errors=True) as folder:
        preview = Preview(Path(folder))
        options = Options(config=arguments.config, out=preview.folder, drafts=arguments.drafts, jobs=arguments.jobs)
        _rebuild(options, preview)  # before the server's thread starts, while workers can still be forked
        with serving(preview, arguments.port) as port:
            if arguments.port not in (0, port):
                print(f"Port {arguments.port} is not free.")
            print(f"Serving at http://{HOST}:{port}/ until you press Ctrl-C.", flush=True)
            warm_up(options.config.parent / "templates")
            for _ in saves(options.config):
                _rebuild(options, preview)


def _rebuild(options: "Options", preview: "Preview") -> None:
    """Tells the browser and the terminal what came of it, unless that is nothing new."""
    from traceback import format_exc

    from regression.pipeline.build import build

    start = perf_counter()
    try:
        with failures_explained(), progress_shown() as progress:
            built = build(options, progress)
    except Exception as error:  # not even a fault of ours should end the preview
        cause = error if isinstance(error, InputError) else format_exc().rstrip()
        if (notice := f"{cause}\nThe site will be built when this is put right.") != preview.notice:
            preview.reload(notice)
            print(notice, file=sys.stderr, flush=True)
        return
    notice = "\n".join(built.warnings)
    if built.written or built.removed or notice != preview.notice:
        preview.reload(notice)
        if notice:
            print(notice, file=sys.stderr, flush=True)
        print(describe(built, perf_counter() - start), flush=True)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f'"{text}" is not a port from 0 to 65535')
    return int(text)
