"""The results of analyses: from the cache, or else worked out."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import msgpack

from regression.dataset import Dataset
from regression.errors import InputError, Mistakes
from regression.pipeline.cache import Cache
from regression.pipeline.keys import digest_of_file, key_of, meaning
from regression.pipeline.workers import limit_numeric_threads, run_all
from regression.project.specs import AnalysisSpec, ModelSpec, Project

# A file below the first size is read faster than its analyses could be shared out unevenly.
# One above the second is read by one worker alone, to spare memory.
_SMALL_FILE = 100_000
_LARGE_FILE = 20_000_000


class Analyses:
    def __init__(self, specs: Iterable[AnalysisSpec], card: bool, cache: Cache, mistakes: Mistakes) -> None:
        self._card, self._cache = card, cache
        self._files: dict[Path, tuple[tuple[int, ...], str]] = {}
        self.specs: dict[str, AnalysisSpec] = {}
        self.keys: dict[str, str] = {}
        for spec in specs:
            with mistakes.gather():
                self.keys[spec.id] = key_of("analysis", meaning(spec, ModelSpec), self._data_digest(spec), card)
                self.specs[spec.id] = spec
        cache.keep(*self.keys.values())

    def cached(self, name: str) -> bytes | None:
        return self._cache.read(self.keys[name])

    def work_out(
        self, names: Iterable[str], jobs: int, mistakes: Mistakes, meanwhile: Callable[[], None] | None = None
    ) -> Iterator[str]:
        """Puts the results in the cache, and yields the id of each that went well as it arrives."""
        limit_numeric_threads()
        batches = _batches([self.specs[name] for name in names], jobs)
        failures = {}
        work = partial(_analyse, card=self._card)
        for batch in run_all(work, batches, jobs, "regression.analysis.assemble", meanwhile):
            for name, result in batch:
                path = self.specs[name].dataset.path
                if _status(path) != self._files[path][0]:
                    # The key is of other bytes than were read, so the result must not be kept.
                    failures[name] = (f"{path}: This file changed during the build. Build again.",)
                elif isinstance(result, InputError):
                    failures[name] = result.args
                else:
                    self._cache.write(self.keys[name], result)
                    yield name
        mistakes.messages += [message for name in self.specs for message in failures.get(name, ())]

    def _data_digest(self, spec: AnalysisSpec) -> str:
        path = spec.dataset.path
        if path not in self._files:
            try:
                self._files[path] = _status(path), digest_of_file(path)
            except OSError as error:
                raise InputError(f"{spec.place('dataset')}: {path.name} cannot be read: {error.strerror}.") from None
        return self._files[path][1]


def results_of(spec: AnalysisSpec, project: Project) -> bytes:
    """The encoded results of one analysis. They stay in the cache, where the next build finds them."""
    mistakes = Mistakes()
    analyses = Analyses([spec], bool(project.site.url), Cache(project.root, ignore_old=False), mistakes)
    mistakes.raise_any()
    if not analyses.cached(spec.id):
        list(analyses.work_out([spec.id], 1, mistakes))
        mistakes.raise_any()
    return analyses.cached(spec.id) or b""


def _status(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _batches(specs: list[AnalysisSpec], jobs: int) -> list[list[AnalysisSpec]]:
    """Analyses that share one reading of their file, the largest files first."""
    by_dataset: dict[Dataset, list[AnalysisSpec]] = {}
    for spec in specs:
        by_dataset.setdefault(spec.dataset, []).append(spec)
    sizes = {dataset: dataset.path.stat().st_size for dataset in by_dataset}
    batches = []
    for dataset in sorted(by_dataset, key=lambda dataset: -sizes[dataset]):
        sharing, size = by_dataset[dataset], sizes[dataset]
        count = 1 if jobs == 1 or size > _LARGE_FILE else len(sharing) if size < _SMALL_FILE else jobs
        batches += [sharing[start::count] for start in range(min(count, len(sharing)))]
    return batches


def _analyse(specs: list[AnalysisSpec], card: bool) -> list[tuple[str, bytes | InputError]]:
    from regression.analysis import analyse_all

    return [
        (spec.id, result if isinstance(result, InputError) else msgpack.encode(result, enc_hook=_python_scalar))
        for spec, result in zip(specs, analyse_all(specs, card), strict=True)
    ]


def _python_scalar(numpy_scalar: Any) -> object:
    return numpy_scalar.item()
