"""Texts whose pronouns are replaced by names. Private: call `Result.rewrite` instead."""

from anaphora.rewriting.chunks import Chunks
from anaphora.rewriting.edits import Edit, Rewritten
from anaphora.rewriting.rewriter import DEFAULT_CONFIDENCE, STYLES, check_choices, rewrite

__all__ = [
    "DEFAULT_CONFIDENCE",
    "STYLES",
    "Chunks",
    "Edit",
    "Rewritten",
    "check_choices",
    "rewrite",
]
