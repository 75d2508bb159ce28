"""Files as people save them, read into typed columns that remember their lines."""

from regression.data.table import Table, open_table

__all__ = ["Table", "open_table"]
