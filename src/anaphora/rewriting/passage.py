"""An annotated text, as rewriting asks about it: by token index."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from anaphora.model import Annotated, Entity, Form, Language, Mention, Span
from anaphora.text.detection import language_of
from anaphora.text.naming import guess_form
from anaphora.text.quotations import quotations
from anaphora.text.segmentation import segment
from anaphora.text.spelling import folded

_OPENERS = frozenset('" “ ‘ « : — – -- . ! ? … ...'.split())


class Phrase(NamedTuple):
    """A mention on the tokens `first:stop`."""

    first: int
    stop: int
    form: Form
    mention: Mention
    entity: Entity


class Passage:
    """Words and mentions by position. A position outside the text holds the empty word."""

    def __init__(self, annotated: Annotated) -> None:
        self.language: Language = language_of(annotated.document)
        self.document = segment(annotated.document, self.language)
        self.text = self.document.text
        self.tokens = self.document.tokens
        self.chains: dict[str, list[Phrase]] = {}
        """Each entity's phrases in text order, by its id."""
        for entity in annotated.annotation:
            phrases = (self._phrase(m, entity) for m in entity.mentions if m.start < m.end)
            self.chains[entity.id] = [phrase for phrase in phrases if phrase.first < phrase.stop]
        self.phrases = sorted((p for c in self.chains.values() for p in c), key=lambda p: p[:2])
        self._firsts = [phrase.first for phrase in self.phrases]

    def form(self, index: int) -> str:
        """A token as it is written."""
        return self.tokens[index].form if 0 <= index < len(self.tokens) else ""

    def word(self, index: int) -> str:
        """A token folded for looking up."""
        return folded(self.form(index))

    def is_word(self, index: int) -> bool:
        """Whether a token is a word or number rather than punctuation."""
        return self.form(index)[:1].isalnum()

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
        return " ".join(self.text[slice(*self.document.char_span(first, stop))].split())

    def sentence_start(self, index: int) -> int:
        """The first token of a token's sentence."""
        return self._sentence(index)[0]

    def is_heading(self, index: int) -> bool:
        """Whether a token's sentence ends without punctuation."""
        return self.is_word(self._sentence(index)[1] - 1)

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

    def voice(self, index: int) -> tuple[int, str | None]:
        """The quotation (-1 for narration) and speaker of a token: who *my* is there."""
        number = bisect_right(self._quotations, index, key=lambda span: span[0]) - 1
        quoted = number >= 0 and index < self._quotations[number][1]
        return number if quoted else -1, self.tokens[index].speaker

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

    @cached_property
    def _quotations(self) -> list[Span]:
        return quotations(self.document)

    def _sentence(self, index: int) -> Span:
        sentences = self.document.sentences
        return sentences[bisect_right(sentences, index, key=lambda span: span[0]) - 1]

    def _phrase(self, mention: Mention, entity: Entity) -> Phrase:
        start, end = mention.parts[0] if mention.parts else (mention.start, mention.end)
        form = mention.form or guess_form(self.text[start:end], self.language)
        return Phrase(*self.document.token_span(start, end), form, mention, entity)
