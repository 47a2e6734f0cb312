"""A document's tokens, as the search for speech and speech tags reads them."""

from functools import cache, cached_property, lru_cache

from anaphora.lang import word_lists
from anaphora.model import Document, Language
from anaphora.text.pronouns import pronoun
from anaphora.text.spelling import folded

VERB_KINDS = ("replying", "continuing", "thinking", "reporting")
"""The lists of verb forms in `speech.toml`."""
MARKS = frozenset(["“", "”", "«", "»", "``", "''", "„", "‘", "’", "`", "'", '"', "_", "*"])
"""Quotation marks, and those of emphasis."""


class Tokens:
    """Questions about the token at an index. An index outside the text has the form ``""``."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.language = document.language or ""
        self.lists = word_lists(self.language, "speech")
        self._verbs = _verbs(self.language)
        self.forms = [token.form or " " for token in document.tokens]

    def form(self, index: int) -> str:
        """The token as it is written."""
        return self.forms[index] if 0 <= index < len(self.forms) else ""

    def word(self, index: int) -> str:
        """The token as word lists hold it."""
        return _folded(self.form(index))

    def is_word(self, index: int) -> bool:
        """Whether it is anything but punctuation."""
        return any(map(str.isalnum, self.form(index)[:2]))

    def inverted(self, index: int) -> int | None:
        """The index of the pronoun that a hyphen joins to this word: *dit-il*, *cria-t-elle*."""
        tokens = self.document.tokens
        if not self.form(index + 1).startswith("-"):
            return None
        if self.person(index + 1):
            return index + 1
        joined = tokens[index].end == tokens[index + 1].start and self.form(index + 1) != "--"
        return index + 2 if joined and self.person(index + 2) else None

    def is_stop(self, index: int) -> bool:
        """Whether it is a mark that may end a sentence."""
        return self.form(index)[:1] in (".", "!", "?", "…")

    def verb(self, index: int) -> str | None:
        """Which of `VERB_KINDS` it is, if it is a verb of speech."""
        return self._verbs.get(self.word(index))

    def person(self, index: int) -> int | None:
        """Its grammatical person, if it is a pronoun."""
        entry = pronoun(self.form(index), self.language)
        return entry.person if entry else None

    def sounds_spoken(self, first: int, stop: int) -> bool:
        """Whether these tokens ask, exclaim, or hold a first or second person."""
        return any(
            self.form(index)[0] in "?!" or self.person(index) in (1, 2)
            for index in range(first, stop)
        )

    @cached_property
    def sentence(self) -> list[int]:
        """The number of each token's sentence."""
        return [n for n, (a, b) in enumerate(self.document.sentences) for _ in range(a, b)]

    @cached_property
    def paragraph(self) -> list[int]:
        """The number of each token's paragraph; 0 throughout where the input marks none."""
        numbers = [n for n, (a, b) in enumerate(self.document.paragraphs) for _ in range(a, b)]
        return [numbers[n] for n in self.sentence] if numbers else [0] * len(self.sentence)

    def opens_paragraph(self, index: int) -> bool:
        """Whether a paragraph begins at this token, or the text ends before it."""
        paragraph = self.paragraph
        return not 0 < index < len(paragraph) or paragraph[index - 1] != paragraph[index]


@lru_cache(maxsize=8192)
def _folded(form: str) -> str:
    return form.lower() if form.isascii() else folded(form)


@cache
def _verbs(language: Language) -> dict[str, str]:
    lists = word_lists(language, "speech")
    return {form: kind for kind in reversed(VERB_KINDS) for form in lists[kind]}
