import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from regression.pipeline.build import Options, build

ROOT = Path(__file__).parents[2]


class Example:
    """A built copy of the example site."""

    def __init__(self, root):
        self.root = root
        shutil.copytree(ROOT / "content", root / "content")
        shutil.copy(ROOT / "config.yaml", root)
        self.build()

    def build(self):
        build(Options(config=self.root / "config.yaml", jobs=1, strict=True))

    def page(self, folder):
        return BeautifulSoup((self.root / "site" / folder / "index.html").read_text("utf-8"), "html.parser")

    def write(self, markdown):
        """Builds one more post, and gives its page."""
        path = self.root / "content/posts/trial.md"
        path.write_text(markdown, "utf-8")
        try:
            self.build()
        finally:
            path.unlink()
        return self.page("posts/trial")

    def results(self, shortcodes):
        """The HTML that each gives."""
        page = self.write("".join(f'<div class="result">\n\n{each}\n\n</div>\n\n' for each in shortcodes))
        return dict(zip(shortcodes, map(str, page.select(".result")), strict=True))


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    return Example(tmp_path_factory.mktemp("example"))


@pytest.fixture
def example_to_edit(tmp_path):
    return Example(tmp_path)
