"""What a conversation has been about: the phrases that a follow-up may lean on."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from anaphora.followups.chat import Chat, Words, rareness
from anaphora.followups.lists import LONGEST_HEAD, Item, lists_of
from anaphora.lang.passage import Phrase
from anaphora.lang.pronouns import Pronoun
from anaphora.lang.rewriting import Label
from anaphora.model import Entity, Mention, Span
from anaphora.rewriting.wording import Wording

_GENDERS = frozenset(["Masc", "Fem", "Neut"])
_ANY = Pronoun(frozenset(["personal"]), 3, frozenset(["Sing", "Plur"]), _GENDERS)
_MOST_MEMBERS = 3

PROMINENCE = """demonstrative, asked last, asked before, asked first, questions since, introduced,
introduced since, taken up, passed over, asked about alone, asked and answered, messages, mentions,
echoes, in the last answer, opens the answer, in its first sentence, in its last sentence, in its
last paragraph, the whole answer, bold, sole bold, heading, heads an item, inside an item, opens a
sentence, name, owned, indefinite, bare, modifier, complement, has a complement, aspect, asked for,
number, one word, long, first bold, last bold, bold in the last answer, ends the answer, turns
since, repeated in the last answer, partly asked last, place, organization, thing, recommended,
first name of the answer, words in the last answer, ends the user's turn, new in the last answer,
pair, members of a list, unmarked, time, abstract, person, head asked, share asked, share asked
first, share in the first sentence, only noun asked, first noun asked, part of another, alias asked,
called by a pronoun, size of its entity, echoes in the last answer, rarity"""
"""The features of a subject that hold whatever the question."""


@dataclass(eq=False)
class Subject:
    """The earlier phrases that have the same content words, in text order."""

    words: Words
    labels: list[Label]
    label: Label
    """The one to copy: the first name, or else the first description."""
    features: dict[str, float] = field(default_factory=dict)

    def is_like(self, words: Words) -> bool:
        """Whether other words name it too: *Curie* is *Marie Curie*; *Ada* is not *Ada and Bo*."""
        least = 0.8 if self.label.coordinated else 0.5
        return 2 * len(self.words & words) > least * (len(self.words) + len(words))

    @cached_property
    def entities(self) -> set[str]:
        """The ids of the engine's entities that its phrases are in."""
        return {label.source.entity.id for label in self.labels} - {""}

    def is_alias(self, other: "Subject") -> bool:
        """Whether the engine takes two subjects for one thing."""
        return not self.entities.isdisjoint(other.entities)


