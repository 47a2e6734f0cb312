"""The page's routes for annotating, comparing and adjudicating layers."""

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from anaphora.scoring import Conditions
from anaphora.scoring.conditions import Match
from anaphora.service.bodies import Request
from anaphora.workbench import comparison
from anaphora.workbench.differences import Kind, Spans
from anaphora.workbench.edits import AnyEdit, LayerName, Number, Storing
from anaphora.workbench.engines import PageChoice
from anaphora.workbench.payloads import Json
from anaphora.workbench.routes.common import Bench

router = APIRouter()


class NewLayer(Storing):
    name: LayerName
    source: Number
    copy_annotation: bool = False


class ProposalRequest(Request):
    choice: PageChoice
    given: bool = False


class AdjudicationRequest(Storing):
    name: LayerName
    left: Number
    right: Number


class Revised(Storing):
    """A change, with the revision that the page had when it was made."""

    revision: str


class Editing(Revised):
    edit: AnyEdit


class Adoption(Revised):
    proposal: str


class Ruling(Revised):
    sides: dict[Number, str]
    winner: Number
    difference: tuple[Kind, Spans] | None


@router.post("/layers")
def add_layer(body: NewLayer, bench: Bench) -> int:
    return bench.layers.add_layer(body.source, body.name, body.copy_annotation, body.receipt)


@router.get("/layers/{id}")
def open_layer(id: Number, bench: Bench) -> JSONResponse:
    return JSONResponse(bench.layers.open(id))


@router.delete("/layers/{id}")
def delete_layer(id: Number, revision: str, bench: Bench) -> None:
    bench.layers.delete_layer(id, revision)


@router.get("/layers/{id}/candidates")
def candidates(id: Number, start: Number, end: Number, bench: Bench) -> list[Json]:
    return bench.layers.candidates(id, (start, end))


@router.post("/layers/{id}/edits")
def edit(id: Number, body: Editing, bench: Bench) -> Json:
    return bench.layers.edit(id, body.revision, body.edit, body.receipt)


@router.post("/layers/{id}/undo")
def undo(id: Number, body: Revised, bench: Bench) -> Json:
    return bench.layers.travel(id, body.revision, body.receipt, back=True)


@router.post("/layers/{id}/redo")
def redo(id: Number, body: Revised, bench: Bench) -> Json:
    return bench.layers.travel(id, body.revision, body.receipt, back=False)


@router.post("/layers/{id}/proposals")
async def propose(id: Number, body: ProposalRequest, bench: Bench) -> str:
    return await bench.job(lambda: bench.layers.propose(id, body.choice, body.given))


@router.post("/layers/{id}/adoption")
def adopt(id: Number, body: Adoption, bench: Bench) -> Json:
    return bench.layers.adopt(id, body.revision, body.proposal, body.receipt)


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


@router.get("/adjudications")
def adjudications(left: Number, right: Number, bench: Bench) -> list[Json]:
    return bench.layers.adjudications(left, right)


@router.post("/adjudications")
def begin_adjudication(body: AdjudicationRequest, bench: Bench) -> int:
    return bench.layers.begin_adjudication(body.left, body.right, body.name, body.receipt)


@router.get("/layers/{id}/rulings")
def rulings(id: Number, left: Number, right: Number, bench: Bench) -> Json:
    return bench.layers.rulings(id, left, right)


@router.post("/layers/{id}/rulings")
def rule(id: Number, body: Ruling, bench: Bench) -> Json:
    ruling = body.sides, body.winner, body.difference
    return bench.layers.rule(id, body.revision, *ruling, body.receipt)
