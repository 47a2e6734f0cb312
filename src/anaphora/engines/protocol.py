"""What every engine is given and gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

from anaphora.model import (
    Annotation,
    Cache,
    Decision,
    Document,
    Hints,
    Language,
    Mention,
    Scheme,
    Step,
)
from anaphora.settings import KnowledgeSource, Settings

if TYPE_CHECKING:
    # It brings NumPy, which scoring and converting do without.
    from anaphora.people.speech.states import States

__all__ = ["Engine", "Hints", "Resolution", "Setup"]

Analysed = TypeVar("Analysed")


@dataclass(frozen=True)
class Setup:
    """What an engine is built with, and keeps for all documents."""

    language: Language
    scheme: Scheme = "all"
    pipeline: str | None = None
    """A spaCy pipeline by name or folder, for the rule engines."""
    trees: bool = False
    """Use the input's own trees instead of parsing."""
    lexicon: Path | None = None
    """The user's concepts, names and restrictions."""
    model: Path | None = None
    """A folder that `anaphora train` wrote, for the learned engine."""
    threads: int = 1
    device: str | None = None
    """A GPU for the learned engine, by torch's name for it."""
    sources: tuple[KnowledgeSource, ...] = ()
    """The user's own knowledge sources."""
    fetch: bool = False
    """Download a missing spaCy pipeline, saying so. Only the command line sets this."""
    settings: Settings = field(default_factory=dict)
    """Those for which it prepares. It can resolve under others too."""

    def veto(
        self, settings: Settings, document: Document, mention: Mention, entity: Sequence[Mention]
    ) -> str | None:
        """The name of the first of the user's sources that forbids this link."""
        for source in self.sources:
            value = settings[source.name]
            if source.veto and value != source.baseline:  # noqa: SIM102
                if source.veto(value, document, mention, entity):
                    return source.name
        return None


@dataclass(frozen=True)
class Resolution:
    """An engine's answer. Singletons are kept, and every mention has its text and form."""

    annotation: Annotation
    decisions: tuple[Decision, ...] = field(default=(), repr=False)
    steps: tuple[Step, ...] = field(default=(), repr=False)
    states: "States | None" = field(default=None, repr=False, compare=False)
    """What an encoder made of each word, for the attributor of speech."""


class Engine(Protocol[Analysed]):
    """Costly analysis once, then cheap resolution under any settings. Safe across threads."""

    def prepare(
        self,
        document: Document,
        mentions: Sequence[Mention] | None = None,
        *,
        hints: Hints | None = None,
        cache: Cache | None = None,
    ) -> Analysed:
        """Parse or encode a segmented document.

        Args:
            document: The text, with its tokens, sentences and turns.
            mentions: Spans to group instead of finding any. They carry only their place and come
                in text order. Each must come back, equal, in the resolution.
            hints: What the user knows. The rule engines leave it to the stage after them.
            cache: Where the costly part may be kept.

        Returns:
            Whatever `resolve` needs.
        """

    def resolve(
        self, prepared: Analysed, settings: Settings, *, explain: bool = False
    ) -> Resolution:
        """Return the chains of a prepared document, and leave it as it was.

        Args:
            prepared: What `prepare` returned.
            settings: A value for every knowledge source.
            explain: Record a decision for each mention.
        """
