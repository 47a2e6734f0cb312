"""The page's routes for trying an engine."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response
from fastapi.responses import JSONResponse
from pydantic import Field

from anaphora import lang
from anaphora.documents import markup_for_suffix
from anaphora.model import Document, InputError
from anaphora.service.bodies import Given, Request
from anaphora.text.detection import language_of
from anaphora.workbench.edits import Number
from anaphora.workbench.engines import PageChoice, offer, sources
from anaphora.workbench.importing import Upload, read_uploads
from anaphora.workbench.payloads import Json
from anaphora.workbench.routes.common import Bench, attachment
from anaphora.workbench.runs import Also

router = APIRouter()
AlsoQuery = Annotated[Also, Depends()]


class RunRequest(Given):
    choice: PageChoice
    previous: str | None = None


class Subject(Request):
    """A text's language, or enough of the text to tell it."""

    language: str | None = Field(None, max_length=50)
    text: str = Field("", max_length=100_000)


@router.post("/texts")
def texts(files: list[Upload]) -> Json:
    """The first document of some files, and the upload that is its file if it is marked up."""
    if not (found := list(read_uploads(files))):
        raise InputError("there is no text here", "Give a text with some words.")
    (document, _), _, upload = found[0]
    whole = document.markup and markup_for_suffix(files[upload].name)
    own = {"text": document.text, "markup": document.markup, "upload": upload if whole else None}
    return {"count": len(found), **own}


@router.post("/offer")
def engines_on_offer(body: Subject, bench: Bench) -> dict[str, list[str]]:
    language = lang.code_of(body.language or "") or bench.engines.language
    if not language and body.text.strip():
        language = language_of(Document(body.text))
    return offer(bench.engines.base, language)


@router.post("/sources")
def knowledge_sources(choice: PageChoice, bench: Bench) -> Json:
    options = bench.engines.options(choice)
    return sources(options, options.language or lang.DEFAULT)


@router.post("/runs")
async def run(body: RunRequest, bench: Bench) -> JSONResponse:
    return await bench.job(lambda: JSONResponse(bench.runs.run(body, body.choice, body.previous)))


@router.get("/runs/{id}/decision")
def decision(id: str, start: Number, end: Number, bench: Bench) -> Json | None:
    return bench.runs.why(id, (start, end))


@router.get("/runs/{id}/rewritten")
async def rewritten(id: str, also: AlsoQuery, bench: Bench) -> JSONResponse:
    return await bench.job(lambda: JSONResponse(bench.runs.rewritten(id, also)))


@router.get("/runs/{id}/file")
async def rewritten_file(id: str, name: str, also: AlsoQuery, bench: Bench) -> Response:
    return await bench.job(lambda: attachment(*bench.runs.file(id, name, also)))


@router.get("/runs/{id}/quotations")
async def quotations(id: str, bench: Bench) -> JSONResponse:
    return await bench.job(lambda: JSONResponse(bench.runs.quotations(id)))


@router.get("/runs/{id}/steps/{index}")
def step(id: str, index: Number, bench: Bench) -> Json:
    return bench.runs.step(id, index)
