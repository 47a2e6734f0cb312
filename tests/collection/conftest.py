import re

import pytest

from anaphora.api.result import Result
from anaphora.model import Document, Entity, Mention

TYPES = {"P": "person", "O": "organization", "L": "place", "T": "time"}
MARK = re.compile(r"\[([POLT]\d*) ([^]]+)\]")


@pytest.fixture
def marked():
    """Make a result from `[O Norvik] sold [O its] mine`, so that no model decides a test."""

    def result(id, source, language="en"):
        text, chains, at = "", {}, 0
        for found in MARK.finditer(source):
            text += source[at : found.start()]
            label, words, at = found[1], found[2], found.end()
            pronoun = words.lower() in ("he", "she", "it", "its", "her", "his", "elle")
            form = "pronoun" if pronoun else "name" if words[0].isupper() else "nominal"
            mention = Mention(len(text), len(text) + len(words), words, form, 0.8)
            chains.setdefault(label, []).append(mention)
            text += words
        entities = (
            Entity(f"e{n}", tuple(own), own[0].text, TYPES[label[0]])
            for n, (label, own) in enumerate(chains.items(), 1)
        )
        return Result(Document(text + source[at:], id, language), tuple(entities), "")

    return result


@pytest.fixture
def news(marked):
    texts = {
        "mine": "[O Norvik Corporation] will close [O its] copper mine in [L Kiruna] on [T Monday]."
        " [P Ingrid Solberg] said so, and [P2 John Smith], [P2 a geologist] there, agreed.",
        "shares": "Shares in [O NORVIK CORP.] fell on [T Monday], as [P Ms. Solberg] could not save"
        " the copper mine in [L Kiruna].",
        "strike": "Miners in [L Kiruna] struck against [O Norvik]. [P the geologist John Smith]"
        " says that the mine holds copper. [P He] blames [P2 Ingrid Solberg].",
        "goal": "[P John Smith] scored twice for [O Leeds United]. [P the striker] has nine goals.",
        "injury": "[O Leeds United] lost [P their striker John Smith], who had scored nine goals.",
    }
    return [marked(id, text) for id, text in texts.items()]
