"""Fit from nothing the weights that tell who speaks to whom.

    python -m recipes.speakers CORPORA [MODEL]

It resolves the texts of `recipes/speaker_labels.py`, 600,000 words, and writes `speakers.json` and
`turns.json` to the model's `fitted/`. MODEL is `small` (the default), `large` or a folder. French
is read by that model if it serves French, and else by the small French one.
"""

import sys
from functools import cache
from pathlib import Path

from anaphora.api.options import Options
from anaphora.api.pipeline import Pipeline
from anaphora.engines.learned.folder import describe, located
from anaphora.model import Annotated, Document
from anaphora.training.speaker_labels import chains
from anaphora.training.speakers import fit, sequences
from recipes.speaker_labels import training_texts


def main(corpora: str, model: str = "small") -> None:
    folder = located(Path(model), "en")
    about = describe(folder)

    @cache
    def pipeline(language: str, scheme: str) -> Pipeline:
        own = folder if language in (about.language, *about.others) else None
        return Pipeline(Options(language=language, scheme=scheme, model=own))

    def resolve(document: Document, language: str, scheme: str) -> Annotated:
        return chains(pipeline(language, scheme), document)

    fit(sequences(training_texts(Path(corpora), resolve))).save(folder, about.language)


if __name__ == "__main__":
    main(*sys.argv[1:])
