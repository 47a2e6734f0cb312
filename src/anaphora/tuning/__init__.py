"""Evaluation-driven design. Private: import from `anaphora` instead."""
