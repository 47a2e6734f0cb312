"""Annotated documents as arrays of labels."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from anaphora.engines.learned.words import Integers, Words
from anaphora.lang import table
from anaphora.model import ENTITY_TYPES, FORMS, Annotated, Document, Form, Language, Mention, Scheme
from anaphora.text.naming import guess_form
from anaphora.text.pronouns import pronoun, pronouns
from anaphora.text.segmentation import segment
from anaphora.text.zeros import verb_of

FIRST, LAST, ENTITY, FORM, TYPE = range(5)
"""The columns of labels. An unknown form or type is -1."""
SPAN = slice(FIRST, LAST + 1)
CHANCE, RIVAL, SHARE = range(2, 5)
"""The columns of doubts, after the span: the chance that it is a mention, the second likeliest
entity (-1 for a new one), and that entity's share of the two. Both count in parts of `WHOLE`."""
WHOLE = 1000
STATE_UNIT = 24
"""A teacher's states are kept as int8, in which this is one standard deviation."""

_TYPES = {
    **{name: name for name in ENTITY_TYPES},
    **dict.fromkeys(("per", "pers"), "person"),
    **dict.fromkeys(("loc", "gpe", "fac", "location", "facility"), "place"),
    **dict.fromkeys(("org", "organisation"), "organization"),
    **dict.fromkeys(("veh", "vehicle"), "object"),
}


@dataclass(frozen=True)
class Example:
    """Words, with a row of labels per mention in text order, in one scheme or several."""

    words: Words
    labels: dict[Scheme, Integers]
    language: Language
    partial: bool = False
    """Whether spans without a label may be mentions too."""
    doubts: dict[Scheme, Integers] = field(default_factory=dict)
    """A teacher's probabilities: a row for each span that it thinks a possible mention."""
    states: NDArray[np.int8] | None = None
    """A teacher's state of each word. It is all zeros for a word that has been changed since."""

    def crop(self, start: int, stop: int) -> "Example":
        """The words `start:stop` with the mentions inside them."""
        shift = np.array([start, start, 0, 0, 0])
        labels, doubts = (
            {s: r[(r[:, FIRST] >= start) & (r[:, LAST] < stop)] - shift for s, r in part.items()}
            for part in (self.labels, self.doubts)
        )
        states = None if self.states is None else self.states[start:stop]
        return replace(
            self, words=self.words[start:stop], labels=labels, doubts=doubts, states=states
        )

    def reworded(self, forms: list[str]) -> "Example":
        """The example with other words in the same places."""
        same = np.array([old == new for old, new in zip(self.words.forms, forms, strict=True)])
        states = None if self.states is None else self.states * same[:, None]
        return replace(self, words=replace(self.words, forms=forms), states=states)

    def passages(self, size: int) -> list["Example"]:
        """Near-equal parts of about `size` words at most, cut between sentences."""
        count = len(self.words)
        starts = self.words.sentence_starts()
        wanted = np.linspace(0, count, -(-count // size), endpoint=False)
        cuts = np.unique(starts[np.searchsorted(starts, wanted, "right") - 1]).tolist()
        return [self.crop(a, b) for a, b in zip(cuts, [*cuts[1:], count], strict=True)]


def example(annotated: Annotated, language: Language, scheme: Scheme | None) -> Example:
    """A document's labels in its scheme; without a scheme, its words alone."""
    document = segment(annotated.document, language)
    words = Words.of(document)
    if scheme is None or not words:
        return Example(words, {}, language)
    found = [
        (span, number, _TYPES.get((entity.type or "").lower()))
        for number, entity in enumerate(annotated.annotation)
        for mention in entity.mentions
        if (span := _as_span(mention, document))
    ]
    # A verb that is also a mention of its event stands for its subject.
    found.sort(key=lambda row: row[0].form != "zero")
    spans = np.array([(mention.start, mention.end) for mention, _, _ in found], np.int64)
    places = words.covering(spans.reshape(-1, 2)).tolist()
    opening = {first for first, last in places if last > first}
    initial = set(words.sentence_starts().tolist())
    rows: dict[tuple[int, int], list[int]] = {}
    for (first, last), (mention, number, kind) in zip(places, found, strict=True):
        form = mention.form or _form_in_tree(mention, document)
        form = form or _plain_form(mention, language, first in initial, first in opening, scheme)
        classes = [FORMS.index(form) if form else -1, ENTITY_TYPES.index(kind) if kind else -1]
        rows.setdefault((first, -last), [first, last, number, *classes])
    labels = np.array([rows[place] for place in sorted(rows)], np.int64).reshape(-1, 5)
    return Example(words, {scheme: labels}, language)


def _as_span(mention: Mention, document: Document) -> Mention | None:
    """The network finds only spans, so a dropped subject is its verb, with the form `zero`."""
    if mention.start < mention.end:
        return None if mention.parts else mention
    verb = verb_of(mention, document)
    return None if verb is None else Mention(*document.char_span(verb, verb + 1), form="zero")


def _form_in_tree(mention: Mention, document: Document) -> Form | None:
    inside = range(*document.token_span(mention.start, mention.end))
    for index in inside:
        syntax = document.tokens[index].syntax
        if syntax and syntax.upos != "PUNCT" and (syntax.head is None or syntax.head not in inside):
            if syntax.upos in ("PRON", "DET") and len(inside) <= 2:
                return "possessive" if "Poss=Yes" in syntax.feats else "pronoun"
            return "name" if syntax.upos == "PROPN" else "nominal"
    return None


def _plain_form(
    mention: Mention, language: Language, initial: bool, opens_another: bool, scheme: Scheme
) -> Form | None:
    """The form where spelling leaves no doubt. The network works out the rest."""
    found = pronoun(mention.text, language)
    if not pronouns(language) or (
        not found and table(language, "language").get("capitalised_nouns")
    ):
        return None
    if found and {"personal", "possessive"} <= found.kinds:
        return "possessive" if opens_another else "pronoun" if scheme == "all" else None
    form = guess_form(mention.text, language)
    words = mention.text.split()
    if form == "name":
        return None if initial and len(words) == 1 else form
    return None if form == "nominal" and any(w[0].isupper() for w in words[1:3]) else form
