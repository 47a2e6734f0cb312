"""Pronouns replaced by, or annotated with, the names of their entities."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from pathlib import Path

from anaphora import lang
from anaphora.documents.unread import refuse_unread
from anaphora.lang.passage import Passage, Phrase
from anaphora.lang.rewriting import Phrasing
from anaphora.model import Annotated, Language, Mention, Span
from anaphora.people.names.titles import titles
from anaphora.rewriting.choices import Choices
from anaphora.rewriting.chunks import Chunks, chunk_spans
from anaphora.rewriting.edits import Edit, Rewritten
from anaphora.rewriting.participants import is_participant
from anaphora.rewriting.proposals import Proposal, Proposer
from anaphora.text.detection import language_of
from anaphora.text.naming import guess_form
from anaphora.text.segmentation import segment
from anaphora.text.spelling import folded
from anaphora.text.zeros import verb_of


def rewrite(
    annotated: Annotated,
    *,
    style: str = "replace",
    min_confidence: float | None = None,
    chunks: Chunks | None = None,
    descriptions: bool = False,
    speakers: bool = False,
    every: bool = False,
    model: Path | None = None,
    names: Mapping[Mention, str] | None = None,
) -> Rewritten:
    """Rewrite a text. `model` is the folder of the one that resolved it, if one did.

    `names` is as for `Proposer`, and the other arguments are those of `Result.rewrite`.
    """
    choices = Choices(style, min_confidence, descriptions, speakers, every)
    text = annotated.document.text
    spans = None if chunks is None else chunk_spans(chunks, text)
    proposer = Proposer(phrasing(annotated, style), choices, spans or (), model, names)
    changes = [
        outcome
        for outcome in proposer.outcomes()
        if isinstance(outcome, Proposal)
        if outcome.confidence is None or outcome.confidence >= choices.least
    ]
    if spans is not None and not every:
        changes = _first_in_chunks(changes, spans, proposer)
    return Rewritten(text, _edits(changes, proposer.passage), spans or ())


def phrasing(annotated: Annotated, style: str = "replace") -> Phrasing:
    """The rules of a text's language, over that text. For `brackets`, neutral ones will do."""
    refuse_unread(annotated.document)
    language, rules = language_of(annotated.document), Phrasing
    if style == "replace" or lang.module(language, "rewriting"):
        rules = lang.required(language, "rewriting", "rewriting", "use --style brackets").Rules
    main_forms = {form: title.main for form, title in titles().items()}
    return rules(_passage(annotated, language), main_forms)


def _edits(proposals: Iterable[Proposal], passage: Passage) -> list[Edit]:
    """The edits that carry out some proposals."""
    edits = []
    shift = 0
    for start, end, new, label, confidence, _ in proposals:
        source = passage.document.char_span(*label.words)
        place = start + shift, start + shift + len(new)
        old, entity = passage.text[start:end], label.source.entity.id
        edits.append(Edit(start, end, old, *place, new, entity, source, confidence))
        shift += len(new) - (end - start)
    return edits


def _passage(annotated: Annotated, language: Language) -> Passage:
    document = segment(annotated.document, language)
    chains: dict[str, list[Phrase]] = {}
    for entity in annotated.annotation:
        chains[entity.id] = []
        for mention in entity.mentions:
            start, end = mention.parts[0] if mention.parts else (mention.start, mention.end)
            first, stop = document.token_span(start, end)
            if mention.start < mention.end and first < stop:
                form = mention.form or guess_form(document.text[start:end], language)
                chains[entity.id].append(Phrase(first, stop, form, mention, entity))
            elif start == end and (verb := verb_of(mention, document)) is not None:
                chains[entity.id].append(Phrase(verb, verb + 1, "zero", mention, entity))
        # A file's empty node may stand some words away from its verb.
        chains[entity.id].sort(key=lambda phrase: phrase.first)
    return Passage(document, [folded(token.form) for token in document.tokens], chains)


def _first_in_chunks(
    changes: list[Proposal], chunks: list[Span], proposer: Proposer
) -> list[Proposal]:
    """Each entity's first change in each chunk, unless the chunk has named it by then."""
    passage = proposer.passage
    # A boundary inside a change leaves that change to the later chunk, as offsets are mapped.
    lasts = [change.end - 1 for change in changes]
    kept = {n for n, change in enumerate(changes) if is_participant(passage, change.phrase)}
    for start, end in chunks:
        first = passage.document.token_span(start, end)[0]
        inside = range(bisect_left(lasts, start), bisect_left(lasts, end))
        for number in {changes[n].phrase.entity.id: n for n in reversed(inside)}.values():
            proper = changes[number].label.source.form == "name"
            if not proposer.context.has_named(first, changes[number].phrase, proper):
                kept.add(number)
    return [changes[number] for number in sorted(kept)]
