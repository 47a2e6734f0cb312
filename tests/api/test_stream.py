import pytest

from anaphora import Resolver, SettingsError


def test_ids_are_stable_and_offsets_run_through_the_pieces():
    pieces = ["Priya bought a kayak. ", "\n", "She painted it red. ", "Then Priya sold it."]
    stream = Resolver().stream()
    reported = {(e.id, m) for piece in pieces for e in stream.feed(piece) for m in e.mentions}
    result = stream.result()
    assert result.text == "".join(pieces)
    assert reported == {(e.id, m) for e in result.entities for m in e.mentions}
    assert [[result.text[m.start : m.end] for m in e.mentions] for e in result.chains] == [
        ["Priya", "She", "Priya"],
        ["a kayak", "it", "it"],
    ]


def test_speakers_settle_i_and_you():
    stream = Resolver().stream()
    turns = [
        ("ann", "I lost the keys.\n"),
        ("bob", "Can I help you?\n"),
        ("ann", "Yes, Bob, you can."),
    ]
    for speaker, text in turns:
        stream.feed(text, speaker=speaker)
    chains = [[m.text for m in entity.mentions] for entity in stream.result().chains]
    assert chains == [["I", "you"], ["I", "Bob", "you"]]


def test_an_empty_stream_has_no_entities():
    assert Resolver().stream().result().entities == ()


def test_rule_engines_do_not_stream():
    with pytest.raises(SettingsError, match="cannot stream"):
        Resolver("activation").stream()
