"""The learned engine's answer for a long text, in a cache: its chains, and none of its words.

The vectors of a book's mentions would be a thousand times the size of the book.
"""

import hashlib
import math
from itertools import islice
from pathlib import Path

import numpy as np
from safetensors.numpy import load, save

from anaphora.engines.protocol import Resolution
from anaphora.fitted import FOLDER
from anaphora.model import ENTITY_TYPES, FORMS, Annotation, Document, Entity, Mention, Support
from anaphora.model.version import __version__
from anaphora.people.speech.states import States

_TYPES = (*ENTITY_TYPES, None)


def key_of(document: Document, model: Path, signature: str) -> str:
    """Stands for a segmented document, and for all that a resolver's answer depends on."""
    digest = hashlib.sha256(document.text.encode(errors="surrogatepass"))
    digest.update(np.array([token.start for token in document.tokens], np.int64).tobytes())
    digest.update(repr((document.sentences, document.paragraphs, document.turns)).encode())
    digest.update(" ".join(token.speaker for token in document.tokens if token.speaker).encode())
    for path in sorted(model.glob(f"{FOLDER}/*.json")):
        digest.update(path.read_bytes())
    return f"chains:{__version__}:{signature}:{document.language}:{digest.hexdigest()}"


def packed(resolution: Resolution) -> bytes:
    """A resolution that was made without hints, given mentions or explanations."""
    entities = resolution.annotation.entities
    mentions = [mention for entity in entities for mention in entity.mentions]
    supports = [mention.support for mention in mentions if mention.support]
    chains = ((int(e.id[1:]), _TYPES.index(e.type), len(e.mentions)) for e in entities)
    places = (
        (m.start, m.end, FORMS.index(m.form or "nominal"), len(s.pulls))
        for m, s in zip(mentions, supports, strict=True)
    )
    numbers = (
        (math.nan if m.confidence is None else m.confidence, *s[:-1])
        for m, s in zip(mentions, supports, strict=True)
    )
    arrays = {
        "chains": np.fromiter(chains, (np.int32, 3)),
        "places": np.fromiter(places, (np.int32, 4)),
        "numbers": np.fromiter(numbers, (np.float64, len(Support._fields))),
        "pulled": np.fromiter((p[:2] for s in supports for p in s.pulls), (np.int32, 2)),
        "pulls": np.fromiter((p[2] for s in supports for p in s.pulls), np.float64),
    }
    return save(arrays | (resolution.states._asdict() if resolution.states else {}))


def unpacked(stored: bytes, text: str) -> Resolution:
    """What `packed` was given, for the same text."""
    arrays = load(stored)
    pulls = zip(*arrays["pulled"].T.tolist(), arrays["pulls"].tolist(), strict=True)
    rows = zip(*arrays["places"].T.tolist(), *arrays["numbers"].T.tolist(), strict=True)
    mentions = (
        Mention(
            start,
            end,
            text[start:end],
            FORMS[form],
            None if math.isnan(confidence) else confidence,
            support=Support._make([*numbers, tuple(islice(pulls, count))]),
        )
        for start, end, form, count, confidence, *numbers in rows
    )
    entities = (
        Entity(f"e{number}", tuple(islice(mentions, size)), None, _TYPES[kind])
        for number, kind, size in arrays["chains"].tolist()
    )
    states = States(arrays["starts"], arrays["vectors"]) if "starts" in arrays else None
    return Resolution(Annotation(tuple(entities)), states=states)
