"""The options that every command with an engine shares."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from anaphora.api.options import Options
from anaphora.api.plugins import load_sources
from anaphora.model import SettingsError

GivenMentions = Annotated[
    bool,
    typer.Option(
        "--given-mentions",
        help="Group the mentions that the input marks, instead of finding them.",
        rich_help_panel="Engine",
    ),
]


def _option(name: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(
        name, help=help, metavar=metavar, rich_help_panel="Engine", show_default=False
    )


def _options(
    engine: Annotated[
        str | None, _option("--engine", "learned (default), activation, similarity or focus.", "E")
    ] = None,
    lang: Annotated[
        str | None, _option("--lang", "An ISO 639 code; detected when not given.", "CODE")
    ] = None,
    scheme: Annotated[
        str | None, _option("--scheme", "all (default), characters or ontonotes.", "S")
    ] = None,
    preset: Annotated[str | None, _option("--preset", "A preset of the engine.", "P")] = None,
    config: Annotated[Path | None, _option("--config", "A settings file.", "FILE")] = None,
    changes: Annotated[
        list[str] | None,
        _option("--set", "Set a knowledge source; `anaphora sources` lists them.", "NAME=VALUE"),
    ] = None,
    types: Annotated[
        str | None, _option("--types", "Keep these entity types, such as person,place.", "LIST")
    ] = None,
    model: Annotated[
        Path | None,
        _option(
            "--model",
            "small, large, or a folder. The default is $ANAPHORA_MODEL, or small.",
            "MODEL",
        ),
    ] = None,
    pipeline: Annotated[
        str | None, _option("--pipeline", "A spaCy pipeline, for the rule engines.", "NAME")
    ] = None,
    trees: Annotated[bool, _option("--trees", "Use the input's own CoNLL-U trees.")] = False,
    lexicon: Annotated[
        Path | None, _option("--lexicon", "Your own concepts and names.", "FILE")
    ] = None,
    plugins: Annotated[
        list[Path] | None,
        _option("--plugin", "Run this Python file and use its knowledge sources.", "FILE"),
    ] = None,
    threads: Annotated[int, _option("--threads", "Cores for one text (default 1).", "N")] = 1,
    device: Annotated[
        str | None, _option("--device", "Run the model on a GPU.", "cuda|mps")
    ] = None,
) -> Options:
    pairs = [change.partition("=") for change in changes or ()]
    for name, equals, _ in pairs:
        if not equals:
            raise SettingsError(f"--set {name} has no value", f"Write --set {name}=VALUE.")
    values = {name.strip(): value for name, _, value in pairs}
    sources = tuple(source for path in plugins or () for source in load_sources(path))
    return replace(
        Options.configured(config, engine, lang, scheme, preset, values, sources, model),
        types=tuple((types or "").replace(",", " ").split()),
        pipeline=pipeline,
        trees=trees,
        lexicon=lexicon,
        threads=threads,
        device=device,
        fetch=True,
    )


def with_engine_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command the shared options, which reach it as its parameter `options`."""
    shared = inspect.signature(_options).parameters
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "options"]

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> Any:
        options = _options(**{name: arguments.pop(name) for name in shared})
        return command(options=options, **arguments)

    parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (*own, *shared.values())]
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {p.name: p.annotation for p in parameters}
    return wrapper
