"""Which links are safe to write into a text."""

from collections import Counter

from anaphora.lang.passage import Passage, Phrase
from anaphora.lang.rewriting import Label, Phrasing
from anaphora.model import Entity
from anaphora.rewriting.paths import Path
from anaphora.text.pronouns import Pronoun
from anaphora.text.tokens import is_code


def is_second_name(passage: Passage, phrase: Phrase, label: Label) -> bool:
    """Whether the sentence has called it by an unrelated name, so that this one would seem to be
    someone else: *Mrs Hay said Rita was ill*."""
    before = passage.starting(passage.sentence_start(phrase.first), phrase.first)
    names = (p for p in before if p.entity is phrase.entity and p.form == "name")
    said = {passage.word(index) for name in names for index in range(name.first, name.stop)}
    words = map(passage.word, range(*label.words))
    return label.source.form == "name" and bool(said) and said.isdisjoint(words)


def is_out_of_reach(passage: Passage, phrase: Phrase, path: Path) -> bool:
    """Whether markup parts a mention from its antecedent: a table's row, or a block of code."""
    document = passage.document
    here = document.block_at(phrase.mention.start)
    there = path.anchor and document.block_at(path.anchor.mention.start)
    if here is None or there is None or here == there:
        return False
    # Another speaker's question may take up any row of a table.
    if any(there.start < turn.start <= here.start for turn in document.turns[-1:]):
        return False
    # What follows code mostly speaks of that code, which the engine has not read.
    return here.row != there.row or (here.after_code and phrase.entity.type != "person")


def is_other_code(passage: Passage, label: Label, path: Path) -> bool:
    """Whether a label holds other code than the antecedent. To an engine, all code reads alike."""
    anchor = path.anchor or label.source
    ours, theirs = (
        {form for form in map(passage.form, range(*words)) if is_code(form)}
        for words in (label.words, anchor[:2])
    )
    return bool(ours and theirs and not ours <= theirs)


class Agreement:
    """Catches links that the text itself belies, whatever their confidence."""

    def __init__(self, grammar: Phrasing) -> None:
        self._grammar = grammar
        self._passage = grammar.passage
        self._genders: dict[str, Counter[str]] = {}

    def allows(self, phrase: Phrase, entry: Pronoun, label: Label) -> bool:
        """Whether this pronoun can mean what the label names."""
        if label.words[0] <= phrase.first < label.words[1]:
            return False
        if label.source.form == "name" and label.gender not in (None, *entry.genders):
            return False
        genders = self._third_person(phrase.entity)
        if entry.numbers == {"Plur"} and not label.plural:
            return not self._is_split(phrase, label, genders)
        if entry.numbers == {"Sing"} and len(entry.genders) == 1 and genders:
            (gender,) = entry.genders
            return self._grammar.grammatical_gender or 2 * genders[gender] >= max(genders.values())
        return True

    def is_circular(self, phrase: Phrase) -> bool:
        """Whether a pronoun is linked to what it determines, or to the subject of its verb."""
        passage, index = self._passage, phrase.first
        entry = passage.pronoun(index)
        if entry is None or "reflexive" in entry.kinds:
            return False
        return any(
            other.first == index or self._grammar.is_object_of(other, index)
            for other in passage.starting(passage.sentence_start(index), index + 1)
            if other.entity is phrase.entity and other is not phrase
        )

    def _is_split(self, phrase: Phrase, label: Label, genders: Counter[str]) -> bool:
        """Whether a plural that is linked to a singular may take in someone else too."""
        passage, entity = self._passage, phrase.entity
        if passage.word(label.words[1] - 1) in self._grammar.words["groups"]:
            return False
        if not self._grammar.is_collective(label):
            singular_they = self._grammar.singular_they and entity.type in (None, "person")
            if not singular_they or genders:
                return True
        start = passage.sentence_start(phrase.first)
        nearby = list(passage.starting(passage.sentence_start(max(start - 1, 0)), phrase.first))
        own = [p for p in nearby if p.entity is entity and p.form in ("name", "nominal")]
        if not own:
            return False
        antecedent = own[-1]
        if antecedent.first >= start and entity.type == "organization":
            return False
        start = passage.sentence_start(antecedent.first)
        return any(
            other.entity is not entity
            and other.entity.type == entity.type
            and other.first >= start
            and (other.form == "name" or (entity.type == "person" and other.form != "possessive"))
            and (other.first >= antecedent.stop or other.stop <= antecedent.first)
            for other in nearby
        )

    def _third_person(self, entity: Entity) -> Counter[str]:
        """How often an entity is *he*, *she* and *it*."""
        if entity.id not in self._genders:
            passage = self._passage
            phrases = (p for p in passage.chains[entity.id] if p.stop == p.first + 1)
            entries = (passage.pronoun(p.first) for p in phrases)
            self._genders[entity.id] = Counter(
                gender
                for entry in entries
                if entry and entry.person == 3 and entry.numbers == {"Sing"}
                if len(entry.genders) == 1 and "demonstrative" not in entry.kinds
                for gender in entry.genders
            )
        return self._genders[entity.id]
