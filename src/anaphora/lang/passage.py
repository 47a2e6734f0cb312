"""An annotated text, as rewriting asks about it: by token index."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from anaphora.lang import COLOUR
from anaphora.lang.pronouns import Pronoun, pronouns, unhyphened
from anaphora.lang.zeros import dropped_subject
from anaphora.model import Document, Entity, Form, Mention, Span

_OPENERS = frozenset('" “ ‘ « : — – -- . ! ? … ...'.split())


class Phrase(NamedTuple):
    """A mention on the tokens `first:stop`."""

    first: int
    stop: int
    form: Form
    mention: Mention
    entity: Entity

    def __hash__(self) -> int:
        # An entity's own hash would read all of its mentions.
        return hash((self.first, self.stop, self.entity.id))

    @property
    def is_pronoun(self) -> bool:
        """Whether it is a pronoun, a possessive, or a zero, whose token is its verb."""
        return self.form in ("pronoun", "possessive", "zero")


def _unknown(form: Form) -> Pronoun:
    kinds = frozenset(["possessive" if form == "possessive" else "personal"])
    return Pronoun(kinds, 3, frozenset(["Sing", "Plur"]), frozenset(["Masc", "Fem", "Neut"]))


class Passage:
    """Words and mentions by position. A position outside the text holds the empty word."""

    def __init__(
        self, document: Document, words: Sequence[str], chains: dict[str, list[Phrase]]
    ) -> None:
        """Takes a segmented document, its folded tokens, and each entity's phrases by its id."""
        self.document = document
        self.language = document.language or ""
        self.text = document.text
        self.tokens = document.tokens
        self.chains = chains
        self._words = words
        self.phrases = sorted((p for c in self.chains.values() for p in c), key=lambda p: p[:2])
        self._firsts = [phrase.first for phrase in self.phrases]
        zeros = (phrase.first for phrase in self.phrases if phrase.form == "zero")
        self._unlisted = {verb: dropped_subject(words[verb], self.language) for verb in zeros}
        if not pronouns(self.language):
            found = (p for p in self.phrases if p.form in ("pronoun", "possessive"))
            self._unlisted |= {p.first: _unknown(p.form) for p in found if p.stop == p.first + 1}

    def form(self, index: int) -> str:
        """A token as it is written."""
        return self.tokens[index].form if 0 <= index < len(self.tokens) else ""

    def word(self, index: int) -> str:
        """A token folded for looking up."""
        return self._words[index] if 0 <= index < len(self._words) else ""

    def pronoun(self, index: int) -> Pronoun | None:
        """The entry for a token that is spelt as a pronoun, or for a verb's dropped subject.

        Where the language has no list of pronouns, the engine's forms stand in for one.
        """
        if index in self._unlisted:
            return self._unlisted[index]
        return pronouns(self.language).get(unhyphened(self.word(index), self.language))

    def is_possessive(self, index: int) -> bool:
        """Whether a token can be a possessive."""
        entry = self.pronoun(index)
        return entry is not None and "possessive" in entry.kinds

    def is_word(self, index: int) -> bool:
        """Whether a token is a word, a number or code, rather than punctuation."""
        form = self.form(index)
        return form[:1].isalnum() or (form[:1] in "`_" and bool(form.strip("`_")))

    def is_capital(self, index: int) -> bool:
        """Whether a token begins with a capital."""
        return self.form(index)[:1].isupper()

    def is_attached(self, index: int) -> bool:
        """Whether a token follows the one before with no space."""
        inside = 0 < index < len(self.tokens)
        return inside and self.tokens[index - 1].end == self.tokens[index].start

    def spell(self, first: int, stop: int) -> str:
        """The text of some tokens, on one line."""
        if first >= stop:
            return ""
        text = self.text[slice(*self.document.char_span(first, stop))]
        return " ".join(re.sub(COLOUR, "", text).split())

    def sentence_start(self, index: int) -> int:
        """The first token of a token's sentence."""
        return self.sentence(index)[0]

    def is_heading(self, index: int) -> bool:
        """Whether markup makes a token's sentence a heading, or it ends without punctuation."""
        block = self.document.block_at(self.tokens[index].start)
        marked = block is not None and block.kind == "heading"
        return marked or self.is_word(self.sentence(index)[1] - 1)

    def section(self, index: int) -> int:
        """How many headings there are up to a token."""
        block = self.document.block_at(self.tokens[index].start)
        return block.section if block else bisect_right(self._headings, index)

    @cached_property
    def _headings(self) -> list[int]:
        sentences = self.document.sentences
        alone = (sentences[first] for first, stop in self.document.paragraphs if stop == first + 1)
        return [first for first, stop in alone if stop - first < 12 and self.is_word(stop - 1)]

    def opens(self, index: int) -> bool:
        """Whether a word would have a capital here, whatever it is."""
        start = self.sentence_start(index)
        before = range(max(start, index - 4), index)
        return self.form(index - 1) in _OPENERS or not any(map(self.is_word, before))

    def starting(self, first: int, stop: int) -> Iterator[Phrase]:
        """The phrases that begin within `first:stop`."""
        found = range(bisect_left(self._firsts, first), bisect_left(self._firsts, stop))
        return (self.phrases[number] for number in found)

    def phrase_at(self, first: int, stop: int) -> Phrase | None:
        """The phrase on exactly these tokens."""
        return next((p for p in self.starting(first, first + 1) if p.stop == stop), None)

    @cached_property
    def apostrophe(self) -> str:
        """The apostrophe that this text prefers."""
        straight, curly = (len(re.findall(rf"\w{mark}\w", self.text)) for mark in "'’")
        return "’" if curly > straight else "'"

    @cached_property
    def proper_words(self) -> frozenset[str]:
        """The words that have a capital even inside a sentence, and never lack one."""
        forms = {token.form for token in self.tokens}
        return frozenset(
            token.form
            for index, token in enumerate(self.tokens)
            if token.form[:1].isupper()
            and token.form.lower() not in forms
            and not self.opens(index)
        )

    def sentence(self, index: int) -> Span:
        """The tokens of a token's sentence."""
        sentences = self.document.sentences
        return sentences[bisect_right(sentences, index, key=lambda span: span[0]) - 1]
