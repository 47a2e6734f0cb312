"""A language's `frequencies.tsv.gz`, which tells the words of the dictionary from names."""

import gzip
from functools import cache

from anaphora.lang import resource
from anaphora.model import Language
from anaphora.people.names.proper import romanised


@cache
def frequencies(language: Language) -> dict[str, str]:
    """The rest of each word's row, as `recipes/count_words.py` describes it. It may be empty."""
    path = resource(language, "frequencies.tsv.gz")
    text = gzip.decompress(path.read_bytes()).decode() if path else ""
    return dict(line.split("\t", 1) for line in text.splitlines())


def lower_share(word: str, language: Language) -> float:
    """The share of a word's uses within a sentence that are in lower case; 0 if it is unknown."""
    row = frequencies(language).get(romanised(word))
    return float(row.split("\t")[1]) if row else 0
