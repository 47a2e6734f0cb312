"""The commands. Private: import from `anaphora` instead."""
