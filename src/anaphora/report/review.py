"""The page on which a text's edits are reviewed, with a slider for the least confidence."""

from collections.abc import Sequence

from anaphora.lang.passage import Passage
from anaphora.report.marking import edges
from anaphora.report.rendering import render, script
from anaphora.rewriting.proposals import Proposal, Refusal

_CONTEXT = 8
"""Tokens shown on each side of the words that a name came from."""


def frame(least: float) -> tuple[str, str]:
    """What stands before and after the sections, with the slider set to `least`."""
    code, digest = script("review.js")
    head, end, tail = render("review.html", least=least, digest=digest).partition("</main>")
    return head, f"{end}\n<script>{code}</script>{tail}"


def section(passage: Passage, outcomes: Sequence[Proposal | Refusal], least: float) -> str:
    """One document with its outcomes in place. Those less sure than `least` are left."""
    return render(
        "review_document.html",
        document=passage.document,
        outcomes=outcomes,
        sources=[_source(passage, o) if isinstance(o, Proposal) else None for o in outcomes],
        edges=edges(passage.text, [(outcome.start, outcome.end) for outcome in outcomes]),
        least=least,
    )


def _source(passage: Passage, proposal: Proposal) -> tuple[str, str, str]:
    """The words that a name came from, between what precedes and follows them in their sentence."""
    first, stop = proposal.label.words
    opening, closing = passage.sentence(first)[0], passage.sentence(stop - 1)[1]
    wide = max(opening, first - _CONTEXT), min(closing, stop + _CONTEXT)
    (left, right), (start, end) = (passage.document.char_span(*at) for at in (wide, (first, stop)))
    before, after = "… " * (wide[0] > opening), " …" * (wide[1] < closing)
    return (
        before + passage.text[left:start],
        passage.text[start:end],
        passage.text[end:right] + after,
    )
