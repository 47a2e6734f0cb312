"""The resolvers, behind one protocol. Private: import from `anaphora` instead."""
