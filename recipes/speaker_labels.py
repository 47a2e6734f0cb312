"""The texts that `recipes/speakers.py` fits on, with what is known of who speaks to whom."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from anaphora import formats
from anaphora.model import Annotated, Document, Token
from anaphora.people.names.listed import as_name
from anaphora.people.sources import Rules
from anaphora.people.steps import People
from anaphora.text.decoding import read_text
from anaphora.training.speaker_labels import Labelled, from_key
from benchmarks.quotations import litbank_quotations
from recipes.hide_tags import Passage, densest, passages

LEFT_OUT = ("11", "160", "541", "1342", "2641")
"""The Project Gutenberg numbers of the novels of PDNC, which are for evaluation only."""
PASSAGES = {"en": ("raw/en", 45)}
"""By language, the folder of raw novels and how many passages to take from it."""

Resolve = Callable[[Document, str, str], Annotated]
"""From a document, its language and a scheme, to the engine's chains."""


def training_texts(corpora: Path, resolve: Resolve) -> Iterator[Labelled]:
    """LitBank's and fr-litbank's training texts, and passages of raw novels with hidden tags."""
    for key in formats.read(corpora / "litbank/train"):
        if key.document.id.split("_")[0] not in LEFT_OUT:
            yield litbank(corpora, key, resolve)
    for key in formats.read(corpora / "fr-litbank/train"):
        start, end = densest(key.document.text)
        excerpt = Document(key.document.text[start:end], key.document.id)
        yield from_key(People(resolve(excerpt, "fr", "characters"), Rules()), key, start)
    for language, (folder, count) in PASSAGES.items():
        novels = sorted((corpora / folder).iterdir())
        novels = [path for path in novels if path.name.split("_")[0] not in LEFT_OUT]
        for passage in passages(novels, language, count):
            yield from_tags(People(resolve(passage.document, language, "all"), Rules()), passage)


def litbank(corpora: Path, key: Annotated, resolve: Resolve) -> Labelled:
    """A text of LitBank, with the paragraphs of its novel where that is at hand."""
    name = key.document.id.split("_brat")[0]
    tokens = tuple(Token(*token[:3]) for token in key.document.tokens)
    document, chains = resolve(replace(key.document, tokens=tokens), "en", "characters")
    if (novel := corpora / f"raw/en/{name}.txt").exists():
        document = _with_paragraphs(document, read_text(novel))
    people = People(Annotated(document, chains), Rules())
    speakers = {
        token: speaker
        for first, stop, speaker in litbank_quotations(corpora, key.document)
        for token in range(first, stop)
    }
    return from_key(people, key, 0, speakers)


def from_tags(people: People, passage: Passage) -> Labelled:
    """Labels from the tags that name a speaker, both those hidden and those left."""
    named = {alias.name: people.who[m] for m, alias in people.census.of.items()}
    named |= {as_name("I", "en"): i for i in people.who.values() if i.narrates}
    document, labels, hidden = people.document, {}, set()
    for number, speech in enumerate(people.script.speeches):
        starts = (document.tokens[utterance.first].start for utterance in speech.utterances)
        name = next(filter(None, map(passage.hidden.get, starts)), None)
        if name and (identity := named.get(as_name(name, document.language))):
            labels[number, 0] = {identity}
            hidden.add(number)
        elif (tag := speech.tag) and tag.verb:
            identity = people.who[tag.subject]
            if tag.subject in people.census.of or identity.narrates:
                labels[number, 0] = {identity}
    return Labelled(people, labels, hidden)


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
