"""Print an analysis's summary, as R does."""

from argparse import ArgumentParser, Namespace

from regression.cli.options import add_config
from regression.errors import InputError, Mistakes, suggestion


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the analysis's id in the config")
    parser.add_argument("--json", action="store_true", help="print the results as JSON instead")
    add_config(parser)


def run(arguments: Namespace) -> None:
    import json

    from regression.pipeline.workers import limit_numeric_threads
    from regression.project.config import read_config

    mistakes = Mistakes()
    analyses = read_config(arguments.config, mistakes).analyses
    mistakes.raise_any()
    if arguments.id not in analyses:
        raise InputError(
            f'{arguments.config}: There is no analysis "{arguments.id}".{suggestion(arguments.id, analyses)}'
        )
    limit_numeric_threads()
    from regression.analysis import fit_model

    fit = fit_model(analyses[arguments.id])
    print(json.dumps(fit.to_dict(), indent=2) if arguments.json else fit.summary().removesuffix("\n"))
