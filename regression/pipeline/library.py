"""The documents of a site: from the cache, or else made, along with the analyses that they show."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from regression.errors import InputError, Mistakes
from regression.pipeline.analyses import Analyses
from regression.pipeline.cache import Cache
from regression.pipeline.keys import key_of, meaning
from regression.pipeline.workers import run_all
from regression.project.shortcodes import mentioned_ids
from regression.project.specs import AnalysisSpec, PostSpec, Project
from regression.render.articles import Articles, compile_templates
from regression.render.documents import Document, Outline
from regression.render.fragment import Fragment
from regression.render.theme import Theme

Progress = Callable[[int, int], None]
"""Is told how many steps are done, and of how many."""

_POSTS_IN_TASK = 12


class Source(NamedTuple):
    spec: AnalysisSpec | PostSpec
    shows: list[str]
    key: str


class Library:
    """Holds a source for each document that is to be published, and for no other."""

    def __init__(self, project: Project, theme: Theme, cache: Cache, drafts: bool, mistakes: Mistakes) -> None:
        self._project, self._theme, self._cache = project, theme, cache
        allowed = {name: spec for name, spec in project.analyses.items() if drafts or not spec.draft}
        wanted: list[tuple[AnalysisSpec | PostSpec, list[str]]] = []
        wanted += [(post, _mentioned(post)) for post in project.posts if drafts or not post.draft]
        wanted += [(spec, [name]) for name, spec in allowed.items() if spec.page]
        shown = {name for _, names in wanted for name in names}
        specs = [spec for name, spec in allowed.items() if name in shown]
        self._analyses = Analyses(specs, bool(project.site.url), cache, mistakes)

        templates = key_of(theme.texts)
        self._stamps = {
            name: key_of(key, meaning(allowed[name]), templates) for name, key in self._analyses.keys.items()
        }
        faulty = project.faulty | {spec.id for spec in specs if spec.id not in self._stamps}
        self.sources: dict[str, Source] = {}
        for spec, names in wanted:
            if faulty.isdisjoint(names):
                shows = [name for name in names if name in self._stamps]
                key = key_of("document", meaning(spec), [self._stamps[name] for name in shows])
                self.sources[spec.folder] = Source(spec, shows, key)
                cache.keep(key, _memo_key(spec))
        self.analysed = 0

    def outlines(self, jobs: int, progress: Progress, mistakes: Mistakes) -> dict[str, Outline]:
        """Makes what is stale, and gives the outline of each document by its folder."""
        stale = [source for source in self.sources.values() if not self._outline(source)]
        self._make(stale, jobs, progress, mistakes)
        return {folder: outline for folder, source in self.sources.items() if (outline := self._outline(source))}

    def document(self, folder: str) -> Document:
        source = self.sources[folder]
        if self._cache.read(source.key) is None:
            mistakes = Mistakes()
            self._make([source], 1, lambda *_: None, mistakes)
            mistakes.raise_any()
        return self._cache.get(source.key, Document)

    def _outline(self, source: Source) -> Outline | None:
        return self._cache.get(f"{source.key}-outline", Outline)

    def _store(self, source: Source, document: Document) -> None:
        self._cache.put(source.key, document)
        self._cache.put(f"{source.key}-outline", document.outline)

    def _articles(self, names: list[str]) -> Articles:
        results = {name: result for name in names if (result := self._analyses.cached(name))}
        return Articles(self._theme, self._project.analyses, self._stamps, results)

    def _make(self, stale: list[Source], jobs: int, progress: Progress, mistakes: Mistakes) -> None:
        needed = list(dict.fromkeys(name for source in stale for name in source.shows))
        missing = [name for name in needed if not self._analyses.cached(name)]
        reports = {source.spec.id: source for source in stale if isinstance(source.spec, AnalysisSpec)}
        posts = [source for source in stale if isinstance(source.spec, PostSpec)]
        total = len(needed) + len(posts)

        # Each report is rendered here as its results arrive, while the workers go on with the next.
        ready = [name for name in needed if name not in missing]
        arriving = self._analyses.work_out(missing, jobs, mistakes, meanwhile=partial(compile_templates, self._theme))
        for done, name in enumerate((name for names in (arriving, ready) for name in names), 1):
            if name in reports:
                with mistakes.gather():
                    self._store(reports[name], _report(self._project.analyses[name], self._articles([name])))
            progress(done, total)
        self.analysed += len(missing)

        posts = [post for post in posts if all(map(self._analyses.cached, post.shows))]
        tasks = [self._task(posts[start : start + _POSTS_IN_TASK]) for start in range(0, len(posts), _POSTS_IN_TASK)]
        done, failures = total - len(posts), {}
        for batch in run_all(_write_posts, tasks, jobs, needs="regression.render.prose.post"):
            for folder, result, memo in batch:
                source = self.sources[folder]
                self._cache.put(_memo_key(source.spec), memo)
                if isinstance(result, InputError):
                    failures[folder] = result.args
                else:
                    self._store(source, result)
            done += len(batch)
            progress(done, total)
        mistakes.messages += [message for folder in sorted(failures) for message in failures[folder]]

    def _task(self, posts: list[Source]) -> "_Task":
        memos = [self._cache.get(_memo_key(post.spec), dict[str, Fragment]) or {} for post in posts]
        specs = [post.spec for post in posts if isinstance(post.spec, PostSpec)]
        return _Task(specs, memos, self._articles([name for post in posts for name in post.shows]))


class _Task(NamedTuple):
    posts: list[PostSpec]
    memos: list[dict[str, Fragment]]
    articles: Articles


def _mentioned(post: PostSpec) -> list[str]:
    return mentioned_ids(f"{post.title} {post.description} {post.markdown}")


def _memo_key(spec: AnalysisSpec | PostSpec) -> str:
    return key_of("memo", spec.folder)


def _report(spec: AnalysisSpec, articles: Articles) -> Document:
    from regression.render.report import report_document

    return report_document(spec, articles)


def _write_posts(task: _Task) -> list[tuple[str, Document | InputError, dict[str, Fragment]]]:
    from regression.render.prose.embedding import Memo
    from regression.render.prose.post import post_document

    written = []
    for post, earlier in zip(task.posts, task.memos, strict=True):
        memo = Memo(earlier)
        result: Document | InputError
        try:
            result = post_document(post, task.articles, memo)
        except InputError as error:
            result = error
        written.append((post.folder, result, memo.used))
    return written
