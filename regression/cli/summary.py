"""Print an analysis's summary, as R does."""

from argparse import ArgumentParser, Namespace

from regression.cli.options import add_config


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the analysis's id in the config")
    parser.add_argument("--json", action="store_true", help="print the results as JSON instead")
    add_config(parser)


def run(arguments: Namespace) -> None:
    import json

    from regression.pipeline.workers import limit_numeric_threads
    from regression.project.config import read_analysis

    _, spec = read_analysis(arguments.config, arguments.id)
    limit_numeric_threads()
    from regression.analysis import fit_model

    fit = fit_model(spec)
    print(json.dumps(fit.to_dict(), indent=2) if arguments.json else fit.summary().removesuffix("\n"))
