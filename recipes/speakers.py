"""Fit a model's attributor of speech: `python -m recipes.speakers LANGUAGE [MODEL]`.

MODEL is `small` (the default), `large` or a folder, for LANGUAGE. The small English model's weights
are fitted from nothing, on every language, and are also those of the rule engines. Any other model
fits them further on its own languages. The texts are those of `recipes/speaker_labels.py`: 800,000
words of English, 250,000 of French and 130,000 of Spanish.
"""

import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from anaphora import lang
from anaphora.api.options import Options
from anaphora.api.pipeline import Pipeline
from anaphora.engines.learned.folder import describe, located, shipped
from anaphora.model import Document
from anaphora.training.speaker_examples import examples
from anaphora.training.speaker_labels import Labelled, Resolved, resolved
from anaphora.training.speakers import Weights, calibrate, fit
from recipes.speaker_labels import annotated_texts, dev_excerpts, labelled, training_excerpts

PARTS = {"en": 75, "fr": 10, "es": 3}
"""How many parts of raw novels are read with hidden tags."""
VARIANTS = 3
"""Copies of each text, each without a third of the tags that are left."""


def main(language: str = lang.DEFAULT, model: str = "small") -> None:
    folder = located(Path(model), language)
    about = describe(folder)
    served = [code for code in PARTS if code in (about.language, *about.others)]
    anew = folder == shipped(lang.DEFAULT)

    @cache
    def pipeline(language: str, scheme: str) -> Pipeline:
        own = folder if language in served else None
        return Pipeline(Options(language=language, scheme=scheme, model=own))

    def resolve(document: Document, language: str, scheme: str = "all") -> Resolved:
        found = resolved(pipeline(language, scheme), document, language)
        return found if language in served else found._replace(states=None)

    def texts() -> Iterator[Labelled]:
        for code in PARTS if anew else served:
            yield from annotated_texts(code, resolve)
            for excerpts in training_excerpts(code, PARTS[code]):
                yield labelled(excerpts, resolve(Document(excerpts.text), code))

    data = examples(texts(), VARIANTS)
    start = None if anew else Weights.shipped(lang.DEFAULT, data.vectors.shape[1])
    fit(data, start).save(folder, about.language)
    dev = (excerpts for code in served for excerpts in dev_excerpts(code))
    unseen = (labelled(e, resolve(Document(e.text), e.language)) for e in dev)
    calibrate(unseen, folder, about.language)


if __name__ == "__main__":
    main(*sys.argv[1:])
