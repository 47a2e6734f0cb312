"""What a conversation has been about, with the signs by which the ranker chooses among it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from anaphora.followups.history import Message
from anaphora.followups.utterance import Anaphor, Subject, Utterance
from anaphora.lang.pronouns import Pronoun
from anaphora.lang.rewriting import Phrasing

_BODIES = ("person", "organization", "place", "animal", "time")
_TITLE = re.compile(r"[\"“«].?\||\| \(\d{4}")
_SHIFTS = ("introductions", "parallels", "whole", "definite")
"""The kinds of question that may change the subject."""


class Said(NamedTuple):
    """A message of the history with its reading."""

    message: Message
    utterance: Utterance


class Occurrence(NamedTuple):
    """A phrase in the history. `place` is its message's index among those that were read."""

    place: int
    said: Said
    subject: Subject


@dataclass(eq=False)
class Candidate:
    """Something that the history names, with each place where it does."""

    words: frozenset[str]
    history: Sequence[Said]
    occurrences: list[Occurrence] = field(default_factory=list)

    @cached_property
    def wording(self) -> Occurrence:
        """The occurrence to copy: the fullest, then the user's, then the earliest."""
        return min(
            self.occurrences,
            key=lambda o: (-len(o.subject.words), not o.said.message.asked, o.place),
        )

    @cached_property
    def main(self) -> Occurrence:
        """The user's latest mention, or else the first in the latest answer that has one."""
        return max(self.occurrences, key=lambda o: (o.said.message.asked, o.place))

    @cached_property
    def later(self) -> list[Utterance]:
        """The user's messages since then."""
        return [
            said.utterance for said in self.history[self.main.place + 1 :] if said.message.asked
        ]

    @cached_property
    def signs(self) -> list[str]:
        """How prominent it is, whatever the question."""
        history, (place, said, subject) = self.history, self.main
        side = "user" if said.message.asked else "answer"
        signs = [f"{side}:{trait}" for trait in subject.traits]
        signs += [f"{side}:back {min(len(self.later), 3)}", f"type:{_body(subject)}"]
        places = {occurrence.place for occurrence in self.occurrences}
        signs.append(f"messages:{min(len(places), 3)}")
        echoes = sum(not self.words.isdisjoint(other.utterance.words) for other in history)
        signs.append(f"echoes:{min(echoes - len(places), 2)}")
        if 0 in places and history[0].message.asked:
            traits = self.occurrences[0].subject.traits & {"specific", "name", "introduced"}
            signs += ["opening", *(f"opening:{trait}" for trait in traits)]
        if said.message.asked:
            signs.append(f"in:{said.utterance.kind}")
            signs += [f"in:{said.utterance.kind}:latest"] if not self.later else []
            asks_who = said.utterance.has("who") and "introduced" not in subject.traits
            signs += ["in:who"] if asks_who else []
            signs += ["answered"] if any(not history[p].message.asked for p in places) else []
            rivals = sum("specific" in other.traits for other in said.utterance.subjects)
            signs += ["sole"] if rivals == ("specific" in subject.traits) == 1 else []
        elif place and history[place - 1].utterance.has("who") and _body(subject) == "person":
            signs.append("answer:who")
        if not said.message.asked and 3 * len(subject.words) >= 2 * len(said.utterance.words):
            signs.append("answer:alone")
        if any(_is_title(o) for o in self.occurrences):
            signs.append("title")
        if "name" in subject.traits and self.wording.subject.label.gender:
            signs.append("first name")
        signs += {f"once {_body(o.subject)}" for o in self.occurrences}
        signs += (
            ["never named"]
            if all("capital" not in o.subject.traits for o in self.occurrences)
            else []
        )
        if any("introduced" in o.subject.traits and o.said.message.asked for o in self.occurrences):
            signs.append("introduced")
            if "specific" in subject.traits and all(u.kind != "introductions" for u in self.later):
                signs += ["last introduced", *(["just introduced"] if not self.later else [])]
        shifts = {u.kind for u in self.later if self.words.isdisjoint(u.words)}.intersection(
            _SHIFTS
        )
        return [*signs, *(f"since:{kind}" for kind in shifts), *([] if shifts else ["current"])]


def candidates(history: Sequence[Said]) -> list[Candidate]:
    """The history's subjects, with a short name such as *Curie* joined to its full one."""
    found: dict[frozenset[str], Candidate] = {}
    occurrences = [
        Occurrence(place, said, subject)
        for place, said in enumerate(history)
        for subject in said.utterance.subjects
    ]
    names = {o.subject.words: None for o in occurrences if _is_personal_name(o.subject)}
    for occurrence in occurrences:
        words = occurrence.subject.words
        if "name" in occurrence.subject.traits:
            words = next((full for full in names if words < full), words)
        found.setdefault(words, Candidate(words, history)).occurrences.append(occurrence)
    return list(found.values())


