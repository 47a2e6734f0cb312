"""Fit the decision whether two documents' entities are one: python -m recipes.fit_merges

It resolves the train parts of `across/` and 640,000 words of raw text with the small models, which
takes about four minutes, and writes `fitted/merges.json` in the default language's model. Run it
again when that model changes. The raw text supplies the namesakes that the marked collections
lack: one full name is taken for one person, and then several people are given one name.
It also supplies similar names with different bearers, which `labels/names.tsv` tells apart.
"""

import random
import zlib

from anaphora import fitted, lang
from anaphora.collection.described import VARIANT
from benchmarks.across import records, resolved
from recipes.merges import examples, texts
from recipes.merges.fitting import fit

MARKED = {"ecb-train": "en", "meantime-en-train": "en", "meantime-es-train": "es"}


def collections(chance: random.Random) -> list[examples.Example | examples.Labelled]:
    found = [
        examples.marked(resolved(records(f"across/{name}.jsonl"), language))
        for name, language in MARKED.items()
    ]
    raw = resolved(texts.documents(), "en")
    for half in (0, 1):
        own = [d for d in raw if zlib.crc32(d.record["source"].encode()) % 2 == half]
        if half == 0:
            found.append(examples.labelled(own))
        found.append(examples.made(own, chance))
    return found


if __name__ == "__main__":
    model, found = lang.model_folder(lang.DEFAULT), collections(random.Random(0))
    fitted.save(fit(found), model, lang.DEFAULT)
    chance = random.Random(0)
    short = [examples.described(example, chance) for example in found[:-1]]
    fitted.save(fit(short), model, lang.DEFAULT, VARIANT)
