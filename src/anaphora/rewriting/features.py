"""The features of an edit: what speaks for or against one name for one mention."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from functools import cached_property

from anaphora.lang.passage import Phrase
from anaphora.lang.pronouns import Pronoun
from anaphora.lang.rewriting import Label, Phrasing
from anaphora.model import ENTITY_TYPES
from anaphora.people.names.name import parse_name
from anaphora.people.speech.voices import Voices
from anaphora.rewriting.chance import FRAMES, SUPPORT, Features
from anaphora.rewriting.paths import Path

_TIE = 0.3
"""Log odds within which a second mention draws a pronoun as well as the first does."""
_NEARBY = 60
"""Tokens before a mention in which other candidates are counted."""


class Extractor:
    """Reads the features of edits in one passage."""

    def __init__(self, grammar: Phrasing, voices: Voices) -> None:
        self._grammar, self._passage, self._voices = grammar, grammar.passage, voices
        self._plurals: dict[Phrase, bool | None] = {}

    def of_mention(self, phrase: Phrase, entry: Pronoun, path: Path) -> Features:
        """The features that hold whichever name is written."""
        passage, index = self._passage, phrase.first
        mention, weakest = path.link.mention, path.weakest or 0.0
        chain = passage.chains[phrase.entity.id]
        place = bisect_left(chain, index, key=lambda p: p.first)
        previous = chain[place - 1] if place else phrase
        start = passage.sentence_start(index)
        features: Features = {
            "confidence": _logit(mention.confidence or weakest),
            "weakest link": _logit(weakest),
            "doubt on the path": math.log1p(path.doubt),
            "pronouns on the path": math.log1p(path.hops),
            "mixed path": path.mixed,
            "first of its entity": not place,
            "earlier mentions": math.log1p(min(place, 30)),
            "distance to the last mention": _log(index - previous.first),
            "mentioned in this sentence": bool(place) and previous.first >= start,
            "other section": passage.section(index) != passage.section(previous.first),
            "neuter": entry.genders == {"Neut"},
            "plural": entry.numbers == {"Plur"},
            "possessive": phrase.form == "possessive",
            "before a copula": passage.word(phrase.stop) in self._grammar.words["copulas"],
            "in a quotation": self._voices.quotation(mention.start) is not None,
            "talk nearby": math.log1p(self._talk(index)),
            **self._rivals(phrase, entry, previous),
            **{f"frame {name}": 1.0 for name in self._grammar.frames(index) if name in FRAMES},
        }
        if phrase.is_pronoun:
            features["follows its subject's verb"] = self._is_reported(phrase, previous)
            # "He" and "she" hardly ever stand for nobody, so doubt with no rival is idle.
            features["only person who fits"] = features["no rival"] and self._tells_sex(entry)
        # Who speaks is settled after linking, so the support of "I" and "you" is out of date.
        if (support := mention.support) and entry.person == 3:
            own = phrase.mention.support or support
            none = 1 - support.probability - support.rival
            measured = {
                "probability": _logit(support.probability),
                "margin": support.probability - support.rival,
                "unrivalled": support.rival < 0.03,
                "rival": math.log(max(support.rival, 5e-3)),
                "neither": math.log(max(none, 5e-3)),
                "is a mention": _clipped(own.evidence) / 3,
                "abstract": _logit(own.abstract) / 2,
                "likeness": support.likeness,
                "pull": _clipped(support.pulls[0][2] if support.pulls else 0) / 2,
            }
            features |= {SUPPORT + name: value for name, value in measured.items()}
        return features

    def of_label(self, phrase: Phrase, entry: Pronoun, path: Path, label: Label) -> Features:
        """The features of the mention that a name is taken from, and of the way to it."""
        passage, source, anchor = self._passage, label.source, path.anchor or label.source
        here, there = phrase.mention.start, source.mention.start
        drawn = path.link.mention.support.pulls if path.link.mention.support else ()
        if any(pull[0] == there and pull[2] > drawn[0][2] - _TIE for pull in drawn):
            anchor = source
        bridged = not self._are_alike(anchor, source)
        later = max(anchor, source, key=lambda p: p.first).mention.confidence or 0.5
        opening = passage.word(source.first)
        inner = passage.starting(label.words[0], label.words[1])
        features: Features = {
            "name": source.form == "name",
            "other mention than the anchor": anchor is not source,
            "other words than the anchor": bridged,
            "doubt between them": bridged * -math.log(max(later, 0.01)),
            "uses": math.log(min(label.uses, 20)),
            "distance": _log(phrase.first - source.first),
            "same sentence": passage.sentence_start(phrase.first)
            == passage.sentence_start(source.first),
            "comes later": there > here,
            "other paragraph": self._paragraph(phrase.first) != self._paragraph(source.first),
            "other speaker": self._voices.at(here) != self._voices.at(there),
            "heading": passage.is_heading(source.first),
            "words cut": math.log1p(source.stop - source.first - label.words[1] + label.words[0]),
            "length": math.log(label.words[1] - label.words[0]),
            "holds a mention": any(p is not source and p.stop == label.words[1] for p in inner),
            "opens a sentence": passage.opens(source.first),
            "after a preposition": passage.word(source.first - 1)
            in self._grammar.prepositions | self._grammar.of,
            "predicate": label.predicate,
            "bare": source.form == "nominal"
            and opening not in self._grammar.determiners
            and not passage.is_possessive(source.first),
            "coordinated": label.coordinated,
            "other number": label.plural != (entry.numbers == {"Plur"}),
        }
        if source.entity.type in ENTITY_TYPES:
            features[f"type {source.entity.type}"] = 1.0
        if not phrase.is_pronoun:
            features["linked straight to the name"] = anchor is source and (path.weakest or 0) > 0.6
            features |= self._of_description(phrase)
        if (support := path.link.mention.support) and source.mention.support and entry.person == 3:
            pulls = {pull[:2]: pull[2] for pull in support.pulls}
            pull = pulls.get((source.mention.start, source.mention.end))
            features[SUPPORT + "source is a mention"] = (
                _clipped(source.mention.support.evidence) / 3
            )
            features[SUPPORT + "source does not pull"] = pull is None
            features[SUPPORT + "pull of the source"] = _clipped(pull or 0) / 2
        return features

    def _of_description(self, phrase: Phrase) -> Features:
        passage, entity = self._passage, phrase.entity
        last = phrase.stop - 1
        noun = passage.word(last - (passage.word(last) in self._grammar.words["genitive"]))
        chain = passage.chains[entity.id]
        place = bisect_left(chain, phrase.first, key=lambda p: p.first)
        near = chain[max(0, place - 20) : place + 20]
        return {
            "noun of the name's type": noun in self._grammar.words[f"{entity.type}_nouns"],
            "described so before": any(
                noun in map(passage.word, range(p.first, p.stop))
                for p in near
                if p.form == "name" or passage.word(p.first) != passage.word(phrase.first)
            ),
            "main name of its type": self._most_named.get(entity.type) == entity.id,
        }

    @cached_property
    def _most_named(self) -> dict[str | None, str]:
        """For each type, the id of the entity that is named most often."""
        names = (p.entity for p in self._passage.phrases if p.form == "name")
        counts = Counter((entity.type, entity.id) for entity in names)
        return dict(pair for pair, _ in reversed(counts.most_common()))

    def _tells_sex(self, entry: Pronoun) -> bool:
        return not self._grammar.grammatical_gender and entry.genders in ({"Masc"}, {"Fem"})

    def _is_reported(self, phrase: Phrase, previous: Phrase) -> bool:
        """Whether one word parts it from a mention that opens the sentence: *Ada said she*."""
        passage = self._passage
        close = previous.stop + 1 == phrase.first and passage.is_word(previous.stop)
        return close and passage.opens(previous.first)

    def _are_alike(self, one: Phrase, other: Phrase) -> bool:
        """Whether two mentions end on one word or, as names, share one."""
        word = self._passage.word
        if one.form == other.form == "name":
            ours, theirs = ({*map(word, range(p.first, p.stop))} for p in (one, other))
            return bool(ours & theirs - self._grammar.determiners)
        return word(one.stop - 1) == word(other.stop - 1)

    def _rivals(self, phrase: Phrase, entry: Pronoun, previous: Phrase) -> Features:
        """How many other entities nearby it could mean, by number and animacy, or type and noun."""
        rivals = {
            other.entity.id: other.first
            for other in self._passage.starting(phrase.first - _NEARBY, phrase.first)
            if other.entity is not phrase.entity and self._could_mean(phrase, entry, other)
        }
        return {
            "rivals": math.log1p(len(rivals)),
            "no rival": not rivals,
            "nearer rivals": math.log1p(sum(at > previous.first for at in rivals.values())),
        }

    def _could_mean(self, phrase: Phrase, entry: Pronoun, other: Phrase) -> bool:
        if not phrase.is_pronoun:
            alike = other.form == "name" and other.entity.type == phrase.entity.type
            return alike or self._passage.word(other.stop - 1) == self._passage.word(
                phrase.stop - 1
            )
        if other.is_pronoun:
            theirs = self._passage.pronoun(other.first)
            return theirs is not None and theirs[1:] == entry[1:]
        if other not in self._plurals:
            self._plurals[other] = self._grammar.is_plural(other.first, other.stop, other)
        plural = entry.numbers == {"Plur"}
        if self._plurals[other] == (not plural) or other.entity.type == "time":
            return False
        human = other.entity.type == "person"
        if human and not plural and other.form == "name":
            name = parse_name(other.mention.text, self._passage.language)
            if name is None or (name.gender or name.usual_gender) not in (None, *entry.genders):
                return False
        return plural or self._grammar.grammatical_gender or human != ("Neut" in entry.genders)

    def _talk(self, index: int) -> int:
        """How many first and second persons stand around a token."""
        talk = self._first_and_second_persons
        return bisect_right(talk, index + _NEARBY) - bisect_left(talk, index - _NEARBY)

    @cached_property
    def _first_and_second_persons(self) -> list[int]:
        passage = self._passage
        entries = ((p.first, passage.pronoun(p.first)) for p in passage.phrases if p.is_pronoun)
        return [index for index, entry in entries if entry and entry.person < 3]

    def _paragraph(self, index: int) -> int:
        document = self._passage.document
        sentence = bisect_right(document.sentences, index, key=lambda span: span[0]) - 1
        return bisect_right(document.paragraphs, sentence, key=lambda span: span[0])


def _logit(probability: float) -> float:
    probability = min(max(probability, 0.005), 0.995)
    return math.log(probability / (1 - probability))


def _log(distance: int) -> float:
    return math.log1p(min(abs(distance), 500))


def _clipped(log_odds: float) -> float:
    return min(max(log_odds, -4.0), 10.0)
