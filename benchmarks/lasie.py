"""The experiments of Azzam, Humphreys and Gaizauskas (1998), and their open question."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from anaphora import formats
from anaphora.analysis.pipelines import DEFAULT_PIPELINES, pipeline_path
from anaphora.api.options import Options
from anaphora.api.pipeline import Pipeline
from anaphora.engines import registry
from anaphora.model import Annotated, Annotation, Document, Mention, Scheme
from anaphora.scoring import Conditions, Counts, bootstrap, total
from anaphora.scoring.alignment import Alignment, align
from anaphora.scoring.contrast import linked_by_one
from anaphora.scoring.counts import count_aligned
from anaphora.settings import Settings
from anaphora.text.decoding import read_text
from anaphora.text.pronouns import pronoun
from anaphora.text.segmentation import segment
from benchmarks.common import corpus, seconds, table, tokens_only
from benchmarks.tuning import scratch_cache

MEASURES = ("muc", "bcub", "ceafe", "weak_pronoun")
CONDITIONS: dict[str, tuple[str, Scheme, bool]] = {
    "GUM, spaCy": ("gum/dev", "all", False),
    "GUM, gold trees": ("gum/dev", "all", True),
    "LitBank, spaCy": ("litbank/dev", "characters", False),
}
SIMILARITY, FOCUS, COMBINED = "Similarity, level 2", "Focus, level 2", "Combined, level 2"
NO_PRONOUNS = "Similarity, level 2, no pronouns"
MAIN_CLAUSE, NO_MAIN_CLAUSE = "Focus, level 2, main_clause", "Focus, default, no main_clause"
SYSTEMS: dict[str, tuple[str, str, Settings]] = {
    **{
        f"{engine.title()}, level {level}": (engine, f"level{level}", {})
        for level in range(3)
        for engine in ("similarity", "focus")
    },
    COMBINED: ("focus", "level2", {"fallback": True}),
    NO_PRONOUNS: ("similarity", "level2", {"pronouns": False}),
    MAIN_CLAUSE: ("focus", "level2", {"main_clause": True}),
    NO_MAIN_CLAUSE: ("focus", "default", {"main_clause": False}),
    "Similarity, default": ("similarity", "default", {}),
    "Focus, default": ("focus", "default", {}),
    "Combined, default": ("focus", "default", {"fallback": True}),
    "`activation`": ("activation", "default", {}),
    "`learned`": ("learned", "default", {}),
}
COMPARED = [
    system for system in SYSTEMS if system not in (NO_PRONOUNS, MAIN_CLAUSE, NO_MAIN_CLAUSE)
]


class Outcome(NamedTuple):
    """One system on one corpus, by document."""

    keys: list[Annotation]
    responses: list[Annotation]
    alignments: list[Alignment]
    counts: list[Counts]


def _input(document: Document, trees: bool) -> Document:
    bare = segment(tokens_only(document), "en")
    if not trees:
        return bare
    tokens = tuple(token._replace(speaker=None) for token in document.tokens)
    return replace(bare, tokens=tokens, sentences=document.sentences)


def _outcome(keys: list[Annotated], responses: list[Annotation]) -> Outcome:
    alignments = [
        align(key, Annotated(key.document, response), Conditions())
        for key, response in zip(keys, responses, strict=True)
    ]
    counts = [count_aligned(alignment, Conditions(), MEASURES) for alignment in alignments]
    return Outcome([key.annotation for key in keys], responses, alignments, counts)


@cache
def outcomes(condition: str) -> dict[str, Outcome]:
    """Every system under one condition. `learned` reads no trees, so has no row with gold ones."""
    name, scheme, trees = CONDITIONS[condition]
    keys = [Annotated(_input(d, trees), key) for d, key in formats.read(corpus(name))]
    found = {}
    with scratch_cache() as parses:
        for engine_name in registry.ENGINES:
            if trees and engine_name == "learned":
                continue
            options = Options(engine_name, "en", scheme, trees=trees)
            pipeline = Pipeline(options)
            prepared = [pipeline.prepare(key.document, cache=parses) for key in keys]
            for system, (used, preset, changes) in SYSTEMS.items():
                if used == engine_name:
                    settings = options.catalogue("en").settings(preset, changes)
                    responses = [own.entities(settings) for own in prepared]
                    found[system] = _outcome(keys, responses)
    return found


def _percent(*values: float) -> str:
    return "/".join(f"{100 * value:.1f}" for value in values)


def _by_condition(systems: list[str], cell) -> str:
    rows = [
        (
            system,
            *(cell(outcomes(c)[system]) if system in outcomes(c) else "" for c in CONDITIONS),
        )
        for system in systems
    ]
    return table(("", *CONDITIONS), rows)


def _muc(outcome: Outcome) -> str:
    counts = total(outcome.counts)
    return f"{_percent(*counts.score('muc'))} ({_percent(counts.conll)})"


def _entities(annotation: Annotation) -> Mapping[Mention, frozenset[Mention]]:
    """The chain of each mention that is in one."""
    chains = (frozenset(entity.mentions) for entity in annotation if len(entity.mentions) > 1)
    return {mention: chain for chain in chains for mention in chain}


def _third_person_recall(outcome: Outcome) -> float:
    """Weak recall without *I* and *you*, which the two engines treat alike."""
    hits = []
    for key, response in zip(outcome.keys, outcome.responses, strict=True):
        found = _entities(response)
        for mention, chain in _entities(key).items():
            entry = pronoun(mention.text, "en")
            if entry and entry.person == 3:
                hits.append(len(chain & found.get(mention, frozenset())) > 1)
    return sum(hits) / len(hits)


def _weak(outcome: Outcome) -> str:
    recall, precision, _ = total(outcome.counts).score("weak_pronoun")
    return f"{_percent(recall, precision)} ({_percent(_third_person_recall(outcome))})"


def _only(one: Outcome, other: Outcome) -> list[bool]:
    pairs = zip(one.alignments, other.alignments, strict=True)
    return [in_key for pair in pairs for in_key in linked_by_one(*pair)]


def overlap() -> str:
    """The counts of section 4.4."""
    rows = []
    for linked, words in ((True, "has an antecedent"), (False, "has none")):
        for one, other in ((FOCUS, SIMILARITY), (SIMILARITY, FOCUS)):
            counts = (_only(outcomes(c)[one], outcomes(c)[other]) for c in CONDITIONS)
            label = f"Only {one.split(',')[0].lower()} links it, and it {words}"
            rows.append((label, *(found.count(linked) for found in counts)))
    return table(("Pronouns at level 2", *CONDITIONS), rows)


def _gains(heading: str, rivals: dict[str, tuple[str, str]]) -> str:
    """For each pair of systems, the second's gain in weak pronoun F, with its interval."""
    rows, measure = [], "weak_pronoun"
    for label, pair in rivals.items():
        cells = []
        for condition in CONDITIONS:
            gap = bootstrap(*(outcomes(condition)[s].counts for s in pair), [measure])[measure]
            low, high = gap.interval
            cell = f"{100 * gap.difference:+.1f} [{100 * low:+.1f}, {100 * high:+.1f}]"
            cells.append(f"**{cell}**" if low > 0 or high < 0 else cell)
        rows.append((label, *cells))
    return table((heading, *CONDITIONS), rows)


