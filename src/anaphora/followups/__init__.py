"""Follow-up questions made to stand alone. Private: call `anaphora.standalone` instead."""

from anaphora.followups.history import History
from anaphora.followups.question import DEFAULT_CONFIDENCE, Standalone

__all__ = ["DEFAULT_CONFIDENCE", "History", "Standalone"]
