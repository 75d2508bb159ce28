"""The `lmsite` command. Each command is a module here with `add_arguments(parser)` and `run(arguments)`."""

import atexit
import gc
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from io import TextIOWrapper

from regression import __version__
from regression.cli import add, build, init, schema, serve, summary, values
from regression.cli.failures import failures_explained
from regression.errors import InputError, suggestion

COMMANDS = {
    "init": init,
    "add": add,
    "serve": serve,
    "build": build,
    "summary": summary,
    "values": values,
    "schema": schema,
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments, unknown = parser.parse_known_args(_command_first(list(sys.argv[1:] if argv is None else argv), parser))
    if unknown:
        arguments.parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    # Importing the numeric libraries makes many objects and no garbage, so collect seldom, and not on the way out.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a Windows pipe cannot take every column name
    try:
        with failures_explained():
            arguments.run(arguments)
    except InputError as error:
        return _fail(str(error))
    except BrokenPipeError:
        return 1
    except KeyboardInterrupt:
        return _fail("Stopped.", status=130)
    return 0


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="lmsite",
        description="Builds a static site of regression reports and posts from config.yaml.",
        epilog="Without a command it builds, with the options above. For another's options: lmsite COMMAND --help",
    )
    parser.add_argument("--version", action="version", version=f"lmsite {__version__}")
    build.add_arguments(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, module in COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run, parser=command)
    parser.set_defaults(run=build.run, parser=parser)
    return parser


def _command_first(words: list[str], parser: ArgumentParser) -> list[str]:
    """Lets options stand before the command too, where argparse would reset them to the command's defaults."""
    options = ArgumentParser(prog=parser.prog, add_help=False)
    build.add_arguments(options)
    rest = options.parse_known_args(words)[1]
    if not rest or rest[0].startswith("-"):
        return words
    if rest[0] not in COMMANDS:
        parser.error(f'There is no command "{rest[0]}".{suggestion(rest[0], COMMANDS)}')
    position = next(index for index, word in enumerate(words) if word is rest[0])
    return [words.pop(position), *words]


def _fail(message: str, status: int = 1) -> int:
    print(message, file=sys.stderr)
    return status
