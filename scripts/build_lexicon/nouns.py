"""Each language's nouns with their likely senses."""

import math
import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from wordnet import Network, Synset

from anaphora.text.spelling import folded

MOST_SENSES = 4
LONGEST_NOUN = 2
RARE = 0.15
"""A sense is left out below this share of the commonest one's weight."""


class Sense(NamedTuple):
    synset: Synset
    weight: float
    capitalised: bool


Words = dict[str, list[Sense]]


def english(network: Network) -> Words:
    """Senses weighed by their counts in tagged text, then by WordNet's order."""
    return {
        lemma.replace("_", " "): [
            Sense(synset, synset.counts[lemma] + 1 / rank, lemma not in synset.words)
            for rank, synset in enumerate(synsets, 1)
        ]
        for lemma, synsets in network.senses.items()
    }


def french(network: Network, wolf: Path, wiktionary: Path) -> Words:
    """French has no counts: a sense weighs by its sources and by its use in English."""
    trust: defaultdict[str, Counter[tuple[str, bool]]] = defaultdict(Counter)
    for path, weight in ((wolf, 1), (wiktionary, 4)):
        for line in path.read_text("utf-8").splitlines():
            if found := re.fullmatch(r"(\d+)-n\t(?:fra:)?lemma\t(.+)", line):
                trust[folded(found[2])][found[1], not found[2].islower()] += weight
    words = {}
    for lemma, links in trust.items():
        senses = []
        for (offset, capitalised), weight in links.items():
            synset = network.by_offset[offset]
            first = network.senses[synset.words[0].lower()][0] is synset
            use = 1 + first + math.log1p(synset.counts.total())
            senses.append(Sense(synset, weight * use**2, capitalised))
        words[lemma] = sorted(senses, key=lambda sense: (-sense.weight, sense.synset.offset))
    return words


def common_rows(words: Words, network: Network, language: str) -> list[tuple[str, ...]]:
    """A noun, its concepts, their types with the likeliest first, and its referent's sex."""
    corrected = corrections(language)
    rows = []
    for lemma in words.keys() | corrected.keys():
        senses = [s for s in words.get(lemma, ()) if not s.synset.instance]
        senses = [s for s in senses if not s.capitalised] or senses
        senses = [s for s in senses if s.weight >= RARE * senses[0].weight][:MOST_SENSES]
        concept, gender = corrected.get(lemma, (None, None))
        if concept:
            others = [s for s in senses if s.synset.name != concept]
            senses = [Sense(network.by_name[concept], math.inf, False), *others][:MOST_SENSES]
        if not senses or lemma.count(" ") >= LONGEST_NOUN:
            continue
        types: Counter[str] = Counter()
        for sense in senses:
            types[sense.synset.type] += sense.weight
        ranked = [name for name, _ in types.most_common()]
        if gender is None:
            gender = _gender(lemma, senses, language) if ranked[0] == "person" else ""
        concepts = " ".join(dict.fromkeys(s.synset.name for s in senses))
        rows.append((lemma, concepts, " ".join(ranked), gender))
    return rows


def proper_rows(words: Words, first_names: set[str]) -> list[tuple[str, ...]]:
    """Well-known places and organisations. A name that people bear too is left out."""
    rows = []
    for lemma, senses in words.items():
        named = [s.synset for s in senses if s.capitalised]
        if not named or lemma in first_names or named[0].type not in ("place", "organization"):
            continue
        kept = named[0].instance or named[0].type == "organization"
        minor = not named[0].counts and any(synset.type == "person" for synset in named)
        if kept and not minor:
            rows.append((lemma, named[0].name))
    return rows


def corrections(language: str) -> dict[str, tuple[str | None, str | None]]:
    """The model-labelled mends in `corrections.tsv`: a first concept, a sex, or both."""
    table = {}
    for line in Path(__file__).with_name("corrections.tsv").read_text("utf-8").splitlines()[1:]:
        code, concept, gender, lemmas = line.split("\t")
        if code == language:
            entry = concept or None, {"": None, "none": ""}.get(gender, gender)
            table |= dict.fromkeys(lemmas.split(), entry)
    return table


def _gender(lemma: str, senses: list[Sense], language: str) -> str:
    people = [sense.synset for sense in senses if sense.synset.type == "person"]
    if language == "en" and re.search(r"(woman|girl|maid|lady|wife)$", lemma):
        return "Fem"
    if language == "en" and lemma.endswith(("man", "boy")) and " man " in people[0].gloss[:30]:
        return "Masc"
    return people[0].gender if len({s.gender for s in people} - {""}) == 1 else ""
