"""The texts that `recipes/speakers.py` fits on, with what is known of who speaks to whom."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from anaphora import Resolver, formats
from anaphora.api.result import annotated
from anaphora.model import Annotated, Document, Token
from anaphora.people.identities import Identity
from anaphora.people.names.census import as_name
from anaphora.people.reading import Reading
from anaphora.people.speech.script import Part
from anaphora.people.speech.voices import role_of
from anaphora.text.decoding import read_text
from anaphora.text.pronouns import pronoun
from recipes.hide_tags import Passage, densest, passages

LEFT_OUT = ("11", "160", "541", "1342", "2641")
"""The Project Gutenberg numbers of the novels of PDNC, which are for evaluation only."""
PASSAGES = {"en": ("raw/en", 45)}
"""By language, the folder of raw novels and how many passages to take from it."""

FirstPass = Callable[[Document, str, str], Annotated]


class Labelled(NamedTuple):
    """A text after the engine's first pass, with labels for some of its speeches."""

    reading: Reading
    labels: dict[tuple[int, int], set[Identity]]
    """By the number of a speech, and 0 for its speaker or 1 for its addressee: who is right."""
    hidden: set[int]
    """The speeches whose tag was hidden."""


def first_pass(document: Document, language: str, scheme: str) -> Annotated:
    """A document's chains, as the second pass gets them."""
    return annotated(_resolver(language, scheme).resolve(document))


@cache
def _resolver(language: str, scheme: str) -> Resolver:
    return Resolver(
        language=language, scheme=scheme, settings={"whole_text": False, "quotations": False}
    )


def training_texts(corpora: Path, resolve: FirstPass = first_pass) -> Iterator[Labelled]:
    """LitBank's and fr-litbank's training texts, and passages of raw novels with hidden tags."""
    for key in formats.read(corpora / "litbank/train"):
        if key.document.id.split("_")[0] not in LEFT_OUT:
            yield litbank(corpora, key, resolve)
    for key in formats.read(corpora / "fr-litbank/train"):
        start, end = densest(key.document.text)
        excerpt = Document(key.document.text[start:end], key.document.id)
        yield from_key(Reading(resolve(excerpt, "fr", "characters")), key, start)
    for language, (folder, count) in PASSAGES.items():
        novels = sorted((corpora / folder).iterdir())
        novels = [path for path in novels if path.name.split("_")[0] not in LEFT_OUT]
        for passage in passages(novels, language, count):
            yield from_tags(Reading(resolve(passage.document, language, "all")), passage)


def litbank(corpora: Path, key: Annotated, resolve: FirstPass) -> Labelled:
    """A text of LitBank, with the paragraphs of its novel where that is at hand."""
    name = key.document.id.split("_brat")[0]
    tokens = tuple(Token(*token[:3]) for token in key.document.tokens)
    document, chains = resolve(replace(key.document, tokens=tokens), "en", "characters")
    if (novel := corpora / f"raw/en/{name}.txt").exists():
        document = _with_paragraphs(document, read_text(novel))
    reading = Reading(Annotated(document, chains))
    speakers = {
        token: speaker
        for first, stop, speaker in litbank_quotations(corpora, key.document)
        for token in range(first, stop)
    }
    return from_key(reading, key, 0, speakers)


def litbank_quotations(corpora: Path, document: Document) -> Iterator[tuple[int, int, str]]:
    """The tokens and the speaker of each quotation that LitBank marks in a document."""
    path = corpora / f"litbank/quotations/{document.id.split('_brat')[0]}_brat.ann"
    rows = [line.split("\t") for line in read_text(path).splitlines()]
    speakers = {row[1]: row[2] for row in rows if row[0] == "ATTRIB"}
    for row in rows:
        if row[0] == "QUOTE" and row[1] in speakers:
            first, last = (document.sentences[int(row[n])][0] + int(row[n + 1]) for n in (2, 4))
            yield first, last + 1, speakers[row[1]]


