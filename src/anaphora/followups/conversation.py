"""The recent messages of a chat and its new question, as one document."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from anaphora.documents import Prose, prose_of
from anaphora.followups.history import Message, opens_question
from anaphora.lang import word_lists
from anaphora.model import Block, Document, InputError, Language, Span, Token, Turn, warn
from anaphora.text.segmentation import segment

_SPEAKERS = "assistant", "user"
_BOLD = re.compile(r"\*\*(?=\S)[^*\n]{1,80}\*\*|(?<!\w)__(?=\S)[^_\n]{1,80}__(?!\w)")


class _Said(NamedTuple):
    prose: Prose
    document: Document
    """The prose, segmented."""


class Conversation:
    """Messages in Markdown, joined into a segmented `document` with a turn for each."""

    def __init__(self, messages: Sequence[Message], language: Language) -> None:
        """The last of the `messages` is the question."""
        self.messages = messages
        self._said = [_read(message.text, message.asked, language) for message in messages]
        parts = [said.document for said in self._said]
        self._starts = [*accumulate((len(part.text) + 1 for part in parts), initial=0)]
        self.firsts = [*accumulate((len(part.tokens) for part in parts), initial=0)]
        """The first token of each message, and then the number of tokens."""
        self.document = self._joined(parts, language)

    @property
    def question(self) -> range:
        """The tokens of the question."""
        return range(*self.firsts[-2:])

    @property
    def ellipsis(self) -> Span | None:
        """The characters of the question's closing mark, which stands for the words it leaves out.

        A network learns to link it to them, and to nothing if the question is complete.
        """
        last = self.document.tokens[-1] if self.question else None
        return (last.start, last.end) if last and not last.form.strip("?.!") else None

    @cached_property
    def bold(self) -> list[Span]:
        """The tokens of each phrase in bold before the question, less any colon after it."""
        spans = []
        for message, said, at in zip(self.messages[:-1], self._said, self._starts, strict=False):
            for found in _BOLD.finditer(message.text):
                end = found.start() + len(found[0].rstrip("*_:. "))
                if span := said.prose.span_in_prose(found.start(), end):
                    spans.append(self.document.token_span(span[0] + at, span[1] + at))
        return [(first, stop) for first, stop in spans if first < stop]

    def turn(self, token: int) -> int:
        """The index in `messages` of the one that holds a token."""
        return bisect_right(self.firsts, token) - 1

    def in_message(self, start: int, end: int) -> tuple[Message, Span]:
        """The message that has some characters of the document, and where it has them."""
        number = bisect_right(self._starts, start) - 1
        offset = self._starts[number]
        span = self._said[number].prose.span_in_source(start - offset, end - offset)
        return self.messages[number], span

    def _joined(self, parts: list[Document], language: Language) -> Document:
        tokens: list[Token] = []
        blocks: list[Block] = []
        sentences: list[Span] = []
        paragraphs: list[Span] = []
        code: list[Span] = []
        turns = []
        for message, part, at in zip(self.messages, parts, self._starts, strict=False):
            paragraphs += _shifted(part.paragraphs, len(sentences))
            sentences += _shifted(part.sentences, len(tokens))
            tokens += [Token(t.form, t.start + at, t.end + at) for t in part.tokens]
            code += _shifted(part.code, at)
            # Rows are numbered from the message's offset, which keeps those of two tables apart.
            blocks += [
                b._replace(start=b.start + at, end=b.end + at, row=b.row and b.row + at, section=0)
                for b in part.blocks
            ]
            speaker, addressee = _SPEAKERS[message.asked], _SPEAKERS[not message.asked]
            turns.append(Turn(at, at + len(part.text), speaker, addressee))
        return Document(
            "\n".join(part.text for part in parts),
            "the conversation",
            language,
            tuple(tokens),
            tuple(sentences),
            tuple(paragraphs),
            turns=tuple(turns),
            blocks=tuple(blocks),
            code=tuple(code),
        )


def _shifted(spans: Sequence[Span], by: int) -> list[Span]:
    return [(start + by, end + by) for start, end in spans]


@lru_cache(maxsize=256)
def _read(text: str, asked: bool, language: Language) -> _Said:
    try:
        prose = prose_of(Document(text, markup="markdown"))
    except InputError as error:
        # It stays in the history, so refusing it would end the chat.
        warn(f"a message is passed over: {error.cause}.")
        prose = prose_of(Document("", markup="markdown"))
    assert prose
    document = prose.document
    if asked and document.blocks:
        tidy, last = _tidied(document.text.rstrip(), language), document.blocks[-1]
        blocks = (*document.blocks[:-1], last._replace(end=max(last.start, len(tidy))))
        document = replace(document, text=tidy + "\n", blocks=blocks)
    return _Said(prose, segment(document, language))


def _tidied(text: str, language: Language) -> str:
    """A user's message with its capitals and closing mark, and each character in its place."""
    capitals = word_lists(language, "followups")["capitalised"]
    tidy = text.lower() if text.isupper() and " " in text else text
    tidy = re.sub(r"\w+", lambda word: word[0].title() if word[0] in capitals else word[0], tidy)
    tidy = re.sub(
        r"^[¿¡]?[^\W\d_]+(?![\w.(])", lambda w: w[0].title() if w[0].islower() else w[0], tidy
    )
    tidy = tidy if len(tidy) == len(text) else text
    if not tidy[-1:].isalnum():
        return tidy
    return tidy + ("?" if opens_question(re.split(r"[.!?,]\s", tidy)[-1]) else ".")
