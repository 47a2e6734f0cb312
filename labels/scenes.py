"""Draw scenes of novels, show their speeches and store who speaks. README.md has the answers."""

import argparse
import random
import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from anaphora.lang import word_lists
from anaphora.model import Document, Span
from anaphora.people.speech.tokens import VERB_KINDS, Tokens
from anaphora.people.speech.utterances import utterances
from anaphora.text.quotations import DASHES
from anaphora.text.segmentation import segment
from labels import characters, speeches
from labels.characters import Book, Split
from labels.commands import run, subparsers
from labels.passages import occurrences
from labels.texts import FOLDER, LabelError, read_lines, write_lines

WORDS = 400, 900
_OPENING = 25_000
"""Characters of an English novel that LitBank may annotate."""
_LEAST_TURNS = 8
_BEFORE = 200
"""Characters shown before a passage."""
_SPOKEN = re.compile(r"[“\"«‘'—–-]")
_LABEL = re.compile(r"(\d+)(?:\.(\d+))?(?:-|([a-zA-Z?!])([a-z]?))")

Record = dict[str, Any]


def draw(language: str, split: Split, count: int, output: Path, seed: int, tries: int) -> None:
    """Draw passages from each book in turn, each the richest in dialogue of some random tries."""
    taken = [*speeches.stored(), *(r for p in output.parent.glob("*.jsonl") for r in read_lines(p))]
    chance = random.Random(seed)
    sources = [_passages(book, taken, chance, tries) for book in characters.load(split, language)]
    chance.shuffle(sources)
    drawn = (record for _ in range(count) for source in sources if (record := next(source)))
    write_lines(output, islice(drawn, count))


def show(questions: Path) -> None:
    """Print drawn passages, with their turns numbered."""
    for number, record in enumerate(read_lines(questions), 1):
        text, start = _book(record["book"]).text, record["start"]
        before = _flat(text[max(0, start - _BEFORE) : start])
        passage = question(text[start : record["end"]], record["turns"])
        print(f"{number}) {record['book']} (…{before}) {passage}")


def store(questions: Path, answers: Path, output: Path) -> None:
    """Check the answers, a line for each passage, and write the labels if all of them fit."""
    given = dict(re.findall(r"(?m)^(\d+)\) *(.*)", answers.read_text("utf-8")))
    labelled, faults = [], []
    for number, record in enumerate(read_lines(questions), 1):
        try:
            if str(number) not in given:
                raise LabelError("it has no line")
            if given[str(number)].strip() != "-":
                labelled.append(answered(_book(record["book"]), record, given[str(number)]))
        except LabelError as error:
            faults.append(f"{number}) {error}")
    if faults:
        raise LabelError("\n".join([f"Nothing was stored. Mend these in {answers}:", *faults]))
    write_lines(output, labelled)


def turns(text: str, language: str) -> list[list[Span]]:
    """The stretches of speech in a text, grouped by paragraph, or by a dash that opens a turn."""
    document = segment(Document(text), language)
    starts = [document.sentences[first][0] for first, _ in document.paragraphs]
    found: list[list[Span]] = []
    previous = None
    for first, stop, resumes in utterances(Tokens(document)):
        opening, paragraph = document.tokens[first], bisect_right(starts, first)
        if paragraph != previous or (opening.form in DASHES and not resumes):
            found.append([])
        previous = paragraph
        found[-1].append((opening.start, document.tokens[stop - 1].end))
    return found


def question(text: str, turns: list[list[Span]]) -> str:
    """A passage on one line, with `{3}` before turn 3 and `{.2}` before its second stretch."""
    parts, at = [], 0
    for number, turn in enumerate(turns, 1):
        for piece, (start, _) in enumerate(turn, 1):
            parts += text[at:start], f"{{{number}}}" if piece == 1 else f"{{.{piece}}}"
            at = start
    return _flat("".join([*parts, text[at:]]))


def answered(book: Book, record: Record, answer: str) -> Record:
    """The record to store for a drawn one. Raises `LabelError` if the answer does not fit."""
    text = book.text[record["start"] : record["end"]]
    cast, _, said = answer.rpartition(";")
    entries = [entry.strip().partition("=") for entry in cast.split(";") if entry.strip()]
    letters = [letter for letter, _, _ in entries]
    people = [_person(book, text, phrases, letter == "i") for letter, _, phrases in entries]
    labels = _labels(said, record["turns"])
    used = {letter for label in labels.values() if label for letter in label.lower()} - set("?!")
    if unknown := used - set(letters):
        raise LabelError(f"it does not say who {', '.join(sorted(unknown))} is")
    if len(set(letters)) < len(letters):
        raise LabelError("a letter stands for two people")
    index = {letter: number for number, letter in enumerate(letters)}
    found, others = [], []
    for number, turn in enumerate(record["turns"], 1):
        own = [labels.get((number, n), labels[number, 0]) for n in range(1, len(turn) + 1)]
        for label, group in groupby(zip(own, turn, strict=True), key=lambda pair: pair[0]):
            spans = [span for _, span in group]
            if label:
                tagged = label[0].isupper() or label[0] == "!"
                found.append([spans, index.get(label[0].lower()), index.get(label[1:]), tagged])
            else:
                others += spans
    place = {key: value for key, value in record.items() if key != "turns"}
    return place | {"people": people, "speeches": found, "not_speech": others}


