"""Why an engine linked as it did, recorded while it decided."""

from dataclasses import dataclass

from anaphora.model.annotation import Mention


@dataclass(frozen=True, slots=True)
class Candidate:
    """An entity that was considered for a mention."""

    entity: str
    """The entity's id in the result."""
    antecedent: Mention
    """The mention that stood for the entity at that point."""
    score: float | None = None
    veto: str | None = None
    """The rule that rejected it, if one did."""


@dataclass(frozen=True, slots=True)
class Decision:
    """What became of one mention."""

    mention: Mention
    entity: str
    """The id of the entity that it joined or opened."""
    created: bool
    rule: str
    """The rule or criterion that settled it."""
    candidates: tuple[Candidate, ...] = ()
    measure: str = "score"
    """What the scores are: `activation`, `similarity` or `probability`."""
    score: float | None = None
    """The winner's score; for `activation`, the entity's activation after this mention."""


@dataclass(frozen=True, slots=True)
class Step:
    """An engine's registers after a stretch of text, such as an elementary event."""

    label: str
    start: int
    end: int
    registers: tuple[tuple[str, tuple[Mention, ...]], ...]
