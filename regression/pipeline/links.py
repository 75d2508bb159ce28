"""Where authors' links lead, and which links of the finished site are broken."""

import posixpath
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from urllib.parse import quote, unquote

from msgspec import Struct

from regression.errors import Mistakes, Place, suggestion
from regression.pipeline.keys import digest
from regression.project.datasets import DATA_FOLDER
from regression.project.specs import PostSpec, Project
from regression.project.text import is_file
from regression.render import markup


class PageLinks(Struct, frozen=True):
    ids: frozenset[str]
    links: list[tuple[str, str]]
    """The path in the site and the anchor of each."""


def page_links(path: str, html: str) -> PageLinks:
    links = []
    for address in markup.addresses(html):
        target, _, anchor = _split(address)
        joined = posixpath.normpath(posixpath.join(posixpath.dirname(path), target)) if target else path
        links.append((joined, unquote(anchor[1:])))
    return PageLinks(frozenset(markup.ids(html)), links)


def _split(address: str) -> tuple[str, str, str]:
    """The decoded path, and the query and anchor with their signs."""
    rest, hash_sign, anchor = address.partition("#")
    path, question_mark, query = rest.partition("?")
    return unquote(path), question_mark + query, hash_sign + anchor


def _index_of(folder: str) -> str:
    return posixpath.normpath(f"{folder or '.'}/index.html")


class Linker:
    """Finds what each address in a post means, and gathers the files in content/ that are linked."""

    def __init__(self, project: Project, posts: list[PostSpec], paths: Collection[str], mistakes: Mistakes) -> None:
        self._project, self._paths, self._mistakes = project, paths, mistakes
        self._content = project.content.resolve()
        self._pages = {self._name(post): f"{post.folder}index.html" for post in posts}
        self._typed: dict[str, tuple[PostSpec, dict[str, str]]] = {}
        self.files: dict[str, bytes] = {}
        for post in posts:
            self._typed[f"{post.folder}index.html"] = self._typed[f"{post.folder}slides/index.html"] = (post, {})

    def targets(self, folder: str, addresses: Collection[str]) -> dict[str, str]:
        """For each address that the author typed, the same from the site's root."""
        if not addresses:
            return {}
        post, typed_for = self._typed[f"{folder}index.html"]
        targets = {}
        for address in addresses:
            path, query, anchor = _split(address)
            target = self._target(post, path.replace("\\", "/"))
            typed_for[target] = path
            targets[address] = quote(target) + query + anchor
        return targets

    def _name(self, post: PostSpec) -> str:
        return post.path.relative_to(self._project.config.parent / "content").as_posix()

    def _target(self, post: PostSpec, path: str) -> str:
        """An address may start from the post's file, from its page or, after a slash, from content/ or the site."""
        starts = [""] if path.startswith("/") else [posixpath.dirname(self._name(post)), post.folder]
        readings = [posixpath.normpath(posixpath.join(start, path.lstrip("/"))) for start in starts]
        for name in readings:
            if name in self._pages:
                return self._pages[name]
            if found := next((page for page in (name, _index_of(name)) if page in self._paths), None):
                return found
            if published := self._publish(post, path, name):
                return published
        return readings[-1]

    def _publish(self, post: PostSpec, typed: str, name: str) -> str | None:
        file = self._content / name
        is_hidden = "/." in f"/{name}"  # so is all that lies outside content/, as its name starts with ..
        if is_hidden or file.suffix.lower() == ".md" or not is_file(file):
            return None
        if not file.resolve().is_relative_to(self._content):
            return None
        if self._is_data(file.resolve()):
            advice = "Set publish_data and link to the CSV beside the report, or link to a copy in another folder."
            self._mistakes.add(_place_of(typed, post), f"This link would publish all of {file.name}. {advice}")
        content = file.read_bytes()
        path = f"files/{digest(content)[:10]}/{file.name.lstrip('_')}"
        self.files[path] = content
        return path

    def _is_data(self, file: Path) -> bool:
        datasets = (spec.dataset.path for spec in self._project.analyses.values())
        folder = self._project.root / DATA_FOLDER
        in_folder = folder.is_dir() and any(map(folder.samefile, file.parents))
        return in_folder or any(map(file.samefile, datasets))

    def broken(self, pages: dict[str, PageLinks], paths: Collection[str]) -> Iterator[str]:
        """A message for each link that leads nowhere. One that a template repeats on every page is given once."""
        from_templates = set()
        for page, found in pages.items():
            post, typed_for = self._typed.get(page, (None, {}))
            for target, anchor in found.links:
                path = target if target in paths else _index_of(target)
                if path in paths and (anchor in ("", "top") or path not in pages or anchor in pages[path].ids):
                    continue
                typed = typed_for.get(target, "" if target == page else target)
                if path in paths:
                    typed, cause = f"{typed}#{anchor}", f"names no anchor.{_nearest(anchor, pages[path].ids)}"
                else:
                    cause = f"leads nowhere.{self._advice(typed, post, paths)}"
                if post and (target in typed_for or target == page):
                    yield f'{_place_of(typed, post)}: The link "{typed}" {cause}'
                elif typed not in from_templates:
                    from_templates.add(typed)
                    yield f'{page}: The link "{typed}" {cause}'

    def _advice(self, typed: str, post: PostSpec | None, paths: Collection[str]) -> str:
        if not post:
            return ""
        drafts = [other.path.name for other in self._project.posts if self._name(other) not in self._pages]
        if posixpath.basename(typed) in drafts:
            return " That post is a draft."
        if is_file(post.path.parent / typed):
            return " Only posts, pages and other files within content/ are published."
        start = posixpath.dirname(self._name(post))
        pages = [f"/{path.removesuffix('index.html')}" for path in paths]
        files = [path.relative_to(self._content).as_posix() for path in self._content.rglob("*") if path.is_file()]
        return _nearest(typed, [*pages, *(posixpath.relpath(f"/{name}", f"/{start}") for name in files)])


def _nearest(name: str, choices: Collection[str]) -> str:
    nearest = suggestion(name, sorted(choices))
    return nearest if nearest.endswith("?") else ""


def _place_of(typed: str, post: PostSpec) -> Place:
    """The first line that holds the address, by preference as the whole of a link."""
    text = unquote(post.markdown.replace("%0A", "").replace("%0a", ""))
    whole = re.search(rf"""(?:\(<?|["']|\]: +){re.escape(typed)}[)>"'#?\s]""", text)
    return Place(post.place().file, text.count("\n", 0, whole.start() if whole else max(text.find(typed), 0)) + 1)
