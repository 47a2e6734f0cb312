"""A resolved conversation: its content words, and where each stands."""

from collections import defaultdict
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache

from anaphora.collection.words import RAREST, usage
from anaphora.followups.conversation import Conversation
from anaphora.lang import word_lists
from anaphora.lang.pronouns import pronouns, unhyphened
from anaphora.lang.rewriting import Phrasing
from anaphora.model import Language, Span
from anaphora.text.spelling import folded
from anaphora.text.tokens import tokenise

Words = frozenset[str]
"""Content words, less their endings."""

_CLOSED = """determiners quantifiers amounts prepositions subordinators modals auxiliaries of
conjunctions disjunctions""".split()
_TYPO = 0.85
"""How alike two spellings of six letters or more must be to count as one word."""


class Chat:
    """A conversation with its mentions, which are in `passage`. Positions are token indices."""

    def __init__(self, conversation: Conversation, grammar: Phrasing) -> None:
        self.conversation, self.grammar = conversation, grammar
        self.passage = passage = grammar.passage
        self.lists = word_lists(passage.language, "followups")
        self.question = conversation.question
        self._stems = [stem(token.form, passage.language) for token in passage.tokens]
        self._sentences: dict[Span, Words] = {}
        firsts = conversation.firsts
        self.said = [self.content(*firsts[n : n + 2]) for n in range(len(firsts) - 2)]
        """The words of each earlier message."""
        self.known: Words = frozenset().union(*self.said)
        for index in self.question:
            self._stems[index] = self._spelt(self._stems[index])
        self.asked = self.content(self.question.start, self.question.stop)
        """The words of the question, with a typo spelt as the history spells it."""

    def content(self, first: int, stop: int) -> Words:
        """The content words among some tokens."""
        return frozenset(filter(None, self._stems[first:stop]))

    def sentence(self, index: int) -> Words:
        """The content words of an earlier token's sentence."""
        span = self.passage.sentence(index)
        if span not in self._sentences:
            self._sentences[span] = self.content(*span)
        return self._sentences[span]

    def listed(self, key: str) -> Words:
        """A list of the language's `followups.toml`, less its endings."""
        return _listed(key, self.passage.language)

    def has(self, key: str) -> bool:
        """Whether the question has a word of one of the language's lists."""
        return not self.lists[key].isdisjoint(map(self.passage.word, self.question))

    def after(self, key: str, turn: int) -> Span | None:
        """The rest of a message's last sentence, if a listed phrase opens it: *Tell me about*."""
        passage, firsts = self.passage, self.conversation.firsts
        if firsts[turn] == firsts[turn + 1]:
            return None
        start, stop = passage.sentence(firsts[turn + 1] - 1)
        words = [index for index in range(start, stop) if passage.is_word(index)]
        while words and passage.word(words[0]) in self.grammar.conjunctions and key != "parallels":
            del words[0]
        for first in range(min(words[0] + 8, words[-1]), words[0], -1) if words else ():
            forms = (unhyphened(passage.word(i), passage.language) for i in range(words[0], first))
            if " ".join(filter(None, forms)) in self.lists[key]:
                return first, words[-1] + 1
        return None

    @cached_property
    def asks(self) -> bool:
        """Whether the last message is a question or a request, and not thanks or small talk."""
        passage = self.passage
        openings = (passage.word(index) for index in self.question if passage.opens(index))
        marked = "?" in map(passage.word, self.question)
        marked = marked or self.after("parallels", len(self.said)) is not None
        return marked or not self.lists["requesting"].isdisjoint(openings)

    @cached_property
    def replies(self) -> bool:
        """Whether the last message answers a question of the assistant's."""
        asked = self.passage.word(self.question.start - 1) == "?"
        return asked and self.last_answer == len(self.said) - 1

    @cached_property
    def questions(self) -> list[int]:
        """The user's earlier turns."""
        messages = self.conversation.messages[:-1]
        return [turn for turn, message in enumerate(messages) if message.asked]

    @cached_property
    def last_answer(self) -> int | None:
        """The assistant's latest turn."""
        turns = reversed(range(len(self.said)))
        return next((turn for turn in turns if not self.conversation.messages[turn].asked), None)

    def _spelt(self, word: str) -> str:
        if len(word) < 6 or word in self.known:
            return word
        return next(iter(get_close_matches(word, self._by_initial[word[0]], 1, _TYPO)), word)

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for word in sorted(self.known):
            found[word[0]].append(word)
        return found


def content_words(text: str, language: Language) -> Words:
    """The content words of a text."""
    return frozenset(filter(None, (stem(t.form, language) for t in tokenise(text, language))))


def rareness(word: str) -> float:
    """How rare a word is, from 0 to about 1."""
    return usage(word).rarity / RAREST


@lru_cache(maxsize=20_000)
def stem(form: str, language: Language) -> str:
    """A content word less its ending; empty for any other token. *US* and *WHO* are content."""
    word = unhyphened(folded(form), language).strip("`")
    closed = word in _closed(language) and not (len(word) > 1 and form.isupper())
    if closed or not any(map(str.isalnum, word)):
        return ""
    ends = len(word) > 3 and word[-1] in word_lists(language, "followups")["endings"]
    return word[:-1] if ends else word


@cache
def _listed(key: str, language: Language) -> Words:
    return frozenset(stem(word, language) for word in word_lists(language, "followups")[key])


@cache
def _closed(language: Language) -> frozenset[str]:
    lists, own = word_lists(language, "rewriting"), word_lists(language, "followups")
    closed = (lists[key] for key in _CLOSED)
    return own["empty"].union(own["asking"], pronouns(language), *closed)
