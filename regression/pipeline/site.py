"""The pages of a site, each laid out again only if what it shows has changed."""

from collections.abc import Callable

from msgspec import Struct

from regression.errors import Mistakes
from regression.pipeline.cache import Cache
from regression.pipeline.keys import digest, key_of, meaning
from regression.pipeline.library import Library
from regression.pipeline.links import Linker, PageLinks, page_links
from regression.pipeline.output import Output
from regression.project.specs import PostSpec, Project
from regression.render.assets import assets, hashed_name
from regression.render.contents import Contents
from regression.render.documents import Outline
from regression.render.layout import Files, Frame, Layout, Link, ListPage, search_index
from regression.render.theme import Theme


class Site:
    """The paths of all its files, and the content of those that the output folder may lack."""

    def __init__(self) -> None:
        self.paths: set[str] = set()
        self.made: Files = {}
        self.pages: dict[str, PageLinks] = {}
        self.broken_links: list[str] = []

    def add(self, files: Files) -> None:
        self.paths.update(files)
        self.made |= files


class _Record(Struct, frozen=True):
    """What a step gave last time. If the output folder still holds those files, it need not run."""

    digests: dict[str, str]
    pages: dict[str, PageLinks]


def assemble(
    project: Project, theme: Theme, library: Library, outlines: dict[str, Outline], cache: Cache, output: Output
) -> Site:
    site, mistakes = Site(), Mistakes()
    contents = Contents(outlines, project.site.per_page)
    asset_paths, asset_files = assets(theme, project.site.accent)
    layout = Layout(theme, Frame(project.site, contents.menu, asset_paths))
    frame_key = key_of(theme.texts, meaning(project.site), contents.menu, asset_paths)
    posts = [source.spec for source in library.sources.values() if isinstance(source.spec, PostSpec)]
    linker = Linker(project, posts, contents.paths, mistakes)

    def step(lay_out: Callable[..., Files], *inputs: object, source: str = "") -> None:
        key = key_of(frame_key, lay_out.__name__, inputs, source)
        record = cache.get(key, _Record)
        if not record or not all(output.holds(*file) for file in record.digests.items()):
            files = lay_out(*inputs)
            pages = {path: page_links(path, files[path].decode()) for path in files if path.endswith("index.html")}
            record = _Record({path: digest(content) for path, content in files.items()}, pages)
            cache.put(key, record)
            site.add(files)
        site.paths.update(record.digests)
        site.pages |= record.pages

    def document(folder: str, targets: dict[str, str], newer: Link | None, older: Link | None) -> Files:
        return layout.document(library.document(folder), targets, newer, older)

    def home(page: ListPage, targets: dict[str, str]) -> Files:
        return layout.entries(page, library.document(""), targets)

    for folder, outline in outlines.items():
        targets, key = linker.targets(folder, outline.links), library.sources[folder].key
        if folder:
            step(document, folder, targets, *contents.neighbours(folder), source=key)
        else:
            step(home, contents.lists[0], targets, source=key)
    for page in contents.lists[1 if "" in outlines else 0 :]:
        step(layout.entries, page)
    if contents.tags:
        step(layout.tags, contents.tags)

    index = search_index(contents.searchable)
    index_path = hashed_name("search-index.js", index)
    step(layout.search, index_path)
    step(layout.not_found, asset_files[asset_paths["site.css"]])
    if project.site.url:
        step(layout.feed, contents.for_feed)
        step(layout.sitemap, contents.for_sitemap)
    site.add({index_path: index, ".nojekyll": b"", **asset_files, **linker.files})

    mistakes.raise_any()
    site.broken_links = list(dict.fromkeys(linker.broken(site.pages, site.paths)))
    return site
