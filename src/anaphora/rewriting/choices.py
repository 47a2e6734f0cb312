"""What a user can ask of rewriting."""

from dataclasses import dataclass

from anaphora.model import SettingsError, choose

STYLES = ("replace", "brackets")
DEFAULT_CONFIDENCE = 0.8


@dataclass(frozen=True)
class Choices:
    """The options of `Result.rewrite`. Bad ones are refused before anything is resolved."""

    style: str = "replace"
    min_confidence: float | None = None
    descriptions: bool = False
    speakers: bool = False
    every: bool = False

    def __post_init__(self) -> None:
        choose("style", self.style, STYLES)
        if not 0 <= self.least <= 1:
            raise SettingsError(
                f"the least confidence cannot be {self.least}", "Choose a number from 0 to 1."
            )

    @property
    def least(self) -> float:
        """The least confidence of an edit."""
        return DEFAULT_CONFIDENCE if self.min_confidence is None else self.min_confidence
