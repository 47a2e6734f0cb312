"""Language analysis for the rule engines. Private: import from `anaphora` instead.

    analyser = Analyser(lexicon, scheme, parser)  # engines call analyser_for(setup)
    analysis = analyser.analyse(document, mentions=None, cache=None)

An `Analysis` (`markables.py`) holds the document's `Word`s, in Universal Dependencies, and its
`Markable`s: mentions with their features. What both families of engines ask of them:

- `agreement`: `genders_agree(a, b)`, `numbers_agree(a, b)`, `persons_agree(a, b)`,
  `animacy_agrees(a, b)`, `types_agree(a, b)`.
- `binding`: `disjoint(a, b)`, true where syntax forbids the link.
- `names`: `same_name(a, b)` for short forms, titles and acronyms; `name_keys(a)` to index them.
- `speakers`: `participant(analysis, pronoun)`, who a first or second person pronoun is.
- `entities`: `annotate(analysis, clusters)`, the chains for a scheme, with each markable's id.
"""
