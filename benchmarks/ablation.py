"""What each rule beside the network is worth: the change in a score when it is switched off.

    python -m benchmarks.ablation [--model MODEL] [--sets NAME ...] [--sources NAME ...]

Each text is encoded once, and once more for each `span.` source. All of it takes about an hour on
one core with the small models.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from anaphora import Result, formats, lang
from anaphora.api.inputs import Text, with_markup
from anaphora.api.options import Options
from anaphora.api.pipeline import Pipeline
from anaphora.api.result import annotated
from anaphora.model import Annotated, Document
from anaphora.scoring import CONLL, count, total
from anaphora.settings import Settings
from benchmarks import genres, probes, quotations
from benchmarks.common import corpus, table, tokens_only
from benchmarks.tuning import scratch_cache
from labels.items import load


class TestSet(NamedTuple):
    """Some texts, the options to read them with, and their scores out of 100 by name."""

    texts: Sequence[Text]
    options: Options
    scores: Callable[[Iterator[Result]], dict[str, float]]


def _conll(name: str, options: Options, form: Callable[[Document], Document]) -> TestSet:
    keys: list[Annotated] = list(formats.read(corpus(name)))

    def scores(results: Iterator[Result]) -> dict[str, float]:
        pairs = zip(keys, map(annotated, results), strict=True)
        return {name: 100 * total(count(*pair, measures=CONLL) for pair in pairs).conll}

    return TestSet([form(key.document) for key in keys], options, scores)


def _raw(document: Document) -> Document:
    return Document(document.text, document.id)


def _pdnc() -> TestSet:
    novels = [json.loads(p.read_text("utf-8")) for p in sorted(corpus("pdnc").glob("*.json"))]

    def scores(results: Iterator[Result]) -> dict[str, float]:
        found = sum(map(quotations.judged, novels, results), Counter())
        names = {"PDNC speakers": "speaker", "PDNC *I* and *you*": "persons", "PDNC cast": "cast"}
        return {name: 100 * found[key] / found[f"{key} of"] for name, key in names.items()}

    return TestSet([novel["text"] for novel in novels], Options(language="en"), scores)


def _genres() -> TestSet:
    passages = list(load(None))

    def scores(results: Iterator[Result]) -> dict[str, float]:
        right = [
            judge.link_is_right(item)
            for labelled, judge in zip(passages, map(genres.Judge, results), strict=True)
            for item in labelled.items
            if item.label != "unclear"
        ]
        return {"working genres, links": 100 * fmean(right)}

    texts = [with_markup(each.passage.text, each.passage.markup) for each in passages]
    return TestSet(texts, Options(language="en"), scores)


def _cases() -> TestSet:
    cases = [*probes.cases("everyday"), *probes.cases("working-texts")]

    def scores(results: Iterator[Result]) -> dict[str, float]:
        held = [one for checks in map(probes.checks, results, cases) for one in checks]
        return {"short cases, checks": 100 * fmean(held)}

    return TestSet([Document(c["text"], language=c.get("lang")) for c in cases], Options(), scores)


def _dev(name: str, language: str, scheme: str = "all", form=tokens_only) -> Callable[[], TestSet]:
    return lambda: _conll(name, Options(language=language, scheme=scheme), form)


SETS: dict[str, Callable[[], TestSet]] = {
    "litbank": _dev("litbank/dev", "en", "characters"),
    "gum": _dev("gum/dev", "en"),
    "ontogum": _dev("ontogum/dev", "en", "ontonotes"),
    "codi-crac": _dev("codi-crac/dev.json", "en", form=lambda document: document),
    "democrat": _dev("democrat/dev", "fr"),
    "fr-litbank": _dev("fr-litbank/dev", "fr", "characters"),
    "ancora": _dev("ancora/dev.conllu", "es", form=_raw),
    "pdnc": _pdnc,
    "indiana": lambda: _conll(
        "books/indiana.json", Options(language="fr", scheme="characters", types=("person",)), _raw
    ),
    "genres": _genres,
    "cases": _cases,
}


def ablate(test: TestSet, trials: dict[str, Settings]) -> dict[str, dict[str, float]]:
    """The scores of each trial, which is some changes to the default settings."""
    pipeline = Pipeline(test.options)
    with scratch_cache() as cache:
        return {
            name: test.scores(
                pipeline.prepare(text, cache=cache).resolve(replace(test.options, changes=changes))
                for text in test.texts
            )
            for name, changes in trials.items()
        }


def report(model: Path | None, sets: Sequence[str], sources: Sequence[str] = ()) -> str:
    """A table with the default's scores, then the change for each switch and for all together."""
    catalogue = Options().catalogue(lang.DEFAULT)
    sources = sources or [s.name for s in catalogue.sources if s.best is True]
    off = {name: catalogue.source(name).baseline for name in sources}
    trials = {"default": {}, **{f"`{n}`": {n: off[n]} for n in off}, "all of these": off}
    found: dict[str, dict[str, float]] = {name: {} for name in trials}
    for name in sets:
        print(f"Ablating on {name}.", file=sys.stderr)
        test = SETS[name]()
        test = test._replace(options=replace(test.options, model=model))
        for trial, scores in ablate(test, trials).items():
            found[trial] |= scores
    base = found.pop("default")
    rows = [[trial, *(f"{own[k] - base[k]:+.2f}" for k in base)] for trial, own in found.items()]
    return table(["Without", *base], [["nothing", *(f"{v:.2f}" for v in base.values())], *rows])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", type=Path, help="`large`, or a folder; it must serve the sets")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--sources", nargs="+", default=(), help="by default, every switch")
    arguments = parser.parse_args()
    print(report(arguments.model, arguments.sets, arguments.sources))
