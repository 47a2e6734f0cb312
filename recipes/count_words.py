"""Write `frequencies.tsv.gz` for each language that has raw text: python -m recipes.count_words

A row holds a word in ASCII, its rarity (minus the log of the share of passages that hold it), the
share of its uses within a sentence that are in lower case, and the number of different full names
of people that it is part of.
"""

import gzip
import math
import re
import tarfile
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from anaphora import lang
from anaphora.people.names.given_names import first_name_gender
from anaphora.people.names.proper import romanised
from anaphora.store.files import write_atomically
from benchmarks.across import records
from benchmarks.common import corpus

PASSAGE = 200
"""Words."""
LEAST = 4
"""Passages that must hold a word, unless it is in two full names."""
SOURCES = {
    "en": "raw/en-news raw/en-encyclopedia raw/en-legal raw/en-calls raw/en-forum tne/train",
    "fr": "raw/fr-news raw/fr-encyclopedia",
    "es": "raw/es-novels",
    "de": "raw/de-encyclopedia",
}
_TOKEN = re.compile(r"[^\W\d_]+|[.!?:\n\"“«(,]")


def texts(language: str) -> Iterator[str]:
    for name in SOURCES[language].split():
        found = records(f"{name}.jsonl" if name.startswith("raw") else f"{name}.json")
        yield from (record["text"][:60_000] for record in found)
    if language == "es":
        with tarfile.open(corpus("ancora/train.tar.xz")) as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                words = re.findall(r' wd="([^"]*)"', archive.extractfile(member).read().decode())
                yield " ".join(words).replace("_", " ")


def rows(language: str) -> Iterator[str]:
    spelt, given = cache(romanised), cache(lambda word: first_name_gender(word, language))
    holding, lower, inside = Counter(), Counter(), Counter()
    names, passages = set(), 0
    for text in texts(language):
        tokens = _TOKEN.findall(text)
        for start in range(0, len(tokens), PASSAGE):
            holding.update(set(map(spelt, tokens[start : start + PASSAGE])))
            passages += 1
        for before, word in pairwise(tokens):
            if before.isalpha() or before == ",":
                inside[spelt(word)] += 1
                lower[spelt(word)] += word.islower()
                if word.istitle() and before.istitle() and len(word) > 1 and given(before):
                    names.add((spelt(before), spelt(word)))
    bearers = Counter(word for name in names for word in name)
    for word, count in sorted(holding.items()):
        if word.isalpha() and (count >= LEAST or bearers[word] > 1):
            share = lower[word] / (inside[word] or 1)
            yield f"{word}\t{math.log(passages / count):.1f}\t{share:.1f}\t{bearers[word]}\n"


if __name__ == "__main__":
    for language in filter(SOURCES.__contains__, lang.LANGUAGES):
        path = lang.resource(language, "language.toml").with_name("frequencies.tsv.gz")
        write_atomically(path, gzip.compress("".join(rows(language)).encode(), mtime=0))
