"""Parses, mentions, features and the lexicon. Private: import from `anaphora` instead."""
