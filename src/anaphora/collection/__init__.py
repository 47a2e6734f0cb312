"""Entities across documents, and their index.

A document gives a `Profile` for each named entity (`profile`, `naming`). The `Linker` groups
profiles, by the decision in `features`. An index stores them (`records`), keeps their entities up
to date (`relinking`, `saving`), and gives those to users (`entities`, `tables`).
"""
