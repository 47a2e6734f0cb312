"""What callers hand to a resolver, checked and cleared of any answers."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import cast

from anaphora.api.result import Result, annotated
from anaphora.documents import is_textual, load, markup_named
from anaphora.documents.chat import is_chat
from anaphora.engines.protocol import Hints
from anaphora.model import Character, Document, InputError, Mention, Span, text_order
from anaphora.text.decoding import decode
from anaphora.text.segmentation import from_words

Text = str | bytes | Sequence[Sequence[str]] | Sequence[Mapping[str, object]] | Document | Result

LONGEST_TEXT = 50_000_000
"""Characters in one document: some fifteen times *War and Peace*."""


def as_document(
    text: Text, id: str | None, speakers: Sequence[Sequence[str | None]] | None
) -> Document:
    """The document for a string, sentences of words, or a result's text and tokens."""
    text = annotated(text).document if isinstance(text, Result) else text
    if isinstance(text, str | Document):
        if speakers is not None:
            raise InputError("speakers need words", "Give the text as sentences of words.")
        document = (
            Document(text, markup="chat" if is_chat(text) else None)
            if isinstance(text, str)
            else text
        )
    elif isinstance(text, list | tuple) and all(_is_words(words) for words in text):
        document = from_words(cast(Sequence[Sequence[str]], text), speakers)
    elif isinstance(text, list | tuple) and (chat := _as_chat(text)):
        document = Document(chat, markup="chat")
    else:
        raise InputError(
            f"cannot resolve this {type(text).__name__}",
            "Give a string, or sentences as lists of words; for several texts call resolve_many.",
        )
    if len(document.text) > LONGEST_TEXT:
        raise InputError(
            f"{document.id} has {len(document.text):,} characters",
            f"Cut it into documents of at most {LONGEST_TEXT:,}.",
        )
    if broken := re.search("[\ud800-\udfff]", document.text):
        raise InputError(
            f"{document.id} has half of a surrogate pair at offset {broken.start()}",
            "Decode the text again, or remove that character.",
        )
    return document if id is None else replace(document, id=id)


def with_markup(text: Text, markup: str | None) -> Text:
    """A string, or the content of a file, as a document of the kind that the caller names."""
    if markup is None:
        return text
    markup = markup_named(markup)
    if markup == "text":
        text = decode(text) if isinstance(text, bytes) else text
        return Document(text) if isinstance(text, str) else text
    if isinstance(text, bytes):
        return load(text, markup)
    if isinstance(text, str) and is_textual(markup):
        return Document(text, markup=markup)
    if isinstance(text, str) and markup == "mail":
        return load(text.encode(errors="replace"), markup)
    if isinstance(text, Result) and text._document.markup == markup:
        return text
    raise InputError(
        f"this {type(text).__name__} cannot be read as {markup}",
        "Give the file's content, or what anaphora.read makes of the file.",
    )


def naming_the_bad_one(results: Iterable[Result]) -> Iterator[Result]:
    """The results of several texts. An error about one of them gains its index."""
    index = 0
    try:
        for result in results:
            yield result
            index += 1
    except InputError as error:
        if error.path is not None:
            raise
        raise InputError(error.cause, error.remedy, f"texts[{index}]", error.line) from error


def as_mentions(mentions: Iterable[Span | Mention], document: Document) -> list[Mention]:
    """Given mentions in text order, each reduced to its place so that no key can leak."""
    places = {
        Mention(m.start, m.end, document.text[m.start : m.end], parts=m.parts, words=m.words)
        if isinstance(m, Mention)
        else Mention(*_span(m, document), document.text[m[0] : m[1]])
        for m in mentions
    }
    return sorted(places, key=lambda m: (*text_order(m), m.parts, m.words))


def as_hints(
    must_link: Iterable[tuple[Span, Span]],
    cannot_link: Iterable[tuple[Span, Span]],
    characters: Iterable[Character],
    document: Document,
) -> Hints | None:
    """The hints, or None if there are none."""
    must, cannot = (
        tuple((_span(one, document), _span(other, document)) for one, other in pairs)
        for pairs in (must_link, cannot_link)
    )
    hints = Hints(must, cannot, tuple(characters))
    return None if hints == Hints() else hints


def _as_chat(messages: Sequence[object]) -> str | None:
    if not all(isinstance(message, dict) for message in messages):
        return None
    written = json.dumps(messages, ensure_ascii=False, default=str)
    return written if is_chat(written) or '"role": ' in written else None


def _is_words(words: object) -> bool:
    return isinstance(words, list | tuple) and all(isinstance(word, str) for word in words)


def _span(span: Span, document: Document) -> Span:
    start, end = span
    text = document.text
    zero = start == end and text[start : end + 1].isalpha() and not text[start - 1 : end].isalpha()
    if not (0 <= start < end + zero <= len(text)) or text[start:end].isspace():
        raise InputError(
            f"the span ({start}, {end}) covers no word of {document.id}",
            f"Give half-open character offsets from 0 to {len(text)}, or for a dropped subject "
            "the start of its verb twice.",
        )
    return start, end
