"""An instance of the discourse model: a class, properties, and the mentions that realise it."""

from dataclasses import dataclass, field

from anaphora.analysis.markables import Markable
from anaphora.engines.similarity.domain import Class, Domain
from anaphora.people.names.name import Name
from anaphora.settings import Value


@dataclass(slots=True, eq=False)
class Instance:
    """What the text has said so far of one referent."""

    markables: list[Markable]
    kind: Class
    genders: frozenset[str]
    numbers: frozenset[str]
    animate: bool | None
    resolved: bool
    """Whether anything but a pronoun realises it."""
    modifiers: set[str] = field(default_factory=set)
    names: dict[Name, Markable] = field(default_factory=dict)
    properties: dict[str, Value] = field(default_factory=dict)
    distinct: tuple[str, ...] = ()

    @classmethod
    def of(cls, markable: Markable, kind: Class, domain: Domain) -> "Instance":
        """A new instance of a class, with what it inherits."""
        inherited = domain.inherited(kind)
        return cls(
            [markable],
            kind,
            markable.genders,
            markable.numbers,
            markable.animate,
            not markable.pronominal,
            set(markable.modifiers),
            {markable.name: markable} if markable.name else {},
            dict(inherited.properties),
            inherited.distinct,
        )

    def absorb(self, other: "Instance", domain: Domain) -> None:
        """Take the more specific class and pool the properties. Where they clash, these stand."""
        self.kind = domain.more_specific(self.kind, other.kind)
        self.genders = self.genders & other.genders or self.genders
        self.numbers = self.numbers & other.numbers or self.numbers
        self.animate = other.animate if self.animate is None else self.animate
        self.resolved |= other.resolved
        self.modifiers |= other.modifiers
        self.names |= other.names
        self.properties = other.properties | self.properties
        self.distinct = tuple(dict.fromkeys(self.distinct + other.distinct))
        self.markables += other.markables
