"""A follow-up completed from its conversation: names for what it points to, or else its topic."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from anaphora import fitted, lang
from anaphora.fitted import Task
from anaphora.followups.chat import Chat, Words
from anaphora.followups.features import Features
from anaphora.followups.pointers import POINTERS, pointer_features, pointers
from anaphora.followups.pronouns import PRONOUNS, Anaphor, anaphors, pronoun_features
from anaphora.followups.question import Standalone
from anaphora.followups.subjects import Subject, Subjects
from anaphora.followups.topics import TOPICS, topic_features
from anaphora.lang.rewriting import Label, Substitution, cased_like
from anaphora.model import Decision, Span
from anaphora.rewriting import DEFAULT_CONFIDENCE, Choices, Edit
from anaphora.rewriting.proposals import Proposal, Proposer
from anaphora.text.quotations import quotations

_RIVALS, _MOST_POINTERS = 6, 6
_FAINT = 0.2
"""The share of the best chance from which a longer phrase may stand for a shorter."""


class Gap(NamedTuple):
    """Something that a question may leave to its history, with each alternative's features."""

    task: Task
    tokens: Span
    """Those of the pronoun or the pointer; empty for the topic."""
    rows: list[Features]
    anaphor: Anaphor | None = None


class Completer:
    """Fills the gaps of one question."""

    def __init__(self, chat: Chat, decisions: Sequence[Decision], model: Path | None) -> None:
        """`decisions` are the engine's for the conversation, and `model` is its folder, if any."""
        self.chat, self._model = chat, model
        self._decisions = {(d.mention.start, d.mention.end): d for d in decisions}

    @cached_property
    def subjects(self) -> Subjects:
        """What the history offers. Thanks never ask for it."""
        return Subjects(self.chat)

    def gaps(self) -> list[Gap]:
        """The pronouns and pointers in text order, and last the topic."""
        return self._references() + self._topic()

    def _is_open(self) -> bool:
        chat = self.chat
        thanks = chat.has("courtesies") and not chat.asks
        return not thanks and bool(chat.question and self.subjects.all)

    def _references(self) -> list[Gap]:
        if not self._is_open():
            return []
        chat, subjects, document = self.chat, self.subjects, self.chat.passage.document
        quoted = {index for span in quotations(document) for index in range(*span)}
        found = []
        for anaphor in anaphors(chat, self._decisions, self._proposals):
            rows = pronoun_features(chat, subjects, anaphor)
            found.append(Gap(PRONOUNS, anaphor.phrase[:2], rows, anaphor))
        for pointer in islice(pointers(chat), _MOST_POINTERS):
            decision = self._decisions.get(document.char_span(*pointer[:2]))
            if rows := pointer_features(chat, subjects, pointer, decision):
                found.append(Gap(POINTERS, pointer[:2], rows))
        return sorted((g for g in found if g.tokens[0] not in quoted), key=lambda g: g.tokens)

    def _topic(self) -> list[Gap]:
        chat = self.chat
        if not (chat.asks or chat.replies) or not self._is_open():
            return []
        decision = self._decisions.get(chat.conversation.ellipsis or (0, 0))
        return [Gap(TOPICS, (0, 0), topic_features(chat, self.subjects, decision))]

    def complete(self, least: float) -> Standalone:
        """The question with each gap filled whose chance is at least `least`."""
        if not self._is_fitted():
            return self.rewritten(max(least, DEFAULT_CONFIDENCE))
        chat, question = self.chat, self.chat.conversation.messages[-1].text
        edits: list[Edit] = []
        named, topic, done = chat.asked, None, 0
        chosen = [(gap, *self._choice(gap)) for gap in self._references()]
        if all(left >= 0.5 for *_, left in chosen):
            chosen += [(gap, *self._choice(gap)) for gap in self._topic()]
        for gap, subject, chance, _ in chosen:
            label = _label_for(subject, gap)
            if chance < least or _has(named, subject, gap) or _disagrees(chat, label, gap):
                continue
            named |= subject.words
            new = self._substitution(gap, label)
            if new is None or new.first < done:
                topic = topic or label.text
            else:
                done, span = new.stop, chat.passage.document.char_span(new.first, new.stop)
                edits.append(self._edit(span, new.text, label, chance, edits))
        return Standalone(question, edits, topic)

    def rewritten(self, least: float) -> Standalone:
        """The question with only those edits of `rewrite` whose names come from the history."""
        edits: list[Edit] = []
        for start, end, text, label, chance, _ in self._proposals:
            if label.words[1] <= self.chat.question.start and (chance is None or chance >= least):
                edits.append(self._edit((start, end), text, label, chance, edits))
        return Standalone(self.chat.conversation.messages[-1].text, edits)

    def _is_fitted(self) -> bool:
        """Whether gaps can be weighed. That takes the language's words, and weights set for it."""
        language = self.chat.passage.language
        folders = filter(None, (self._model, lang.model_folder(language)))
        weighed = any(fitted.own(TOPICS, folder, language) for folder in folders)
        return weighed and bool(self.chat.lists["asking"])

    @cached_property
    def _proposals(self) -> list[Proposal]:
        proposer = Proposer(self.chat.grammar, Choices(), model=self._model)
        return [o for o in proposer.outcomes(self.chat.question.start) if isinstance(o, Proposal)]

    def _choice(self, gap: Gap) -> tuple[Subject, float, float]:
        """The likeliest subject with its chance, and the chance that there is no gap at all."""
        scorer = fitted.load(gap.task, self._model, self.chat.passage.language)
        scores = scorer.scores(gap.task.table(gap.rows))[:, 0].astype(float)
        odds = np.exp(scores - scores.max())
        left, _, *own = (odds / odds.sum()).tolist()
        chances = dict(zip(self.subjects.all, own, strict=True))
        likely = sorted(chances, key=chances.__getitem__, reverse=True)[:_RIVALS]

        def backing(subject: Subject) -> float:
            """A phrase is also right where a part of it is, as *Marie Curie* is for *Curie*."""
            whole = not subject.label.coordinated and chances[subject] > _FAINT * chances[likely[0]]
            parts = (s for s in likely if whole and s.words < subject.words)
            alike = (s for s in likely if _are_alike(s, subject) or (whole and s.is_alias(subject)))
            return sum(chances[s] for s in dict.fromkeys([*parts, *alike]))

        best = max(likely, key=backing)
        alike = (s for s in likely if _are_alike(s, best))
        fuller = (s for s in alike if s.words > best.words and _are_names(s, best))
        return next(fuller, best), round(backing(best), 4), left

    def _substitution(self, gap: Gap, label: Label) -> Substitution | None:
        grammar, passage = self.chat.grammar, self.chat.passage
        if gap.anaphor is None:
            return grammar.rename(*gap.tokens, label) if gap.task is POINTERS else None
        phrase, entry = gap.anaphor[:2]
        if len(entry.numbers) == 1:
            # A search needs the name, even where the verb then disagrees: "Were Queen popular?"
            label = label._replace(plural="Plur" in entry.numbers)
        own = lang.module(passage.language, "followups")
        inverted: Substitution | None = own.in_question(grammar, phrase, label) if own else None
        if new := inverted or grammar.substitute(phrase, label, label.spoken or label.text):
            return new
        owned = (p for p in passage.starting(phrase.first, phrase.stop) if p.stop > phrase.stop)
        if (
            grammar.grammatical_gender
            and phrase.form == "possessive"
            and (noun := next(owned, None))
        ):
            one = entry._replace(numbers=frozenset(["Sing"]))
            text = grammar.owned(noun.first, noun.stop, label, one)
            if label.text.split()[-1] in text:
                cased = cased_like(passage.form(noun.first), text)
                return Substitution(noun.first, noun.stop, cased)
        return None

    def _edit(
        self, span: Span, text: str, label: Label, chance: float | None, before: list[Edit]
    ) -> Edit:
        conversation, document = self.chat.conversation, self.chat.passage.document
        question, (start, end) = conversation.in_message(*span)
        message, source = conversation.in_message(*document.char_span(*label.words))
        at = start + (before[-1].new_end - before[-1].end if before else 0)
        old, entity = question.text[start:end], f"m{message.number}"
        return Edit(start, end, old, at, at + len(text), text, entity, source, chance)


