"""Language detection on single sentences."""

import random

from anaphora import lang
from anaphora.model import Document
from anaphora.text.detection import guess_language
from anaphora.text.segmentation import segment
from benchmarks.common import corpus, table, texts

TEXTS = {
    "en": ("raw/en-news.jsonl", "raw/en-meetings.jsonl", "raw/en-clinical.jsonl"),
    "fr": ("raw/fr-news.jsonl", "raw/fr-encyclopedia.jsonl"),
    "es": ("ancora/dev.conllu",),
}
LENGTHS = ((3, 6), (7, 20))
CHARACTERS, SAMPLE = 200_000, 300


def sentences(language: str) -> list[str]:
    """The sentences at the start of each corpus, less those that are mostly digits or marks."""
    found = set()
    for name in TEXTS[language]:
        text = "\n\n".join(texts(corpus(name)))[:CHARACTERS]
        document = segment(Document(text), language)
        found.update(text[slice(*document.char_span(*span))] for span in document.sentences)
    return sorted(s for s in found if sum(map(str.isalpha, s)) > 0.6 * len(s))


def short_texts() -> str:
    """How often a sentence is read in its own language, and how often that is doubted."""
    rows = []
    for language in TEXTS:
        pool = sentences(language)
        for fewest, most in LENGTHS:
            fitting = [s for s in pool if fewest <= len(s.split()) <= most]
            sample = random.Random(0).sample(fitting, min(SAMPLE, len(fitting)))
            guesses = [guess_language(sentence, lang.served()) for sentence in sample]
            right = sum(guess.language == language for guess in guesses) / len(sample)
            doubted = sum(guess.doubted and not guess.sure for guess in guesses)
            refused = sum(guess.sure for guess in guesses)
            words = f"{fewest} to {most}"
            rows.append((lang.name(language), words, len(sample), f"{right:.1%}", doubted, refused))
    return table(("Language", "Words", "Sentences", "Right", "In doubt", "Refused"), rows)


FIGURES = {"detection": short_texts}
