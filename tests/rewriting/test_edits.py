import copy
import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphora.model import InputError, SettingsError
from anaphora.rewriting import rewrite
from tests.rewriting.marked import marked

STORY = marked("🎉 {a Renée} won.\r\n{a She} smiled. {a She} left {b Bo}.\r\n{b He} saw {a her}.")
TEXT = STORY.document.text


def test_offsets_map_both_ways():
    new = rewrite(STORY)
    assert new == "🎉 Renée won.\r\nRenée smiled. Renée left Bo.\r\nBo saw Renée."
    assert new.to_rewritten(TEXT.index("saw")) == new.index("saw")
    assert new.to_original(new.index("left")) == TEXT.index("left")
    assert new.to_rewritten(len(TEXT)) == len(new)
    second = new.index("Renée smiled")
    assert TEXT[slice(*new.span_to_original(second + 1, second + 3))] == "She"
    she = TEXT.index("She")
    assert new[slice(*new.span_to_rewritten(she, she + 10))] == "Renée smiled"
    assert TEXT[slice(*new.span_to_original(0, second))] == TEXT[:she]
    with pytest.raises(InputError, match="no offset -1"):
        new.to_original(-1)


def test_an_edit_says_what_it_names():
    edit = rewrite(STORY).edits[2]
    assert (edit.original, edit.replacement, edit.entity) == ("He", "Bo", "b")
    assert TEXT[slice(*edit.source)] == "Bo"


def test_it_is_a_string_that_pickles_and_converts():
    new = rewrite(STORY, chunks=[20])
    assert type(new.text) is str
    for twin in (pickle.loads(pickle.dumps(new)), copy.deepcopy(new)):
        assert (twin, twin.edits, twin.chunks) == (new, new.edits, new.chunks)
    assert json.loads(json.dumps(new.to_dict())) == new.to_dict()


def test_it_abstains_below_the_confidence():
    story = marked("{a Ada} won. {a@0.95 She} smiled. {a@0.3 She} left.")
    assert rewrite(story) == "Ada won. Ada smiled. She left."
    assert rewrite(story, min_confidence=0) == "Ada won. Ada smiled. Ada left."
    assert rewrite(story, min_confidence=0.99, style="brackets") == story.document.text


def test_a_weak_link_weakens_the_pronouns_that_follow_it_until_the_next_name():
    story = marked("{a Ada} won. {a@0.3 She} ran. {a@1 She} fell. {a Ada} rose. {a@0.9 She} left.")
    assert rewrite(story) == "Ada won. She ran. She fell. Ada rose. Ada left."


def test_a_pronoun_before_its_name_is_as_sure_as_the_name_s_link():
    assert rewrite(marked("As {a she} ran, {a@0.2 Ada} sang.")) == "As she ran, Ada sang."
    assert rewrite(marked("As {a she} ran, {a@0.9 Ada} sang.")) == "As Ada ran, Ada sang."


@pytest.mark.parametrize("choice", [{"style": "bold"}, {"min_confidence": 60}])
def test_bad_choices_are_refused(choice):
    with pytest.raises(SettingsError):
        rewrite(STORY, **choice)


def test_each_chunk_names_an_entity_once():
    cut = TEXT.index("He saw")
    expected = ["🎉 Renée won.\r\nShe smiled. She left Bo.\r\n", "Bo saw Renée."]
    for chunks in ([cut], [0, cut, len(TEXT)], [(0, cut), (cut, len(TEXT))]):
        new = rewrite(STORY, chunks=chunks)
        assert new.chunks == expected
        assert new == "".join(expected)
    assert rewrite(STORY, chunks=[TEXT[:cut], TEXT[cut:]]).chunks == expected


def test_overlapping_chunks_each_stand_alone():
    chunks = ["She smiled. She left Bo.", "She left Bo.\r\nHe saw her."]
    assert rewrite(STORY, chunks=chunks).chunks == [
        "Renée smiled. Renée left Bo.",
        "Renée left Bo.\r\nHe saw her.",
    ]


def test_repeated_chunks_are_found_in_turn():
    story = marked("{a Bo} ran. {a He} ran. {a He} ran.")
    assert rewrite(story, chunks=["Bo ran.", "He ran.", "He ran."]) == "Bo ran. Bo ran. Bo ran."


@pytest.mark.parametrize("chunks", [[999], [-1], [(5, 2)], ["absent"], "text", 5, [1.5], [3, "a"]])
def test_bad_chunks_are_refused(chunks):
    with pytest.raises(InputError):
        rewrite(STORY, chunks=chunks)


PIECES = """{a Ada}|{a she}|{a/possessive Her}|{b the clerk of {a Ada}}|{b he}|{b his}|'s|'ll|qu'|de
|{c {a she} and {b {a her} son}}|{c They}|{c ils}|{a elle}|{b lui}|{a l'}|{b/name ,}|{b le}
|-|.|“|🎉"""


@given(
    st.lists(st.tuples(st.sampled_from(PIECES.split("|")), st.sampled_from(["", " ", "\r\n"]))),
    st.sampled_from(["en", "fr"]),
    st.sampled_from(["replace", "brackets"]),
    st.integers(0, 200),
)
def test_every_other_character_is_untouched(pieces, language, style, cut):
    annotated = marked("".join(piece + space for piece, space in pieces), language)
    text = annotated.document.text
    new = rewrite(annotated, style=style, chunks=[min(cut, len(text))])
    undone = new.text
    for edit in reversed(new.edits):
        assert undone[edit.new_start : edit.new_end] == edit.replacement
        undone = undone[: edit.new_start] + edit.original + undone[edit.new_end :]
    assert undone == text
    assert "".join(new.chunks) == new
    edited = {offset for edit in new.edits for offset in range(edit.start, edit.end)}
    for offset in set(range(len(text))) - edited:
        assert new[new.to_rewritten(offset)] == text[offset]
        assert new.to_original(new.to_rewritten(offset)) == offset
