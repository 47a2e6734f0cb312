"""`anaphora setup`."""

from pathlib import Path
from typing import Annotated

import typer

from anaphora import lang
from anaphora.model import SettingsError


def command(
    pipelines: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PIPELINE]...",
            help="spaCy pipelines by name; by default, that of each language.",
            show_default=False,
        ),
    ] = None,
    model: Annotated[
        Path | None,
        typer.Option(
            metavar="large|DIR",
            help="Set up this model of adapters, and no pipeline that is not named.",
            show_default=False,
        ),
    ] = None,
    language: Annotated[
        str, typer.Option("--lang", metavar="CODE", help="The language of the large model.")
    ] = lang.DEFAULT,
    encoder: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="A folder with the model's encoder, instead of its download.",
            show_default=False,
        ),
    ] = None,
) -> None:
    """Fetch the rule engines' spaCy pipelines, or the large model's encoder, into your cache."""
    from anaphora.analysis.pipelines import DEFAULT_PIPELINES, pipeline_path

    if (encoder or language != lang.DEFAULT) and not model:
        raise SettingsError(
            "--encoder and --lang belong to a model", "Add --model large, or its folder."
        )
    if model:
        from anaphora.engines.learned.assembly import assemble
        from anaphora.engines.learned.folder import describe, located

        folder = located(model, lang.checked(language))
        base = describe(folder).base
        print(f"{model}\t{assemble(folder, base, encoder).parent if base else folder}", flush=True)
    for name in pipelines or (() if model else DEFAULT_PIPELINES.values()):
        print(f"{name}\t{pipeline_path(name, fetch=True)}", flush=True)
