"""The raw texts that labels point into, and which of them training must leave alone."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from anaphora.store.files import write_atomically
from benchmarks.common import corpus

FOLDER = Path(__file__).parent
FORMAT_VERSION = 1
GENRES = (
    *("calls", "chats", "clinical", "docs", "encyclopedia", "forum"),
    *("legal", "meetings", "news", "policies", "science"),
)
HALVES = ("read", "scored")
_MARKDOWN = ("chats", "docs", "forum", "policies")


class LabelError(Exception):
    """Labels or answers that do not fit their text."""


class Passage(NamedTuple):
    """The characters `start:end` of the raw text `id`. Labels count from its start."""

    genre: str
    id: str
    start: int
    end: int
    text: str

    @property
    def markup(self) -> str | None:
        return "markdown" if self.genre in _MARKDOWN else None

    @property
    def digest(self) -> str:
        return digest_of(self.text)

    def fields(self) -> dict[str, Any]:
        """What a stored record says of its passage: everything but the text."""
        place = {"genre": self.genre, "id": self.id, "start": self.start, "end": self.end}
        return {"format_version": FORMAT_VERSION, **place, "digest": self.digest}


def digest_of(text: str) -> str:
    """What labels store of a text, to tell whether it has changed."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@cache
def raw_texts(genre: str) -> dict[str, str]:
    """A genre's texts by id. A chat is its messages, each after `User:` or `Assistant:`."""
    records = read_lines(corpus(f"raw/en-{genre}.jsonl"))
    return {r["id"]: r["text"] if "text" in r else transcript(r["messages"]) for r in records}


def transcript(messages: Iterable[dict[str, str]]) -> str:
    """Chat messages as one text."""
    return "\n\n".join(f"{m['role'].capitalize()}: {m['content']}" for m in messages)


def passage_of(record: dict[str, Any]) -> Passage:
    """The passage of a stored record. Raises `LabelError` if its text is missing or changed."""
    genre, id, start, end = (record[key] for key in Passage._fields[:4])
    if record["format_version"] != FORMAT_VERSION:
        raise LabelError(f"The labels of {id} are in a later format. Update this repository.")
    passage = Passage(genre, id, start, end, raw_texts(genre).get(id, "")[start:end])
    if passage.digest != record["digest"]:
        raise LabelError(
            f"raw/en-{genre}.jsonl lacks the text that was labelled at {start}:{end} of {id}. "
            "Use the copy of the corpus that the labels were made on."
        )
    return passage


@cache
def held_out() -> dict[str, dict[str, list[str]]]:
    """By genre, the ids in each of `HALVES`, and in `elsewhere` those in other evaluation sets."""
    return json.loads((FOLDER / "held-out.json").read_text("utf-8"))["genres"]


def trainable(genre: str) -> dict[str, str]:
    """The texts of a genre that a model may learn from, by id."""
    barred = {id for ids in held_out()[genre].values() for id in ids}
    return {id: text for id, text in raw_texts(genre).items() if id not in barred}


def read_lines(path: Path) -> Iterator[dict[str, Any]]:
    """The records of a JSON Lines file."""
    with open(path, encoding="utf-8") as file:
        yield from (json.loads(line) for line in file if line.strip())


def write_lines(path: Path, records: Iterable[dict[str, Any]]) -> None:
    """Write records as JSON Lines."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = (json.dumps(r, ensure_ascii=False, separators=(",", ":")) + "\n" for r in records)
    write_atomically(path, "".join(lines))
