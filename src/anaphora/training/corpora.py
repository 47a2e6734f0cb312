"""A recipe's corpora, read and checked."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from anaphora import formats
from anaphora.corpus import records
from anaphora.documents import markup_named, prose_of
from anaphora.formats.source import Source
from anaphora.model import Annotated, Annotation, Document, InputError, Language
from anaphora.people.speech.turns import in_turns
from anaphora.text.decoding import open_text
from anaphora.text.detection import language_of
from anaphora.training.examples import Example, example
from anaphora.training.recipe import CorpusEntry
from anaphora.training.trimming import trimmed


def annotated_documents(corpus: CorpusEntry) -> list[Annotated]:
    """The documents of a corpus that must have entities."""
    documents = list(formats.read(corpus.path, encoding=corpus.encoding))
    if not any(len(entity.mentions) > 1 for _, entities in documents for entity in entities):
        raise InputError(
            "no two mentions are linked here",
            "Give a corpus with coreference annotation.",
            corpus.path,
        )
    return [*map(trimmed, documents)] if corpus.trim else documents


def labelled(corpus: CorpusEntry, language: Language) -> list[Example]:
    """A corpus to train on. A document with no mention at all is taken to be unannotated."""
    documents = (found for found in annotated_documents(corpus) if found.annotation.entities)
    examples = (example(found, corpus.language or language, corpus.scheme) for found in documents)
    return [replace(found, partial=corpus.partial) for found in examples]


def weighted(entries: Sequence[CorpusEntry], language: Language) -> list[tuple[Example, float]]:
    """Every document with its weight. One that comes in several schemes is read once for all."""
    examples: list[tuple[Example, float]] = []
    seen: dict[Hashable, Example] = {}
    for entry in entries:
        for found in labelled(entry, language):
            first = seen.setdefault((entry.weight, entry.partial, *found.words.forms), found)
            if entry.scheme in first.labels:
                examples.append((found, entry.weight))
            else:
                first.labels.update(found.labels)
    return examples


def unlabelled(corpus: CorpusEntry, language: Language) -> list[Example]:
    """A corpus for a teacher to label. Any annotation in it is ignored."""
    language = corpus.language or language
    texts = (example(_as_resolved(each, language), language, None) for each in _raw(corpus))
    if found := [text for text in texts if text.words]:
        return found
    raise InputError("there is no text here", "Remove it from the recipe.", corpus.path)


def _raw(corpus: CorpusEntry) -> Iterator[Document]:
    if corpus.text_field is None:
        read = formats.read(corpus.path, encoding=corpus.encoding)
        documents: Iterable[Document] = (document for document, _ in read)
    else:
        documents = _records(corpus.path, corpus.text_field, corpus.encoding)
    for document in documents:
        yield replace(document, markup=markup_named(corpus.markup)) if corpus.markup else document


def _records(path: str, field: str, encoding: str | None) -> Iterator[Document]:
    with open_text(path, encoding) as stream:
        for entry in records.entries(Source(stream, path, Path(path).stem), field):
            if isinstance(entry, InputError):
                raise entry
            yield Document(entry.text, entry.id)


def _as_resolved(document: Document, language: Language) -> Annotated:
    """A text as a resolver would read it: its prose alone, with its speakers."""
    prose = prose_of(document)
    return Annotated(in_turns(prose.document if prose else document, language), Annotation())


def main_language(corpus: CorpusEntry) -> Language:
    """The language of most of a corpus's documents."""
    counts = Counter(language_of(d) for d, _ in annotated_documents(corpus))
    return corpus.language or counts.most_common(1)[0][0]
