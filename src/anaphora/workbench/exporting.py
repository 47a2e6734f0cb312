"""A layer as a file to download."""

import io
import re
import tempfile
import zipfile
from collections import Counter
from collections.abc import Container
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from anaphora import formats
from anaphora.formats.inline import name_in
from anaphora.formats.project.layer import Layer
from anaphora.formats.project.outgoing import outgoing
from anaphora.formats.project.rows import EntityRow
from anaphora.formats.project.store import Project
from anaphora.model import Annotated, Annotation, Entity, choose, warn
from anaphora.report import writer_for
from anaphora.service import notes
from anaphora.text.terminal import one_line
from anaphora.workbench.importing import unused

FORMAT_TITLES = {
    "json": "JSON",
    "conll": "CoNLL-2012",
    "conllu": "CorefUD (CoNLL-U)",
    "jsonlines": "jsonlines (e2e-coref)",
    "muc": "MUC-7 SGML",
    "tei": "TEI P5",
    "sacr": "SACR",
    "html": "HTML page",
    "csv": "CSV of mentions",
    "text": "Plain text",
    "webanno": "WebAnno TSV 3 (INCEpTION)",
    "labelstudio": "Label Studio",
    "project": "workbench project",
}
_NAMED_BY_ID = ("sacr", "tei")


class Download(NamedTuple):
    """A file for the browser to save."""

    name: str
    content: bytes


def export(
    project: Project, id: int, format: str, everywhere: bool = False, revision: str | None = None
) -> Download:
    """Write a layer as a file, and warn of whatever the format cannot hold.

    Args:
        project: The project that holds it.
        id: The layer.
        format: One of `formats.WRITABLE`.
        everywhere: Write every document's layer of that name. Several files make a zip archive.
        revision: That of the layer as the page shows it.

    Raises:
        Conflict: If the layer has changed since `revision`.
    """
    choose("output format", format, formats.WRITABLE)
    documents: list[Annotated] = []
    chosen: list[EntityRow] = []
    with project.transaction() as transaction:
        first = transaction.layer(id)
        first.require(revision or first.revision)
        listed = transaction.documents()
        ids = [d.layers[first.name] for d in listed if first.name in d.layers]
        if everywhere and len(ids) < len(listed):
            warn(
                f"{len(listed) - len(ids)} documents have no layer {first.name}, and are left out."
            )
        for own in ids if everywhere else [id]:
            source = transaction.source(own, format)
            layer, same = transaction.layer(own, source), bool(source and source.format == format)
            if same and layer.document.layout is None:
                warn(
                    f"{layer.document.id}: this layer's file spelt the text in another way, so its "
                    "markup and fields that anaphora does not read are left out."
                )
            documents.append(_fitted(layer, outgoing(layer, with_layout=same), format))
            chosen += layer.entities()
            if any(row.level == "section" for row in layer.boundaries()):
                warn("Only the project holds sections; in this file they begin paragraphs.")
    stem = formats.file_stem(first.name if everywhere else first.document.id)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder)
        if format != "brat" and (len(documents) == 1 or not formats.FORMATS[format].single):
            path /= stem + formats.FORMATS[format].suffixes[0]
        formats.write(documents, writer_for(format), path)
        if format in formats.READABLE and format != "text":
            _report_unheld(chosen, path, format)
        if path.is_file():
            return Download(path.name, path.read_bytes())
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
            # Flat, since an import takes a document's name from its file's alone.
            for file in sorted(filter(Path.is_file, path.rglob("*"))):
                files.write(file, "%2F".join(file.relative_to(path).parts))
        return Download(f"{stem}.zip", archive.getvalue())


def _fitted(layer: Layer, annotated: Annotated, format: str) -> Annotated:
    """A layer with the tags of words that lost their tree, and with names where they can go."""
    document, annotation = annotated
    tokens = tuple(
        new._replace(syntax=old.syntax._replace(head=None, deprel="_"))
        if old.syntax and not new.syntax and not document.layout
        else new
        for old, new in zip(layer.document.tokens, document.tokens, strict=True)
    )
    if format in _NAMED_BY_ID:
        annotation = _labelled(annotation, {row.name for row in layer.entities() if row.named})
    return Annotated(replace(document, tokens=tokens), annotation)


def _labelled(annotation: Annotation, given: Container[str]) -> Annotation:
    """Entities whose ids spell their names, where a name was given or an id spells another."""

    def is_misspelt(entity: Entity) -> bool:
        spelt = name_in(entity.id)
        return bool(entity.name and spelt != entity.name and (spelt or entity.name in given))

    taken = {entity.id for entity in annotation if not is_misspelt(entity)}
    entities = []
    for entity in annotation:
        if is_misspelt(entity):
            entity = replace(entity, id=unused(re.sub(r"\W+", "_", entity.name or ""), taken, "_"))
            taken.add(entity.id)
        entities.append(entity)
    return Annotation(tuple(entities))


def _report_unheld(entities: list[EntityRow], path: Path, format: str) -> None:
    """Read the export back, and warn of the chosen names and types that it does not give."""
    names = Counter(row.name for row in entities if row.named)
    types = Counter(row.type for row in entities if row.typed and row.type)
    if not (names or types):
        return
    with notes.gathered():
        back = [entity for _, annotation in formats.read(path, format) for entity in annotation]
    names.subtract(entity.name or "" for entity in back)
    types.subtract(entity.type or "" for entity in back)
    for kind, lost in (("names", +names), ("types", +types)):
        if lost:
            warn(
                f"{FORMAT_TITLES.get(format, format)} cannot hold {lost.total()} of the entities' "
                f'{kind} as they are, such as "{one_line(next(iter(lost)), 40)}". JSON can.'
            )
