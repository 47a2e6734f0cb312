"""Reading and changing a project's layers. Each change is one transaction."""

import secrets
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from anaphora.api.result import Result
from anaphora.formats.project.layer import Conflict, Layer, Missing, RowChange
from anaphora.formats.project.recent import Recent
from anaphora.formats.project.rows import Row, boundary_rows, mention_of
from anaphora.formats.project.store import Project, Provenance, Transaction
from anaphora.model import InputError, Language, Span, warn
from anaphora.service.engines import Choice, Engines
from anaphora.workbench import proposals
from anaphora.workbench.adjudication.following import followed
from anaphora.workbench.adjudication.ruling import Adjudicator
from anaphora.workbench.adjudication.state import Adjudication, first_rows
from anaphora.workbench.candidates import rank
from anaphora.workbench.comparison import layers_of_one_text
from anaphora.workbench.differences import Kind, Spans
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
            document, file = transaction.document_of(source), transaction.own_source(source)
            return transaction.add_layer(document, name, rows, None, layer.document, file)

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
        """Resolve a layer's text without changing the layer.

        Args:
            id: The layer, whose sentences and decisions the engine is given.
            choice: The engine and its settings.
            given: Link the layer's mentions, and find no others.

        Returns:
            A ticket for `adopt`, which holds for the last few proposals.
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
            document, rows = transaction.document_of(left), first_rows(*sides)
            provenance = Provenance(transaction.provenance(left).format, left, right)
            file = transaction.own_source(left)
            return transaction.add_layer(document, name, rows, provenance, sides[0].document, file)

    def rule(
        self,
        id: int,
        revision: str,
        sides: Mapping[int, str],
        winner: int,
        difference: tuple[Kind, Spans] | None,
        receipt: str | None = None,
    ) -> Json:
        """Settle a difference between two layers, in the layer `id` that adjudicates them.

        Args:
            id: The adjudicated layer.
            revision: Its revision on the page.
            sides: The two layers, each with its revision on the page.
            winner: The one of them to settle for.
            difference: Its kind and its span on each side; None for all that are still open.
            receipt: Given again, the ruling is not made twice.
        """

        def make(layer: Layer, transaction: Transaction) -> list[RowChange]:
            pair = _adjudicated(transaction, id, sides)
            if pair is None or winner not in pair:
                raise InputError(f"{layer.name} does not adjudicate these layers", "Begin anew.")
            left, right = layers_of_one_text(transaction, *pair)
            for side in (left, right):
                side.require(sides[side.id])
            adjudicator = Adjudicator(Adjudication(layer, left, right))
            if difference:
                adjudicator.rule(*difference, pair.index(winner))
            else:
                adjudicator.rule_rest(pair.index(winner))
            return layer.record(_RULING)

        return self._change(id, revision, receipt, make)

    def rulings(self, id: int, left: int, right: int) -> Json:
        """How far a layer has settled two others: its `questions`, for the `revisions` of both."""
        with self._project.transaction() as transaction:
            layer, *sides = layers_of_one_text(transaction, id, left, right)
            questions = Adjudication(layer, *sides).questions()
            revisions = {side.id: side.revision for side in sides}
            return {**patch(layer, ()), "questions": questions, "revisions": revisions}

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
            with followed(transaction, id):
                return patch(layer, make(layer, transaction))


def _adjudicated(transaction: Transaction, id: int, pair: Collection[int]) -> Pair | None:
    """The left and the right layer that a layer adjudicates, unless they are others than `pair`."""
    _, left, right = transaction.provenance(id)
    if left is not None and right is not None:
        return (left, right) if {left, right} == set(pair) else None
    # Version 1 of the file did not record the pair, which must be older and agreed with.
    if len(set(pair)) != 2 or max(pair) >= id or not transaction.layer(id).has_done(_RULING):
        return None
    left, right = sorted(pair)
    questions = Adjudication(*layers_of_one_text(transaction, id, left, right)).questions()
    return None if any(q.difference.kind == "departure" for q in questions) else (left, right)
