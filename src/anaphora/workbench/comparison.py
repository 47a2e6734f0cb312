"""Two layers side by side: their scores and their differences."""

from anaphora.formats.project.layer import Layer
from anaphora.formats.project.store import Project, Transaction
from anaphora.model import InputError
from anaphora.scoring import MEASURES, Conditions, count, total
from anaphora.workbench.differences import differences, pairing, side
from anaphora.workbench.sheets import Json, layer_sheet


def layers_of_one_text(transaction: Transaction, *ids: int) -> list[Layer]:
    """These layers, which must be of the same document."""
    if len({transaction.document_of(id) for id in ids}) > 1:
        raise InputError("these layers are of different documents", "Choose layers of one.")
    return [transaction.layer(id) for id in ids]


def compare(project: Project, left: int, right: int) -> Json:
    """Both layers in full, with where they differ."""
    with project.transaction() as transaction:
        layers = layers_of_one_text(transaction, left, right)
        sheets = [layer_sheet(layer) for layer in layers]
        one, other = (side(layer.mentions()) for layer in layers)
    partners = pairing(one, other)
    return {
        "sheets": sheets,
        "partners": partners,
        "differences": differences(one, other, partners),
    }


def score(project: Project, key: int, response: int, how: Conditions, everywhere: bool) -> Json:
    """Every measure, for one document or summed over all that have layers of these names."""
    with project.transaction() as transaction:
        pairs = [[key, response]]
        names = [layer.name for layer in layers_of_one_text(transaction, key, response)]
        if everywhere:
            listed = (d for d in transaction.documents() if d.layers.keys() >= set(names))
            pairs = [[document.layers[name] for name in names] for document in listed]
        annotated = [[transaction.layer(id).annotated() for id in pair] for pair in pairs]
    counts = total(count(one, other, how) for one, other in annotated)
    return {
        "signature": how.signature,
        "documents": len(pairs),
        "conll": counts.conll,
        "measures": counts.scores(),
        "undefined": counts.undefined(),
        "titles": {name: measure.title for name, measure in MEASURES.items()},
    }
