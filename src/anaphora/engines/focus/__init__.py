"""LaSIE's focusing mechanism. Private: import from `anaphora` instead."""
