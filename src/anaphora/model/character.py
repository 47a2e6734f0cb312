"""An entry in a user's list of characters."""

from dataclasses import dataclass, field

from anaphora.model.errors import choose


@dataclass(frozen=True)
class Character:
    """A person known to be in the text, for `Resolver.resolve` and `Result.cast`.

    Mentions of the `name` and of its `aliases` are taken for one person.

    Example:
        >>> Character("Ada Stone", ("Addie", "the Countess"), "female").aliases
        ('Addie', 'the Countess')
    """

    name: str
    aliases: tuple[str, ...] = ()
    gender: str | None = None
    """`female`, `male` or None."""
    excluded: bool = field(default=False, kw_only=True, repr=False)
    """Set it to say instead that the name and aliases are no character's, as a place's are not."""
    says: tuple[str, ...] = field(default=(), kw_only=True, repr=False)
    """Words from each quotation that they are known to speak. They must begin in only one."""

    def __post_init__(self) -> None:
        aliases = (self.aliases,) if isinstance(self.aliases, str) else tuple(self.aliases)
        object.__setattr__(self, "aliases", aliases)
        says = (self.says,) if isinstance(self.says, str) else tuple(self.says)
        object.__setattr__(self, "says", says)
        if self.gender is not None:
            choose("gender", self.gender, ("female", "male"))

    @property
    def spellings(self) -> tuple[str, ...]:
        """The name, then the aliases."""
        return self.name, *self.aliases
