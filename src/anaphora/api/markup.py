"""Spans and edits, taken between a document's prose and its source."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from anaphora.documents import Change, Prose, place
from anaphora.engines.protocol import Hints
from anaphora.model import InputError, Mention, Span

if TYPE_CHECKING:
    from anaphora.rewriting import Rewritten


def mentions_in_prose(mentions: Iterable[Mention], prose: Prose) -> list[Mention]:
    """Mentions given in the source. One that holds only markup or code is refused."""
    return [prose.mention_in_prose(m) or Mention(*_span((m.start, m.end), prose)) for m in mentions]


def hints_in_prose(hints: Hints, prose: Prose) -> Hints:
    """Hints whose spans were given in the source."""
    must, cannot = (
        tuple((_span(one, prose), _span(other, prose)) for one, other in pairs)
        for pairs in (hints.must_link, hints.cannot_link)
    )
    return replace(hints, must_link=must, cannot_link=cannot)


def chunks_in_prose(spans: Iterable[Span], prose: Prose) -> list[Span]:
    """Chunks of the source. One without prose is empty."""
    return [prose.span_in_prose(*span) or (0, 0) for span in spans]


def rewritten_in_source(
    rewritten: "Rewritten", prose: Prose, chunks: Iterable[Span] = ()
) -> "Rewritten":
    """The source with those edits of its prose that can stand in it."""
    from anaphora.rewriting import Rewritten

    text, edits, shift = prose.source.text, [], 0
    changes = place(prose, [Change(e.start, e.end, e.replacement) for e in rewritten.edits])
    for edit, change in zip(rewritten.edits, changes, strict=True):
        if change:
            start, end, new = change
            edits.append(
                replace(
                    edit,
                    start=start,
                    end=end,
                    original=text[start:end],
                    new_start=start + shift,
                    new_end=start + shift + len(new),
                    replacement=new,
                    source=prose.span_in_source(*edit.source),
                )
            )
            shift += len(new) - (end - start)
    return Rewritten(text, edits, chunks)


def _span(span: Span, prose: Prose) -> Span:
    if found := prose.span_in_prose(*span):
        return found
    raise InputError(
        f"the span {span} of {prose.source.id} covers no prose",
        "Give a span outside tags and blocks of code.",
    )
