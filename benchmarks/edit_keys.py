"""Corpora as users would bring them to `rewrite`, and their keys' verdict on an edit."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, groupby

from anaphora import formats
from anaphora.model import Annotated, Document, Mention, Span
from anaphora.people.speech.voices import role_of
from anaphora.text.pronouns import pronoun
from anaphora.text.spelling import folded
from anaphora.text.zeros import at_verb
from benchmarks.common import corpus, tokens_only

PRONOUNS = {
    "en": frozenset("he him his she her hers it its they them their theirs".split()),
    "fr": frozenset("il ils elle elles lui eux".split()),
    "es": frozenset("él ella ellos ellas".split()),
}
_DIALOGUES = ("conversation", "court", "interview", "podcast")
_NOMINAL = ("NOUN", "PROPN", "NUM", "ADJ", "X", "SYM")


class Key:
    """A text as the engine gets it, with its entities."""

    def __init__(self, annotated: Annotated, language: str) -> None:
        document, annotation = annotated
        self.language = language
        self.genre = document.id.split("_")[1] if document.id.startswith("GUM_") else ""
        labels = _labels(document) if self.genre in _DIALOGUES else []
        starts = [start for start, _ in labels]
        shifts = [0, *accumulate(len(name) + 2 for _, name in labels)]

        def moved(start: int, end: int) -> Span:
            return tuple(
                at + shifts[bisect_right(starts, at - n)] for n, at in enumerate((start, end))
            )

        self.entities: dict[Span, str] = {}
        self.described: set[str] = set()
        """The entities that have a name or a description: not only pronouns or clauses."""
        for entity in annotation:
            self.entities |= {moved(*at_verb(m, document)): entity.id for m in entity.mentions}
            if any(_is_description(m, document, language) for m in entity.mentions):
                self.described.add(entity.id)
        self.sizes = Counter(self.entities.values())
        text, selves = document.text, _selves(annotated, language) if labels else {}
        for (start, name), shift in reversed(list(zip(labels, shifts, strict=False))):
            text = f"{text[:start]}{name}: {text[start:]}"
            self.entities[start + shift, start + shift + len(name)] = selves.get(name, name)
        # Only GUM keeps its spacing. The others' tokens are all that is left of their text.
        spaced = document.tokens and not self.genre and "\n\n" not in text
        self.document = tokens_only(document) if spaced else Document(text, document.id)

    @cached_property
    def pronouns(self) -> dict[Span, str]:
        """The third-person pronouns that have a named or described antecedent, in lower case."""
        text, wanted = self.document.text, PRONOUNS[self.language]
        found = {span: folded(text[slice(*span)]) for span in self.entities}
        return {
            span: word
            for span, word in found.items()
            if word in wanted and self.entities[span] in self.described
        }

    def is_linked(self, span: Span) -> bool:
        """Whether these characters are a mention of an entity that has another."""
        return self.sizes[self.entities.get(span, "")] > 1

    def around(self, start: int, end: int) -> str | None:
        """The entity of the smallest mention that holds these characters."""
        spans = (span for span in self.entities if span[0] <= start and end <= span[1])
        smallest = min(spans, key=lambda span: span[1] - span[0], default=None)
        return smallest and self.entities[smallest]

    def names(self, source: Span, mention: Span, *, anywhere: bool = False) -> bool:
        """Whether the words at `source` come from a mention of this mention's entity.

        The mention must be the smallest around them: *Ada* does not name *Ada's son*. With
        `anywhere`, the same words at any other place in the text will also do.
        """
        text, entity = self.document.text, self.entities.get(mention)
        pattern = rf"(?<!\w){re.escape(text[slice(*source)])}(?!\w)"
        places = [match.span() for match in re.finditer(pattern, text)] if anywhere else []
        return entity is not None and any(self.around(*at) == entity for at in [source, *places])


def keys(name: str, language: str = "en") -> Iterator[Key]:
    """The documents of a corpus, such as `gum/dev` or `tne/train.json`."""
    path = corpus(name)
    for file in sorted(path.iterdir()) if path.is_dir() else [path]:
        if file.is_file() and file.suffix != ".txt":
            yield from (Key(annotated, language) for annotated in formats.read(file))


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
