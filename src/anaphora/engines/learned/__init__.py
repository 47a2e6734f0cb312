"""The neural resolver. Private: import from `anaphora` instead."""
