"""The `anaphora` command. Each subcommand's module defines `command` and loads quickly."""

import atexit
import gc
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from anaphora.cli.reporting import run
from anaphora.model.version import __version__

_COMMANDS = {
    "Resolve": ("resolve", "rewrite", "link", "standalone", "cast", "quotes", "explain"),
    "Serve": ("serve", "workbench"),
    "Evaluate": ("score", "compare", "errors", "agree", "stats"),
    "Adapt": ("tune", "ablate", "train", "sources"),
    "Files and set-up": ("convert", "validate", "setup"),
}
_LONG_RUNNING = frozenset(["serve", "workbench", "train"])
"""Their garbage may hold documents or tensors, so it is collected as often as usual."""


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))


def _with_bare_flags(parameters: list[Any]) -> list[Any]:
    """Typer's help puts `<bool>` beside a flag, as if it took a value."""
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters


def _print_version(asked: bool) -> None:
    if asked:
        print(f"anaphora {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True),
    ] = False,
) -> None:
    """Find which expressions in a text refer to the same thing."""


def build_app(wanted: str | None = None) -> typer.Typer:
    """The application. Naming a subcommand spares the import of the others."""
    app = typer.Typer(
        cls=_Group,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    panels = {name: panel for panel, names in _COMMANDS.items() for name in names}
    for name in [wanted] if wanted in panels else panels:
        command = import_module(f"anaphora.cli.{name}").command
        app.command(name, cls=_Command, rich_help_panel=panels[name])(command)
    return app


def _quiet_collector() -> None:
    """Spare the process the cycle collector's walks over modules and tokens, which hold no garbage.

    They would take a quarter of the time of a short command, or of scoring a novel.
    """
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def main(arguments: list[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    if arguments is None and _LONG_RUNNING.isdisjoint(sys.argv[1:2]):
        _quiet_collector()
    arguments = (sys.argv[1:] if arguments is None else arguments) or ["--help"]
    app = build_app(arguments[0])
    return run(lambda: app(arguments, prog_name="anaphora", standalone_mode=False))
