"""Write the labels and the follow-up questions as corpora for `anaphora train`.

    python -m recipes.convert_labels [FOLDER]

FOLDER is text/ by default. labels/README.md says what each file is for.
"""

import random
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path

from anaphora import formats
from anaphora.documents import prose_of
from anaphora.followups.conversation import Conversation
from anaphora.followups.history import Message
from anaphora.model import Annotated, Annotation, Document, Entity, Mention, Span
from anaphora.people.speech.turns import in_turns
from benchmarks.common import corpus
from labels import chats, marked, variants
from labels.characters import Split
from labels.texts import (
    FOLDER,
    GENRES,
    LabelError,
    passage_of,
    read_lines,
    trainable,
    transcript,
    write_lines,
)
from labels.variants import Entities

TRANSCRIPTS = 0.25
"""The share of chats that keep their speakers' labels."""


def annotated(id: str, text: str, markup: str | None, entities: Entities) -> Annotated:
    """A text as a resolver reads it, as prose with speakers, and its entities in that prose."""
    source = Document(text, id, "en", markup=markup)
    prose = prose_of(source)
    document = in_turns(prose.document if prose else source, "en")
    return _placed(document, entities, prose.span_in_prose if prose else lambda *span: span)


def conversation(id: str, messages: chats.Messages, entities: Entities) -> Annotated:
    """A chat as `standalone` reads it, without labels. The entities lie in its `transcript`."""
    said = [Message(n, m["content"], m["role"] == "user") for n, m in enumerate(messages)]
    starts = [len(transcript(messages[: m.number + 1])) - len(m.text) for m in said]
    chat = Conversation(said, "en")
    sources = []
    for token in chat.document.tokens:
        message, (start, end) = chat.in_message(token.start, token.end)
        sources.append((token, starts[message.number] + start, starts[message.number] + end))

    def place(start: int, end: int) -> Span | None:
        if start == end:
            return chat.ellipsis
        own = [token for token, first, stop in sources if first < end and start < stop]
        return (own[0].start, own[-1].end) if own else None

    return _placed(replace(chat.document, id=id), entities, place)


def decisions(folder: Path, *, partial: bool) -> Iterator[Annotated]:
    """The corrected passages. Where `partial`, an empty *it* is a mention that links to nothing."""
    for record in _records(folder, loose=partial):
        passage = passage_of(record)
        empty = [(None, [span]) for span in record["empty"] if partial]
        id = f"{passage.id}:{passage.start}"
        yield annotated(id, passage.text, passage.markup, record["entities"] + empty)


def varied(folder: Path) -> Iterator[Annotated]:
    """Passages about people, each with placeholders for their names or with a new pronoun."""
    for record in _records(folder, loose=False):
        if record["genre"] in ("encyclopedia", "news"):
            chance, passage = random.Random(record["digest"]), passage_of(record)
            entities = [(type, [*map(tuple, spans)]) for type, spans in record["entities"]]
            vary = chance.choice([variants.anonymised, variants.with_neopronouns])
            if found := vary(passage.text, entities, chance):
                yield annotated(f"{passage.id}:{passage.start}", found[0], None, found[1])


def whole(language: str, split: Split) -> Iterator[Annotated]:
    """The texts in which every mention is marked."""
    for document, entities in marked.load(language, split):
        yield Annotated(_with_speakers(in_turns(document, language)), entities)


def written(paths: list[Path]) -> Iterator[Annotated]:
    """The questions of the written chats."""
    for path in paths:
        for line, chat in enumerate(read_lines(path), 1):
            try:
                for number, linked in enumerate(chats.written(chat), 1):
                    yield _chat(f"{path.stem}:{line}:{number}", *linked)
            except LabelError as error:
                sys.exit(f"{path}, chat {line}: {error}.")


def rewritten(path: Path) -> Iterator[Annotated]:
    """The questions whose rewrite shows what a pronoun or an ellipsis means."""
    for line, row in enumerate(read_lines(path), 1):
        if linked := chats.rewritten(row):
            yield _chat(f"{path.stem}:{line}", *linked)


def _records(folder: Path, *, loose: bool) -> Iterator[dict]:
    """The stored passages. A `loose` one cannot teach edges."""
    records = (record for path in sorted(folder.glob("*.jsonl")) for record in read_lines(path))
    return (record for record in records if loose or not record["loose"])


def _chat(id: str, messages: chats.Messages, chains: list[list[Span]]) -> Annotated:
    entities: Entities = [(None, spans) for spans in chains]
    start, end = chains[0][-1]
    if start < end and random.Random(id).random() < TRANSCRIPTS:
        return annotated(id, transcript(messages), "markdown", entities)
    return conversation(id, messages, entities)


def _placed(
    document: Document, entities: Entities, place: Callable[[int, int], Span | None]
) -> Annotated:
    """The entities at their `place`."""
    found, taken = [], set()
    for type, spans in entities:
        own = {*filter(None, (place(*span) for span in spans))} - taken
        taken |= own
        if ordered := sorted(own, key=lambda span: (span[0], -span[1])):
            mentions = tuple(Mention(*span, document.text[slice(*span)]) for span in ordered)
            found.append(Entity(f"e{len(found) + 1}", mentions, type=type))
    return Annotated(_with_speakers(document), Annotation(tuple(found)))


def _with_speakers(document: Document) -> Document:
    """The turns become the tokens' speakers, which a file keeps."""
    tokens = list(document.tokens)
    for turn in document.turns:
        for index in range(*document.token_span(turn.start, turn.end)):
            tokens[index] = tokens[index]._replace(speaker=turn.speaker or None)
    return replace(document, tokens=tuple(tokens))


if __name__ == "__main__":
    output = Path(sys.argv[1] if sys.argv[1:] else "text")
    for genre in GENRES:
        records = ({"id": id, "text": text} for id, text in trainable(genre).items())
        write_lines(output / "raw" / f"en-{genre}.jsonl", records)
    own = [corpus("follow-ups/train-written.jsonl"), *sorted(FOLDER.glob("chats/*.jsonl"))]
    corpora = {
        "decisions": decisions(FOLDER / "decisions", partial=False),
        "decision-links": decisions(FOLDER / "decisions", partial=True),
        "decision-variants": varied(FOLDER / "decisions"),
        "chats-written": written(own),
        "chats-canard": rewritten(corpus("follow-ups/train.jsonl")),
        "chats-answers": rewritten(corpus("follow-ups/train-answers.jsonl")),
    }
    for language, split in product(("en", "de"), ("train", "dev")):
        corpora[f"marked-{language}.{split}"] = whole(language, split)
    for name, documents in corpora.items():
        found = list(documents)
        formats.write(found, "json", output / f"{name}.json")
        print(f"{name}: {len(found):,} texts, {sum(len(d.tokens) for d, _ in found):,} tokens")