def from_key(
    reading: Reading, key: Annotated, shift: int, speakers: dict[int, str] | None = None
) -> Labelled:
    """Labels from a key's *I*, *you* and tags, and from the `speakers` of tokens.

    `shift` is where the reading's text begins in the key's.
    """
    # Schemes differ on where a mention ends, and seldom on where it begins.
    gold = {(m.start - shift, m.end - shift): e.id for e in key.annotation for m in e.mentions}
    opening = {start: id for (start, _), id in sorted(gold.items())}
    votes: dict[Identity, Counter[str | None]] = defaultdict(Counter)
    for m, identity in reading.who.items():
        if identity.narrates or not role_of(pronoun(m.text, reading.document.language)):
            votes[identity][gold.get((m.start, m.end)) or opening.get(m.start)] += 1
    ours: dict[str | None, set[Identity]] = defaultdict(set)
    for identity, counts in votes.items():
        ours[counts.most_common(1)[0][0]].add(identity)
    found: dict[tuple[int, int], Counter[str]] = {}
    entities: dict[object, Counter[str]] = defaultdict(Counter)
    for number, speech in enumerate(reading.script.speeches):
        said = speech.mentions(Part.FIRST_PERSON)
        said += [speech.tag.subject] if speech.tag and speech.tag.verb else []
        heard = speech.mentions(Part.SECOND_PERSON, Part.NAMED_CALL, Part.OTHER_CALL)
        for side, mentions in enumerate((said, heard)):
            ids = Counter(gold[m.start, m.end] for m in mentions if (m.start, m.end) in gold)
            found[number, side] = ids
        # A speaker's entity is known from all of their speeches together.
        own = entities[(speakers or {}).get(speech.first + 1, number)]
        own.update(found[number, 0])
        found[number, 0] = own
    labels = {place: ours[ids.most_common(1)[0][0]] for place, ids in found.items() if ids}
    # Where the engine has run someone into another, the ranker has no right answer to learn.
    mixed = {id for counts in votes.values() for id in counts} - {id for id in ours if ours[id]}
    labels = {p: right for p, right in labels.items() if found[p].most_common(1)[0][0] not in mixed}
    return Labelled(reading, labels, set())


def from_tags(reading: Reading, passage: Passage) -> Labelled:
    """Labels from the tags that name a speaker, both those hidden and those left."""
    named = {alias.name: reading.who[m] for m, alias in reading.census.of.items()}
    named |= {as_name("I", "en"): i for i in reading.who.values() if i.narrates}
    document, labels, hidden = reading.document, {}, set()
    for number, speech in enumerate(reading.script.speeches):
        starts = (document.tokens[utterance.first].start for utterance in speech.utterances)
        name = next(filter(None, map(passage.hidden.get, starts)), None)
        if name and (identity := named.get(as_name(name, document.language))):
            labels[number, 0] = {identity}
            hidden.add(number)
        elif (tag := speech.tag) and tag.verb:
            identity = reading.who[tag.subject]
            if tag.subject in reading.census.of or identity.narrates:
                labels[number, 0] = {identity}
    return Labelled(reading, labels, hidden)


def _with_paragraphs(document: Document, novel: str) -> Document:
    def letters(text: str) -> str:
        return re.sub(r"[\W_]", "", text)

    squeezed = "\n".join(map(letters, re.split(r"\n\s*\n", novel)))
    starts, at = [0], 0
    for number, span in enumerate(document.sentences):
        words = letters(document.text[slice(*document.char_span(*span))])[:40]
        found = squeezed.find(words, at, at + 3000 if at else None) if words else -1
        if found >= 0 and (at or len(words) == 40):
            at = found + len(words)
            starts += [number] if number and squeezed[found - 1] == "\n" else []
    if len(starts) < 3:
        return document
    return replace(document, paragraphs=tuple(pairwise([*starts, len(document.sentences)])))
