"""The unannotated documents among which the merge decision meets namesakes and strangers."""

import random
from collections.abc import Iterator
from itertools import islice

from benchmarks.across import records

UNRELATED = ("legal", "calls", "forum", "meetings", "clinical", "science")
"""Genres in which a first name, or *the Court*, means another in every document."""


def documents() -> Iterator[dict]:
    """Each has an `id`, a `text`, and the `source` that it was cut from."""
    chance = random.Random(0)
    for article in records("raw/en-encyclopedia.jsonl"):
        id, text = article["id"], article["text"]
        if id.startswith(("wikitext", "cmu")):
            for number, piece in enumerate(islice(_pieces(text, chance), 6)):
                yield {"id": f"{id}#{number}", "source": id, "text": piece}
        elif " born " in text[:2500] or "(born" in text[:300] or chance.random() < 0.2:
            yield {"id": id, "source": id, "text": text[:3000]}
    for article in records("tne/train.json")[:1500] + records("raw/en-news.jsonl")[::2]:
        yield {"id": article["id"], "source": article["id"], "text": article["text"][:4000]}
    for genre in UNRELATED:
        for record in chance.sample(records(f"raw/en-{genre}.jsonl"), 25):
            id = f"{genre}/{record['id']}"
            yield {"id": id, "source": id.partition("#")[0], "text": record["text"][:2500]}


def _pieces(text: str, chance: random.Random) -> Iterator[str]:
    """An article as several pages on its subject, each under its title."""
    title, *paragraphs = filter(str.strip, text.split("\n"))
    piece, size = "", chance.choice((300, 800, 1500, 3000))
    for paragraph in paragraphs:
        piece += f"\n\n{paragraph}"
        if len(piece) > size:
            yield title[:80] + piece
            piece, size = "", chance.choice((300, 800, 1500, 3000))
