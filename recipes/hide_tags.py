"""Labelled speakers for free: passages of raw novels in which some "said X" are hidden."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from anaphora.lang import word_lists
from anaphora.model import Document, Mention
from anaphora.people.names.name import parse_name
from anaphora.people.names.titles import titles
from anaphora.people.speech.tags import Clauses, Tag
from anaphora.people.speech.tokens import MARKS, VERB_KINDS, Tokens
from anaphora.people.speech.utterances import Utterance, utterances
from anaphora.text.decoding import read_text
from anaphora.text.segmentation import segment

PASSAGE = 40_000
"""Characters."""
MOST = 3
DELETED, PRONOUNS = 0.4, 0.2
"""The shares of the tags that are deleted, and whose name gives way to a pronoun."""
PRONOUN_TAGS = {
    "en": {"Masc": "he {}", "Fem": "she {}"},
    "fr": {"Masc": "{}-il", "Fem": "{}-elle"},
}


class Passage(NamedTuple):
    """An altered text, and the name that was hidden for the speech at each of some offsets."""

    document: Document
    hidden: dict[int, str]


def passages(novels: list[Path], language: str, count: int) -> Iterator[Passage]:
    """The passages that have the most tags, `MOST` from a novel at most, with some tags hidden."""
    verbs = "|".join(v for kind in VERB_KINDS for v in sorted(word_lists(language, "speech")[kind]))
    tags = re.compile(rf"[,!?][\"”’'»]?\s(?:(?:{verbs})\s[A-Z]|[A-Z]\w* (?:{verbs})\b)")
    best = []
    for path in novels:
        text = read_text(path).replace("\r\n", "\n")
        cuts = [text.find("\n\n", at) for at in range(0, len(text) - PASSAGE // 2, PASSAGE)]
        parts = [text[a:b] for a, b in zip(cuts, [*cuts[1:], len(text)], strict=True)]
        best += sorted(((len(tags.findall(p)), path.stem, p) for p in parts), reverse=True)[:MOST]
    for _, name, text in sorted(best, reverse=True)[:count]:
        yield _hidden(segment(Document(text, name), language), Random(text))


def densest(text: str) -> tuple[int, int]:
    """The whole paragraphs, of about `PASSAGE` characters, that open most speeches."""
    opening = re.compile(r"^[—–«“-]", re.MULTILINE)
    cuts = [0, *(match.end() for match in re.finditer(r"\n\s*\n", text)), len(text)]
    spans = [(a, cuts[min(bisect_left(cuts, a + PASSAGE), len(cuts) - 1)]) for a in cuts[::10]]
    return max(spans, key=lambda span: len(opening.findall(text, *span)))


def _hidden(document: Document, random: Random) -> Passage:
    tokens = Tokens(document)
    names = list(_names(tokens))
    clauses, speech = Clauses(tokens, names, set(names)), utterances(tokens)
    text, done, hidden = "", 0, {}
    for utterance, following in pairwise(speech):
        tag, draw = clauses.after(utterance, following.first), random.random()
        start = document.tokens[utterance.first].start
        if not tag or not tag.verb or draw > DELETED + PRONOUNS or start < done:
            continue
        edit = _pronoun(tokens, clauses, tag) if draw > DELETED else None
        if edit := edit or _deletion(tokens, utterance, following):
            hidden[len(text) + start - done] = tag.subject.text
            text += document.text[done : edit[0]] + edit[2]
            done = edit[1]
    return Passage(Document(text + document.text[done:], document.id, document.language), hidden)


def _names(tokens: Tokens) -> Iterator[Mention]:
    """Runs of titles and capitalised words, and *I*: enough to tell a tag that is sure."""
    document, index = tokens.document, 0
    while index < len(document.tokens):
        stop = index
        if tokens.form(index) == "I":
            yield Mention(*document.char_span(index, index + 1), "I", "pronoun")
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


def _pronoun(tokens: Tokens, clauses: Clauses, tag: Tag) -> tuple[int, int, str] | None:
    name = None if tag.subject.pronominal else parse_name(tag.subject.text, tokens.language)
    gender = name and (name.gender or name.usual_gender)
    first, stop = clauses.spans[tag.subject]
    verb = first - 1 if tokens.verb(first - 1) else stop
    if not gender or not tokens.verb(verb):
        return None
    template, form = PRONOUN_TAGS[tokens.language][gender], tokens.form(verb)
    form += "-t" if template.startswith("{") and form[-1] in "ae" else ""
    return *tokens.document.char_span(min(first, verb), max(stop, verb + 1)), template.format(form)


def _deletion(
    tokens: Tokens, utterance: Utterance, following: Utterance
) -> tuple[int, int, str] | None:
    """What to replace so that a speech reads as if it never had its tag."""
    document, stop = tokens.document, utterance.stop
    closer = tokens.form(stop - 1) if tokens.form(stop - 1) in MARKS else ""
    last = stop - 1 - bool(closer)
    end = min(following.first, document.sentences[tokens.sentence[stop]][1])
    if tokens.is_word(last) or end - stop > 25:
        return None
    mark = tokens.form(last)
    if mark == ",":
        mark = "," if tokens.form(end - 1) in ",;" else "."
    start = document.tokens[last].start
    if end == following.first and not tokens.opens_paragraph(end):
        return start, document.tokens[end + (tokens.form(end) in MARKS)].start, f"{mark} "
    return start, document.tokens[end - 1].end, mark + closer
