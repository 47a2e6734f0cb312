"""One document in, one result out. Private: import from `anaphora` instead."""
