"""The settings that a score depends on."""

from dataclasses import dataclass
from typing import Literal, get_args

from anaphora.model import SettingsError, choose
from anaphora.model.version import __version__

Match = Literal["exact", "partial", "head", "min"]
MATCHES: tuple[Match, ...] = get_args(Match)


def check_beta(beta: float) -> float:
    """Return the weight of recall in F, or refuse it."""
    if not 1e-6 <= beta <= 1e6:
        raise SettingsError(
            f"beta must be a positive number from 1e-6 to 1e6, not {beta}",
            "1 weighs recall and precision equally; 2 favours recall.",
        )
    return beta


@dataclass(frozen=True)
class Conditions:
    """How mentions are filtered and matched, and how F weighs recall."""

    match: Match = "exact"
    singletons: bool = True
    beta: float = 1.0
    text: Literal["same", "similar", "ignored"] = "same"
    """Where the texts differ: refuse, align what they share, or pair tokens by position."""
    zeros: Literal["dependent", "linear"] = "dependent"
    """Whether zeros pair by their dependencies first, or by position alone."""
    heads: Literal["derived", "first"] = "derived"
    """The head of a mention whose file states none: found by tree or rule, or its first word."""

    blanc: Literal["both", "key"] = "both"
    """BLANC averages over the kinds of pair that either side has, or that the key has."""

    def __post_init__(self) -> None:
        choose("match", self.match, MATCHES)
        check_beta(self.beta)

    @property
    def signature(self) -> str:
        """The settings as one string, to print beside a score."""
        fields = [
            f"match:{self.match}",
            f"singletons:{'yes' if self.singletons else 'no'}",
            f"beta:{self.beta:g}",
            *([f"text:{self.text}"] if self.text != "same" else []),
            *([f"zeros:{self.zeros}"] if self.zeros != "dependent" else []),
            *([f"heads:{self.heads}"] if self.heads != "derived" else []),
            *([f"blanc:{self.blanc}"] if self.blanc != "both" else []),
            f"version:{__version__}",
        ]
        return "|".join(fields)
