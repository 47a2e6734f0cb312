"""A running chat is encoded turn by turn."""

from anaphora.api.options import Options
from anaphora.api.pipeline import Pipeline
from anaphora.engines.learned.graphs import Graphs
from anaphora.engines.learned.turns import TurnCache
from anaphora.engines.protocol import Hints
from anaphora.model import Document, Turn

SAID = ["Who is Olga?", "Olga is a pilot. She flies a seaplane.", "Is it old?", "Yes.", "Is she?"]


def chat(texts):
    turns, start = [], 0
    for number, text in enumerate(texts):
        turns.append(Turn(start, start + len(text), ("user", "assistant")[number % 2]))
        start += len(text) + 2
    return Document("\n\n".join(texts), language="en", turns=tuple(turns))


def test_only_new_turns_are_encoded_and_the_result_is_the_same(monkeypatch):
    pipeline, cache, windows, encode = Pipeline(Options()), TurnCache(), [], Graphs.encode
    fresh = pipeline.prepare(chat(SAID), cache=TurnCache()).resolve()
    assert [m.text for m in fresh.chains[0].mentions if m.form == "name"] == ["Olga", "Olga"]
    pipeline.prepare(chat(SAID[:3]), cache=cache)
    monkeypatch.setattr(Graphs, "encode", lambda *a: windows.append(a) or encode(*a))
    again = pipeline.prepare(chat(SAID), cache=cache).resolve()
    assert again.rows() == fresh.rows()
    assert len(windows) == 3


def test_a_given_span_is_a_mention_only_while_it_is_given():
    pipeline, cache, document = Pipeline(Options()), TurnCache(), chat(SAID)
    mark = len(document.text) - 1, len(document.text)
    for hints, count in [(None, 0), (Hints(must_link=((mark, mark),)), 1), (None, 0)]:
        result = pipeline.prepare(document, hints=hints, cache=cache).resolve()
        found = [(m.start, m.end) for e in result.entities for m in e.mentions if m.text == "?"]
        assert found == [mark] * count
