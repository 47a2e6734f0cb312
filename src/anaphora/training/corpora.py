"""A recipe's corpora, read and checked."""

from collections import Counter

from anaphora import formats
from anaphora.model import Annotated, InputError, Language
from anaphora.text.detection import language_of
from anaphora.training.examples import Example, example
from anaphora.training.recipe import Corpus


def annotated_documents(corpus: Corpus) -> list[Annotated]:
    """The documents of a corpus that must have entities."""
    documents = list(formats.read(corpus.path))
    if not any(len(entity.mentions) > 1 for _, entities in documents for entity in entities):
        raise InputError(
            "no two mentions are linked here",
            "Give a corpus with coreference annotation.",
            corpus.path,
        )
    return documents


def labelled(corpus: Corpus, language: Language) -> list[Example]:
    """A corpus to train on. A document with no mention at all is taken to be unannotated."""
    documents = (found for found in annotated_documents(corpus) if found.annotation.entities)
    return [example(found, corpus.language or language, corpus.scheme) for found in documents]


def unlabelled(corpus: Corpus, language: Language) -> list[Example]:
    """A corpus for a teacher to label. Any annotation in it is ignored."""
    texts = (
        example(found, corpus.language or language, None) for found in formats.read(corpus.path)
    )
    if found := [text for text in texts if text.words]:
        return found
    raise InputError("there is no text here", "Remove it from the recipe.", corpus.path)


def main_language(corpus: Corpus) -> Language:
    """The language of most of a corpus's documents."""
    counts = Counter(language_of(found.document) for found in annotated_documents(corpus))
    return corpus.language or counts.most_common(1)[0][0]
