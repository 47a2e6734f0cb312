"""LaSIE's resolver. Private: import from `anaphora` instead."""
