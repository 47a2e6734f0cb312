"""Dropped subjects. Each is an empty span where its verb begins, whatever it was read from.

A treebank also gives it an empty node, which may stand anywhere in the sentence. The mention then
keeps that token in `words`.
"""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import pairwise

from anaphora.lang import LANGUAGES
from anaphora.lang.zeros import auxiliaries
from anaphora.model import Annotated, Annotation, Document, Mention, Span, Syntax, Token, text_order
from anaphora.text.detection import language_of
from anaphora.text.segmentation import segment
from anaphora.text.spelling import folded

_HELPERS = ("aux", "cop")


def verb_of(zero: Mention, document: Document) -> int | None:
    """The index of the token that a zero is the subject of; None for another kind of empty node.

    That is the word after the zero. But one that still stands on an empty node with dependencies
    belongs to the finite verb that these lead to.
    """
    tokens = document.tokens
    node = tokens[zero.words[0]] if zero.words else None
    syntax = node.syntax if node and node.start == zero.start else None
    parent, _, relation = syntax.deprel.partition(":") if syntax else ("", "", "")
    if not parent.isdecimal() or relation == "dep":
        index = bisect_right(tokens, zero.start, key=lambda token: token.end)
        own = _sentence_words(document, zero.words[0]) if node else range(len(tokens))
        return index if index in own else None
    overt = _sentence_words(document, zero.words[0])
    if not relation.startswith("nsubj") or not 0 < int(parent) <= len(overt):
        return None
    head = overt[int(parent) - 1]
    verbs = [head, *(index for index in overt if _helps(tokens[index], head))]
    if finite := [index for index in verbs if _is_finite(tokens[index])]:
        return finite[0]
    # Without features, it is the first auxiliary after the node.
    between = [index for index in overt if zero.words[0] < index <= head]
    for rank, index in enumerate(between):
        if index in verbs or _is_periphrasis([tokens[own] for own in between[rank:]]):
            return index
    return head


def at_verb(mention: Mention, document: Document) -> Span:
    """A mention's characters. An empty node's are where its verb begins."""
    verb = verb_of(mention, document) if mention.start == mention.end else None
    return (mention.start, mention.end) if verb is None else (document.tokens[verb].start,) * 2


def zeros_at_verbs(annotation: Annotation, document: Document) -> Annotation:
    """The annotation, in text order, with each dropped subject where its verb begins."""
    if not any(m.start == m.end for entity in annotation for m in entity.mentions):
        return annotation

    def moved(mention: Mention) -> Mention:
        start, end = at_verb(mention, document)
        return mention if start == mention.start else replace(mention, start=start, end=end)

    entities = (
        replace(e, mentions=tuple(sorted(map(moved, e.mentions), key=text_order)))
        for e in annotation
    )
    return Annotation(tuple(sorted(entities, key=lambda e: [*map(text_order, e.mentions[:1])])))


def with_empty_nodes(annotated: Annotated) -> Annotated:
    """The same entities over a document that has an empty node for each zero.

    A zero takes the node that its verb has already. Any other gets one before its verb.
    """
    document, annotation = annotated
    loose = [m for e in annotation for m in e.mentions if m.start == m.end and not m.words]
    if not loose:
        return annotated
    language = language_of(document)
    document = replace(segment(document, language), language=document.language)
    verbs = {zero: verb for zero in loose if (verb := verb_of(zero, document)) is not None}
    nodes = {
        verb_of(Mention(token.start, token.end, words=(index,)), document): index
        for index, token in enumerate(document.tokens)
        if token.start == token.end
    }
    added = sorted(set(verbs.values()) - set(nodes))
    document = _with_nodes(document, added, language)

    def moved(mention: Mention) -> Mention:
        if (verb := verbs.get(mention)) is None:
            words = [_shifted(index, added) for index in mention.words]
            words += [
                _shifted(two, added) - 1 for one, two in pairwise(mention.words) if two == one + 1
            ]
            return replace(mention, words=tuple(sorted(set(words)))) if words else mention
        index = _shifted(nodes.get(verb, verb), added) - (verb not in nodes)
        place = document.tokens[index].start
        return replace(mention, words=(index,), head=(place, place))

    entities = (replace(e, mentions=tuple(map(moved, e.mentions))) for e in annotation)
    return Annotated(document, Annotation(tuple(entities)))


def _shifted(index: int, added: list[int]) -> int:
    return index + bisect_right(added, index)


def _with_nodes(document: Document, verbs: list[int], language: str) -> Document:
    nodes = {}
    for verb in verbs:
        overt, token = _sentence_words(document, verb), document.tokens[verb]
        forms = [folded(document.tokens[index].form) for index in overt[overt.index(verb) :]]
        parent = overt.index(verb) + 1 + auxiliaries(forms, language)
        if (tree := token.syntax) and tree.deprel != "_":
            head = tree.head if tree.deprel.startswith(_HELPERS) and tree.head in overt else verb
            parent = overt.index(head) + 1
        syntax = Syntax("_", "PRON", "_", None, f"{parent}:nsubj")
        nodes[verb] = Token("_", token.start, token.start, token.speaker, syntax)
    tokens = []
    for index, token in enumerate(document.tokens):
        if (tree := token.syntax) and tree.head is not None:
            token = token._replace(syntax=tree._replace(head=_shifted(tree.head, verbs)))
        tokens += [nodes[index], token] if index in nodes else [token]
    sentences = tuple(
        (first + bisect_left(verbs, first), stop + bisect_left(verbs, stop))
        for first, stop in document.sentences
    )
    return replace(document, tokens=tuple(tokens), sentences=sentences)


def _sentence_words(document: Document, index: int) -> list[int]:
    """The tokens of a token's sentence that CoNLL-U numbers, which are all but empty nodes."""
    tokens, sentences = document.tokens, document.sentences or ((0, len(document.tokens)),)
    own = sentences[bisect_right(sentences, index, key=lambda span: span[0]) - 1]
    return [index for index in range(*own) if tokens[index].start < tokens[index].end]


def _helps(token: Token, head: int) -> bool:
    syntax = token.syntax
    return syntax is not None and syntax.head == head and syntax.deprel.startswith(_HELPERS)


def _is_periphrasis(words: list[Token]) -> bool:
    """Whether some words that have no tree are auxiliaries and their main verb."""
    forms = [folded(word.form) for word in words]
    unparsed = not any(word.syntax for word in words)
    return unparsed and any(auxiliaries(forms, code) == len(forms) - 1 for code in LANGUAGES)


def _is_finite(token: Token) -> bool:
    return token.syntax is not None and "VerbForm=Fin" in token.syntax.feats
