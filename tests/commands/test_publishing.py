"""The tutorial, run with a wheel of this checkout, and then the workflow's own steps in a clone of what it pushed."""

import os
import re
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import feedparser
import pytest
import yaml
from browsing import chromium, hosted, watched_page
from serving import server

CHECKOUT = Path(__file__).parents[2]
TUTORIAL = re.findall(r"```(\w+)\n(.*?)```", (CHECKOUT / "docs/tutorial.md").read_text("utf-8"), re.DOTALL)
REPORT = "reports/score-by-hours/"


def shell(script, folder, environment):
    done = subprocess.run(["bash", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, f"{script}\n{done.stdout}{done.stderr}"
    return done.stdout


def new_environment(folder):
    """The variables for a venv that borrows our libraries, pip among them, and cannot reach an index."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    borrowed = folder / "borrowed"
    borrowed.mkdir()
    for path in (path for ours in site.getsitepackages() for path in Path(ours).glob("*")):
        if "lmsite" not in path.name and path.name != "regression" and not (borrowed / path.name).exists():
            (borrowed / path.name).symlink_to(path)
    (packages / "borrowed.pth").write_text(str(borrowed))
    git = {f"GIT_{role}_{key}": "test" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")}
    own = {"PATH": f"{folder}/bin{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": "", "GIT_CONFIG_GLOBAL": os.devnull}
    return os.environ | git | own | {"PIP_NO_INDEX": "1", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, CHECKOUT], check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def home(tmp_path_factory, wheel):
    """A folder in which the tutorial was followed. A wheel stands for the clone, and a bare repository for GitHub."""
    home = folder = tmp_path_factory.mktemp("home")
    environment, said = new_environment(home / "venv"), ""
    shell("git init --bare -b main github.git", home, environment)
    for language, text in TUTORIAL:
        if language == "csv":
            (home / "study.csv").write_text(text)
        elif language == "text":
            assert " ".join(text.split()) in " ".join(said.split())
        elif language == "yaml":
            with (folder / "config.yaml").open("a") as config:
                config.write(text)
        elif text == "lmsite serve\n":
            with server([*text.split(), "--port", "0"], home / "said", cwd=folder, env=environment) as preview:
                assert preview.get(f"/{REPORT}")[0] == 200
        else:
            script = re.sub(r"https://\S+", f"{home}/github.git", text).replace("install .", f"install '{wheel}'")
            said, _, where = shell(f"{script}pwd", folder, environment).rstrip().rpartition("\n")
            folder = Path(where)
    return home


@pytest.fixture(scope="module")
def published(home):
    """The site's address under a sub-path, and its folder."""
    pages = home / "pages"
    with hosted(pages) as address:
        url = f"{address}/notes"
        runner, clone = new_environment(home / "runner"), home / "clone"
        shell("git clone github.git clone", home, runner)
        workflow = (clone / ".github/workflows/pages.yml").read_text()
        steps = yaml.safe_load(workflow.replace("${{ steps.pages.outputs.base_url }}", url))["jobs"]["build"]["steps"]
        for step in steps:
            if "run" in step:
                shell(step["run"], clone, runner | step.get("env", {}))
            elif "upload-pages-artifact" in step["uses"]:
                shutil.copytree(clone / step["with"]["path"], pages / "notes", symlinks=True)
        assert shell("git status --porcelain", clone, runner) == ""
        yield f"{url}/", pages / "notes"


@pytest.mark.parametrize("place", ["under a sub-path", "from disk"])
def test_every_page_opens_and_search_works(published, place):
    url, folder = published
    root = url if place == "under a sub-path" else f"{folder.as_uri()}/"
    with chromium() as browser, watched_page(browser) as page:
        waiting, seen = [f"{root}index.html"], set()
        while waiting:
            if (address := waiting.pop()) not in seen:
                seen.add(address)
                page.goto(address)
                links = page.eval_on_selector_all("a[href]", "links => links.map(link => link.href.split('#')[0])")
                waiting += [link for link in links if link.startswith(root) and link.endswith((".html", "/"))]
        assert seen == {root + path.relative_to(folder).as_posix() for path in folder.rglob("index.html")}
        page.goto(f"{root}search/index.html")
        page.get_by_role("searchbox").fill("exam")
        page.get_by_role("link", name="How does exam score vary with study time?").click()
        page.wait_for_url(f"{root}{REPORT}index.html")


def test_the_feed_parses_and_has_the_public_address(published):
    url, folder = published
    feed = feedparser.parse((folder / "feed.xml").read_bytes())
    assert not feed.bozo and url + REPORT in [entry.link for entry in feed.entries]


def test_the_files_suit_pages(published):
    paths = list(published[1].rglob("*"))
    assert all(not path.is_symlink() and path.stat().st_mode & 0o004 for path in paths)
    hidden = {path.name for path in paths if path.name[0] in "._" and not path.name.startswith(".lmsite-")}
    assert hidden == {".nojekyll"}


def test_the_wheel_in_the_project_holds_what_was_installed(home, wheel):
    def program(file):
        with ZipFile(file) as archive:
            names = (name for name in archive.namelist() if not name.endswith(("/RECORD", "/WHEEL")))
            return {name: archive.read(name) for name in names}

    assert program(home / "notes/vendor" / wheel.name) == program(wheel)


def test_a_named_wheel_is_put_in_the_project(project, lmsite, wheel):
    assert lmsite("init", "new", "--source", wheel)[0] == 0
    assert project.files("new/vendor") == {wheel.name: wheel.read_bytes()}


def test_a_project_started_from_a_checkout_installs_and_builds(project, lmsite):
    lmsite("init", "new")
    script = "python -m pip install -r requirements.txt && lmsite --strict"
    said = shell(script, project.root / "new", new_environment(project.root / "venv"))
    assert "already satisfied: pandas" in said and "Built 1 report and 1 post" in said
