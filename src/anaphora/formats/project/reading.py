"""A project's layer as a corpus."""

from collections.abc import Iterator
from pathlib import Path

from anaphora.formats.project import DEFAULT_LAYER
from anaphora.formats.project.outgoing import outgoing
from anaphora.formats.project.store import Listed, Project
from anaphora.model import Annotated, InputError, warn


def read_layer(path: Path, name: str | None) -> Iterator[Annotated]:
    """Each document that has the layer, in the project's order."""
    project = Project(path)
    with project.transaction() as transaction:
        documents = transaction.documents()
    name = _chosen(name, documents, path)
    if absent := [document.name for document in documents if name not in document.layers]:
        warn(f"{path}: {len(absent)} documents have no layer {name!r}; the first is {absent[0]}.")
    for document in documents:
        if name in document.layers:
            # One short transaction each: a slow reader must not keep the annotator from saving.
            with project.transaction() as transaction:
                try:
                    id = document.layers[name]
                    layer = transaction.layer(id, transaction.source(id))
                    _check(layer.annotated())
                    annotated = outgoing(layer)
                except (ValueError, TypeError, LookupError) as error:
                    raise InputError(
                        f"{document.name} is damaged ({error})", "Restore a copy.", path
                    ) from error
            yield annotated


def layer_format(path: Path, name: str | None) -> str | None:
    """The format that a layer was imported from, in the first document that has it."""
    with Project(path).transaction() as transaction:
        documents = transaction.documents()
        name = _chosen(name, documents, path)
        return transaction.provenance(
            next(d.layers[name] for d in documents if name in d.layers)
        ).format


def _chosen(name: str | None, documents: list[Listed], path: Path) -> str:
    names = list(dict.fromkeys(layer for document in documents for layer in document.layers))
    if not names:
        raise InputError("this project has no documents", "Import some in the workbench.", path)
    name = name or (names[0] if len(names) == 1 else DEFAULT_LAYER)
    if name not in names:
        raise InputError(
            f"this project has no layer {name!r}",
            f"Write {path.name}:LAYER, choosing from: {', '.join(names)}.",
            path,
        )
    return name


def _check(annotated: Annotated) -> None:
    """Other programs can write to a SQLite file too."""
    document, annotation = annotated
    if not all(0 <= first < stop for first, stop in document.sentences):
        raise ValueError("a sentence lies outside the text")
    if not all(0 <= m.start <= m.end <= len(document.text) for m in annotation.mentions()):
        raise ValueError("a mention lies outside the text")
