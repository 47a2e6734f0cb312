"""Model-labelled references in raw English text. See README.md."""
