"""Annotations written inline: `{a Ada} left. {a She} ran.`

After the entity's letter may come a form (`{a/name the poet Keane}`), the entity's type
(`{a:object a book}`; the default is person) and a confidence (`{a@0.4 she}`).
"""

import re
from functools import partial

import pytest

from anaphora.model import Annotated, Annotation, Document, Entity, Mention, text_order
from anaphora.rewriting import rewrite
from anaphora.text.naming import guess_form

_MARK = re.compile(r"\{(\w+)(?:/(\w+))?(?::(\w+))?(?:@([\d.]+))? |\}")

rewrite_every = partial(rewrite, every=True)


def marked(source, language="en"):
    text, position, opened, mentions, types = "", 0, [], {}, {}
    for mark in _MARK.finditer(source):
        text += source[position : mark.start()]
        position = mark.end()
        if mark[1]:
            opened.append((len(text), *mark.groups()))
            continue
        start, entity, form, kind, confidence = opened.pop()
        form = form or guess_form(text[start:], language)
        mention = Mention(start, len(text), text[start:], form, confidence and float(confidence))
        mentions.setdefault(entity, []).append(mention)
        types[entity] = kind or types.get(entity, "person")
    entities = [
        Entity(entity, tuple(sorted(found, key=text_order)), type=types[entity])
        for entity, found in mentions.items()
    ]
    entities.sort(key=lambda entity: text_order(entity.mentions[0]))
    document = Document(text + source[position:], language=language)
    return Annotated(document, Annotation(tuple(entities)))


def cases(table):
    """Run a test on each line of `marked source => how the result ends`."""
    pairs = [line.strip().split(" => ") for line in table.strip().splitlines()]
    return pytest.mark.parametrize(("source", "ending"), pairs)