class Subjects:
    """The subjects of a chat's history, each with its `PROMINENCE`."""

    def __init__(self, chat: Chat) -> None:
        self._chat, self._passage, self._turn = chat, chat.passage, chat.conversation.turn
        answers = [turn for turn in range(len(chat.said)) if turn not in chat.questions]
        self.lists = next(filter(None, (lists_of(chat, turn) for turn in answers[:-3:-1])), [])
        """Those of the last answer, or else of the one before."""
        self._introduced = {turn: chat.after("introductions", turn) for turn in chat.questions}
        self._bold = {chat.content(*span) for span in chat.conversation.bold}
        told = (span for span in chat.conversation.bold if span[0] in self._answer)
        self._told_bold = [chat.content(*span) for span in told]
        self._heads = {chat.content(*item.head) for items in self.lists for item in items}
        found: dict[Words, list[Label]] = {}
        for label in sorted(self._labels(), key=lambda label: label.words):
            words = label.coordinated and self._listed.get(label.text)
            if words := words or chat.content(*label.words):
                found.setdefault(words, []).append(label)
        self.all = [
            Subject(words, own, max(own, key=self._is_name)) for words, own in found.items()
        ]
        self._turns = {s: {self._turn(label.words[0]) for label in s.labels} for s in self.all}
        for subject in self.all:
            subject.features = self._form(subject) | self._asked(subject) | self._told(subject)
            subject.features |= self._in_other_words(subject)

    def _labels(self) -> Iterator[Label]:
        """Those of the engine's mentions, and of names that it missed but the layout shows."""
        chat, grammar = self._chat, self._chat.grammar
        wording, seen = Wording(grammar, lambda _: None, terse=True), set()
        for phrase in self._passage.starting(0, chat.question.start):
            if not phrase.is_pronoun and (label := wording.label(phrase, _ANY)):
                first, stop = label.words
                if phrase.form == "nominal" and self._is_bare(first) and not label.coordinated:
                    # Asked about in general: "tardigrades", not "the tardigrades".
                    one = _ANY._replace(numbers=frozenset(["Sing"]))
                    label = label._replace(text=grammar.definite(first, stop, one, whole=True))
                seen.add((stop, chat.content(first, stop)))
                yield label
        heads = [item.head for items in self.lists for item in items]
        for span in dict.fromkeys(
            [*filter(None, self._introduced.values()), *heads, *self._marked]
        ):
            if (span[1], chat.content(*span)) not in seen and self._is_plain(span):
                yield self._unmarked(span)
        for span in self._pairs():
            if (span[1], chat.content(*span)) not in seen and self._is_plain(span):
                yield self._unmarked(span)._replace(plural=True, coordinated=True)
        for text, members in self._groups.items():
            yield self._unmarked(members[0].head)._replace(text=text, plural=True, coordinated=True)

    @cached_property
    def _marked(self) -> list[Span]:
        return [
            span for span in self._chat.conversation.bold if span[1] <= self._chat.question.start
        ]

    @cached_property
    def _groups(self) -> dict[str, list[Item]]:
        """Each short list by its wording, *A and B*, for which *they* may stand."""
        joint, groups = min(self._chat.lists["joining"], default="&"), {}
        for items in self.lists:
            if len(items) <= _MOST_MEMBERS:
                *others, last = (self._passage.spell(*item.head) for item in items)
                groups[f"{', '.join(others)} {joint} {last}"] = items
        return groups

    @cached_property
    def _listed(self) -> dict[str, Words]:
        return {
            text: frozenset().union(*(self._chat.content(*item.head) for item in items))
            for text, items in self._groups.items()
        }

    @cached_property
    def _answer(self) -> range:
        answer = self._chat.last_answer
        return (
            range(0)
            if answer is None
            else range(*self._chat.conversation.firsts[answer : answer + 2])
        )

    @cached_property
    def _told_words(self) -> Counter[str]:
        return Counter(
            word for index in self._answer for word in self._chat.content(index, index + 1)
        )

    @cached_property
    def _first_name(self) -> int | None:
        phrases = self._passage.starting(self._answer.start, self._answer.stop)
        return next((phrase.first for phrase in phrases if phrase.form == "name"), None)

    @cached_property
    def _turn_ends(self) -> list[int]:
        return [self._chat.conversation.firsts[turn + 1] for turn in self._chat.questions]

    def _is_name(self, label: Label) -> bool:
        """Whether it is a name, and not only for opening its sentence."""
        return label.source.form == "name" and not self._passage.opens(label.words[1] - 1)

    def _pairs(self) -> Iterator[Span]:
        """Each *Rust and Go* of the user's, of which the engine may have found only the halves."""
        passage, firsts = self._passage, self._chat.conversation.firsts
        for turn in self._chat.questions:
            nouns = [p for p in passage.starting(*firsts[turn : turn + 2]) if not p.is_pronoun]
            for one in nouns:
                if passage.word(one.stop) in self._chat.lists["pairing"]:
                    yield from ((one.first, p.stop) for p in nouns if p.first == one.stop + 1)

    def _is_bare(self, index: int) -> bool:
        determined = self._passage.word(index) in self._chat.grammar.determiners
        return not determined and not self._passage.is_possessive(index)

    def _is_plain(self, span: Span) -> bool:
        passage = self._passage
        short = passage.spell(*span).count(" ") < LONGEST_HEAD
        loose = (
            i for i in range(*span) if not passage.is_word(i) and not passage.is_attached(i + 1)
        )
        spoken = any(p.is_pronoun for p in passage.starting(*span))
        closed = passage.spell(*span).count("(") == passage.spell(*span).count(")")
        return (
            short and closed and not spoken and all(passage.word(index) == "&" for index in loose)
        )

    def _unmarked(self, span: Span) -> Label:
        passage, (first, stop) = self._passage, span
        mention = Mention(*passage.document.char_span(first, stop), passage.spell(first, stop))
        inner = next(passage.starting(first, stop), None)
        entity = Entity("", (mention,), type=inner.entity.type if inner else None)
        named = passage.is_capital(stop - 1) and not passage.opens(stop - 1)
        phrase = Phrase(first, stop, "name" if named else "nominal", mention, entity)
        plural = bool(self._chat.grammar.is_plural(first, stop, phrase))
        return Label(mention.text, plural, phrase, span)

    def _form(self, subject: Subject) -> dict[str, float]:
        chat, passage, grammar = self._chat, self._passage, self._chat.grammar
        label, labels = subject.label, subject.labels
        (first, stop), source = label.words, label.source
        head = next((i for i in range(first + 1, stop) if passage.word(i) in grammar.of), stop)
        outer = [self._outer(label) for label in labels]
        linking = grammar.of | grammar.prepositions
        return {
            "messages": math.log(len(self._turns[subject])),
            "mentions": math.log(len(labels)),
            "echoes": math.log1p(sum(not subject.words.isdisjoint(said) for said in chat.said)),
            "bold": subject.words in self._bold,
            "opens a sentence": any(passage.opens(label.source.first) for label in labels),
            "name": source.form == "name",
            "owned": any(passage.is_possessive(label.words[0]) for label in labels),
            "indefinite": passage.word(first) in chat.lists["indefinite"],
            "demonstrative": passage.word(first) in chat.lists["pointing"],
            "bare": source.form != "name" and self._is_bare(first),
            "modifier": all(
                o and o.stop > label.source.stop for o, label in zip(outer, labels, strict=True)
            ),
            "complement": all(passage.word(label.source.first - 1) in linking for label in labels),
            "has a complement": head < stop or stop < source.stop,
            "aspect": not chat.content(head - 1, head).isdisjoint(chat.listed("aspects")),
            "asked for": any(
                passage.word(p.first) in chat.lists["interrogatives"]
                for p in (source, outer[0])
                if p
            ),
            "number": any(word[0].isdigit() for word in subject.words),
            "one word": len(subject.words) == 1,
            "long": len(subject.words) > 3,
            "pair": label.coordinated and label.text not in self._groups,
            "members of a list": label.text in self._groups,
            "unmarked": all(not label.source.entity.id for label in labels),
            "turns since": math.log(len(chat.said) - max(self._turns[subject])),
            "place": source.entity.type == "place",
            "organization": source.entity.type == "organization",
            "thing": source.entity.type in ("object", "substance", "plant", "animal"),
            "words in the last answer": math.log1p(min(self._told_words[w] for w in subject.words)),
            "ends the user's turn": any(
                label.source.stop + 1 in self._turn_ends for label in labels
            ),
            "time": source.entity.type == "time",
            "abstract": source.entity.type in ("abstract", "event"),
            "person": source.entity.type == "person",
        }

    def _in_other_words(self, subject: Subject) -> dict[str, float]:
        """The prominence that it has by its head noun, its parts and the rest of its entity."""
        chat, passage, words = self._chat, self._passage, subject.words
        stop = subject.label.words[1]
        chains = (passage.chains[id] for id in subject.entities)
        said = [p for chain in chains for p in chain if p.first < chat.question.start]
        asked = [chat.said[turn] for turn in chat.questions if chat.said[turn]]
        anywhere = frozenset().union(*asked)
        nouns = [own for own in self._asked_nouns if words in own]
        opening = chat.sentence(self._answer.start) if self._answer else frozenset()
        return {
            "head asked": not chat.content(stop - 1, stop).isdisjoint(anywhere),
            "share asked": len(words & anywhere) / len(words),
            "share asked first": len(words & asked[0]) / len(words) if asked else 0,
            "share in the first sentence": len(words & opening) / len(words),
            "only noun asked": any(len(own) == 1 for own in nouns),
            "first noun asked": any(own[0] == words for own in nouns),
            "part of another": any(words < other for other in self._by_word[min(words)]),
            "alias asked": not words <= anywhere
            and any(self._turn(p.first) in chat.questions for p in said),
            "called by a pronoun": any(p.is_pronoun for p in said),
            "size of its entity": math.log1p(min(len(said), 10)),
            "echoes in the last answer": math.log1p(max(self._told_words[w] for w in words)),
            "rarity": max(map(rareness, words)),
        }

    @cached_property
    def _by_word(self) -> dict[str, list[Words]]:
        found = defaultdict(list)
        for subject in self.all:
            for word in subject.words:
                found[word].append(subject.words)
        return found

    @cached_property
    def _asked_nouns(self) -> list[list[Words]]:
        """The words of the subjects in each of the user's turns, in text order."""
        found: dict[int, list[Words]] = {turn: [] for turn in self._chat.questions}
        places = [(label.words[0], s.words) for s in self.all for label in s.labels]
        for first, words in sorted(places, key=lambda place: place[0]):
            found.get(self._turn(first), []).append(words)
        return list(found.values())

    def _outer(self, label: Label) -> Phrase | None:
        first, stop = label.source[:2]
        near = self._passage.starting(first - 4, first + 1)
        return next((p for p in near if p.stop >= stop and p[:2] != (first, stop)), None)

    def _asked(self, subject: Subject) -> dict[str, float]:
        """Its place in the user's turns."""
        chat, turns = self._chat, self._turns[subject]
        own = [turn for turn in chat.questions if subject.words <= chat.said[turn]]
        later = [turn for turn in chat.questions if turn > max(turns | set(own))]
        features: dict[str, float] = {
            "questions since": math.log1p(len(later)),
            "introduced since": any(self._brings_up(turn, subject.words) for turn in later),
        }
        if chat.questions and chat.questions[-1] not in own:
            features["partly asked last"] = bool(subject.words & chat.said[chat.questions[-1]])
        if later:
            features["taken up" if self._has_pronoun(later[0]) else "passed over"] = 1
        if own:
            introduced = (chat.content(*span) for t in own if (span := self._introduced[t]))
            features |= {
                "asked last" if own[-1] == chat.questions[-1] else "asked before": 1,
                "asked first": own[0] == next(turn for turn in chat.questions if chat.said[turn]),
                "introduced": subject.words in introduced,
                "asked about alone": max(len(subject.words) / len(chat.said[turn]) for turn in own),
                "asked and answered": any(
                    subject.words <= said for t, said in enumerate(chat.said) if t not in own
                ),
            }
        return features

    def _brings_up(self, turn: int, words: Words) -> bool:
        """Whether a turn of the user's is about something else."""
        chat = self._chat
        if self._has_pronoun(turn) or not words.isdisjoint(chat.said[turn]):
            return False
        phrases = self._passage.starting(*chat.conversation.firsts[turn : turn + 2])
        span = self._introduced[turn]
        fresh = span and chat.content(*span) - chat.listed("aspects") - chat.listed("general")
        return bool(fresh) or any(p.form == "name" for p in phrases)

    def _has_pronoun(self, turn: int) -> bool:
        phrases = self._passage.starting(*self._chat.conversation.firsts[turn : turn + 2])
        entries = (self._passage.pronoun(p.first) for p in phrases if p.is_pronoun)
        return any(entry and entry.person == 3 for entry in entries)

    def _told(self, subject: Subject) -> dict[str, float]:
        """Its place in the last answer."""
        chat, passage, answer = self._chat, self._passage, self._chat.last_answer
        if answer is None or answer not in self._turns[subject]:
            return {}
        start, stop = self._answer.start, self._answer.stop
        places = [label.words[0] for label in subject.labels if start <= label.words[0] < stop]
        blocks = [passage.document.block_at(passage.tokens[at].start) for at in places]
        kinds = {block.kind for block in blocks if block}
        heads, bold = subject.words in self._heads, self._told_bold
        last = blocks[-1] is not None and blocks[-1].end >= passage.tokens[stop - 1].end
        prose = kinds & {"paragraph"}
        return {
            "in the last answer": 1,
            "bold in the last answer": subject.words in bold,
            "first bold": bold[:1] == [subject.words] and bool(prose),
            "last bold": bold[-1:] == [subject.words] and bool(prose),
            "sole bold": bool(bold) and all(words == subject.words for words in bold),
            "ends the answer": any(stop - 1 <= label.words[1] <= stop for label in subject.labels),
            "repeated in the last answer": math.log(len(places)),
            "opens the answer": places[0] < start + 3,
            "in its first sentence": passage.sentence_start(places[0]) == start,
            "in its last sentence": bool(prose) and passage.sentence(places[-1])[1] == stop,
            "in its last paragraph": bool(prose) and last,
            "the whole answer": 3 * len(subject.words) >= 2 * len(chat.said[answer]),
            "new in the last answer": self._turns[subject] == {answer},
            "first name of the answer": self._first_name in places,
            "recommended": any(
                passage.word(index) in chat.lists["recommending"]
                for at in places
                for index in range(max(at - 5, passage.sentence_start(at)), at)
            ),
            "heading": "heading" in kinds,
            "heads an item": heads and not prose,
            "inside an item": not heads and not prose,
        }
