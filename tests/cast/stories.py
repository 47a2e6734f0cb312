from functools import partial

from anaphora.cast import find_cast, open_book, tables
from tests.rewriting.marked import marked


def cast_of(source, language="en", listed=()):
    annotated = marked(source, language)
    return find_cast(open_book([annotated], "story"), annotated, listed)


def rendered(cast, width=120, format="table"):
    profiles = any(role.profile for role in cast.roles)
    return tables.sheet(cast, format, width, profiles=profiles).render(width)


as_table, as_json, as_csv = (partial(rendered, format=format) for format in tables.SHEETS)

DIALOGUE = """{a Ada} met {b Tom}.

"{b Tom}, where is {b your} boat?" said {a Ada}.

"It sank, {a Ada}," said {b Tom}.

"Then swim home, {b Tom}," said {a Ada}.
"""
