"""Sentences and paragraphs of raw text, with its hard-wrapped lines and headings."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from anaphora.lang import word_lists
from anaphora.model import Document, InputError, Language, Span, Token
from anaphora.text.tokens import is_picture, tokenise

LONGEST_SENTENCE = 300
"""Tokens. A longer run without a full stop is cut, which keeps every later step linear."""

_LINE = re.compile(r"([^\r\n\f\x85\u2028\u2029]*)(?:\r\n|[\r\n\f\x85\u2028\u2029]|\Z)")
_ITEM = re.compile(r"\s*(?:[-–—*•#>]+\s|\d{1,3}[.)]\s|[A-Z][\w.]{0,20}(?: \w{1,20})?: )")
_CLOSERS = frozenset(["”", "’", "»", ")", "]", "''", "_", "*"])
_STOPS = frozenset(".!?…؟।۔։።")
_STRAIGHT = frozenset("\"'")
_TURNED = frozenset("“‘«»‹›")
"""These open a quotation in some languages, and close it in others."""
_MARKS = _CLOSERS | _STRAIGHT | _TURNED


def segment(document: Document, language: Language) -> Document:
    """The document with tokens, sentences and paragraphs. Tokenised input keeps its own."""
    if document.tokens:
        sentences = document.sentences or tuple(
            _sentences(document.tokens, 0, len(document.tokens))
        )
        return replace(document, language=language, sentences=sentences)
    tokens = tuple(tokenise(document.text, language, document.code))
    spans = [(0, len(document.text))]
    if document.blocks:
        spans = [block[:2] for block in document.blocks]
        tokens = tuple(token for token in tokens if document.block_at(token.start))
    linking = word_lists(language, "tokens")["linking"]
    found: list[Span] = []
    paragraphs = []
    starts = [token.start for token in tokens]
    firsts = (
        first
        for span in spans
        for first in _paragraph_starts(document.text, span, tokens, starts, linking)
    )
    for first, stop in pairwise([*firsts, len(tokens)]):
        before = len(found)
        found.extend(_sentences(tokens, first, stop))
        paragraphs.append((before, len(found)))
    return replace(
        document,
        language=language,
        tokens=tokens,
        sentences=tuple(found),
        paragraphs=tuple(paragraphs),
    )


def from_words(
    sentences: Sequence[Sequence[str]],
    speakers: Sequence[Sequence[str | None]] | None = None,
    id: str = "document",
) -> Document:
    """A document whose text is these words, with spaces between them and a line per sentence."""
    if speakers is not None and [*map(len, speakers)] != [*map(len, sentences)]:
        raise InputError("the speakers do not match the words", "Give one speaker per word.")
    tokens: list[Token] = []
    spans = []
    offset = 0
    for number, words in enumerate(sentences):
        first = len(tokens)
        for index, word in enumerate(words):
            speaker = speakers[number][index] if speakers else None
            tokens.append(Token(word, offset, offset + len(word), speaker))
            offset += len(word) + 1
        if words:
            spans.append((first, len(tokens)))
    text = "\n".join(" ".join(words) for words in sentences if words)
    return Document(text, id, tokens=tuple(tokens), sentences=tuple(spans))


def _is_stop(form: str) -> bool:
    return form[:1] in _STOPS


def _sentences(tokens: Sequence[Token], first: int, stop: int) -> Iterator[Span]:
    index = first
    while index < stop:
        index += 1
        if _is_stop(tokens[index - 1].form):
            while index < stop and _closes(tokens, index):
                index += 1
            if index < stop and _opens(tokens, index, stop):
                yield first, index
                first = index
                continue
        if index - first >= LONGEST_SENTENCE and index < stop:
            pauses = (i for i in range(index, first + 50, -1) if tokens[i - 1].form in ",;:")
            cut = next(pauses, index)
            yield first, cut
            first = cut
    yield first, stop


def _closes(tokens: Sequence[Token], index: int) -> bool:
    form, start, end = tokens[index][:3]
    attached = tokens[index - 1].end == start
    if form in _STRAIGHT:
        return attached
    if form in _TURNED:
        leads = any(t.start == end and t.form[:1].isalnum() for t in tokens[index + 1 : index + 2])
        if attached != leads:
            return attached
    return form in _CLOSERS or _is_stop(form) or is_picture(form)


def _opens(tokens: Sequence[Token], index: int, stop: int) -> bool:
    """Whether a sentence begins here, after a stop: not in *“Why?” said Ada*."""
    if tokens[index].form in ",;:":
        return False
    if tokens[index - 1].form == "." and tokens[index - 1].end < tokens[index].start:
        return True
    words = (t.form for t in tokens[index : min(index + 4, stop)] if t.form[:1].isalnum())
    return not next(words, "")[:1].islower()


def _paragraph_starts(
    text: str, span: Span, tokens: Sequence[Token], starts: Sequence[int], linking: frozenset[str]
) -> Iterator[int]:
    block: list[tuple[str, int, int]] = []
    margin = 0
    for match in _LINE.finditer(text, *span):
        first, stop = bisect_left(starts, match.start()), bisect_left(starts, match.end())
        if first < stop:
            block.append((match[1].rstrip(), first, stop))
        elif block:
            width = max(len(line) for line, _, _ in block)
            runs_on = sum(tokens[at].form[0].islower() for _, at, _ in block[1:]) * (width < 200)
            margin = width if runs_on > 1 else margin
            # Each line of a short wrapped paragraph may happen to open with a capital.
            wrapped = runs_on > 0 or 0.85 * margin < width < 1.1 * margin
            yield from _block_starts(block, tokens, linking, width, wrapped)
            block = []


def _block_starts(
    lines: list[tuple[str, int, int]],
    tokens: Sequence[Token],
    linking: frozenset[str],
    width: int,
    wrapped: bool,
) -> Iterator[int]:
    """Where paragraphs begin among lines with no blank line between them."""
    yield lines[0][1]
    for (line, first, stop), (following, start, _) in pairwise(lines):
        forms = [token.form for token in tokens[first:stop] if not is_picture(token.form)] or ["."]
        ended = _is_stop(next((form for form in reversed(forms) if form not in _MARKS), ""))
        if line.lstrip().startswith("#") or (_ITEM.match(following) and (ended or not wrapped)):
            yield start
        elif forms[-1] in linking or forms[-1] in ",;-" or tokens[start].form[0].islower():
            continue
        elif ended and (not wrapped or (following[0].isspace() and not line[0].isspace())):
            yield start
        elif len(line) + len(following.split()[0]) < 0.7 * width or _is_heading(
            forms, ended, linking
        ):
            # The next word would have fitted, so the writer ended this line.
            yield start


def _is_heading(forms: list[str], ended: bool, linking: frozenset[str]) -> bool:
    words = [form for form in forms if form[0].isalpha() and form not in linking]
    return not ended and 0 < len(words) <= 8 and all(word[0].isupper() for word in words)
