"""Print the config's JSON Schema, for editors."""

from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "To refresh a project's copy: lmsite schema > config.schema.json"


def run(arguments: Namespace) -> None:
    from regression.project.schema import schema_text

    print(schema_text(), end="")
