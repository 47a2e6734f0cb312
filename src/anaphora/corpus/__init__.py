"""Many documents, on many workers. Private: import from `anaphora` instead."""
