"""Referring expressions and discourse entities (section 3.1)."""

from dataclasses import dataclass, field

from anaphora.language.markables import Markable


@dataclass(slots=True, eq=False)
class Expression:
    """A mention, with what each knowledge source needs of it in a form that is quick to test."""

    index: int
    markable: Markable
    text: str
    """Folded: two expressions are identical when this is equal."""
    pronominal: bool
    traits: int = 0
    """A bit for the value of each of its features."""
    clashes: int = 0
    """The bits of all values that conflict with its own."""
    head: int | None = None
    """The number of its head's meaning in this document; None for a pronoun, which has none."""
    heads: frozenset[int] = frozenset()
    """The earlier heads that its own repeats, or is a synonym or hypernym of."""
    modifiers: frozenset[str] = frozenset()
    echoes: tuple[frozenset[str], ...] = ()
    """For each modifier, the earlier modifiers that it could stand for."""
    factors: tuple[str, ...] = ()
    """The activation factors that it earns."""
    creation: tuple[str, ...] = ()
    """The creation rules that would make it open an entity."""
    novelty: tuple[str, ...] = ()
    """The further rules that would keep it from searching working memory."""
    definite: bool = False
    links: tuple["Link", ...] = ()
    """Its possible direct links, the surest first."""
    disjoint: tuple[int, ...] = ()
    """The expressions that syntax keeps it apart from."""


@dataclass(frozen=True, slots=True)
class Link:
    """A direct reason to join the entity of another expression."""

    source: str
    target: int
    recall: str | None = None
    """The source that must be on to follow it out of working memory; None if it always holds."""
    characteristic: bool = True
    """False where the expression says nothing of how its entity can be referred to later."""


@dataclass(slots=True, eq=False)
class DiscourseEntity:
    """A referent as the hearer knows it so far."""

    expressions: list[Expression] = field(default_factory=list)
    """All its mentions: the paper's LRE."""
    characteristics: list[Expression] = field(default_factory=list)
    """Those that a new mention is compared with: the paper's LCRE."""
    texts: set[str] = field(default_factory=set)
    """Their texts, to tell a repeat."""
    level: float = 0
    """Its activation plus all decay since the text began, so that decay never updates it."""
    remembered: bool = False
    """Whether it is in working memory."""
