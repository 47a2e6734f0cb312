"""The features by which a question is found incomplete, and chooses its topic."""

import math
from collections.abc import Iterable, Sequence

from anaphora.followups.chat import Chat, rareness
from anaphora.followups.features import Features, alternatives, choice_task, subject_features
from anaphora.followups.subjects import Subjects
from anaphora.lang.passage import Phrase
from anaphora.model import Decision

_OPENINGS = "asking_how", "asking_amounts", "asking_facts", "asking_which"
TOPICS = choice_task(
    "follow-up-topics",
    """courtesy, no words, new words 0, new words 1, new words 2, new words 3, known words, general
    words, new name, known name, names what was asked, names what was bold, open aspect, open
    definite, new thing, new bare noun, new indefinite, new definite, new subject, complemented,
    complemented by of, owns something new, no noun, nouns, leaning, graded, parallel, introduces,
    asks for any, pronoun, first person, linked noun, sentences, length, fragment, ends on a
    preposition, rarest new word, rarest known word, rarest new noun, reply""",
    *_OPENINGS,
)


def topic_features(chat: Chat, subjects: Subjects, decision: Decision | None) -> list[Features]:
    """The alternatives for the question's topic. `decision` is the engine's for its ellipsis."""
    return alternatives(
        _whole(chat, subjects), subject_features(chat, subjects), subjects, decision
    )


def _whole(chat: Chat, subjects: Subjects) -> Features:
    """That a question needs no topic."""
    passage, grammar, question = chat.passage, chat.grammar, chat.question
    general = chat.listed("aspects") | chat.listed("general") | chat.listed("grading")
    telling = chat.asked - general - chat.listed("courtesies")
    new = {word for word in telling - chat.known if not word[0].isdigit()}
    phrases = list(passage.starting(question.start, question.stop))
    nouns = [p for p in phrases if not p.is_pronoun]
    fresh = [p for p in nouns if chat.content(*p[:2]) & new]
    named = [p for p in nouns if p.form == "name" and p.entity.type != "time"]
    entries = [passage.pronoun(index) for index in question]
    introduced = chat.after("introductions", len(chat.said))
    linking = grammar.of | grammar.prepositions
    words = [passage.word(index) for index in question if passage.is_word(index)]
    openings = " ".join(words[:1]), " ".join(words[:2])

    def is_open(phrase: Phrase) -> bool:
        return linking.isdisjoint(map(passage.word, range(phrase.first, phrase.stop + 1)))

    def opening(some: Iterable[Phrase], key: str) -> Sequence[Phrase]:
        return [p for p in some if passage.word(p.first) in chat.lists[key]]

    def repeats(feature: str) -> bool:
        prominent = (s for s in subjects.all if s.features.get(feature) and s.words - general)
        return any(s.is_like(s.words & chat.asked) for s in prominent)

    return {
        "courtesy": chat.has("courtesies"),
        "no words": not chat.asked,
        f"new words {min(len(new), 3)}": 1,
        "known words": min(len(telling) - len(new), 2),
        "general words": min(len(chat.asked & general), 2),
        "new name": any(p in fresh for p in named),
        "known name": any(p not in fresh for p in named),
        "names what was asked": repeats("asked last") or repeats("asked first"),
        "names what was bold": repeats("bold"),
        "open aspect": any(
            is_open(p) and chat.content(p.stop - 1, p.stop) <= chat.listed("aspects") for p in nouns
        ),
        "open definite": any(is_open(p) and p.form != "name" for p in opening(nouns, "definite")),
        "new thing": any(p.entity.type not in ("abstract", "event", "time") for p in fresh),
        "new bare noun": any(passage.word(p.first) not in grammar.determiners for p in fresh),
        "new indefinite": bool(opening(fresh, "indefinite")),
        "new subject": any(passage.word(p.first - 1) in grammar.auxiliaries for p in fresh),
        "complemented": any(passage.word(p.first - 1) in linking for p in fresh),
        "owns something new": any(passage.is_possessive(p.first) for p in fresh),
        "no noun": not nouns,
        "leaning": chat.has("leaning"),
        "graded": chat.has("grading"),
        "parallel": chat.after("parallels", len(chat.said)) is not None,
        "introduces": introduced is not None
        and introduced[1] - introduced[0] < 4
        and passage.word(introduced[0]) not in chat.lists["definite"],
        "asks for any": chat.has("existential"),
        "pronoun": any(e and e.person == 3 and "personal" in e.kinds for e in entries),
        "first person": any(e and e.person == 1 for e in entries),
        "linked noun": any(
            p.entity.mentions[0].start < passage.tokens[question.start].start for p in nouns
        ),
        "length": math.log(len(words) or 1) - 2,
        "fragment": chat.lists["asking"].isdisjoint(words),
        "ends on a preposition": not linking.isdisjoint(words[-1:]),
        "rarest new word": max(map(rareness, new), default=0),
        "rarest known word": max(map(rareness, telling - new), default=0),
        "rarest new noun": max(
            (rareness(w) for p in fresh for w in chat.content(*p[:2]) & new), default=0
        ),
        "nouns": math.log1p(len(nouns)),
        "reply": not chat.asks,
        **{key: not chat.lists[key].isdisjoint(openings) for key in _OPENINGS},
        "new definite": bool(opening(fresh, "definite")),
        "complemented by of": any(passage.word(p.first - 1) in grammar.of for p in fresh),
        "sentences": passage.sentence_start(question.stop - 1) > question.start,
    }
