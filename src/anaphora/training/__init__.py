"""Fitting the learned engine. Private: import from `anaphora` instead."""
