"""Reading and changing a project's layers. Each change is one transaction."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from anaphora.api.result import Result
from anaphora.formats.project.layer import Conflict, Layer, Missing, RowChange
from anaphora.formats.project.recent import Recent
from anaphora.formats.project.rows import Row, boundary_rows, mention_of
from anaphora.formats.project.store import Project, Provenance, Transaction
from anaphora.model import InputError, Language, Span, warn
from anaphora.service.engines import Choice, Engines
from anaphora.workbench import proposals
from anaphora.workbench.adjudication import Dispute
from anaphora.workbench.candidates import rank
from anaphora.workbench.comparison import layers_of_one_text
from anaphora.workbench.editor import Editor
from anaphora.workbench.edits import Divide, LayerEdit
from anaphora.workbench.importing import segmented_as_resolved
from anaphora.workbench.payloads import Json, layer_json, patch

Pair = tuple[int, int]
_RULING = "settle a difference"


class Layers:
    """The page's operations on layers, which are given by id.

    A change takes the revision that the page last saw, raises `Conflict` if the layer has moved
    on, and returns a `patch` once it is on disk. Repeated with the same `receipt`, a change is
    answered again but not made again.
    """

    def __init__(self, project: Project, engines: Engines) -> None:
        self._project = project
        self._engines = engines
        self._proposals: Recent[tuple[int, str], Result] = Recent(4)

    def documents(self) -> list[Json]:
        """The documents, each with its layers."""
        with self._project.transaction() as transaction:
            listed = transaction.documents()
        return [
            {**d._asdict(), "layers": [{"id": id, "name": name} for name, id in d.layers.items()]}
            for d in listed
        ]

    def open(self, id: int) -> Json:
        """The text of a layer with all its boundaries, entities and mentions."""
        with self._project.transaction() as transaction:
            return layer_json(transaction.layer(id))

    def candidates(self, id: int, span: Span) -> list[Json]:
        """The entities to offer for a span."""
        with self._project.transaction() as transaction:
            return [ranked._asdict() for ranked in rank(transaction.layer(id), span)]

    def describe_document(self, id: int, name: str, language: Language) -> None:
        """Rename a document and set its language.

        Tokens that we cut are cut again for the new language, unless someone has corrected the
        boundaries, which are stored by token.
        """
        with self._project.transaction(write=True) as transaction:
            old = transaction.document(id)
            transaction.describe_document(id, name, language)
            if language == old.language:
                return
            raw = replace(old, language=None, tokens=(), sentences=(), paragraphs=())
            before = segmented_as_resolved(raw, old.language or language)
            after = segmented_as_resolved(raw, language)
            if before.tokens != old.tokens or after.tokens == old.tokens:
                return
            listed = next(d for d in transaction.documents() if d.id == id)
            layers = [*map(transaction.layer, listed.layers.values())]
            cuts = boundary_rows(before)
            if any(own.document.tokens != old.tokens for own in layers):
                return
            if any(own.has_done(Divide.label) or own.boundaries() != cuts for own in layers):
                warn(f"{name} keeps its tokens, because its sentences have been corrected.")
            else:
                transaction.resegment_document(id, after)

    def delete_document(self, id: int, layers: int) -> None:
        """Remove a document, unless it has more than the number of `layers` that the page saw."""
        with self._project.transaction(write=True) as transaction:
            if any(d.id == id and len(d.layers) > layers for d in transaction.documents()):
                raise Conflict("this document has gained a layer elsewhere", "Look at it first.")
            transaction.delete_document(id)

    def add_layer(
        self, source: int, name: str, copy_annotation: bool, receipt: str | None = None
    ) -> int:
        """Add a layer with the boundaries of `source`, or a full copy of it. Returns its id."""
        with self._project.transaction(write=True, receipt=receipt) as transaction:
            if written := transaction.written():
                return written[0]
            layer = transaction.layer(source)
            rows: list[Row] = [*layer.boundaries()]
            if copy_annotation:
                rows += [*layer.entities(), *layer.mentions()]
            document = transaction.document_of(source)
            return transaction.add_layer(document, name, rows, over=layer.document)

    def delete_layer(self, id: int, revision: str) -> None:
        """Remove a layer, unless it has changed since the page saw it."""
        with self._project.transaction(write=True) as transaction:
            transaction.layer(id).require(revision)
            transaction.delete_layer(id)

    def edit(self, id: int, revision: str, edit: LayerEdit, receipt: str | None = None) -> Json:
        """Apply an edit as one step of the history."""

        def make(layer: Layer, _: Transaction) -> list[RowChange]:
            edit.apply(Editor(layer))
            return layer.record(edit.label)

        return self._change(id, revision, receipt, make)

    def travel(self, id: int, revision: str, receipt: str | None = None, *, back: bool) -> Json:
        """Undo, or if not `back`, redo."""
        step = Layer.undo if back else Layer.redo
        return self._change(id, revision, receipt, lambda layer, _: step(layer), undoes=back)

    def propose(self, id: int, choice: Choice, given: bool = False) -> str:
        """Resolve a layer's text without changing the layer, and return a ticket for `adopt`.

        With `given`, the engine links the layer's mentions and finds none of its own.
        """
        with self._project.transaction() as transaction:
            layer = transaction.layer(id)
            document, rows = layer.segmented(), layer.mentions()
        choice = choice.model_copy(update={"language": choice.language or document.language})
        options = self._engines.options(choice)
        hints = proposals.hints(rows) if options.engine == "learned" else None
        result = None
        if given:
            found = {mention_of(row, "") for row in rows if row.entity is not None}
        else:
            result = self._engines.prepare(document, options).resolve(options, explain=True)
            found = {mention for entity in result.entities for mention in entity.mentions}
        wanted = proposals.wanted_mentions(rows, found)
        if result is None or hints or wanted != found:
            prepared = self._engines.prepare(document, options, wanted, hints)
            result = prepared.resolve(options, explain=True)
        ticket = secrets.token_hex(8)
        self._proposals.put((id, ticket), result)
        return ticket

    def adopt(self, id: int, revision: str, ticket: str, receipt: str | None = None) -> Json:
        """Apply a proposal under every decision so far, even those made while it was resolved."""

        def make(layer: Layer, _: Transaction) -> list[RowChange]:
            if (result := self._proposals.get((id, ticket))) is None:
                raise Missing("this proposal is no longer kept", "Resolve again.")
            proposals.adopt(layer, result)
            return layer.record("resolve")

        return self._change(id, revision, receipt, make)

    def adjudications(self, left: int, right: int) -> list[Json]:
        """The layers that adjudicate these two, each with the order in which it has them."""
        with self._project.transaction() as transaction:
            document = transaction.document_of(left)
            layers = next(d.layers for d in transaction.documents() if d.id == document)
            return [
                {"id": id, "name": name, "left": pair[0], "right": pair[1]}
                for name, id in layers.items()
                if (pair := _adjudicated(transaction, id, (left, right)))
            ]

    def begin_adjudication(
        self, left: int, right: int, name: str, receipt: str | None = None
    ) -> int:
        """Add a layer in which to settle the differences between two. Returns its id."""
        if left == right:
            raise InputError("both sides are the same layer", "Choose two different layers.")
        with self._project.transaction(write=True, receipt=receipt) as transaction:
            if written := transaction.written():
                return written[0]
            sides = layers_of_one_text(transaction, left, right)
            document, rows = transaction.document_of(left), Dispute(*sides).first_rows()
            provenance = Provenance(transaction.provenance(left).format, left, right)
            return transaction.add_layer(document, name, rows, provenance, sides[0].document)

    def rule(
        self,
        id: int,
        revision: str,
        source: int,
        span: Span,
        pair: Pair | None = None,
        receipt: str | None = None,
    ) -> Json:
        """Settle one difference in favour of the layer `source`, one of the `pair` on the page."""

        def make(layer: Layer, transaction: Transaction) -> list[RowChange]:
            sides = _adjudicated(transaction, id, pair)
            if sides is None or source not in sides:
                raise InputError(f"{layer.name} does not adjudicate these layers", "Begin anew.")
            Dispute(*layers_of_one_text(transaction, *sides)).rule(layer, sides.index(source), span)
            return layer.record(_RULING)

        return self._change(id, revision, receipt, make)

    def rulings(self, id: int, left: int, right: int) -> Json:
        """How far a layer has settled the differences between two others."""
        with self._project.transaction() as transaction:
            layer, *sides = layers_of_one_text(transaction, id, left, right)
            return {**patch(layer, ()), "rulings": Dispute(*sides).rulings(layer)}

    def _change(
        self,
        id: int,
        revision: str,
        receipt: str | None,
        make: Callable[[Layer, Transaction], list[RowChange]],
        *,
        undoes: bool = False,
    ) -> Json:
        with self._project.transaction(write=True, receipt=receipt) as transaction:
            layer = transaction.layer(id)
            if layer.revision == receipt:
                return patch(layer, layer.last_changes(undone=undoes))
            layer.require(revision)
            return patch(layer, make(layer, transaction))


def _adjudicated(transaction: Transaction, id: int, pair: Pair | None) -> Pair | None:
    """The two layers that a layer adjudicates, unless they are others than `pair`."""
    _, left, right = transaction.provenance(id)
    if left is not None and right is not None:
        return (left, right) if pair in (None, (left, right), (right, left)) else None
    # Version 1 of the file did not record the pair, which must be older and agreed with.
    layer = transaction.layer(id)
    if pair is None or max(pair) >= id or not layer.has_done(_RULING):
        return None
    agreed = Dispute(*layers_of_one_text(transaction, *pair)).agreed
    confirmed = {row.span for row in layer.mentions() if row.status == "linked"}
    return pair if confirmed.issuperset(agreed) else None
