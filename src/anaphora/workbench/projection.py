"""An imported annotation, carried onto the project's own rendering of its text."""

from dataclasses import replace

from anaphora.model import Annotated, Annotation, Document, InputError, Mention, Span, Token
from anaphora.scoring.offsets import text_maps


def projected(annotated: Annotated, onto: Document) -> Annotated | None:
    """The annotation over the text of `onto`, or None if the scorer takes that for another text.

    It also takes the tokens of `onto`, unless it has empty nodes of its own. A zero is known by
    its node, so those tokens stay with it.
    """
    document, annotation = annotated
    try:
        maps = [] if document.text == onto.text else text_maps(document, onto, lenient=False)
    except InputError:
        return None

    def span(start: int, end: int) -> Span:
        for step in maps:
            start, end = step(start, end)
        return start, end

    tokens = tuple(Token(t.form, *span(t.start, t.end), *t[3:]) for t in document.tokens)
    own = replace(document, text=onto.text, tokens=tokens, layout=None)
    if _cut_alike(own, onto) and _zeros(own) == _zeros(onto):
        target = replace(onto, sentences=own.sentences, paragraphs=own.paragraphs)
    else:
        target = own if _zeros(document) else onto

    def moved(mention: Mention) -> Mention:
        start, end = span(mention.start, mention.end)
        head, parts = mention.head and span(*mention.head), [span(*p) for p in mention.parts]
        words = () if target is onto else mention.words
        return replace(mention, start=start, end=end, head=head, parts=tuple(parts), words=words)

    entities = (replace(e, mentions=tuple(map(moved, e.mentions))) for e in annotation)
    return Annotated(target, Annotation(tuple(entities)))


def _zeros(document: Document) -> list[str]:
    """What each empty node depends on."""
    return [t.syntax.deprel if t.syntax else "" for t in document.tokens if t.start == t.end]


def _cut_alike(one: Document, other: Document) -> bool:
    return [t[1:3] for t in one.tokens] == [t[1:3] for t in other.tokens]
