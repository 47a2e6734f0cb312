"""Labelled speakers for free: the dialogue of raw novels, with some "said X" hidden."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import NamedTuple

from anaphora.model import Document, Mention, Span
from anaphora.people.names.name import parse_name
from anaphora.people.names.titles import titles
from anaphora.people.speech.tags import Clauses, Tag
from anaphora.people.speech.tokens import MARKS, Tokens
from anaphora.people.speech.utterances import Utterance, utterances
from anaphora.text.quotations import DASHES
from anaphora.text.segmentation import segment

PASSAGE = 40_000
"""Characters."""
DELETED, PRONOUNS, DESCRIPTIONS = 0.35, 0.15, 0.07
"""The shares of the tags that are deleted, and whose name gives way to a pronoun or a noun."""
PRONOUN_TAGS = {
    "en": {"Masc": "he {}", "Fem": "she {}"},
    "fr": {"Masc": "{}-il", "Fem": "{}-elle"},
    "es": {"Masc": "{} él", "Fem": "{} ella"},
}
DESCRIBED = {
    "en": {
        "Masc": ("the man", "the young man", "the gentleman", "the other", "the visitor"),
        "Fem": ("the woman", "the girl", "the lady", "the other", "the visitor"),
    },
    "fr": {
        "Masc": ("le jeune homme", "le visiteur", "l'autre", "son ami", "celui-ci"),
        "Fem": ("la jeune femme", "la dame", "l'autre", "son amie", "celle-ci"),
    },
    "es": {
        "Masc": ("el joven", "el caballero", "el otro", "su amigo", "este"),
        "Fem": ("la joven", "la dama", "la otra", "su amiga", "esta"),
    },
}
_OPENING = re.compile(r"\n\s*\n\s*[—–«“‘\"'-]")

Edit = tuple[int, int, str]


class Passage(NamedTuple):
    """A text whose tags were altered."""

    text: str
    hidden: dict[int, Tag]
    """What each altered tag was, by the offset of its speech."""
    shifts: list[tuple[int, int]]
    """From each offset of the original on, how far its characters have moved."""

    def offset(self, original: int) -> int:
        """Where a character of the original now is."""
        return original + self.shifts[bisect_right(self.shifts, (original, 1 << 30)) - 1][1]


def parts(text: str) -> list[tuple[int, Span]]:
    """A text in parts of about `PASSAGE` characters, each after its number of spoken paragraphs."""
    cuts = [text.find("\n\n", at) for at in range(0, len(text) - PASSAGE // 2, PASSAGE)]
    spans = pairwise([*(cut for cut in cuts if cut >= 0), len(text)])
    return [(len(_OPENING.findall(text, *span)), span) for span in spans]


def densest(text: str, length: int) -> Span:
    """The whole paragraphs, of about `length` characters, that open most speeches."""
    opening = re.compile(r"^[—–«“-]", re.MULTILINE)
    cuts = [0, *(match.end() for match in re.finditer(r"\n\s*\n", text)), len(text)]
    spans = [(a, cuts[min(bisect_left(cuts, a + length), len(cuts) - 1)]) for a in cuts[::10]]
    return max(spans, key=lambda span: len(opening.findall(text, *span)))


def hide(original: str, language: str) -> Passage:
    """Delete some tags of a text, and put a pronoun or a description for the name in others."""
    document, random = segment(Document(original), language), Random(original)
    tokens = Tokens(document)
    subjects = list(_subjects(tokens))
    clauses = Clauses(tokens, subjects, set(subjects))
    text, done, hidden, shifts = "", 0, {}, [(0, 0)]
    for utterance, following in pairwise(utterances(tokens)):
        tag, draw = clauses.after(utterance, following.first), random.random()
        start = document.tokens[utterance.first].start
        if not tag or not tag.verb or start < done:
            continue
        edit = None
        if draw < DELETED:
            edit = _deletion(tokens, utterance, following)
        elif draw < DELETED + PRONOUNS:
            edit = _pronoun(tokens, clauses, tag)
        elif draw < DELETED + PRONOUNS + DESCRIPTIONS and (gender := _gender(tag, language)):
            edit = tag.subject.start, tag.subject.end, random.choice(DESCRIBED[language][gender])
        if edit:
            hidden[len(text) + start - done] = tag
            text += original[done : edit[0]] + edit[2]
            done = edit[1]
            shifts.append((done, len(text) - done))
    return Passage(text + original[done:], hidden, shifts)


def _subjects(tokens: Tokens) -> Iterator[Mention]:
    """Runs of titles and capitalised words, and pronouns: enough to tell a tag that is sure."""
    document, index = tokens.document, 0
    personal = {"i", "je", *(w for t in PRONOUN_TAGS[tokens.language].values() for w in _words(t))}
    while index < len(document.tokens):
        stop = index
        if tokens.word(index).lstrip("-") in personal:
            word = tokens.form(index).lstrip("-")
            yield Mention(*document.char_span(index, index + 1), word, "pronoun")
        while not tokens.person(stop) and (
            tokens.form(stop).istitle() or tokens.word(stop) in titles()
        ):
            stop += 1
        if stop > index and tokens.form(stop - 1).istitle() and tokens.word(stop) != "de":
            start, end = document.char_span(index, stop)
            if not tokens.word(stop).startswith("'s") and parse_name(
                document.text[start:end], tokens.language
            ):
                yield Mention(start, end, document.text[start:end], "name")
        index = max(stop, index + 1)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def _gender(tag: Tag, language: str) -> str | None:
    name = None if tag.subject.pronominal else parse_name(tag.subject.text, language)
    gender = name and (name.gender or name.usual_gender)
    return gender if gender in ("Masc", "Fem") else None


def _pronoun(tokens: Tokens, clauses: Clauses, tag: Tag) -> Edit | None:
    gender = _gender(tag, tokens.language)
    first, stop = clauses.spans[tag.subject]
    verb = first - 1 if tokens.verb(first - 1) else stop
    if not gender or not tokens.verb(verb):
        return None
    template, form = PRONOUN_TAGS[tokens.language][gender], tokens.form(verb)
    form += "-t" if "-" in template and form[-1] in "ae" else ""
    return *tokens.document.char_span(min(first, verb), max(stop, verb + 1)), template.format(form)


def _deletion(tokens: Tokens, utterance: Utterance, following: Utterance) -> Edit | None:
    """What to replace so that a speech reads as if it never had its tag."""
    document, stop = tokens.document, utterance.stop
    closer = tokens.form(stop - 1) if tokens.form(stop - 1) in MARKS else ""
    last = stop - 1 - bool(closer)
    end = min(following.first, document.sentences[tokens.sentence[stop + 1]][1])
    mark, start = tokens.form(last), document.tokens[last].start
    if tokens.is_word(last) and tokens.form(stop) in DASHES and not closer:
        mark, start = ",", document.tokens[last].end
    if mark[0].isalnum() or end - stop > 25:
        return None
    if mark == ",":
        mark = "." if tokens.is_stop(end - 1) or tokens.opens_paragraph(end) else ","
    if end == following.first and not tokens.opens_paragraph(end):
        return start, document.tokens[end + (tokens.form(end) in MARKS)].start, f"{mark} "
    # What follows in a dashed paragraph would pass for speech.
    if not closer and not tokens.opens_paragraph(end):
        return None
    return start, document.tokens[end - 1].end, mark + closer
