"""Measures of a response against a key. Private: import from `anaphora` instead."""
