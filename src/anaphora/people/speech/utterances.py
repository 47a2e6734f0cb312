"""Which quotations are speech, and where a speech tag cuts one: *— Viens, dit-il, j'attends.*"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from anaphora.lang import table
from anaphora.model import Span
from anaphora.people.speech.tokens import MARKS, Tokens
from anaphora.text.quotations import DASHES, enclosed, has_dashed_dialogue, is_closed, quotations

_SPOKEN_DASHES = 0.2
"""Where fewer of a text's dashed lines than this sound spoken, they are the items of lists."""
_LONGEST_TAG = 60
"""Tokens."""


class Utterance(NamedTuple):
    """An unbroken stretch of speech, as a range of tokens with its marks."""

    first: int
    stop: int
    resumes: bool = False
    """Whether its marks show that it carries on the one before."""


def utterances(tokens: Tokens) -> list[Utterance]:
    """The outermost speech of a segmented document. Titles and scare quotes are left out."""
    spans = quotations(tokens.document)
    dashed = [span for span in spans if tokens.form(span[0]) in DASHES]
    spoken = sum(tokens.sounds_spoken(*s) or next(_less_tags(tokens, *s)) != s for s in dashed)
    stray = not has_dashed_dialogue(tokens.document) and 2 * len(dashed) < len(spans)
    if stray or spoken < _SPOKEN_DASHES * len(dashed):
        spans = sorted(set(spans).difference(dashed))
    return list(_speech(tokens, spans))


def nested(tokens: Tokens, outer: Iterable[Utterance]) -> list[Utterance]:
    """The speech that these utterances quote in their turn."""
    spans = [span for u in outer for span in enclosed(tokens.document, u.first, u.stop)]
    # In `— « Viens ! »` the marks only repeat the dash.
    own = [span for span in spans if tokens.form(span[0] - 1) not in DASHES]
    return list(_speech(tokens, own))


def _speech(tokens: Tokens, spans: list[Span]) -> Iterator[Utterance]:
    inserted = table(tokens.language, "speech").get("inserted_clauses")
    left_open = dash_ended = -1
    for first, stop in spans:
        dashed = tokens.form(first) in DASHES
        closed = dashed or is_closed(tokens.document, first, stop)
        # A dashed speech goes on in paragraphs that open with a mark, and only the last closes it.
        resumes = not dashed and (first == left_open or (first == dash_ended and not closed))
        if not any(map(tokens.is_word, range(first, stop))):
            continue
        numeral = tokens.form(first + 1).isupper() or tokens.form(first + 1).isdigit()
        if dashed and numeral and stop - first == 3 and tokens.form(stop - 1) in DASHES:
            continue  # A chapter's heading: - VII -
        if not (dashed or resumes or _is_speech(tokens, first, stop)):
            continue
        left_open, dash_ended = -1 if closed else stop, stop if dashed else -1
        for turn in _turns(tokens, first, stop):
            for piece in _less_tags(tokens, *turn) if dashed or inserted else [turn]:
                yield Utterance(*piece, resumes)
                resumes = True
            resumes = False


def _is_speech(tokens: Tokens, first: int, stop: int) -> bool:
    """Speech stands apart from the sentence around it, or is reported by a verb."""
    words = [tokens.form(index) for index in range(first, stop) if tokens.is_word(index)]
    if tokens.word(first - 1) in tokens.lists["naming"] and not tokens.is_stop(stop - 2):
        return False
    last = stop - 1
    while last > first and tokens.form(last) in MARKS:
        last -= 1
    punctuated = not tokens.is_word(last) and tokens.form(last) not in ")]"
    title = len(words) > 1 and all(word[0].isupper() for word in words if len(word) > 3)
    title = title and words[-1][0].isupper() and tokens.form(last)[0] not in "?!"
    opening = tokens.opens_paragraph(first)
    if not opening and tokens.is_word(first - 1):
        if tokens.verb(first - 1) and tokens.word(first - 1) not in tokens.lists["naming"]:
            return punctuated or words[0][0].isupper() or len(words) > 3
        sentence = len(words) > 4 or (words[0][0].isupper() and punctuated and len(words) > 1)
        return sentence and not title and tokens.sounds_spoken(first, stop)
    if tokens.form(first - 1) in ("(", "[") and not opening:
        return False
    tagged = any(map(tokens.verb, (*range(first - 3, first), *range(stop, stop + 4))))
    if punctuated:
        return opening or tagged or not title or tokens.form(first - 1) != ","
    if _is_interrupted(tokens, stop):
        return True
    apart = tokens.opens_paragraph(stop) or not tokens.is_word(stop)
    if tagged and (apart or tokens.verb(stop)):
        return True
    return not title and len(words) > 3 and apart and tokens.sounds_spoken(first, stop)


def _is_interrupted(tokens: Tokens, stop: int) -> bool:
    """Whether narration between dashes follows, then more speech: *“Our”—she smiled—“last.”*"""
    if tokens.form(stop) not in DASHES or tokens.opens_paragraph(stop):
        return False
    ahead = range(stop + 2, stop + _LONGEST_TAG)
    closing = next((at for at in ahead if tokens.form(at) in DASHES or tokens.is_stop(at)), -2)
    return tokens.form(closing) in DASHES and tokens.form(closing + 1) in MARKS


