"""The measures that look at the mentions themselves: their words, or their class."""

from collections import Counter
from collections.abc import Collection

from anaphora.scoring import formulas
from anaphora.scoring.alignment import CLASSES, Alignment
from anaphora.scoring.assignment import assign
from anaphora.scoring.formulas import Table, Tally
from anaphora.scoring.matching import Located
from anaphora.scoring.sides import Side
from anaphora.scoring.words import Position, is_zero

PRONOUNS = ("pronoun", "possessive")


def overlap(alignment: Alignment) -> Tally:
    """The words shared under the pairing of mentions that shares most (Žabokrtský et al. 2022)."""
    key, response = alignment.key, alignment.response
    zeros = key.frame.own_words.has_zeros and response.frame.own_words.has_zeros

    def spans(located: Located) -> Counter[tuple[Position, ...]]:
        found = (located.frame.words(mention) for mention in located.side.mentions)
        return Counter(
            tuple(words if zeros else [w for w in words if not is_zero(w)] or [words[0] // 1 + 0.5])
            for words in found
        )

    ours, theirs = spans(key), spans(response)
    # Pairing two equal spans never lowers the sum, which leaves little to search.
    equal = ours & theirs
    covering: dict[Position, list[int]] = {}
    for number, words in enumerate((theirs - equal).elements()):
        for word in words:
            covering.setdefault(word, []).append(number)
    weights = {
        number: Counter(other for word in words for other in covering.get(word, ()))
        for number, words in enumerate((ours - equal).elements())
    }
    shared = sum(map(len, equal.elements())) + sum(
        weights[k][r] for k, r in assign(weights).items()
    )
    return shared, sum(map(len, ours.elements())), shared, sum(map(len, theirs.elements()))


def zero(alignment: Alignment) -> Tally:
    """Anaphoric zeros whose response entity holds an earlier mention of their key entity."""
    key, response = alignment.key.side, alignment.response.side
    if not key.zeros and not response.zeros:
        return 0, 0, 0, 0
    openers = {chain[0] for chain in response.chains}
    zeros, proposed = set(key.zeros), set(response.zeros) - openers
    right = anaphors = 0
    for chain in key.chains:
        earlier: set[int] = set()
        for ours in chain:
            # As published, this score takes the mention at the same place before the aligned one.
            theirs = response.numbers.get(key.places[ours])
            if theirs is None or (theirs not in alignment.back and ours not in alignment.pairs):
                theirs = alignment.pairs.get(ours)
            if ours in zeros and ours != chain[0]:
                anaphors += 1
                if theirs is not None and theirs not in openers:
                    proposed.add(theirs)
                    right += response.labels[theirs] in earlier
            if theirs is not None:
                earlier.add(response.labels[theirs])
    return right, anaphors, right, len(proposed)


def _in_chains(side: Side, classes: list[str], wanted: Collection[str]) -> int:
    sizes = side.sizes
    return sum(c in wanted and sizes[k] > 1 for c, k in zip(classes, side.labels, strict=True))


def _cells(alignment: Alignment, wanted: Collection[str]) -> list[tuple[int, int]]:
    """The cell of each paired mention of the wanted classes."""
    classes = alignment.key_classes
    ours, theirs = alignment.key.side.labels, alignment.response.side.labels
    return [(ours[k], theirs[r]) for k, r in alignment.pairs.items() if classes[k] in wanted]


def _out_of_chains(hits: int, alignment: Alignment, wanted: Collection[str]) -> Tally:
    in_key = _in_chains(alignment.key.side, alignment.key_classes, wanted)
    return (
        hits,
        in_key,
        hits,
        _in_chains(alignment.response.side, alignment.response_classes, wanted),
    )


def weak_pronoun(alignment: Alignment, wanted: Collection[str] = PRONOUNS) -> Tally:
    """Pronouns with at least one right link (Azzam, Humphreys and Gaizauskas 1998)."""
    cells = alignment.table.cells
    return _out_of_chains(sum(cells[c] > 1 for c in _cells(alignment, wanted)), alignment, wanted)


def strict_pronoun(alignment: Alignment) -> Tally:
    """Pronouns whose response chain lies within one key chain."""
    cells, _, sizes = alignment.table
    hits = sum(1 < cells[cell] == sizes[cell[1]] for cell in _cells(alignment, PRONOUNS))
    return _out_of_chains(hits, alignment, PRONOUNS)


def pronoun_chains(alignment: Alignment) -> Tally:
    """MUC over the key chains that hold a pronoun, and the response chains that meet them."""
    cells, key, response = alignment.table
    labelled = zip(alignment.key_classes, alignment.key.side.labels, strict=True)
    rows = {label for name, label in labelled if name in PRONOUNS and key[label] > 1}
    kept = Counter({cell: n for cell, n in cells.items() if cell[0] in rows})
    columns = {column for _, column in kept}
    return formulas.muc(Table(kept, [key[i] for i in rows], [response[j] for j in columns]))


def by_class(alignment: Alignment) -> dict[str, dict[str, Tally]]:
    """Detection, the weak link score and B³ over the mentions of each class."""
    cells, key, response = alignment.table
    tallies = {}
    for name in CLASSES:
        found = _cells(alignment, [name])
        ours, theirs = alignment.key_classes.count(name), alignment.response_classes.count(name)
        recall = sum(cells[cell] / key[cell[0]] for cell in found)
        precision = sum(cells[cell] / response[cell[1]] for cell in found)
        tallies[name] = {
            "mentions": (len(found), ours, len(found), theirs),
            "linked": weak_pronoun(alignment, [name]),
            "bcub": (recall, ours, precision, theirs),
        }
    return tallies
