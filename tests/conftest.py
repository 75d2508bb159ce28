"""A small project in a temporary folder, which tests edit and build."""

import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from regression.errors import InputError
from regression.pipeline.build import Options, build

BUILD_SCRIPT = Path(__file__).parents[1] / "build.py"
SCATTER = (0.4, -0.3, -0.1, 0.5, -0.6, 0.2, 0.1, -0.4, 0.3, -0.2, 0.6, -0.5)


class ProjectFolder:
    def __init__(self, root):
        self.root, self.config, self.site = root, root / "config.yaml", root / "site"
        self.write("config.yaml", "")

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text).removeprefix("\n"), "utf-8")
        return path

    def write_data(self, slope=2, name="content/data/plants.csv"):
        rows = [f"{day},{10 + slope * day + miss:.1f},gardener-{day}" for day, miss in enumerate(SCATTER)]
        self.write(name, "\n".join(["day,height,keeper", *rows, ""]))

    def write_analyses(self, site="{}", **analyses):
        """Each analysis fits height to day, with the further keys given as flow-style YAML."""
        lines = [f"  {name}: {{dataset: plants, x: day, y: height, {keys}}}" for name, keys in analyses.items()]
        self.write("config.yaml", "\n".join([f"site: {site}", "analyses:", *lines, ""]))
        if not (self.root / "content/data/plants.csv").exists():
            self.write_data()

    def write_post(self, markdown, name="note", **front_matter):
        """The Markdown starts on line 3, plus one for each key of front matter."""
        keys = "".join(f"{key}: {value}\n" for key, value in front_matter.items())
        self.write(f"content/posts/{name}.md", f"---\n{keys}---\n{dedent(markdown).lstrip()}")

    def build(self, **options):
        return build(Options(config=self.config, **{"jobs": 1} | options))

    def refusal(self, **options):
        """The messages of a build that must fail, with paths given from the project."""
        with pytest.raises(InputError) as raised:
            self.build(**options)
        return str(raised.value).replace(f"{self.root}/", "")

    def command(self, *arguments):
        return [sys.executable, str(BUILD_SCRIPT), "--config", str(self.config), *map(str, arguments)]

    def run(self, *arguments, **settings):
        """The command, as a process of its own."""
        return subprocess.run(self.command(*arguments), capture_output=True, text=True, timeout=120, **settings)

    def read(self, name):
        return (self.site / name).read_text("utf-8")

    def article(self, markdown, **front_matter):
        """Builds a post, and gives the HTML that follows its title."""
        self.write_post(markdown, **front_matter)
        self.build()
        return (
            self.read("posts/note/index.html")
            .partition("<article>")[2]
            .partition("</header>")[2]
            .partition("</article>")[0]
        )

    def files(self, folder="site"):
        top = self.root / folder
        return {path.relative_to(top).as_posix(): path.read_bytes() for path in top.rglob("*") if path.is_file()}

    def clean_files(self, **options):
        """What a build with no cache puts in an empty folder."""
        folder = f"clean-{len(list(self.root.glob('clean-*')))}"
        self.build(out=self.root / folder, force=True, **options)
        return self.files(folder)


@pytest.fixture
def project(tmp_path):
    return ProjectFolder(tmp_path)
