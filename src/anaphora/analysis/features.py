"""A markable's own features: form, determiner, modifiers, number, gender and type."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from anaphora.analysis.lexicon import Lexicon, Noun
from anaphora.analysis.markables import GENDERS, NUMBERS, Markable
from anaphora.analysis.names import read_name
from anaphora.analysis.phrases import Phrase, is_year
from anaphora.lang import word_lists
from anaphora.lang.grammar import Definiteness, Grammar
from anaphora.lang.pronouns import Pronoun, unhyphened
from anaphora.lang.words import Word
from anaphora.model import Form
from anaphora.people.names.titles import title_gender

_ONLY = {value: frozenset({value}) for value in GENDERS | NUMBERS}
_SEXES = frozenset({"Masc", "Fem"})
_RECIPROCAL = Pronoun(frozenset({"reciprocal"}), 3, _ONLY["Plur"], GENDERS)
_MODIFYING = frozenset(["amod", "compound", "nummod", "nmod", "flat"])
_DETERMINERS: tuple[tuple[str, Definiteness], ...] = (
    ("definite", "definite"),
    ("demonstrative", "demonstrative"),
    ("indefinite", "indefinite"),
    ("quantifiers", "quantified"),
)
_SURE = 6
"""The votes of three uses of a name."""
_NAME_TYPES = frozenset(["person", "place", "organization", "event", "time", "object", "abstract"])


def form_of(phrase: Phrase) -> Form:
    """Whether a phrase is a pronoun, a possessive, a name or a description."""
    head = phrase.head
    if phrase.kind and phrase.stop - phrase.first == 1:
        return "possessive" if phrase.kind == "possessive" else "pronoun"
    if phrase.kind and not (phrase.kind == "demonstrative" and head.child("acl", "nmod")):
        return "pronoun"
    if phrase.conjuncts:
        return "nominal"
    if head.upos == "PROPN":
        return "name" if not head.form.islower() or head.child("flat") else "nominal"
    flat = head.dependents("flat")
    return "name" if any(word.form[:1].isupper() for word in flat) else "nominal"


class Describer:
    """Fills in the features of one document's markables."""

    def __init__(self, words: Sequence[Word], grammar: Grammar, lexicon: Lexicon) -> None:
        self._words = words
        self._grammar = grammar
        self._lists = grammar.words
        self._speech = word_lists(grammar.language, "speech")["verbs"]
        self._lexicon = lexicon

    def describe(self, markables: Sequence[Markable]) -> None:
        """Describe them all: names need the whole text, and coordinations their members."""
        for markable in markables:
            if markable.form in ("pronoun", "possessive"):
                self._pronoun(markable)
            else:
                self._noun_phrase(markable)
        self._names([markable for markable in markables if markable.name])
        for markable in reversed(markables):
            if markable.conjuncts:
                self._coordination(markable)
            self._grammar.refine(markable, self._words)

    def _pronoun(self, markable: Markable) -> None:
        entry = self._grammar.pronoun(markable.head) or _RECIPROCAL
        markable.pronoun = entry
        markable.key = markable.lemma = unhyphened(markable.head.lower, self._grammar.language)
        markable.genders, markable.numbers = entry.genders, entry.numbers
        markable.person = entry.person
        # *This* and *cela* mostly point to what was said; *these* and *celui-ci* to a noun.
        if markable.kind == "demonstrative" and (
            entry.genders == {"Neut"} or len(entry.numbers) > 1
        ):
            markable.definiteness = "demonstrative"
        if entry.person < 3:
            markable.animate, markable.type = True, "person"

    def _noun_phrase(self, markable: Markable) -> None:
        head, lists = markable.head, self._lists
        span = self._words[markable.first : markable.stop]
        inside = [w for w in head.children if markable.first <= w.index < markable.stop]
        markable.kind = ""
        markable.lemma = head.lemma
        markable.key = self._key(span)
        markable.modifiers = frozenset(
            word.lemma
            for word in inside
            if word.relation in _MODIFYING and word.deprel != "nmod:poss"
        )
        markable.definiteness = self._definiteness(markable, inside)
        markable.numbers = _ONLY.get(head.feats.get("Number", ""), NUMBERS)
        if not self._grammar.natural_gender:
            markable.genders = _ONLY.get(head.feats.get("Gender", ""), _SEXES)
        if markable.form == "name":
            markable.name = read_name(span, head, self._grammar)
            if head.child("flat"):
                markable.lemma = markable.name.words[-1]
        elif head.lower in lists["someone"] and head.upos != "NOUN":
            self._set_type(markable, "person")
        elif head.lower in lists["something"]:
            self._set_type(markable, "abstract")
        elif head.upos == "NUM" and is_year(head):
            markable.numbers = _ONLY["Sing"]
            self._set_type(markable, "time")
        elif markable.parsed:
            self._common_noun(markable, inside)

    def _key(self, span: Sequence[Word]) -> str:
        first, stop = 0, len(span)
        while first < stop - 1 and span[first].relation in ("det", "case", "punct"):
            if span[first].feats.get("Poss"):
                break
            first += 1
        if stop - first > 1 and span[-1].lower in self._lists["genitive"]:
            stop -= 1
        return " ".join([word.lower for word in span[first:stop] if word.upos != "PUNCT"])

    def _definiteness(self, markable: Markable, inside: Sequence[Word]) -> Definiteness:
        head, lists = markable.head, self._lists
        found: Definiteness | None = None
        for word in inside:
            if word.deprel == "nmod:poss" or word.feats.get("Poss"):
                return "definite"
            if word.index > head.index:
                break
            if word.relation == "case":
                return "definite"
            if word.relation == "nummod":
                found = found or "indefinite"
            elif word.relation in ("det", "amod"):
                for name, value in _DETERMINERS:
                    if word.lower in lists[name] and found in (None, "quantified"):
                        found = value
        if found:
            return found
        if markable.form == "name" or is_year(head):
            return "definite"
        prefixes = tuple(lists["quantifier_prefixes"])
        if head.lower in lists["quantifiers"] or head.lower.startswith(prefixes):
            return "bare" if head.upos == "NOUN" else "quantified"
        return "bare" if head.upos in ("NOUN", "PROPN") else "indefinite"

    def _common_noun(self, markable: Markable, inside: Sequence[Word]) -> None:
        head = described = markable.head
        if head.lemma in self._lists["partitives"] or head.upos == "NUM":
            described = next((word for word in inside if word.relation == "nmod"), head)
            if head.lower in self._lists["singular_partitives"]:
                markable.numbers = _ONLY["Sing"]
            elif described is not head:
                markable.numbers = _ONLY.get(described.feats.get("Number", ""), NUMBERS)
        noun = None if described.upos in ("NUM", "PRON", "DET") else self._look_up(described)
        markable.collective = head.lemma in self._lists["collectives"]
        if noun is not None:
            markable.concept = noun.senses[0]
            markable.vehicle = "conveyance.n.03" in self._lexicon.ancestors(markable.concept)
            self._set_type(markable, noun.type, noun.gender)
            if noun.type != "person" and "person" in noun.types:
                markable.animate = None
                if self._grammar.natural_gender:
                    markable.genders = GENDERS

    def _look_up(self, word: Word) -> Noun | None:
        """The entry of *police officer* before that of *officer*; for *yard-boy*, of *boy*."""
        before, lemma = self._words[word.index - 1], word.lemma
        forms = [lemma, word.lower]
        if before.parent is word and before.relation == "compound":
            forms.insert(0, f"{before.lower} {lemma}")
        if "-" in lemma:
            parts = lemma.split("-")
            forms += [" ".join(parts), parts[-1 if self._grammar.head_last else 0]]
        return next(filter(None, map(self._lexicon.noun, forms)), None)

    def _set_type(self, markable: Markable, kind: str | None, sex: str | None = None) -> None:
        markable.type = kind
        markable.animate = None if kind is None else kind in ("person", "animal")
        markable.collective |= kind == "organization" and self._grammar.natural_gender
        if sex and (self._grammar.natural_gender or markable.name):
            markable.genders = _ONLY[sex]
        elif self._grammar.natural_gender and kind not in (None, "animal"):
            markable.genders = _SEXES if kind == "person" else _ONLY["Neut"]
        elif markable.name and not markable.head.child("det"):
            markable.genders = GENDERS if self._grammar.natural_gender else _SEXES

    def _names(self, markables: Sequence[Markable]) -> None:
        """Type each name by a vote of all its uses, since the tagger wavers between them."""
        votes: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for markable in markables:
            assert markable.name
            words = markable.name.words
            self._vote(markable, votes[words])
            if len(words) > 1 and markable.head.entity.endswith("person"):
                votes[words[-1:]]["person"] += 2
        for markable in markables:
            assert markable.name
            name, tally = markable.name, votes[markable.name.words]
            kind = max(tally, key=tally.__getitem__) if tally else None
            sexes = [sex for title in name.titles if (sex := title_gender(title))]
            listed = self._lexicon.name(" ".join(name.words))
            if sexes and markable.head.entity[2:] != "place":
                kind = "person"
            if listed and listed.concept and self._lexicon.concept(listed.concept).type == kind:
                markable.concept = listed.concept
            elif kind != "person" and (noun := self._lexicon.noun(markable.head.lemma)):
                markable.concept = noun.senses[0] if noun.type == kind else None
            sex = next(iter(sexes), None) or self._sex(markable) if kind == "person" else None
            self._set_type(markable, kind, sex)
            if markable.head.child("det"):
                continue
            if kind == "person":
                markable.numbers = _ONLY["Sing"]
            attested = listed or sex or name.titles or name.acronym or kind == "time"
            if not attested and len(name.words) == 1 and tally[kind or ""] < _SURE:
                # The tagger alone has typed it, and on a rare name that is a guess.
                markable.animate = None
                markable.genders = GENDERS if self._grammar.natural_gender else _SEXES

    def _sex(self, markable: Markable) -> str | None:
        assert markable.name
        words = markable.name.words
        listed = self._lexicon.name(" ".join(words))
        if listed and listed.gender:
            return listed.gender
        if markable.name.titles and len(words) == 1:
            return None
        return title_gender(words[0]) or self._lexicon.first_name_gender(words[0])

    def _vote(self, markable: Markable, tally: Counter[str]) -> None:
        assert markable.name
        head, name, lexicon = markable.head, markable.name, self._lexicon
        tagged = head.entity[2:]
        text = " ".join(name.words)
        if tagged in _NAME_TYPES:
            tally[tagged] += 2
        elif tagged == "people":
            tally["person"] += 2
        if head.lower in self._lists["calendar"] and tagged != "person":
            tally["time"] += 5
        if (listed := lexicon.name(text)) and listed.concept:
            own = any(text == key.lower() for key in lexicon.user.names)
            tally[lexicon.concept(listed.concept).type] += 1000 if own else 1
        label = head.parent if head.relation == "appos" else None
        # *The airline Aeroflot* says what it is.
        close = label is not None and label.upos == "NOUN" and label.index + 1 == markable.first
        if label and close and (noun := lexicon.noun(label.lemma)):
            tally[noun.type] += 2 * _SURE
        verb = head.parent if head.relation == "nsubj" else None
        if name.titles or (verb and verb.lemma in self._speech and not head.child("det")):
            tally["person"] += 3 if name.titles else 1
        if not head.child("det") and lexicon.first_name_gender(name.words[0]):
            tally["person"] += 1 if listed or len(name.words) > 2 else 3
        elif not tagged and (noun := lexicon.noun(head.lemma)) and head.child("det", "compound"):
            tally[noun.type] += 1

    def _coordination(self, markable: Markable) -> None:
        members = markable.conjuncts
        last = members[-1].head.child("cc")
        either = last is not None and last.lower in self._lists["disjunctions"]
        markable.numbers = NUMBERS if either else _ONLY["Plur"]
        markable.modifiers = frozenset(member.lemma for member in members[1:])
        markable.person = min(member.person for member in members)
        markable.definiteness = members[0].definiteness
        markable.collective = False
        for feature in ("type", "animate", "concept"):
            values = {getattr(member, feature) for member in members}
            setattr(markable, feature, values.pop() if len(values) == 1 else None)
        if self._grammar.natural_gender:
            markable.genders = GENDERS
        else:
            feminine = all("Fem" in member.genders for member in members)
            masculine = any("Masc" in member.genders for member in members)
            markable.genders = (
                _SEXES if feminine and masculine else _ONLY["Fem" if feminine else "Masc"]
            )
