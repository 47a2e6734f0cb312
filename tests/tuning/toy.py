"""An engine whose best settings are known, and a corpus for it.

Every word is a mention, and words that differ only in case or a final *s* corefer.
"""

import random
from collections import Counter

from anaphora.engines.protocol import Resolution
from anaphora.model import Annotated, Annotation, Entity, Mention
from anaphora.settings import Catalogue, KnowledgeSource, switch
from anaphora.text.segmentation import from_words

WORDS = "ant ape bat bee cat cow dog doe elk eel fox fly".split()
CALLS = Counter()


def _source(name, baseline, best, **more):
    return KnowledgeSource(name=name, help=f"About {name}.", baseline=baseline, best=best, **more)


SOURCES = (
    *(_source(f"W.{name}", 0, 10, range=(-5, 30), group="W") for name in ("x", "y", "idle")),
    _source("reach", 1, 10, range=(1, 1000), behaviours=(1, 3, 10, 30, 100), importance=1),
    switch("idle", "Does <nothing>.", importance=2),
    _source("lock", 0, 0, behaviours=(0, 1, 2), coupled=("key",), importance=5),
    _source("key", "a", "a", behaviours=("a", "b"), importance=3),
    switch("Fold.case", "Ignore case.", best=False, importance=9, group="Fold"),
    switch("Fold.plural", "Ignore a final s.", importance=9, group="Fold"),
    switch("Fold.rest", "Compare initials only.", best=False, importance=9, group="Fold"),
)


def catalogue(language):
    return Catalogue(SOURCES, {"default": {}})


class Toy:
    def __init__(self, setup):
        self.setup = setup

    def prepare(self, document, mentions=None, *, hints=None, cache=None):
        CALLS["prepare"] += 1
        if cache and cache.get(document.text) is None:
            CALLS["parse"] += 1
            cache.put(document.text, b"parsed")
        return document, mentions or [Mention(t.start, t.end, t.form) for t in document.tokens]

    def resolve(self, prepared, settings, *, explain=False):
        CALLS["resolve"] += 1
        document, mentions = prepared
        astray = abs(settings["W.x"] - 18) + abs(settings["W.y"] - 4)
        unlocked = (settings["lock"], settings["key"]) == (2, "b")
        chains, latest = [], {}
        for index, mention in enumerate(mentions):
            word = mention.text.lower() if settings["Fold.case"] else mention.text
            word = word.removesuffix("s") if settings["Fold.plural"] else word
            word = word[0] if settings["Fold.rest"] else word
            seen, chain = latest.get(word, (index, None))
            if (
                chain is None
                or index - seen > settings["reach"]
                or index * 7 % 100 < astray
                or (word[0] in "aAbB" and not unlocked)
                or self.setup.veto(settings, document, mention, chain)
            ):
                chains.append(chain := [])
            chain.append(mention)
            latest[word] = index, chain
        entities = (
            Entity(f"e{n}", tuple(chain), type=kind(chain[0].text))
            for n, chain in enumerate(chains, 1)
        )
        return Resolution(Annotation(tuple(entities)))


build = Toy


def kind(word):
    return "person" if word[0].lower() in "cde" else "animal"


def annotated(seed, sentences=15):
    """A document of six words a sentence."""
    rng = random.Random(seed)

    def word():
        return rng.choice((str.lower, str.title))(rng.choice(WORDS)) + "s" * (rng.random() < 0.3)

    document = from_words([[word() for _ in range(6)] for _ in range(sentences)], id=f"d{seed}")
    chains = {}
    for token in document.tokens:
        mention = Mention(token.start, token.end, token.form)
        chains.setdefault(token.form.lower().removesuffix("s"), []).append(mention)
    entities = (Entity(name, tuple(chain), type=kind(name)) for name, chain in chains.items())
    return Annotated(document, Annotation(tuple(entities)))
