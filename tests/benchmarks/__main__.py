"""Prints the tables of docs/performance.md: python tests/benchmarks [against_peer] [wide] [api] [reading]

It needs the dev extras and, from Debian, r-cran-rmarkdown, r-cran-data.table and pandoc.
"""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

PARTS = ("against_peer", "wide", "api", "reading")

if set(sys.argv[1:]) - set(PARTS):
    sys.exit(__doc__)
for part in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory() as folder:
        import_module(part).measure(Path(folder))
