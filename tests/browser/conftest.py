from contextlib import ExitStack
from pathlib import Path

import pytest
from browsing import chromium, watched_page

from regression.pipeline.build import Options, build


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a file from disk, as a reader without a server would."""
    with ExitStack() as stack:

        def open_page(path, **options):
            page = stack.enter_context(watched_page(browser, **options))
            page.goto(path.as_uri())
            return page

        yield open_page


@pytest.fixture(scope="session")
def example_site(tmp_path_factory):
    out = tmp_path_factory.mktemp("example") / "site"
    build(Options(config=Path(__file__).parents[2] / "config.yaml", out=out, strict=True, jobs=1))
    return out
