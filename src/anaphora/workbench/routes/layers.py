"""The page's routes for annotating, comparing and adjudicating layers."""

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from anaphora.scoring import Conditions
from anaphora.scoring.conditions import Match
from anaphora.workbench import comparison
from anaphora.workbench.edits import AnyEdit, LayerName, Number, Request
from anaphora.workbench.engines import Choice
from anaphora.workbench.routes.common import Bench
from anaphora.workbench.sheets import Json

router = APIRouter()


class NewLayer(Request):
    name: LayerName
    source: Number
    copy_annotation: bool = False


class Proposal(Request):
    choice: Choice
    given: bool = False


class Adjudication(Request):
    name: LayerName
    left: Number
    right: Number


class Revised(Request):
    """A change, with the revision that the page had when it was made."""

    revision: str


class Editing(Revised):
    edit: AnyEdit


class Adoption(Revised):
    proposal: str


class Ruling(Revised):
    source: Number
    start: Number
    end: Number


@router.post("/layers")
def add_layer(body: NewLayer, bench: Bench) -> int:
    return bench.desk.add_layer(body.source, body.name, body.copy_annotation)


@router.get("/layers/{id}")
def open_layer(id: Number, bench: Bench) -> JSONResponse:
    return JSONResponse(bench.desk.open(id))


@router.delete("/layers/{id}")
def delete_layer(id: Number, revision: str, bench: Bench) -> None:
    bench.desk.delete_layer(id, revision)


@router.get("/layers/{id}/candidates")
def candidates(id: Number, start: Number, end: Number, bench: Bench) -> list[Json]:
    return bench.desk.candidates(id, (start, end))


@router.post("/layers/{id}/edits")
def edit(id: Number, body: Editing, bench: Bench) -> Json:
    return bench.desk.edit(id, body.revision, body.edit)


@router.post("/layers/{id}/undo")
def undo(id: Number, body: Revised, bench: Bench) -> Json:
    return bench.desk.travel(id, body.revision, back=True)


@router.post("/layers/{id}/redo")
def redo(id: Number, body: Revised, bench: Bench) -> Json:
    return bench.desk.travel(id, body.revision, back=False)


@router.post("/layers/{id}/proposals")
async def propose(id: Number, body: Proposal, bench: Bench) -> str:
    return await bench.job(lambda: bench.desk.propose(id, body.choice, body.given))


@router.post("/layers/{id}/adoption")
def adopt(id: Number, body: Adoption, bench: Bench) -> Json:
    return bench.desk.adopt(id, body.revision, body.proposal)


@router.get("/comparison")
def compare(left: Number, right: Number, bench: Bench) -> JSONResponse:
    return JSONResponse(comparison.compare(bench.project, left, right))


@router.get("/scores")
def scores(
    left: Number,
    right: Number,
    bench: Bench,
    match: Match = "exact",
    singletons: bool = True,
    everywhere: bool = False,
) -> Json:
    return comparison.score(bench.project, left, right, Conditions(match, singletons), everywhere)


@router.post("/adjudications")
def begin_adjudication(body: Adjudication, bench: Bench) -> int:
    return bench.desk.begin_adjudication(body.left, body.right, body.name)


@router.get("/layers/{id}/rulings")
def rulings(id: Number, left: Number, right: Number, bench: Bench) -> Json:
    return bench.desk.rulings(id, left, right)


@router.post("/layers/{id}/rulings")
def rule(id: Number, body: Ruling, bench: Bench) -> Json:
    return bench.desk.rule(id, body.revision, body.source, (body.start, body.end))
