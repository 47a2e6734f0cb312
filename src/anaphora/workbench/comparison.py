"""Two layers side by side: their scores and their differences."""

from dataclasses import replace

from anaphora.formats.project.layer import Layer
from anaphora.formats.project.store import Project, Transaction
from anaphora.model import Annotated, Annotation, InputError
from anaphora.scoring import MEASURES, Conditions, count, total
from anaphora.scoring.report import percent, total_rows
from anaphora.workbench.adjudication.state import correspondence_of
from anaphora.workbench.payloads import Json, layer_json

_HEADLINE = {"conll": "CoNLL", "mentions": "Mention F1", "kappa": "Kappa"}


def layers_of_one_text(transaction: Transaction, *ids: int) -> list[Layer]:
    """These layers, which must be of the same document."""
    if len({transaction.document_of(id) for id in ids}) > 1:
        raise InputError("these layers are of different documents", "Choose layers of one.")
    return [transaction.layer(id) for id in ids]


def compare(project: Project, left: int, right: int) -> Json:
    """Two layers of one document, by id, as the page shows them side by side.

    Returns:
        Both `annotations` in full, the `partners` of the right's entities, the `differences`, and
        the number of paired entities that are `relabelled` with another name or type.
    """
    with project.transaction() as transaction:
        layers = layers_of_one_text(transaction, left, right)
        annotations = [layer_json(layer) for layer in layers]
        sides = correspondence_of(*layers)
    return {
        "annotations": annotations,
        "partners": sides.partners,
        "differences": sides.disagreements(),
        "relabelled": len(sides.relabelled()),
    }


def score(project: Project, key: int, response: int, how: Conditions, everywhere: bool) -> Json:
    """The figures of `anaphora score --allow-missing` for two layers, and its table.

    With `everywhere`, they are summed over all documents that have a layer named like the key.
    """
    with project.transaction() as transaction:
        ours, theirs = (layer.name for layer in layers_of_one_text(transaction, key, response))
        listed = [d.layers for d in transaction.documents() if everywhere] or [
            {ours: key, theirs: response}
        ]
        keyed = [layers for layers in listed if ours in layers]
        if transaction.provenance(keyed[0][ours]).format == "conll":
            how = replace(how, blanc="key")
        pairs = []
        for layers in keyed:
            one = transaction.layer(layers[ours]).annotated()
            other = Annotated(one.document, Annotation())
            if theirs in layers:
                other = transaction.layer(layers[theirs]).annotated()
            pairs.append((one, other))
    counts = total(count(one, other, how) for one, other in pairs)
    return {
        "signature": how.signature,
        "documents": len(keyed),
        "without_response": sum(theirs not in layers for layers in keyed),
        "without_key": sum(theirs in layers and ours not in layers for layers in listed),
        "conll": counts.conll,
        "measures": counts.scores(),
        "undefined": counts.undefined(),
        "titles": {name: measure.title for name, measure in MEASURES.items()},
        "table": total_rows(counts),
        "headline": [[label, percent(counts.value(name))] for name, label in _HEADLINE.items()],
    }
