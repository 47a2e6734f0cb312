"""The short names and descriptions of entities, and which of them a pronoun may get."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from anaphora.lang.passage import Phrase
from anaphora.lang.rewriting import Label, Phrasing
from anaphora.model import Entity
from anaphora.people.names.name import parse_name
from anaphora.rewriting.cutting import is_predicate
from anaphora.rewriting.homonyms import Homonyms
from anaphora.rewriting.wording import Wording
from anaphora.text.pronouns import Pronoun

_MOST_LABELS = 3


class _Labels(NamedTuple):
    uses: dict[str, list[Label]]
    """By text, the best first. Each list is in text order."""
    usual: list[str]
    """The texts of the best few names, or else descriptions."""
    places: dict[int, Label]
    """By the offset where its mention starts."""


class Labeller:
    """Names entities. `trusted` says whether a pronoun inside a description may be replaced."""

    def __init__(self, grammar: Phrasing, trusted: Callable[[Phrase], bool]) -> None:
        self._grammar = grammar
        self._passage = grammar.passage
        self._trusted = trusted
        self._wording = Wording(grammar, self._referent)
        self._homonyms = Homonyms(grammar.passage)
        self._known: dict[tuple[str, Pronoun, bool], _Labels] = {}

    def labels(self, entity: Entity, wanted: Pronoun, *, plain: bool = False) -> list[Label]:
        """What a pronoun may give way to, the best first: the names, else the descriptions.

        The most used comes first. A tie goes to a name with a surname, then to the earliest.
        `plain` labels lean on no pronoun.
        """
        known = self._labels(entity, wanted, plain)
        labels = (known.uses[text][0] for text in known.usual)
        return [label for label in labels if not label.predicate]

    def candidates(self, phrase: Phrase, wanted: Pronoun, drawn: Sequence[int]) -> list[Label]:
        """The usual labels of a mention's entity, then those of the mentions that start at `drawn`.

        Each is taken from a mention in `drawn` if it can be, or else from the nearest.
        """
        known = self._labels(phrase.entity, wanted, plain=False)
        near = [known.places[start] for start in drawn if start in known.places]
        found = {}
        for text in [*known.usual, *(label.text for label in near)]:
            uses = known.uses[text]
            before = bisect_left(uses, phrase.first, key=lambda label: label.source.first)
            label = next((label for label in near if label.text == text), uses[max(before - 1, 0)])
            # A predicate says what something is, so it names nothing until it has been said.
            if not label.predicate or label.source.stop <= phrase.first:
                found[text] = label._replace(uses=len(uses))
        return list(found.values())

    def _labels(self, entity: Entity, wanted: Pronoun, plain: bool) -> _Labels:
        key = entity.id, wanted._replace(kinds=frozenset()), plain
        if key not in self._known:
            chain = [p for p in self._passage.chains[entity.id] if not p.is_pronoun]
            usable = [p for p in chain if not (plain and self._holds_pronoun(p))]
            self._known[key] = self._ranked(self._less_headings(usable), wanted)
        return self._known[key]

    def _holds_pronoun(self, phrase: Phrase) -> bool:
        return any(p.is_pronoun for p in self._passage.starting(phrase.first, phrase.stop))

    def _less_headings(self, chain: list[Phrase]) -> list[Phrase]:
        """A heading drops articles and adds capitals: *Budget* is no name for *the budget*."""
        passage = self._passage
        nouns = {passage.form(p.stop - 1) for p in chain if p.form == "nominal"}

        def is_titled(phrase: Phrase) -> bool:
            heading, last = passage.is_heading(phrase.first), phrase.stop - 1
            if passage.word(last) in nouns and passage.is_capital(last):
                return heading or phrase.first == last
            alone = heading and (phrase.first, phrase.stop) == passage.sentence(phrase.first)
            bare = passage.word(phrase.first) not in self._grammar.determiners
            counted = self._grammar.is_plural(phrase.first, phrase.stop, phrase)
            return alone and bare and phrase.form == "nominal" and not counted

        return [phrase for phrase in chain if not is_titled(phrase)]

    def _ranked(self, chain: list[Phrase], wanted: Pronoun) -> _Labels:
        uses: dict[str, list[Label]] = defaultdict(list)
        for phrase in chain:
            if label := self._wording.label(phrase, wanted):
                predicate = phrase.form != "name" and is_predicate(self._grammar, phrase)
                uses[label.text].append(label._replace(predicate=predicate))
        # "the United States Congress" has the name without the article that it takes elsewhere.
        for text in {text.partition(" ")[2] for text in uses if self._has_article(uses[text][0])}:
            if text in uses and all(map(self._is_modifier, uses[text])):
                del uses[text]
        kinds = {text: min(map(_kind, labels)) for text, labels in uses.items()}
        texts = [
            text for text in uses if kinds[text] or not self._homonyms.is_shared(uses[text][0])
        ]
        texts.sort(key=lambda t: (kinds[t], -len(uses[t]), self._lacks_surname(uses[t][0])))
        kept = {t: [label for label in uses[t] if _kind(label) == kinds[t]] for t in texts}
        usual = [text for text in texts[:_MOST_LABELS] if kinds[text] == kinds[texts[0]]]
        places = {label.source.mention.start: label for text in texts for label in uses[text]}
        return _Labels(kept, usual, places)

    def _has_article(self, label: Label) -> bool:
        opening = self._passage.word(label.words[0])
        return label.source.form == "name" and opening in self._grammar.words["definite_articles"]

    def _is_modifier(self, label: Label) -> bool:
        first, stop = label.words
        return any(p.stop > stop for p in self._passage.starting(first - 2, first))

    def _lacks_surname(self, label: Label) -> bool:
        person = label.source.form == "name" and label.source.entity.type == "person"
        name = parse_name(label.text, self._passage.language) if person else None
        return name is not None and name.surname is None

    def _referent(self, phrase: Phrase) -> Label | None:
        """The label of a pronoun that stands inside another entity's description."""
        entry = self._passage.pronoun(phrase.first)
        if entry is None or not self._trusted(phrase):
            return None
        # One owner is enough, and keeps "her son's wife's aunt" from growing without end.
        labels = self.labels(phrase.entity, entry, plain=True)
        return next((label for label in labels if label.plural or "Sing" in entry.numbers), None)


def _kind(label: Label) -> int:
    """Names come first, then descriptions, then predicates."""
    return (label.source.form != "name") + label.predicate
