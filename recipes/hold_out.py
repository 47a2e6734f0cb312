"""Choose the raw English documents that no model may learn from: `python -m recipes.hold_out`.

It wrote labels/held-out.json, which is fixed: the benchmark of genres is drawn from it.
"""

import hashlib
import json
import re
from collections.abc import Iterable

from anaphora.store.files import write_atomically
from benchmarks.common import SHARED, corpus, texts
from labels.passages import shingles
from labels.texts import FOLDER, FORMAT_VERSION, GENRES, HALVES, raw_texts

TRAINED = ("tne/train.json", "craft/train.json", "gap/gap-development.tsv", "gum/train")
EVALUATED = (
    *("tne/dev.json", "craft/dev.json", "gap/gap-validation.tsv", "gum/dev", "gum/noncommercial"),
    *("codi-crac/dev.json", "xquad/en.json", "follow-ups/dev-mtrag.jsonl"),
    *("follow-ups/dev-canard.jsonl", "across/evaluation-only/linked-dev.jsonl"),
)
SHARE, FEWEST = 0.18, 12
"""The share of a genre's works that is held out, and the least number, if so many are unseen."""
COPIED = 3
"""A document is in a corpus if they share so many shingles."""


def work(genre: str, id: str) -> str:
    """What the parts of one long text, or a visit and its note, have in common."""
    return id.partition("-")[0] if genre == "clinical" else id.partition("#")[0]


def shingles_of(names: Iterable[str]) -> set[str]:
    """Those of some corpora. Only CoNLL-U needs parsing for its words to stand in a row."""
    found: set[str] = set()
    for path in map(corpus, names):
        for text in texts(path) if path.is_dir() else [path.read_text("utf-8")]:
            found |= shingles(re.sub(r"\\(n|u[0-9a-f]{4})", " ", text))
    return found


def choose(genre: str, taught: list[str], trained: set[str], evaluated: set[str]) -> dict:
    """The ids of a genre's two halves, and of those other documents that evaluation sets hold."""
    works = {id: work(genre, id) for id in raw_texts(genre)}
    seen, elsewhere = {works[id] for id in taught}, []
    for id, text in raw_texts(genre).items():
        own = shingles(text)
        if len(own & trained) >= COPIED:
            seen.add(works[id])
        if len(own & evaluated) >= COPIED:
            elsewhere.append(id)
    unseen = sorted({*works.values()} - seen, key=lambda w: hashlib.sha256(w.encode()).digest())
    chosen = unseen[: max(FEWEST, round(SHARE * len({*works.values()})))]
    halves = {h: [id for id in works if works[id] in chosen[n::2]] for n, h in enumerate(HALVES)}
    return halves | {"elsewhere": [id for id in elsewhere if works[id] not in chosen]}


if __name__ == "__main__":
    taught = json.loads((FOLDER / "taught.json").read_text("utf-8"))
    trained, evaluated = shingles_of(TRAINED), shingles_of(EVALUATED)
    for cases in (SHARED / "cases").glob("*.jsonl"):
        evaluated |= shingles(cases.read_text("utf-8"))
    genres = {genre: choose(genre, taught.get(genre, []), trained, evaluated) for genre in GENRES}
    content = {"format_version": FORMAT_VERSION, "genres": genres}
    write_atomically(FOLDER / "held-out.json", json.dumps(content, indent=0) + "\n")
