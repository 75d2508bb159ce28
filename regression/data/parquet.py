"""Parquet files, through fastparquet: pyarrow would slow every import of pandas."""

import io
import warnings

import pandas as pd

from regression.data.files import MAX_BYTES, check_cells, check_size
from regression.errors import InputError


def read_parquet(data: bytes, name: str) -> pd.DataFrame:
    try:
        with warnings.catch_warnings(action="ignore"):
            from fastparquet import ParquetFile  # whose import warns too

            file = ParquetFile(io.BytesIO(data))
            check_size(name, sum(group.total_byte_size for group in file.row_groups), len(data))
            check_cells(name, file.count(), len(file.columns), MAX_BYTES // 8)
            frame = file.to_pandas(index=False)
    except InputError:
        raise
    except Exception:  # fastparquet has no error of its own for a damaged file
        raise InputError(f"{name} is damaged, or is a kind of Parquet that cannot be read. Save it as CSV.") from None
    return frame.drop(columns=[column for column in frame.columns if column.startswith("__index_level_")])
