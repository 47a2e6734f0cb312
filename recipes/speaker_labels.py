"""The texts that `recipes/speakers.py` fits on, with what is known of who speaks to whom."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from anaphora import formats
from anaphora.model import Annotated, Document, Span, Token
from anaphora.people.identities import Identity
from anaphora.people.names.listed import as_name
from anaphora.people.speech.tags import Tag
from anaphora.people.steps import People
from anaphora.text.decoding import read_text
from anaphora.text.pronouns import pronoun
from anaphora.training.speaker_labels import Labelled, Resolved, from_key
from benchmarks.common import corpus
from labels import characters, speeches
from labels.characters import Book, Split
from labels.speeches import Person, Scene
from labels.texts import read_lines
from recipes.hide_tags import densest, hide, parts

LEFT_OUT = ("11", "160", "541", "1342", "2641")
"""The Project Gutenberg numbers of the novels of PDNC, which are for evaluation only."""
RAW = {"en": "raw/en", "fr": "raw/fr-novels", "es": "raw/es-novels.jsonl"}
_MOST_PARTS = 5
"""Of one novel."""
_LEAD = 2500
"""Characters that are read before a labelled scene."""
_FRENCH = 12_000
"""Characters that are read of each text of fr-litbank."""

Resolve = Callable[[Document, str, str], Resolved]
"""From a document, its language and a scheme, to the engine's chains."""


class Excerpts(NamedTuple):
    """Parts of one novel, put together as one text. Offsets count in that text."""

    name: str
    language: str
    text: str
    book: Book | None
    hidden: dict[int, Tag]
    """The tags that were hidden, by an offset in their speech."""
    said: dict[int, tuple[Person | None, Person | None]]
    """The labelled speaker and addressee, by an offset in their speech."""


def annotated_texts(language: str, resolve: Resolve) -> Iterator[Labelled]:
    """The training texts of LitBank or fr-litbank."""
    for key in formats.read(corpus("litbank/train")) if language == "en" else ():
        if key.document.id.split("_")[0] not in LEFT_OUT:
            yield from _litbank(key, resolve)
    for key in formats.read(corpus("fr-litbank/train")) if language == "fr" else ():
        start, end = densest(key.document.text, _FRENCH)
        excerpt = Document(key.document.text[start:end], key.document.id)
        read = resolve(excerpt, "fr", "characters")
        yield from_key(read.people(), key, start)._replace(states=read.states)


def training_excerpts(language: str, count: int) -> Iterator[Excerpts]:
    """The `count` parts of raw novels with most dialogue, tags hidden, and the labelled scenes."""
    books = {book.text: book for book in characters.load(None, language)}
    novels = {text: name for name, text in _raw(language)} | {t: b.name for t, b in books.items()}
    kept = [text for text in novels if text not in books or books[text].split == "train"]
    best = [
        (spoken, number, span)
        for number, text in enumerate(kept)
        for spoken, span in sorted(parts(text), reverse=True)[:_MOST_PARTS]
    ]
    best, scenes = sorted(best, reverse=True)[:count], _scenes("train", language)
    for number, text in enumerate(kept):
        spans, name = sorted(span for _, own, span in best if own == number), novels[text]
        if spans or scenes[name]:
            found = Excerpts(name, language, text, books.get(text), {}, {})
            yield _excerpts(found, spans, scenes[name], hiding=True)


def dev_excerpts(language: str) -> Iterator[Excerpts]:
    """The labelled scenes of each dev book, with a part of it that makes its cast known."""
    for name, scenes in _scenes("dev", language).items():
        book = scenes[0].book
        spans = [max(parts(book.text))[1]]
        yield _excerpts(Excerpts(name, language, book.text, book, {}, {}), spans, scenes, False)


def labelled(excerpts: Excerpts, resolved: Resolved) -> Labelled:
    """The labels of some excerpts, in terms of the identities that the stage finds in them."""
    people = resolved.people()
    script, cast = people.script, _Cast(people, excerpts.book)
    spans = [people.document.char_span(s.first, s.stop) for s in script.speeches]

    def number_at(offset: int) -> int | None:
        number = bisect_right(spans, offset, key=lambda span: span[0]) - 1
        return number if number >= 0 and offset < spans[number][1] else None

    labels, hidden = {}, set()
    for offset, tag in excerpts.hidden.items():
        if (number := number_at(offset)) is not None and (right := cast.of_tag(tag)):
            labels[number, 0] = right
            hidden.add(number)
    for offset, pair in excerpts.said.items():
        for side, person in enumerate(pair):
            if person and (number := number_at(offset)) is not None:
                labels[number, side] = cast.of_person(person)
    return Labelled(people, labels, hidden, resolved.states)


