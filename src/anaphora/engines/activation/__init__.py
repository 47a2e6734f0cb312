"""Popescu-Belis's (2003) resolver. Private: import from `anaphora` instead."""
