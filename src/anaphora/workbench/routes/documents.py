"""The page's routes for listing, adding, importing and exporting documents."""

from dataclasses import replace

from fastapi import APIRouter, Response
from pydantic import Field

from anaphora import formats, lang
from anaphora.documents import prose_of
from anaphora.formats.catalogue import Role
from anaphora.formats.project import DEFAULT_LAYER
from anaphora.formats.project.rows import Status
from anaphora.model import Annotated, Annotation, InputError, choose
from anaphora.scoring import MATCHES
from anaphora.service.bodies import Given, Request
from anaphora.text.terminal import one_line
from anaphora.workbench.edits import LayerName, Number, Storing
from anaphora.workbench.engines import engine_menu, markups
from anaphora.workbench.exporting import FORMAT_TITLES, export
from anaphora.workbench.importing import Incoming, Upload, add_documents, read_uploads
from anaphora.workbench.payloads import Json
from anaphora.workbench.routes.common import Bench, attachment

router = APIRouter()


class NewText(Given, Storing):
    name: str = Field("", max_length=200)
    language: str | None = None


class Import(Storing):
    files: list[Upload] = Field(min_length=1)
    layer: LayerName = DEFAULT_LAYER
    proposed: bool = False
    role: Role | None = None


class DocumentRequest(Request):
    name: str = Field(max_length=200)
    language: str = Field(max_length=50)


@router.get("/menu")
def menu(bench: Bench) -> Json:
    return {
        **engine_menu(bench.engines),
        "project": one_line(str(bench.project.path.resolve())),
        "has_documents": bool(bench.layers.documents()),
        "formats": [[name, FORMAT_TITLES.get(name, name)] for name in formats.WRITABLE],
        "imports": [FORMAT_TITLES.get(name, name) for name in formats.READABLE],
        "markups": markups(),
        "matches": MATCHES,
    }


@router.get("/documents")
def documents(bench: Bench) -> list[Json]:
    return bench.layers.documents()


@router.post("/documents")
def add_text(body: NewText, bench: Bench) -> int:
    document = body.document()
    text = (prose.document if (prose := prose_of(document)) else document).text
    name = body.name.strip() or one_line(text.strip()[:200].split("\n")[0], 40) or "The text"
    language = lang.checked(body.language) if body.language else bench.engines.language
    document = replace(document, id=name, language=language)
    incoming = Incoming(Annotated(document, Annotation()))
    return add_documents(bench.project, [incoming], DEFAULT_LAYER, receipt=body.receipt)[0]


@router.put("/documents/{id}")
def describe_document(id: Number, body: DocumentRequest, bench: Bench) -> None:
    name = " ".join(body.name.split())
    if not name or not name.isprintable():
        raise InputError("a document needs a name of printable characters", "Type one.")
    # A document may keep a language that its file stated and that we have no folder for.
    own = [d["language"] for d in bench.layers.documents() if d["id"] == id]
    known = dict.fromkeys([*bench.engines.languages(), *own])
    bench.layers.describe_document(id, name, choose("language", body.language, known))


@router.delete("/documents/{id}")
def delete_document(id: Number, layers: Number, bench: Bench) -> None:
    bench.layers.delete_document(id, layers)


@router.post("/imports")
def import_files(body: Import, bench: Bench) -> list[int]:
    incoming = list(read_uploads(body.files, body.role))
    status: Status = "proposed" if body.proposed else "linked"
    return add_documents(bench.project, incoming, body.layer, status, body.receipt)


@router.get("/layers/{id}/export")
def export_layer(
    id: Number, format: str, bench: Bench, everywhere: bool = False, revision: str | None = None
) -> Response:
    return attachment(*export(bench.project, id, format, everywhere, revision))
