"""Annotations written inline: `[1 Ada] said that [1 she] left`."""

import json
import re
from dataclasses import replace

from anaphora import formats
from anaphora.model import Annotated, Annotation, Document, Entity, Mention, Token, text_order

_MARK = re.compile(r"\[(\w+) |\]|[^\[\]]+")


def marked(source, id="story", language="en", tokenised=False):
    text, opened, entities = "", [], {}
    for match in _MARK.finditer(source):
        if match[1]:
            opened.append((match[1], len(text)))
            entities.setdefault(match[1], [])
        elif match[0] == "]":
            label, start = opened.pop()
            entities[label].append(Mention(start, len(text), text[start:]))
        else:
            text += match[0]
    document = Document(text, id, language)
    if tokenised:
        tokens = tuple(Token(word[0], *word.span()) for word in re.finditer(r"\S+", text))
        document = replace(document, tokens=tokens, sentences=((0, len(tokens)),))
    found = (Entity(label, tuple(sorted(m, key=text_order))) for label, m in entities.items())
    return Annotated(document, Annotation(tuple(found)))


def save(path, *sources, format="json"):
    """A file of documents named d1, d2..., or as a `(name, source)` pair says."""
    named = [s if isinstance(s, tuple) else (f"d{n}", s) for n, s in enumerate(sources, 1)]
    tokenised = format in ("conll", "conllu", "jsonlines")
    formats.write([marked(s, id, tokenised=tokenised) for id, s in named], format, path)
    return path


def printed(outcome):
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


def conllu(*rows):
    """One sentence from rows of `ID FORM [HEAD-or-DEPS [ENTITY]]`."""
    lines = ["# newdoc id = d", "# global.Entity = eid-etype-head-other", "# sent_id = 1"]
    for row in rows:
        id, form, parent, entity = [*row.split(), "_", "_"][:4]
        syntax = "_\t_\t_\t_\t_\t_\t_"
        if "." in id:
            syntax = f"_\t_\t_\t_\t_\t_\t{parent}"
        elif parent != "_":
            syntax = f"_\tX\t_\t_\t{parent}\tdep\t_"
        lines.append(f"{id}\t{form}\t{syntax}\t{'_' if entity == '_' else f'Entity={entity}'}")
    return "\n".join(lines) + "\n\n"


def loaded(content):
    return formats.loads(content, "d")[0]
