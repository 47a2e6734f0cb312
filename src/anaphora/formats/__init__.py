"""Reading and writing files. Private: import from `anaphora` instead."""