def question() -> str:
    """What focus adds to similarity, alone and combined."""
    rivals = {
        f"{rival}, {preset}": (f"Similarity, {preset}", f"{rival}, {preset}")
        for preset in ("level 2", "default")
        for rival in ("Focus", "Combined")
    }
    return _gains("Gain over similarity", rivals)


def main_clause() -> str:
    """What focus gains when a subordinate clause leaves the actor focus alone."""
    rivals = {"Level 2": (FOCUS, MAIN_CLAUSE), "Default": (NO_MAIN_CLAUSE, "Focus, default")}
    return _gains("Gain from `main_clause`", rivals)


def cost() -> str:
    """Resolving against parsing, and the whole of a novel against its first tenth."""
    import spacy

    text = read_text(corpus("raw/en/1342_pride_and_prejudice.txt"))
    tenth, whole = (segment(Document(part), "en") for part in (text[: len(text) // 10], text))
    nlp = spacy.load(pipeline_path(DEFAULT_PIPELINES["en"]))
    parse = seconds(lambda: list(nlp.pipe(tenth.text.split("\n\n"))))
    growth = len(whole.tokens) / len(tenth.tokens)
    rows = []
    with scratch_cache() as parses:
        for name in ("similarity", "focus"):
            options = Options(name, "en")
            engine = registry.build(name, options.setup("en"))

            def resolve(document: Document, engine=engine, options=options) -> None:
                engine.resolve(engine.prepare(document, cache=parses), options.settings("en"))

            resolve(tenth)
            resolve(whole)
            short, long = (seconds(partial(resolve, part), 2) for part in (tenth, whole))
            rows.append((f"`{name}`", f"{short / parse:.2f}", f"{10 * long / short / growth:.1f}"))
    return table(("Engine", "Resolving / spaCy's parse", "Cost of ten times the text"), rows)


FIGURES = {
    "lasie-table-1": lambda: _by_condition([*COMPARED, NO_PRONOUNS], _muc),
    "lasie-table-3": lambda: _by_condition(COMPARED[COMPARED.index(SIMILARITY) :], _weak),
    "lasie-overlap": overlap,
    "lasie-question": question,
    "lasie-main-clause": main_clause,
    "lasie-cost": cost,
}
