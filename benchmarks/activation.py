"""The activation resolver: its scores beside the paper's Table 10, and its speed on whole books."""

import time
from collections.abc import Iterator
from dataclasses import replace

from platformdirs import user_cache_path

from anaphora.analysis.pipelines import DEFAULT_PIPELINES, pipeline_path
from anaphora.api.options import Options
from anaphora.api.pipeline import Pipeline
from anaphora.model import Annotated, Language
from anaphora.scoring import FIVE, Counts, count, total
from anaphora.store.cache import DiskCache
from anaphora.text.decoding import read_text
from anaphora.tuning import corpora
from benchmarks.common import corpus, seconds, table, tokens_only

BALZAC = "fr-litbank/dev/balzac-maison-chat-pelote.sacr"
TABLE_10 = {"VA6T": (0.74, 0.77, 0.56, 0.57, 0.91), "PG31P": (0.82, 0.42, 0.05, 0.42, 0.58)}
BOOKS: dict[str, tuple[str, Language]] = {
    "Le Père Goriot": ("raw/fr/Le-pere-Goriot.txt", "fr"),
    "Pride and Prejudice": ("raw/en/1342_pride_and_prejudice.txt", "en"),
}


def _scores(name: str, options: Options, given: bool) -> Iterator[tuple[str, Counts]]:
    """The counts of each preset on a corpus."""
    loaded = corpora.load(corpus(name), options)
    pipeline = Pipeline(replace(options, language=loaded.language))
    cache = DiskCache(user_cache_path("anaphora") / "analyses")
    keys = [Annotated(tokens_only(document), key) for document, key in loaded.documents]
    prepared = [
        pipeline.prepare(text, key.mentions() if given else None, cache=cache) for text, key in keys
    ]
    catalogue = options.catalogue(loaded.language)
    settings = {f"`{p}`": catalogue.settings(p) for p in ("paper", "default", "tuned")}
    for label, values in settings.items():
        responses = (document.entities(values) for document in prepared)
        yield (
            label,
            total(
                count(key, Annotated(key.document, response), measures=(*FIVE, "ceafe"))
                for key, response in zip(keys, responses, strict=True)
            ),
        )


def table_10() -> str:
    """The five measures with given mentions."""
    rows = [
        (f"*{text}*", "Table 10", *(f"{v:.2f}" for v in (*values, sum(values) / 5)))
        for text, values in TABLE_10.items()
    ]
    for title, name, options in (
        ("gum/dev", "gum/dev", Options("activation", "en")),
        ("democrat/dev", "democrat/dev", Options("activation", "fr")),
        ("Balzac, persons", BALZAC, Options("activation", "fr", types=("person",))),
    ):
        for label, counts in _scores(name, options, given=True):
            rows.append((title, label, *(f"{counts.value(m):.3f}" for m in (*FIVE, "five"))))
    return table(("Text", "Settings", "MUC", "B³", "Kappa", "C", "H", "Mean"), rows)


def found_mentions() -> str:
    """CoNLL F1 when the engine finds the mentions itself."""
    rows = []
    for name, options in (
        ("gum/dev", Options("activation", "en")),
        ("litbank/dev", Options("activation", "en", "characters")),
        ("democrat/dev", Options("activation", "fr")),
    ):
        scores = dict(_scores(name, options, given=False))
        values = (scores[f"`{preset}`"].conll for preset in ("paper", "default", "tuned"))
        rows.append((name, options.scheme, *(f"{100 * value:.1f}" for value in values)))
    return table(("Corpus", "Scheme", "`paper`", "`default`", "`tuned`"), rows)


class _Parses(dict[str, bytes]):
    put = dict.__setitem__


def _costs(text: str, language: Language, runs: int = 1) -> tuple[int, int, float, float]:
    """Tokens, entities, the time of a whole run, and the time with the parse already made."""
    pipeline, parses = Pipeline(Options("activation", language)), _Parses()
    pipeline.prepare(text[:500])

    def run() -> tuple[int, int]:
        prepared = pipeline.prepare(text, cache=parses)
        return len(prepared.document.tokens), len(prepared.resolve().entities)

    start = time.process_time()
    sizes = run()
    everything = time.process_time() - start
    # A mean, since the best of several short runs would be one that no garbage collection fell in.
    return *sizes, everything, seconds(lambda: [run() for _ in range(runs)], 1) / runs


def books() -> str:
    """Whole books from raw text, and how the cost grows."""
    import spacy

    texts = {title: read_text(corpus(name)) for title, (name, _) in BOOKS.items()}
    costs = {title: _costs(texts[title], language) for title, (_, language) in BOOKS.items()}
    novel = texts["Pride and Prejudice"]
    tenth = novel[: len(novel) // 10]
    part, whole = _costs(tenth, "en", runs=10), costs["Pride and Prejudice"]
    nlp = spacy.load(pipeline_path(DEFAULT_PIPELINES["en"]))
    paragraphs = tenth.split("\n\n")
    parse = seconds(lambda: list(nlp.pipe(paragraphs)), 2)
    rows = [
        (f"*{title}*", f"{tokens:,}", f"{entities:,}", f"{everything:.1f}", f"{rest:.1f}")
        for title, (tokens, entities, everything, rest) in costs.items()
    ]
    return (
        table(("Text", "Tokens", "Entities", "Seconds in all", "Without the parse"), rows)
        + f"\n\nAll of *Pride and Prejudice* costs {whole[2] / part[2]:.1f} times its first tenth"
        f" ({whole[3] / part[3]:.1f} times without the parse). On that tenth, all but the parse"
        f" takes {part[3] / parse:.2f} of the time that `en_core_web_md` takes to parse it."
    )


FIGURES = {
    "activation-table-10": table_10,
    "activation-found-mentions": found_mentions,
    "activation-books": books,
}
