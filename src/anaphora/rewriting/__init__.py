"""Pronouns replaced by names. Private: import from `anaphora` instead."""
