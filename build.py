"""Builds the site. The same program as the `lmsite` command."""

from regression.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
