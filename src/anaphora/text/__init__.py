"""All that needs no parser. Private: import from `anaphora` instead."""