def _labels(said: str, turns: list[list[Span]]) -> dict[tuple[int, int], str]:
    """By turn and stretch, or 0 for all of them, the letters given. No speech has none."""
    labels = {}
    for word in said.split():
        if not (match := _LABEL.fullmatch(word)):
            raise LabelError(f"{word!r} is no label")
        number, piece = int(match[1]), int(match[2] or 0)
        if not 0 < number <= len(turns) or piece > len(turns[number - 1]):
            raise LabelError(f"{word!r} labels a speech that is not there")
        if (number, piece) in labels:
            raise LabelError(f"{word!r} labels a speech again")
        labels[number, piece] = (match[3] or "") + (match[4] or "")
    if missing := [str(n) for n in range(1, len(turns) + 1) if (n, 0) not in labels]:
        raise LabelError(f"no label for {', '.join(missing)}")
    return labels


def _person(book: Book, text: str, phrases: str, narrates: bool) -> list[Any]:
    listed = {name: c.name for c in book.characters for name in (c.name, *c.names)}
    given = [phrase.strip() for phrase in phrases.split("|") if phrase.strip()]
    names = {listed[phrase] for phrase in given if phrase in listed}
    if len(names) > 1:
        raise LabelError(f"{phrases!r} names several characters")
    spans = {span for p in given if p not in listed for span in occurrences(p, text)}
    return [min(names, default=None), sorted(spans), narrates]


def _passages(
    book: Book, earlier: list[Record], chance: random.Random, tries: int
) -> Iterator[Record | None]:
    """For each round a passage that overlaps no other, or None if it has too little dialogue."""
    taken = [(r["start"], r["end"]) for r in earlier if r["book"] == book.name]
    found = re.finditer(r"\S.*(?:\n.*\S.*)*" if "\n\n" in book.text else r"\S.*", book.text)
    paragraphs = [p for p in found if book.language != "en" or p.start() > _OPENING]
    verbs = {verb for kind in VERB_KINDS for verb in word_lists(book.language, "speech")[kind]}
    while True:
        tried = (_passage(paragraphs, verbs, chance) for _ in range(tries))
        free = [t for t in tried if t and all(t[2] <= a or b <= t[1] for a, b in taken)]
        _, start, end = max(free, default=(0, 0, 0))
        own = turns(book.text[start:end], book.language)
        if len(own) < _LEAST_TURNS:
            yield None
        else:
            taken.append((start, end))
            yield speeches.fields(book, start, end) | {"turns": own}


def _passage(
    paragraphs: list[re.Match[str]], verbs: set[str], chance: random.Random
) -> tuple[float, int, int] | None:
    """The turns per word, start and end of a random passage that opens with narration.

    A turn without a verb of speech counts three times.
    """
    first = chance.randrange(len(paragraphs))
    while first and _SPOKEN.match(paragraphs[first][0]):
        first -= 1
    least, words, spoken = chance.uniform(*WORDS), 0, 0
    for paragraph in islice(paragraphs, first, None):
        words += len(paragraph[0].split())
        if _SPOKEN.match(paragraph[0]):
            spoken += 1 + 2 * verbs.isdisjoint(re.findall(r"\w+", paragraph[0]))
        if words >= least:
            span = paragraphs[first].start(), paragraph.end()
            return (spoken / words, *span) if words <= WORDS[1] else None
    return None


def _flat(text: str) -> str:
    return " ".join(re.sub(r"\n\s*\n" if "\n\n" in text else r"\n", " ¶", text).split())


@cache
def _book(name: str) -> Book:
    return characters.read(FOLDER / "characters" / f"{name}.toml")


def main(arguments: list[str] | None = None) -> None:
    """Run one of the commands above."""
    parser = argparse.ArgumentParser("python -m labels.scenes", description=__doc__)
    parsers = subparsers(parser, draw, show, store)
    parsers[draw].add_argument("language", choices=["en", "fr", "es"])
    parsers[draw].add_argument("split", choices=["train", "dev"])
    parsers[draw].add_argument("count", type=int)
    parsers[draw].add_argument("output", type=Path)
    parsers[draw].add_argument("--seed", type=int, default=0)
    parsers[draw].add_argument("--tries", type=int, default=25)
    parsers[show].add_argument("questions", type=Path)
    for name in ("questions", "answers", "output"):
        parsers[store].add_argument(name, type=Path)
    run(parser, arguments)


if __name__ == "__main__":
    main()