def pronoun_signs(
    question: Utterance, anaphor: Anaphor, found: Sequence[Candidate]
) -> dict[Candidate | None, list[str]]:
    """The signs of each candidate that a pronoun can mean, and under None those of leaving it."""
    entry, grammar = anaphor.entry, question.grammar
    sort = _sort(entry, grammar.grammatical_gender)
    signs: dict[Candidate | None, list[str]] = {None: [*_leaving(question, anaphor, sort)]}
    # The engine is to be trusted in "What is pumice, and why does it float?"
    settled = {"none:linked:personal:other clause", "none:fits", "none:specific"} <= {*signs[None]}
    for candidate in () if settled else found:
        subject = candidate.wording.subject
        if not _can_mean(anaphor, subject, question):
            continue
        if grammar.grammatical_gender and entry.numbers != {"Plur"}:
            sort = "human" if _body(subject) == "person" else "thing"
        own = [*candidate.signs, *_overlap(candidate, question), f"{sort}:{_body(subject)}"]
        own += [f"{sort}:name"] if "name" in subject.traits else []
        if len(entry.numbers) == 1 and subject.plural is not None:
            agrees = subject.plural == ("Plur" in entry.numbers)
            own.append("number agrees" if agrees else f"{sort}:number differs")
        if subject.label.gender and sort != "several":
            own.append(f"gender {'agrees' if subject.label.gender in entry.genders else 'differs'}")
        if anaphor.phrase.entity.type == subject.label.source.entity.type:
            own.append("same type")
        own += _since(candidate, anaphor, question)
        signs[candidate] = [*own, *(f"{sort}/{sign}" for sign in own)]
    # A first name may mislead, so it rules its bearer out only where another's agrees.
    if any("human/gender agrees" in own for own in signs.values()):
        return {c: own for c, own in signs.items() if not _is_other_sex(own)}
    return signs


def topic_signs(question: Utterance, found: Sequence[Candidate]) -> dict[Candidate, list[str]]:
    """The signs of each candidate that a question does not name."""
    signs = {}
    for candidate in found:
        if not candidate.words <= question.words:
            taken_up = ["taken up"] if [u.kind for u in candidate.later[:1]] == ["pronoun"] else []
            signs[candidate] = [*candidate.signs, *_overlap(candidate, question), *taken_up]
    return signs


def _is_other_sex(signs: list[str]) -> bool:
    return "human/gender differs" in signs and "taken up" not in signs


def _is_personal_name(subject: Subject) -> bool:
    plain = subject.traits.isdisjoint(["coordinated", "complemented", "long"])
    person = _body(subject) == "person" or "introduced" in subject.traits
    return "name" in subject.traits and plain and person


def _is_title(occurrence: Occurrence) -> bool:
    """Whether it stands in quotation marks, or before a year in brackets."""
    (start, end), text = occurrence.subject.span, occurrence.said.message.text
    return bool(_TITLE.search(text[max(0, start - 1) : start + 1] + "|" + text[end : end + 6]))


def _body(subject: Subject) -> str:
    kind = subject.label.source.entity.type
    return kind if kind in _BODIES else "thing"


def _sort(entry: Pronoun, grammatical_gender: bool) -> str:
    """What a pronoun tells of its referent: *he* is a person, but *il* may be anything."""
    if entry.numbers == {"Plur"}:
        return "several"
    return "single" if grammatical_gender else "thing" if "Neut" in entry.genders else "human"


def _can_mean(anaphor: Anaphor, subject: Subject, question: Utterance) -> bool:
    entry, grammar = anaphor.entry, question.grammar
    if _sort(entry, grammar.grammatical_gender) == "human":
        being = subject.label.source.entity.type in ("person", "animal", None)
        return (being or bool(subject.traits & {"capital", "personal"})) and not subject.plural
    # "They" may be a band or a firm, but neither one of a pair nor "the difference".
    single = subject.traits >= {"conjunct", "name"} or "aspect" in subject.traits
    if entry.numbers == {"Plur"} and single and subject.plural is False:
        return False
    if not grammar.grammatical_gender:
        return True
    number = subject.plural is None or ("Plur" if subject.plural else "Sing") in entry.numbers
    return number and ("name" in subject.traits or subject.label.gender in (None, *entry.genders))


def _fits(entry: Pronoun, subject: Subject, grammar: Phrasing) -> bool:
    """Whether a subject is plainly of a pronoun's number and sort."""
    if subject.plural not in (None, "Plur" in entry.numbers):
        return False
    if grammar.grammatical_gender:
        return subject.label.gender in (None, *entry.genders)
    person = _body(subject) == "person"
    return "Plur" in entry.numbers or (person != ("Neut" in entry.genders))


