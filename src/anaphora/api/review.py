"""A result's edits, made or not, as a section of the review page."""

from anaphora.api.index import Index
from anaphora.api.result import Result, annotated, in_prose
from anaphora.documents import Change, place
from anaphora.report import review
from anaphora.rewriting import Choices
from anaphora.rewriting.proposals import Proposal, Proposer, Refusal
from anaphora.rewriting.reasons import Reason
from anaphora.rewriting.rewriter import phrasing


def review_section(result: Result, choices: Choices, index: Index | None = None) -> str:
    """The prose of a result, with what `rewrite` would do to each pronoun."""
    grammar = phrasing(annotated(in_prose(result)), choices.style)
    names = None if index is None else index._names_for(result)
    proposer = Proposer(grammar, choices, model=result._model, names=names)
    outcomes = list(proposer.outcomes())
    if result._prose:
        changes = [Change(o.start, o.end, o.text) for o in outcomes if isinstance(o, Proposal)]
        placed = zip(changes, place(result._prose[1], changes), strict=True)
        lost = {change.start for change, there in placed if there is None}
        outcomes = [
            Refusal(o.start, o.end, Reason.MARKUP) if o.start in lost else o for o in outcomes
        ]
    return review.section(proposer.passage, outcomes, choices.least)
