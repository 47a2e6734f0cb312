"""Functions as the subcommands of a script."""

import argparse
import sys
from collections.abc import Callable

from labels.texts import LabelError

Command = Callable[..., None]


def subparsers(
    parser: argparse.ArgumentParser, *commands: Command
) -> dict[Command, argparse.ArgumentParser]:
    """Add a subcommand for each function, and give their parsers."""
    choices = parser.add_subparsers(required=True)
    parsers = {}
    for command in commands:
        parsers[command] = choices.add_parser(command.__name__, help=command.__doc__)
        parsers[command].set_defaults(command=command)
    return parsers


def run(parser: argparse.ArgumentParser, arguments: list[str] | None) -> None:
    """Call the chosen function, and exit with a message if its labels or files are at fault."""
    options = vars(parser.parse_args(arguments))
    try:
        options.pop("command")(**options)
    except (LabelError, OSError) as error:
        sys.exit(str(error))
