"""An imported annotation, projected onto the project's own rendering of its text."""

from dataclasses import replace

from anaphora.formats.project.recutting import Table
from anaphora.model import Annotated, Annotation, Document, InputError, Mention, Span, Token
from anaphora.scoring.offsets import text_maps


def projected(annotated: Annotated, onto: Document) -> Annotated | None:
    """The annotation over the text of `onto`, or None if the scorer takes that for another text.

    It takes the tokens of `onto`, unless its own carry something: tags, trees or empty nodes.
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
    if isinstance(document.layout, Table) or any(t.syntax or t.start == t.end for t in tokens):
        target = own
    elif [t[1:3] for t in tokens] == [t[1:3] for t in onto.tokens]:
        target = replace(onto, sentences=own.sentences, paragraphs=own.paragraphs)
    else:
        target = onto

    def moved(mention: Mention) -> Mention:
        start, end = span(mention.start, mention.end)
        if mention.start == mention.end and document.text[mention.end : mention.end + 1].isalnum():
            # A zero goes with its verb, and not with the word before.
            start = end = span(mention.start, mention.end + 1)[0]
        head, parts = mention.head and span(*mention.head), [span(*p) for p in mention.parts]
        words = () if target is onto else mention.words
        return replace(mention, start=start, end=end, head=head, parts=tuple(parts), words=words)

    entities = (replace(e, mentions=tuple(map(moved, e.mentions))) for e in annotation)
    return Annotated(target, Annotation(tuple(entities)))
