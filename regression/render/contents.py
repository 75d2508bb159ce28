"""How a site's documents are ordered, paged, tagged and linked to each other."""

from collections.abc import Iterator
from datetime import date

from regression.render.documents import Listing, Outline, tag_folder
from regression.render.layout import Link, ListPage

ENTRIES_IN_FEED = 50


class Contents:
    def __init__(self, outlines: dict[str, Outline], per_page: int) -> None:
        self._outlines, self._per_page = outlines, per_page
        listings = [outline.listing for outline in outlines.values()]
        # The sort is stable, so entries of one date or of none keep their order: posts by name, then reports.
        self._entries = [listing for listing in listings if listing.kind != "page"]
        self._entries.sort(key=lambda entry: entry.date or date.min, reverse=True)
        self._around = self._neighbours()

        tagged = self._tagged([*self._entries, *(listing for listing in listings if listing.kind == "page")])
        self.tags = {tag: len(tagged[tag]) for tag in sorted(tagged, key=str.casefold)}
        self.lists = list(self._paged("", None, self._entries))
        self.lists += [page for tag in self.tags for page in self._paged(tag_folder(tag), tag, tagged[tag])]
        self.menu = [Link(page.title, page.folder) for page in listings if page.kind == "page" and page.folder]
        self.menu += [Link("Tags", "tags/")] if self.tags else []
        self.menu += [Link("Search", "search/")]

    def neighbours(self, folder: str) -> tuple[Link | None, Link | None]:
        """The entries of the same kind that the home page lists just above and just below."""
        return self._around.get(folder, (None, None))

    @property
    def paths(self) -> set[str]:
        """Each page, and each file beside a document."""
        folders = [*self._outlines, *(page.folder for page in self.lists), *(link.folder for link in self.menu)]
        folders += [f"{folder}slides/" for folder, outline in self._outlines.items() if outline.listing.has_slides]
        files = {folder + name for folder, outline in self._outlines.items() for name in outline.files}
        return files | {f"{folder}index.html" for folder in folders}

    @property
    def searchable(self) -> list[Outline]:
        pages = [outline for folder, outline in self._outlines.items() if folder and outline.listing.kind == "page"]
        return [self._outlines[entry.folder] for entry in self._entries] + pages

    @property
    def for_feed(self) -> list[Listing]:
        return [entry for entry in self._entries if not entry.draft][:ENTRIES_IN_FEED]

    @property
    def for_sitemap(self) -> list[str]:
        documents = [folder for folder, outline in self._outlines.items() if not outline.listing.draft]
        return sorted({*documents, *(page.folder for page in self.lists if page.number == 1)})

    def _neighbours(self) -> dict[str, tuple[Link | None, Link | None]]:
        around = {}
        for kind in ("post", "report"):
            links = [Link(entry.title, entry.folder) for entry in self._entries if entry.kind == kind]
            for above, link, below in zip([None, *links], links, [*links[1:], None], strict=False):
                around[link.folder] = (above, below)
        return around

    @staticmethod
    def _tagged(listings: list[Listing]) -> dict[str, list[Listing]]:
        """Spellings that share an address, such as R and r, are one tag."""
        spellings: dict[str, str] = {}
        tagged: dict[str, list[Listing]] = {}
        for listing in listings:
            for tag in dict.fromkeys(spellings.setdefault(tag_folder(tag), tag) for tag in listing.tags):
                tagged.setdefault(tag, []).append(listing)
        return tagged

    def _paged(self, folder: str, tag: str | None, entries: list[Listing]) -> Iterator[ListPage]:
        starts = range(0, max(len(entries), 1), self._per_page)
        folders = [folder, *(f"{folder}page/{number}/" for number in range(2, len(starts) + 1))]
        for index, start in enumerate(starts):
            yield ListPage(
                folder=folders[index],
                tag=tag,
                entries=entries[start : start + self._per_page],
                number=index + 1,
                count=len(folders),
                newer=folders[index - 1] if index else None,
                older=folders[index + 1] if index + 1 < len(folders) else None,
            )
