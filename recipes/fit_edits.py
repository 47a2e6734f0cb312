"""Fit the chance that an edit of `anaphora rewrite` is right, for one model and language.

    python -m recipes.fit_edits en [--model FOLDER] [--dev-only]

Run it whenever the network has changed. It writes to `fitted/` in the model's folder. English takes
about three minutes of one core with the small model, and a quarter of an hour with the large one.
"""

import argparse
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from anaphora.engines.learned.folder import located
from anaphora.training.edits import Corpus, fit_edits
from benchmarks.edit_keys import as_running_text, documents


class Source(NamedTuple):
    """A corpus, and how many of its documents are read."""

    name: str
    documents: int | None = None
    partial: bool = False
    weight: float = 1.0


TRAIN = {
    "en": [
        Source("gum/train"),
        Source("fantasy/train", 12, partial=True, weight=0.3),
        Source("tne/train.json", 700, partial=True),
        Source("craft/train.json", 4, partial=True),
    ],
    # What convert_ancora.py writes.
    "es": [Source(str(Path("text/ancora.all.json").absolute()), 250)],
}
"""Any other language keeps the weights that it uses, and gets its own slope and level. For French,
that does better than weights from Democrat's narratives."""
DEV = {
    "en": [Source("gum/dev"), Source("tne/dev.json", 300, partial=True)],
    "es": [Source("ancora/dev.conllu")],
    "fr": [Source("democrat/dev")],
    # What convert_labels.py writes.
    "de": [Source(str(Path("text/marked-de.dev.json").absolute()))],
    "nl": [Source("openboek/dev.jsonlines")],
}


def corpora(sources: list[Source], language: str) -> list[Corpus]:
    """The sources as users would bring them."""
    return [
        Corpus(
            (as_running_text(each, language) for each in islice(documents(name), count)),
            partial,
            weight,
        )
        for name, count, partial, weight in sources
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("language", choices=DEV)
    parser.add_argument("--model", type=Path, help="a model's folder, or large")
    parser.add_argument("--dev-only", action="store_true", help="set only the slope and the level")
    code, model, quick = vars(parser.parse_args()).values()
    train = [] if quick else corpora(TRAIN.get(code, []), code)
    print(fit_edits(located(model, code), code, train, corpora(DEV[code], code)))
