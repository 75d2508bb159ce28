"""List the values of an analysis that a post can quote."""

from argparse import ArgumentParser, Namespace

from regression.cli.options import add_config


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the analysis's id in the config")
    add_config(parser)


def run(arguments: Namespace) -> None:
    from msgspec import msgpack

    from regression.pipeline.analyses import results_of
    from regression.project.config import read_analysis
    from regression.render.article.values import values_of
    from regression.results import Analysis

    project, spec = read_analysis(arguments.config, arguments.id)
    for name, value in values_of(msgpack.decode(results_of(spec, project), type=Analysis)).items():
        if value.content is not None:
            typed = f'"{name}"' if " " in name else name
            print(f"{typed:38}  {value.content if isinstance(value.content, str) else value.usual(value.content)}")
