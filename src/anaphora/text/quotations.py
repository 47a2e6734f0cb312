"""Direct speech, found from quotation marks and dialogue dashes."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from anaphora.lang import LANGUAGES, table, word_lists
from anaphora.model import Document, Language, Span

LONGEST_QUOTATION = 1500
"""Tokens. Past this, the closing mark is taken to be missing."""
DASHES = frozenset(["—", "–", "--", "―", "-"])

_CLOSERS = {
    "“": "”",
    "«": "»",
    "``": "''",
    "„": '“ ” "',
    '"': '"',
    "‘": "’",
    "‚": "‘ ’",
    "`": "'",
    "'": "'",
}
"""Each opening mark with those that close it. A language's `speech.toml` may add `marks`."""
_BEFORE_SPEECH = frozenset([",", ":", ".", "!", "?", "—", "--"])
_AFTER_SPEECH = _BEFORE_SPEECH | {";", "...", "…"}
_BEFORE_MARK = frozenset(["(", "[", "—", "--", '"', "“"])
_ELISION_REACH = 60
"""Tokens after a doubtful closing mark in which a surer one is looked for."""
_ELIDED = tuple(end for code in LANGUAGES for end in word_lists(code, "speech")["elided"])


def quotations(document: Document) -> list[Span]:
    """The token ranges of outermost quotations, marks included, in text order.

    A quotation ends with its paragraph at the latest. A turn that opens with a dash runs to the
    end of its paragraph, or of its sentence where the input marks no paragraphs.
    """
    sentences = document.sentences
    if not sentences:
        return []
    ends = dict(sentences)
    blocks = [(sentences[a][0], sentences[b - 1][1]) for a, b in document.paragraphs]
    if blocks:
        ends = {**dict.fromkeys(ends, 0), **dict(blocks)}
    whole = [(0, len(document.tokens))]
    return [span for block in blocks or whole for span in _within(document, *block, ends)]


def enclosed(document: Document, first: int, stop: int) -> list[Span]:
    """The token ranges of the quotations within the one at `first:stop`, marks included."""
    inner = _within(document, first + 1, stop, {})
    return [span for span in inner if is_closed(document, *span)]


def is_closed(document: Document, first: int, stop: int) -> bool:
    """Whether a quotation ends with the mark that answers its first."""
    tokens = document.tokens
    return stop - first > 1 and tokens[stop - 1].form in _marks(document.language).get(
        tokens[first].form, ()
    )


def has_dashed_dialogue(document: Document) -> bool:
    """Whether the document's language usually opens a turn of dialogue with a dash."""
    return bool(table(document.language or "", "speech").get("dashes"))


@cache
def _marks(language: Language | None) -> dict[str, list[str]]:
    own = table(language or "", "speech").get("marks", {})
    return {opener: closers.split() for opener, closers in (_CLOSERS | own).items()}


def _within(document: Document, index: int, stop: int, turns: dict[int, int]) -> Iterator[Span]:
    tokens, marks = document.tokens, _marks(document.language)
    while index < stop:
        form = tokens[index].form
        end = 0
        if form in DASHES and (form != "-" or has_dashed_dialogue(document)):
            end = turns.get(index, 0) or (stop if turns and _is_announced(document, index) else 0)
        elif form in marks and _can_open(document, index, index in turns):
            end = _end(document, index, stop, turns)
        if end:
            yield index, end
        index = end if end > index else index + 1


def _is_announced(document: Document, index: int) -> bool:
    """Whether a dash opens a turn within its paragraph: *Il dit : — Viens.*"""
    forms = [token.form for token in document.tokens[index - 1 : index + 2]]
    if not (document.paragraphs and has_dashed_dialogue(document)) or len(forms) < 3:
        return False
    return forms[0] == ":" and forms[1] != "-" and not forms[2][:1].islower()


def _spacing(document: Document, index: int) -> tuple[bool, bool]:
    token, text = document.tokens[index], document.text
    return not text[token.start - 1 : token.start].strip(), not text[
        token.end : token.end + 1
    ].strip()


def _can_open(document: Document, index: int, initial: bool) -> bool:
    form = document.tokens[index].form
    if form not in "\"'":
        return True
    before, after = _spacing(document, index)
    previous = document.tokens[index - 1].form
    if not (before and after):
        return not after and (before or previous in _BEFORE_MARK)
    # Tokenised text has spaces on both sides, so only the neighbours can tell.
    following = document.tokens[index + 1].form if index + 1 < len(document.tokens) else ""
    last = not any(character.isalnum() for character in following)
    last |= document.text.startswith("\n", document.tokens[index].end)
    return not last and (form == '"' or initial or previous in _BEFORE_SPEECH)


def _end(document: Document, first: int, stop: int, turns: dict[int, int]) -> int:
    tokens = document.tokens
    opener = tokens[first].form
    closers = _marks(document.language)[opener]
    closer, single = closers[0], closers[-1] in "’'"
    limit, inner = min(stop, first + LONGEST_QUOTATION), False
    for index in range(first + 1, limit):
        form = tokens[index].form
        if form == opener != closer and not single and index not in turns:
            # « Le « Nautilus » part. » holds a pair of its own marks.
            ahead = (tokens[at].form for at in range(index + 1, limit))
            marks = list(islice((mark for mark in ahead if mark in (opener, closer)), 3))
            inner = marks[:2] == [closer, closer] or marks == [closer, opener, closer]
        elif form == closer and inner:
            inner = False
            continue
        if form == opener and index in turns and _can_open(document, index, True):
            # A speech of several paragraphs repeats its opening mark and closes only once.
            return index
        if form in closers:
            previous = tokens[index - 1].form
            if not single or (previous in _AFTER_SPEECH and not _opens_word(document, index)):
                return index + 1
            if later := _surer_end(document, index, limit, opener):
                return later
            if not _opens_word(document, index) and not previous.endswith(_ELIDED):
                return index + 1
    bounded = bool(document.paragraphs) and stop - first <= LONGEST_QUOTATION
    return stop if bounded and (not single or first in turns) else 0


def _opens_word(document: Document, index: int) -> bool:
    """Whether a mark stands for the first letters of a word: *’em*."""
    end = document.tokens[index].end
    return document.text[end : end + 1].isalnum()


def _surer_end(document: Document, index: int, limit: int, opener: str) -> int:
    """The end of *‘a bit o’ bread,’*: a mark after punctuation, past nothing but apostrophes."""
    tokens, marks = document.tokens, (opener, *_marks(document.language)[opener])
    for at in range(index + 1, min(limit, index + _ELISION_REACH)):
        if tokens[at].form in marks:
            opens = opener != tokens[index].form or _spacing(document, at)[0]
            if tokens[at].form == opener and (opens or _opens_word(document, at)):
                return 0
            if tokens[at - 1].form in _AFTER_SPEECH and not _opens_word(document, at):
                return at + 1
    return 0