def _since(candidate: Candidate, anaphor: Anaphor, question: Utterance) -> Iterator[str]:
    """What later questions did: took it up with a like pronoun, or brought up a rival."""
    entry, rivals = anaphor.entry, 0
    like = (entry.numbers, entry.genders)
    taken_up = False
    for utterance in candidate.later:
        if utterance.kind in _SHIFTS and candidate.words.isdisjoint(utterance.words):
            rivals += any(
                "specific" in s.traits and _fits(entry, s, question.grammar)
                for s in utterance.subjects
            )
        pronouns = [(a.entry.numbers, a.entry.genders) for a in utterance.anaphors]
        taken_up |= not rivals and like in pronouns
    if "opening" in candidate.signs:
        # Where the chat has been about "her", its subject is hardly "it".
        spoken = (
            a.entry
            for said in candidate.history
            for a in said.utterance.anaphors
            if said.message.asked
        )
        sorts = {_sort(other, question.grammar.grammatical_gender) for other in spoken}
        yield from (f"opening, and talk of {sort}" for sort in sorts)
    context = candidate.main.said.utterance.words - candidate.words
    yield f"shared words:{min(len(context & question.words), 2)}"
    yield f"rivals since:{min(rivals, 2)}"
    if taken_up:
        yield from ("taken up", f"taken up:{_body(candidate.wording.subject)}")
    elif candidate.later and candidate.later[0].kind == "pronoun":
        yield "passed over"
    if like in [(a.entry.numbers, a.entry.genders) for a in candidate.main.said.utterance.anaphors]:
        yield "beside a like pronoun"


def _overlap(candidate: Candidate, question: Utterance) -> list[str]:
    if candidate.words.isdisjoint(question.words):
        return []
    return ["named again" if candidate.words <= question.words else "partly named again"]


def _leaving(question: Utterance, anaphor: Anaphor, sort: str) -> Iterator[str]:
    """The signs that a pronoun is empty, or means something in the question itself."""
    passage, grammar, index = question.passage, question.grammar, anaphor.phrase.first
    yield "none"
    if not anaphor.found:
        yield "none:no mention"
    before = [s for s in question.subjects if s.label.words[1] <= index and "asked" not in s.traits]
    fitting = [s for s in before if _fits(anaphor.entry, s, grammar)]
    antecedent = question.antecedent(anaphor)
    use = "possessive" if passage.is_possessive(index) else "personal"
    if subject := antecedent or (fitting[-1] if fitting else None):
        between = question.forms[subject.label.words[1] : index]
        breaks = grammar.conjunctions | grammar.subordinators | set(",;.?!")
        place = "same clause" if breaks.isdisjoint(between) else "other clause"
        yield f"none:{'linked' if antecedent else 'fitting'}:{use}:{place}"
        yield f"none:{place}:{use}:{_body(subject) if sort == 'thing' else sort}"
        yield f"none:{'fits' if subject in fitting else 'does not fit'}"
        yield from (f"none:{t}" for t in subject.traits & {"name", "specific", "definite"})
    if any("aspect" in s.traits and s.label.words[0] == index for s in question.subjects):
        yield "none:owns an aspect"
    if sort in ("thing", "single") and use == "personal":
        after = question.forms[index + 1 : index + 5]
        near = [*question.forms[max(0, index - 2) : index], *after[:3]]
        impersonal = not question.lists["impersonal"].isdisjoint(near)
        extraposed = not question.lists["extraposing"].isdisjoint(after[1:])
        copula = not grammar.words["copulas"].isdisjoint([passage.word(index - 1), *after[:1]])
        if impersonal or extraposed:
            yield f"none:empty:{impersonal:d}{extraposed:d}{copula:d}"
            specific = any("specific" in s.traits for s in question.subjects)
            yield f"none:empty:{'with' if specific else 'without'} a subject"
        if any(m.start > anaphor.phrase.mention.start for m in anaphor.phrase.entity.mentions[1:2]):
            yield "none:points forward"


def need_signs(question: Utterance, found: Sequence[Candidate]) -> dict[bool, list[str]]:
    """The signs by which a question needs a topic, or does not."""
    return {True: [], False: list(_standing(question, found))}


def _standing(question: Utterance, found: Sequence[Candidate]) -> Iterator[str]:
    yield from ("none", f"none:{question.kind}", f"none:words {min(len(question.words), 5)}")
    traits = {trait for subject in question.subjects for trait in subject.traits}
    yield from (f"none:has {trait}" for trait in traits - {"first", "single", "late"})
    yield from (f"none:{key}" for key in ("leaning", "comparing") if question.has(key))
    entries = (question.passage.pronoun(index) for index in range(len(question.forms)))
    if any(entry and "demonstrative" in entry.kinds for entry in entries):
        yield "none:points"
    specific = [subject for subject in question.subjects if "specific" in subject.traits]
    yield f"none:subjects {min(len(specific), 2)}"
    for candidate in found:
        if "user:specific" in candidate.signs and (overlap := _overlap(candidate, question)):
            prominent = {"opening:specific", "introduced"}.intersection(candidate.signs)
            yield f"none:{overlap[0]}{':prominent' if prominent else ''}"
