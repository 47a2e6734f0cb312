"""The characters of a book. Private: import from `anaphora` instead."""
