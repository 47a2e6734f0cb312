"""Two annotators' layers settled into a third.

The third begins as the left one, with all that both agree on confirmed. Each difference is then
ruled for one side, and ruling them all for a side gives exactly that side's annotation.

`state` reads from the third layer how far it is, `ruling` settles a difference, and `following`
brings in what an annotator changes later.
"""
