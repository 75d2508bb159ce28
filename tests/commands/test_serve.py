import os
import shutil
import socket
from contextlib import suppress

import pytest
from browsing import chromium
from playwright.sync_api import expect
from serving import eventually, server

REPORT, POST = "/reports/growth/", "/posts/note/"


@pytest.fixture
def temporary(tmp_path_factory):
    return tmp_path_factory.mktemp("temporary")


@pytest.fixture
def serve(project, temporary, tmp_path_factory):
    def start(*arguments):
        log = tmp_path_factory.mktemp("log") / "said"
        return server(project.command("serve", "--port", 0, *arguments), log, env=os.environ | {"TMPDIR": temporary})

    return start


def test_each_kind_of_source_is_watched(project, serve, tmp_path_factory):
    project.write_analyses(growth="")
    with serve() as site:
        project.write_post("First words")  # in a new folder, and before watching starts
        site.shows(POST, "First words")
        project.write("content/posts/.note.tmp", "Saved by renaming").replace(project.root / "content/posts/note.md")
        site.shows(POST, "Saved by renaming")
        with suppress(OSError):  # where a file's name may be any bytes
            project.write(os.fsdecode(b"content/caf\xe9.txt"), "")
        project.write_data(slope=7)
        site.shows(REPORT, "6.990 higher")
        project.write("templates/parts/footer.html", "Own footer")
        site.shows("/", "Own footer")

        shutil.rmtree(project.root / "content/posts")
        project.write_post("Made again")
        site.shows(POST, "Made again")
        project.write_post("And saved again")
        site.shows(POST, "And saved again")

        far = tmp_path_factory.mktemp("far") / "not/yet.csv"
        project.write("config.yaml", f"analyses: {{growth: {{dataset: {far}, x: day, y: height}}}}")
        site.shows("/", "There is no data file")
        project.write_data(slope=3, name=far)
        site.shows(REPORT, "2.990 higher")
        project.write_data(slope=5, name=far)
        site.shows(REPORT, "4.990 higher")

        project.config.unlink()
        site.shows("/", "There is no such file")
        project.write("config.yaml", "site: {title: Back again}")
        site.shows("/", "Back again")
        assert site.get(REPORT)[0] == 404 and "Traceback" not in site.said()


def test_the_browser_follows_saves_and_mistakes_and_keeps_its_place(project, serve):
    long = "\n\n".join(f"Paragraph {number}" for number in range(200))
    project.write_post(long)
    project.write("config.yaml", "<b>sight</b>: 1")
    with serve() as site, chromium() as browser:
        page = browser.new_page()
        page.goto(site.url + POST[1:])
        notice = page.locator("#lmsite-notice")
        expect(notice).to_contain_text('config.yaml:1: There is no key "<b>sight</b>"')
        assert "config.yaml:1" in site.said()
        project.write("config.yaml", "")
        expect(page.locator("main")).to_contain_text("Paragraph 199", timeout=60_000)
        page.evaluate("scrollTo({top: 3000, behavior: 'instant'})")

        project.write_post(f"{long} $x^$")
        expect(notice).to_contain_text("note.md:401", timeout=60_000)
        expect(page.locator("main")).to_contain_text("Paragraph 199")
        project.write_post(f"{long} mended")
        expect(page.locator("main")).to_contain_text("199 mended", timeout=60_000)
        expect(notice).to_have_count(0)
        page.wait_for_function("scrollY === 3000")


def test_drafts_stay_in_a_private_folder_and_nothing_else_is_served(project, serve, temporary):
    project.write_post("Not ready", draft="true")
    with serve() as site:
        assert "Not ready" in site.get(POST)[1] and site.get(POST[:-1])[0] == 302
        (folder,) = (page.parent for page in temporary.glob("*/404.html"))
        assert folder.stat().st_mode & 0o077 == 0
        (temporary / "beside.txt").write_text("Beside")
        for path in ("/../beside.txt", "/%2e%2e/beside.txt", f"/{temporary}/beside.txt", "/.lmsite-files.json", "/%00"):
            status, text = site.get(path)
            assert status == 404 and "Page not found" in text
        assert site.get(POST, Host="elsewhere.example")[0] == 403
        assert site.get(POST, Host=f"localhost:{site.port}")[0] == 200
    eventually(lambda: not folder.exists())
    assert site.process.returncode == 0 and not project.site.exists()


def test_a_taken_port_gives_way_and_drafts_can_be_left_out(project, serve):
    project.write_post("Not ready", draft="true")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with serve("--port", port, "--no-drafts") as site:
            assert site.port != str(port) and f"Port {port} is not free" in site.said()
            assert (site.get("/")[0], site.get(POST)[0]) == (200, 404)


def test_without_a_config_it_does_not_start(project, lmsite):
    project.config.unlink()
    status, _, errors = lmsite("serve", "--port", 0)
    assert status == 1 and "lmsite init" in errors