def _are_alike(one: Subject, other: Subject) -> bool:
    return one.is_like(other.words) and other.is_like(one.words)


def _label_for(subject: Subject, gap: Gap) -> Label:
    """A subject's usual label, unless only another has the pronoun's number."""
    plural = gap.anaphor and gap.anaphor.entry.numbers == {"Plur"}
    fitting = (label for label in (subject.label, *subject.labels) if label.plural == plural)
    return next(fitting, subject.label)


def _disagrees(chat: Chat, label: Label, gap: Gap) -> bool:
    """Whether a title rules a name out, as *Mr* does for *she*, or an earlier *he* for *they*."""
    if gap.anaphor is None:
        return False
    entry, passage = gap.anaphor.entry, chat.passage
    if entry.numbers == {"Plur"} and not label.plural and label.source.entity.type == "person":
        chain = passage.chains.get(label.source.entity.id, ())
        called = (passage.pronoun(p.first) for p in chain if p.is_pronoun)
        return any(e and e.person == 3 and e.genders in ({"Masc"}, {"Fem"}) for e in called)
    return label.source.form == "name" and label.gender not in (None, *entry.genders)


def _are_names(*subjects: Subject) -> bool:
    return all(s.label.source.form == "name" and not s.label.coordinated for s in subjects)


def _has(words: Words, subject: Subject, gap: Gap) -> bool:
    """Whether a question with these words names a subject already, if only by its surname."""
    short = (
        gap.task is not POINTERS and _are_names(subject) and subject.is_like(subject.words & words)
    )
    return short or subject.words <= words