class _Cast:
    """Which identities are each labelled person. One that mixes several goes to the most named."""

    def __init__(self, people: People, book: Book | None) -> None:
        self._language = people.script.tokens.language
        self._name = cache(partial(as_name, language=self._language))
        listed = book.characters if book else ()
        self._main = {self._name(name): c.name for c in listed for name in c.names}
        votes: dict[Identity, Counter[str]] = defaultdict(Counter)
        self._bearers: dict[object, Counter[Identity]] = defaultdict(Counter)
        for mention, identity in people.who.items():
            if not mention.pronominal and mention in people.census.of:
                self._bearers[self._name(mention.text)][identity] += 1
                if main := self._main.get(self._name(mention.text)):
                    votes[identity][main] += 1
        self._owner = {identity: counts.most_common(1)[0][0] for identity, counts in votes.items()}
        self._ending = {m.end: identity for m, identity in people.who.items()}
        self._at = {(m.start, m.end): identity for m, identity in people.who.items()}
        everyone = set(people.who.values())
        self._narrators = {identity for identity in everyone if identity.narrates}
        self._genders = {
            gender: {i for i in everyone if i.gender in (gender, None) and not i.narrates}
            for gender in ("Masc", "Fem")
        }

    def of_tag(self, tag: Tag) -> set[Identity]:
        """Who may be the subject of a hidden tag. A pronoun gives only their gender."""
        if entry := pronoun(tag.subject.text, self._language):
            return self._narrators if entry.person == 1 else self._genders[min(entry.genders)]
        name = self._name(tag.subject.text)
        if main := self._main.get(name):
            return self._called(main)
        return {identity for identity, _ in self._bearers[name].most_common(1)}

    def of_person(self, person: Person) -> set[Identity]:
        found = {self._at.get(span) or self._ending.get(span[1]) for span in person.mentions}
        own = {i for i in found if i and i not in self._owner and not i.narrates}
        return own | self._called(person.name) | (self._narrators if person.narrates else set())

    def _called(self, main: str | None) -> set[Identity]:
        return {identity for identity, owner in self._owner.items() if owner == main}


def _raw(language: str) -> Iterator[tuple[str, str]]:
    place = corpus(RAW[language])
    if place.is_file():
        yield from ((record["id"], record["text"]) for record in read_lines(place))
    for path in sorted(place.glob("*.txt")):
        if path.name.split("_")[0] not in LEFT_OUT:
            yield path.stem, path.read_text("utf-8")


def _scenes(split: Split, language: str) -> dict[str, list[Scene]]:
    found = defaultdict(list)
    for scene in speeches.load(split, language):
        found[scene.book.name].append(scene)
    return found


def _excerpts(novel: Excerpts, spans: list[Span], scenes: list[Scene], hiding: bool) -> Excerpts:
    """Some spans of a whole novel, then those of its scenes that lie outside them."""
    text, hidden, said = "", {}, {}
    pieces = [(a, b, [s for s in scenes if a <= s.start < s.end <= b], hiding) for a, b in spans]
    for scene in scenes:
        if not any(a <= scene.start < scene.end <= b for a, b in spans):
            start = novel.text.rfind("\n\n", 0, max(0, scene.start - _LEAD))
            pieces.append((max(0, start), scene.end, [scene], False))
    for start, end, within, altered in pieces:
        passage = hide(novel.text[start:end], novel.language) if altered else None
        hidden |= {len(text) + at: tag for at, tag in passage.hidden.items()} if passage else {}
        for scene in within:

            def moved(at: int, shift: int = scene.start - start) -> int:
                return len(text) + (passage.offset(at + shift) if passage else at + shift)  # noqa: B023

            people = [
                p._replace(mentions=tuple((moved(a), moved(b)) for a, b in p.mentions))
                for p in scene.people
            ]
            for spoken, *pair, _ in scene.speeches:
                speaker, addressee = (None if n is None else people[n] for n in pair)
                said[moved(spoken[0][0]) + 1] = speaker, addressee
        text += (passage.text if passage else novel.text[start:end]) + "\n\n"
    return novel._replace(text=text, hidden=hidden, said=said)


def litbank_quotations(document: Document) -> Iterator[tuple[int, int, str]]:
    """The tokens and the speaker of each quotation that LitBank marks in a document."""
    path = corpus(f"litbank/quotations/{document.id.split('_brat')[0]}_brat.ann")
    rows = [line.split("\t") for line in read_text(path).splitlines()]
    speakers = {row[1]: row[2] for row in rows if row[0] == "ATTRIB"}
    for row in rows:
        if row[0] == "QUOTE" and row[1] in speakers:
            first, last = (document.sentences[int(row[n])][0] + int(row[n + 1]) for n in (2, 4))
            yield first, last + 1, speakers[row[1]]


def _litbank(key: Annotated, resolve: Resolve) -> Iterator[Labelled]:
    """A text of LitBank if it has dialogue, with the paragraphs of its novel if that is at hand."""
    quoted = list(litbank_quotations(key.document))
    if len(quoted) < 10:
        return
    name = key.document.id.split("_brat")[0]
    tokens = tuple(Token(*token[:3]) for token in key.document.tokens)
    read = resolve(replace(key.document, tokens=tokens), "en", "characters")
    document, chains = read.chains
    if (novel := corpus(RAW["en"]) / f"{name}.txt").exists():
        document = _with_paragraphs(document, read_text(novel))
    speakers = {token: speaker for first, stop, speaker in quoted for token in range(first, stop)}
    people = read._replace(chains=Annotated(document, chains)).people()
    yield from_key(people, key, 0, speakers)._replace(states=read.states)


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
