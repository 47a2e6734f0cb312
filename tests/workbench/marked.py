"""Layers written as marked text: `[Ada|1] left. [She|1] ran.`"""

import re
from collections import defaultdict

from anaphora.api.options import Options
from anaphora.formats.project.store import Project
from anaphora.model import Annotated, Annotation, Document, Entity, Mention
from anaphora.service.engines import Engines
from anaphora.workbench.importing import Incoming, add_documents
from anaphora.workbench.layers import Layers


def marked(source, id="story", language="en"):
    """A document and its annotation."""
    text, opened, groups = "", [], defaultdict(list)
    for piece in re.split(r"(\[|\|\d+\])", source):
        if piece == "[":
            opened.append(len(text))
        elif re.fullmatch(r"\|\d+\]", piece):
            start = opened.pop()
            groups[piece[1:-1]].append(Mention(start, len(text), text[start:]))
        else:
            text += piece
    entities = [Entity(f"e{n}", tuple(mentions)) for n, mentions in groups.items()]
    return Annotated(Document(text, id, language), Annotation(tuple(entities)))


def partition(annotated):
    """An annotation without its names and order."""
    return {frozenset((m.start, m.end) for m in entity.mentions) for entity in annotated.annotation}


class OpenLayer:
    """A layer in a project, edited as the page would."""

    def __init__(self, path, source, layer="key", status="proposed", id="story"):
        self.project = Project(path, create=True)
        self.layers = Layers(self.project, Engines(Options()))
        self.id = add_documents(self.project, [Incoming(marked(source, id))], layer, status)[0]

    @property
    def state(self):
        return self.layers.open(self.id)

    @property
    def annotated(self):
        with self.project.transaction() as transaction:
            return transaction.layer(self.id).annotated()

    @property
    def chains(self):
        return [[m.text for m in entity.mentions] for entity in self.annotated.annotation]

    @property
    def names(self):
        return [entity.name for entity in self.annotated.annotation]

    def span(self, words):
        """The first whole-word occurrence."""
        start, end = re.search(rf"\b{re.escape(words)}\b", self.state["text"]).span()
        return {"start": start, "end": end}

    def row(self, words):
        span = self.span(words).items()
        return next(row for row in self.state["mentions"] if span <= row.items())

    def mention(self, words):
        return self.row(words)["id"]

    def entity(self, words):
        return self.row(words)["entity"]

    def edit(self, edit):
        return self.layers.edit(self.id, self.state["revision"], edit)

    def travel(self, back):
        return self.layers.travel(self.id, self.state["revision"], back=back)