def _turns(tokens: Tokens, first: int, stop: int) -> Iterable[Span]:
    """Where dashes set dialogue, one after a full sentence opens another's turn."""
    if not has_dashed_dialogue(tokens.document) or _dashes_hold_narration(tokens, first):
        return [(first, stop)]
    cuts = [
        index
        for index in range(first + 2, stop - 1)
        if tokens.form(index) in DASHES
        and tokens.is_stop(index - 1)
        and tokens.form(index + 1)[0].isupper()
    ]
    return pairwise([first, *cuts, stop])


def _less_tags(tokens: Tokens, first: int, stop: int) -> Iterator[Span]:
    """The speech of a turn whose tags no quotation mark sets apart."""
    paired = _dashes_hold_narration(tokens, first)
    pieces = list(_outside_dashes(tokens, first, stop)) if paired else [(first, stop)]
    # Older books set a tag off with a comma alone: —No, respondió Román.
    return _between_tags(tokens, first, stop) if pieces == [(first, stop)] else iter(pieces)


def _between_tags(tokens: Tokens, first: int, stop: int) -> Iterator[Span]:
    index = first + 2
    while index < stop:
        if not tokens.is_word(index - 1) and (end := _tag_end(tokens, index, stop)):
            yield first, index - (tokens.form(index - 1) in DASHES)
            if not any(map(tokens.is_word, range(end, stop))):
                return
            first = index = end
        index += 1
    yield first, stop


def _dashes_hold_narration(tokens: Tokens, first: int) -> bool:
    paired = table(tokens.language, "speech").get("narration_in_dashes")
    return bool(paired) and tokens.form(first) in DASHES


def _outside_dashes(tokens: Tokens, first: int, stop: int) -> Iterator[Span]:
    """The speech of *—Ven —dijo Ana—. Te espero.* Narration that ends the turn is left open."""
    opening = next((at for at in range(first, stop) if tokens.is_word(at)), stop)
    dashes = [at for at in range(opening, stop) if tokens.form(at) == tokens.form(first)]
    resumed = (at + 1 + (tokens.form(at + 1) in ".,;:") for at in dashes[1::2])
    for start, end in zip([first, *resumed], [*dashes[::2], stop], strict=False):
        if start == first or any(map(tokens.is_word, range(start, end))):
            yield start, end
    if len(dashes) % 2:
        # Printers also leave out the dash that would close a tag, though the speech goes on.
        start = tokens.document.sentences[tokens.sentence[min(dashes[-1] + 1, stop - 1)]][1]
        if start < stop and tokens.sounds_spoken(start, stop):
            yield start, stop


def _tag_end(tokens: Tokens, first: int, stop: int) -> int | None:
    """Where the speech tag that begins at this token ends, if one does begin."""
    if tokens.inverted(first - 2) == first:
        return None
    if tokens.form(first - 1) in MARKS and tokens.is_word(first - 2):
        return None
    limit = min(stop, first + _LONGEST_TAG)
    if tokens.form(first - 1) in DASHES and _opens_tag(tokens, first):
        dash = tokens.form(first - 1)
        closers = (at for at in range(first, limit) if tokens.form(at) == dash != "-")
        if closing := next(closers, None):
            return closing + 1 + (not tokens.is_word(closing + 1) and closing + 1 < stop)
    elif tokens.form(first - 1) in (";", ":") or not _opens_tag(tokens, first):
        return None
    complete = tokens.is_stop(first - 1)
    for index in range(first + 1, limit):
        if tokens.is_stop(index) or tokens.form(index) in (";", ":"):
            return index + 1
        if tokens.form(index) == ",":
            clause = next((at for at in range(index + 1, stop) if not tokens.is_word(at)), stop)
            goes_on = complete or tokens.word(index + 1) in tokens.lists["tag_goes_on"]
            if not goes_on or tokens.sounds_spoken(index + 1, min(stop, clause + 1)):
                return index + 1
    return limit


def _opens_tag(tokens: Tokens, index: int) -> bool:
    """*dit Paul*, *lui demanda-t-elle*, *he said*."""
    lists, start = tokens.lists, index
    inverting = table(tokens.language, "speech").get("inserted_clauses")
    if not inverting and tokens.person(index) != 2 and tokens.is_word(index):
        subject = tokens.person(index) == 3 or tokens.form(index)[0].isupper()
        if subject and tokens.verb(index + 1) and tokens.form(index - 1) != ".":
            return tokens.person(index + 2) is None
    if not tokens.form(index)[0].islower():
        return False
    while index < start + 2 and tokens.word(index) in lists["clitics"]:
        index += 1
    word = tokens.word(index)
    if subject_at := tokens.inverted(index):
        if tokens.word(subject_at).lstrip("-") in lists["not_speakers"]:
            return False
        if tokens.verb(index) and word not in lists["asking"]:
            return True
        ending = word.endswith(tuple(lists["narrative_endings"]))
        return bool(ending or tokens.verb(index)) and not _asks(tokens, subject_at)
    if word in lists["before_names_only"]:
        return tokens.form(index + 1)[:1].isupper()
    return bool(tokens.verb(index)) and tokens.is_word(index + 1)


def _asks(tokens: Tokens, index: int) -> bool:
    """Whether the sentence goes on from here to a question mark."""
    ends = (at for at in range(index, index + _LONGEST_TAG) if tokens.is_stop(at))
    return tokens.form(next(ends, -1)).startswith("?")
