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


def test_a_quotation_s_i_and_you_go_to_its_speaker_and_addressee_as_they_come():
    stream = Resolver(language="en").stream()
    stream.feed("Ada found Tom in the garden.\n\n")
    lines = ['"I have your key," said Ada to Tom.\n\n', '"Give it to me."\n\n', '"I will not."\n\n']
    fed = [{m.text: e.name for e in stream.feed(line) for m in e.mentions} for line in lines]
    assert [fed[0]["I"], fed[0]["your"], fed[1]["me"], fed[2]["I"]] == ["Ada", "Tom", "Tom", "Ada"]
    result = stream.result()
    assert [q.speaker for q in result.quotations] == ["Ada", "Tom", "Ada"]
    ada = result.entities[0]
    assert [m.text for m in ada.mentions] == ["Ada", "I", "Ada", "I"]
    assert [m.confidence is None for m in ada.mentions] == [True, False, False, False]
    assert result.quotations[2].speaker_entity == ada.id


def test_a_long_stream_reads_only_the_last_scene_for_a_speaker():
    stream = Resolver(language="en").stream()
    for _ in range(4):
        stream.feed("The rain went on all day. " * 30 + "\n\n")
    (speaker,) = stream.feed('"I am wet," said Tom.')
    assert [m.text for m in speaker.mentions] == ["I", "Tom"]
    assert [m.confidence is None for m in speaker.mentions] == [True, False]
