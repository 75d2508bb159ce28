"""The one entry point of a worker: specs in, plain results out."""

from collections.abc import Iterator, Sequence

from regression.analysis.fitting import fit_model
from regression.data import open_table
from regression.errors import InputError, located
from regression.project.specs import AnalysisSpec
from regression.results import Analysis

__all__ = ["analyse_all", "fit_model"]


def analyse_all(specs: Sequence[AnalysisSpec], card: bool) -> Iterator[Analysis | InputError]:
    """The specs share one dataset, which is read once. `card` asks for a PNG of the main figure."""
    from regression.analysis.assemble import analyse  # late, so that `summary` does not load matplotlib

    table = None
    for spec in specs:
        try:
            with located(spec.place("dataset")):
                table = open_table(spec.dataset if table is None else table)
            yield analyse(spec, table, card)
        except InputError as error:
            yield error
