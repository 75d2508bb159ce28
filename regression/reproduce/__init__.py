"""R and Python code that gives a fit's numbers, and the table that the code reads."""

from collections.abc import Mapping

from regression.data import Table
from regression.model import Fit
from regression.reproduce.python import python_code
from regression.reproduce.r import r_code
from regression.reproduce.recipe import Recipe
from regression.reproduce.table import cleaned_csv


class Reproduction:
    """`labels` gives axis titles by column. `group` is a column or an expression, for a line per group.

    `reads_source` says that the code can read the author's file as it stands.
    """

    def __init__(
        self,
        fit: Fit,
        table: Table,
        file_name: str,
        labels: Mapping[str, str] | None = None,
        group: str | None = None,
        is_published: bool = False,
    ) -> None:
        self._recipe = Recipe(fit, table, group, is_published)
        self.columns = tuple(self._recipe.read)
        self.reads_source = self._recipe.reads_source and table.name == file_name
        self.r = r_code(self._recipe, file_name, labels or {})
        self.python = python_code(self._recipe, file_name)

    def csv(self) -> str:
        """The cleaned table, to be saved as UTF-8 under `file_name`: the columns and the rows that the fit used."""
        return cleaned_csv(self._recipe.columns)
