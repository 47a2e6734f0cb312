"""Corpora as users would bring them to `rewrite`, and their keys' verdict on an edit."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, groupby

from anaphora import formats
from anaphora.model import Annotated, Annotation, Document, Entity, Mention, Span
from anaphora.people.speech.voices import role_of
from anaphora.text.pronouns import pronoun, pronoun_of
from anaphora.text.spelling import folded
from anaphora.text.zeros import at_verb
from anaphora.training import edits
from benchmarks.common import corpus, tokens_only

PRONOUNS = {
    "en": frozenset("he him his she her hers it its they them their theirs".split()),
    "fr": frozenset("il ils elle elles lui eux".split()),
    "es": frozenset("él ella ellos ellas".split()),
    "de": frozenset("er ihn ihm sie ihr ihnen es".split()),
}
_DIALOGUES = ("conversation", "court", "interview", "podcast")
_NOMINAL = ("NOUN", "PROPN", "NUM", "ADJ", "X", "SYM")


class Key(edits.Key):
    """A text as the engine gets it, with its entities and the pronouns that could be replaced."""

    def __init__(self, annotated: Annotated, language: str) -> None:
        running = as_running_text(annotated, language)
        super().__init__(running)
        document, annotation = annotated
        self.document, self.genre = running.document, _genre(document)
        self.described = {
            entity.id
            for entity in annotation
            if any(_is_description(m, document, language) for m in entity.mentions)
        }
        """The entities that have a name or a description: not only pronouns or clauses."""
        self.pronouns = {
            span
            for span, entity in self.entities.items()
            if folded(self.text[slice(*span)]) in PRONOUNS[language] and entity in self.described
        }
        """The third-person pronouns that have a named or described antecedent."""
        starts = [document.tokens[first].start for first, _ in document.sentences]
        firsts: dict[tuple[str, int], int] = {}
        for entity, own in zip(annotation, running.annotation, strict=False):
            for mention, moved in zip(entity.mentions, own.mentions, strict=False):
                place = entity.id, bisect_right(starts, mention.start)
                firsts[place] = min(moved.start, firsts.get(place, moved.start))
        opening = {(entity, start) for (entity, _), start in firsts.items()}
        leading = {span for span, entity in self.entities.items() if (entity, span[0]) in opening}
        self.needed = self.pronouns & leading
        """Those before which no mention of their entity stands in their sentence."""
        self.zeros = {
            span
            for span in leading
            if span[0] == span[1] and self.entities[span] in self.described
            if pronoun_of(Mention(*span), running.document.text, language).person == 3
        }
        """The dropped subjects that are needed in the same way."""


def as_running_text(annotated: Annotated, language: str) -> Annotated:
    """A document without its gold analyses, and with `Name:` labels if it is a dialogue of GUM."""
    document, annotation = annotated
    labels = _labels(document) if _genre(document) in _DIALOGUES else []
    starts = [start for start, _ in labels]
    shifts = [0, *accumulate(len(name) + 2 for _, name in labels)]

    def moved(span: Span) -> Mention:
        return Mention(*(at + shifts[bisect_right(starts, at - n)] for n, at in enumerate(span)))

    chains = defaultdict(list)
    for entity in annotation:
        chains[entity.id] = [moved(at_verb(m, document)) for m in entity.mentions]
    text, selves = document.text, _selves(annotated, language) if labels else {}
    for (start, name), shift in reversed(list(zip(labels, shifts, strict=False))):
        text = f"{text[:start]}{name}: {text[start:]}"
        chains[selves.get(name, name)].append(Mention(start + shift, start + shift + len(name)))
    # Only GUM keeps its spacing. The others' tokens are all that is left of their text.
    spaced = document.tokens and not _genre(document) and "\n\n" not in text
    entities = tuple(Entity(id, tuple(mentions)) for id, mentions in chains.items())
    running = tokens_only(document) if spaced else Document(text, document.id)
    return Annotated(running, Annotation(entities))


def documents(name: str) -> Iterator[Annotated]:
    """The documents of a corpus, such as `gum/dev` or `tne/train.json`."""
    path = corpus(name)
    for file in sorted(path.iterdir()) if path.is_dir() else [path]:
        if file.is_file() and file.suffix != ".txt":
            yield from formats.read(file)


def keys(name: str, language: str = "en") -> Iterator[Key]:
    """The key of each document of a corpus."""
    return (Key(annotated, language) for annotated in documents(name))


def _genre(document: Document) -> str:
    return document.id.split("_")[1] if document.id.startswith("GUM_") else ""


def _name(speaker: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", speaker)


def _labels(document: Document) -> list[tuple[int, str]]:
    """Where each turn begins, and its speaker's name."""
    firsts = (document.tokens[first] for first, _ in document.sentences)
    turns = (next(run) for _, run in groupby(firsts, key=lambda token: token.speaker))
    return [(token.start, _name(token.speaker)) for token in turns if token.speaker]


def _selves(annotated: Annotated, language: str) -> dict[str, str]:
    """The entity that each speaker most often calls *I*."""
    document, said = annotated.document, Counter[tuple[str, str]]()
    for entity in annotated.annotation:
        for mention in entity.mentions:
            speaker = document.tokens[mention.token_indices(document)[0]].speaker
            if speaker and role_of(pronoun(mention.text, language)) == "speaker":
                said[_name(speaker), entity.id] += 1
    return dict(pair for pair, _ in reversed(said.most_common()))


def _is_description(mention: Mention, document: Document, language: str) -> bool:
    if not mention.text or pronoun(mention.text, language):
        return False
    words = mention.token_indices(document) if document.tokens else ()
    trees = [tree for index in words if (tree := document.tokens[index].syntax)]
    return next((tree.upos in _NOMINAL for tree in trees if tree.head not in words), True)
