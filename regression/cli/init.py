"""Start a project that builds, and is ready for GitHub Pages."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="a new or an existing folder; no file in it is overwritten")
    add("--source", help="where the workflow gets lmsite: a URL, a wheel or a checkout (default: as you did)")


def run(arguments: Namespace) -> None:
    import shlex

    from regression.starter.project import start_project

    started = start_project(arguments.folder, arguments.source)
    print(f"{'Started a project in' if started.written else 'There is nothing to add to'} {arguments.folder}")
    for verb, names in (("wrote", started.written), ("kept", started.kept)):
        for name in names:
            print(f"  {verb:5} {name}")
    for name, lines in started.lacking.items():
        print(f"\nAdd this to your own {name}:", *lines, sep="\n  ")
    print("\nNext:")
    if arguments.folder.resolve() != Path.cwd():
        print(f"  cd {shlex.quote(str(arguments.folder))}")
    print("  lmsite add YOUR.csv --x COLUMN --y COLUMN\n  lmsite serve")
    print("To publish, push it to GitHub and set Settings > Pages > Source to GitHub Actions.")
