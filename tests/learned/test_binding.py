import re

import pytest

from anaphora import Resolver
from anaphora.engines.learned.binding import subjects
from anaphora.model import Mention


def subject_of_last(marked, language="fr"):
    text, mentions, opened = "", [], []
    for part in re.split(r"([][])", marked):
        if part == "[":
            opened.append(len(text))
        elif part == "]":
            start = opened.pop()
            mentions.append(Mention(start, len(text), text[start:], "pronoun"))
        else:
            text += part
    mentions.sort(key=lambda m: (m.start, -m.end))
    found = subjects(mentions, text, language)[-1]
    return found and found.text


@pytest.mark.parametrize(
    ("marked", "subject"),
    [
        ("[Il] [l’]a vue.", "Il"),
        ("[Sa tante] ne [la] quittait pas.", "Sa tante"),
        ("[Elle] [le] [lui] donna.", "Elle"),
        ("[Le père de [Marie]] [l']aime.", "Le père de Marie"),
        ("[Paul], [lui], se tut.", None),
        ("[Paul] [lui] aussi se tut.", None),
        ("[Paul] veut qu'on [le] suive.", None),
    ],
)
def test_the_subject_of_a_clitic(marked, subject):
    assert subject_of_last(marked) == subject


def test_a_language_whose_clitics_double_their_noun_has_no_such_rule():
    assert subject_of_last("[A Juan] [le] gusta.", "es") is None


def test_a_clitic_is_kept_from_its_subject_and_the_rule_is_named():
    text = "Le notaire attendait. Il lui tendit la plume."

    def vetoes(**settings):
        result = Resolver(language="fr", settings=settings).resolve(text, explain=True)
        (decision,) = (d for d in result.decisions if d.mention.text == "lui")
        return [candidate.veto for candidate in decision.candidates if candidate.veto]

    assert vetoes() == ["binding"]
    assert vetoes(binding=False) == []
