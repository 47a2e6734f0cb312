"""The stage on chains that are written out, so that no model is needed."""

from dataclasses import replace

import pytest

from anaphora.model import AnaphoraWarning, Annotated, Annotation, Character, Hints
from anaphora.people.sources import Rules
from anaphora.people.stage import Stage, read_story
from anaphora.people.steps import People
from anaphora.text.segmentation import segment
from tests.rewriting.marked import marked

MEETING = "{a Ada} looked up, and {b Tom} sat down."


def turns(*paragraphs, language="en", **options):
    story = read_story(marked("\n\n".join(paragraphs), language), **options)
    return [(q.speaker, q.addressee) for q in story.quotations]


def speakers(*paragraphs, **options):
    return [speaker for speaker, _ in turns(*paragraphs, **options)]


def chains(*paragraphs):
    annotated = marked("\n\n".join(paragraphs), "en")
    annotated = annotated._replace(document=segment(annotated.document, "en"))
    settled = Stage(Rules(), Hints()).settle(annotated)
    return [[m.text for m in entity.mentions] for entity in settled.annotation]


def test_tags_before_within_and_after():
    assert speakers(
        MEETING,
        "{a Ada} said to {b Tom}, “It is late.”",
        "“It is,” said {b Tom}, “and dark.”",
        "“Very dark,” {a Ada} grinned.",
    ) == ["Ada", "Tom", "Tom", "Ada"]


def test_one_tag_settles_the_turns_on_both_sides():
    lines = ["“Is it far?”", "“Not very.”", "“How far?” asked {a Ada}.", "“A mile.”", "“Good.”"]
    assert turns(MEETING, *lines) == [("Ada", "Tom"), ("Tom", "Ada")] * 2 + [("Ada", "Tom")]


def test_a_name_in_address_is_the_listener_s():
    for called, other in (("a Ada", "Tom"), ("b Tom", "Ada")):
        found = turns(MEETING, f"“Is it far, {{{called}}}?”", "“Not very.”")
        assert found == [(other, called[2:]), (called[2:], other)]


def test_a_speech_of_two_paragraphs_has_one_speaker():
    lines = ["“Go on,” said {b Tom}.", "“It rained.", "“Then it snowed.”", "“Well!”"]
    assert speakers(MEETING, *lines) == ["Tom", "Ada", "Ada", "Tom"]


def test_dashes_with_tags_inside():
    lines = ["{a Marie} attendait {b Paul}.", "— Viens, dit {a Marie}, il est tard.", "— Non."]
    assert speakers(*lines, language="fr") == ["Marie", "Marie", "Paul"]


def test_a_speaker_without_a_name_is_called_by_a_description():
    assert speakers("“Tickets, please,” said {a the conductor}.") == ["the conductor"]


def test_speech_that_nobody_is_near_has_no_speaker():
    assert turns("“Keep off the grass!”") == [(None, None)]


def test_i_and_you_follow_the_turns():
    lines = ["“{x I} like {y you},” said {a Ada}.", "“{x I} doubt {y you}.”"]
    assert chains(MEETING, *lines) == [["Ada", "I", "Ada", "you"], ["Tom", "you", "I"]]


def test_the_i_of_a_nested_quotation_is_its_own_speaker_s():
    line = "“{c Bo} said, ‘{x I} quit,’ so {x I} left,” said {a Ada}."
    assert chains(line) == [["Bo", "I"], ["I", "Ada"]]


def test_annotated_pronouns_tell_the_speaker():
    lines = [MEETING, "“Well?” said {a Ada}.", "“{a I} am waiting.”"]
    assert speakers(*lines, sure=True) == ["Ada", "Ada"]


def test_a_narrator_takes_the_name_by_which_they_are_called():
    lines = ["{n I} met {a Ada}.", "“Sit down, {t Tom},” said {a Ada}.", "“No,” {m I} said."]
    assert chains(*lines) == [["I", "Tom", "I"], ["Ada", "Ada"]]


def test_plain_miss_is_the_eldest_daughter():
    told = "{a Ann Hale} sat. {b Beth Hale} ran. " + "{b Miss Beth} sang. {a Ann} wept. " * 3
    assert "Miss Hale" in chains(told + "{b Beth} left. {c Miss Hale} stayed.")[0]


def test_a_pronoun_is_no_one_s_name_where_a_file_gives_no_forms():
    document, annotation = marked("“Go,” {a she} said. “No,” said {b Tom}.", "en")
    bare = (replace(e, mentions=(replace(e.mentions[0], form=None),)) for e in annotation)
    story = read_story(Annotated(document, Annotation(tuple(bare))))
    assert [figure.name for figure in story.figures] == ["Tom"]


def test_the_subject_of_a_leading_tag_is_that_of_the_main_clause():
    for tag in (
        "{a Ada} saw what {b he} was doing, turned round, and said,",
        "{b Tom} sang on; and soon afterwards {a Ada}, drawing near, said:",
    ):
        assert speakers(MEETING, f"{tag} “That will do.”") == ["Ada"]


def test_a_second_tag_in_one_sentence_opens_another_speech():
    line = "“It is late,” said {a Ada}; and {b Tom} answered gaily: “Not at all.”"
    assert speakers(MEETING, line) == ["Ada", "Tom"]


def test_a_sentence_that_announces_a_speech_is_its_tag():
    story = read_story(marked(f"{MEETING} Then {{a Ada}} began again.\n\n“It is late.”"))
    assert [(q.speaker, q.tag.text) for q in story.quotations] == [("Ada", "Ada")]


def test_a_name_alone_in_its_paragraph_is_speech():
    assert speakers("{a Ada} replied with some courage,", "“Captain John Hale.”") == ["Ada"]


def test_a_description_is_not_of_someone_whom_its_speech_names():
    lines = ["{a Ada Stone} left.", "“That was {a Ada Stone},” said {a the porter}."]
    assert chains(*lines) == [["Ada Stone", "Ada Stone"], ["the porter"]]
    assert len(chains(lines[0], "“{a I} am {a Ada Stone},” said {a the porter}.")) == 1


def test_an_answer_is_known_by_its_first_verb():
    text = marked("{a Ada} answered, saying: “No.”")
    people = People(text._replace(document=segment(text.document, "en")), Rules())
    assert people.script.speeches[0].tag.verb == "replying"


def test_a_voice_is_its_owner_s_tag():
    lines = ["{c Clara}, {a Martin} and {b Hugh} stood.", "“Come,” said {a Martin}."]
    lines += ["“At last,” said {b Hugh}.", "“I am glad.” {c Her} voice shook, and {c she} wept."]
    assert speakers(*lines) == ["Martin", "Hugh", "Clara"]


def test_a_speaker_with_only_a_long_description_is_called_by_its_head():
    line = "“It was cold,” said {a a ferryman who had been out on the river all night}."
    assert speakers(line) == ["a ferryman"]


TALK = MEETING, "“Is it far?” asked {a Ada}.", "“Not very.”", "“Don’t stop.”", "“Not very, no.”"


def test_a_list_says_who_speaks_and_the_turns_follow():
    assert speakers(*TALK) == ["Ada", "Tom", "Ada", "Tom"]
    listed = [Character("Tom", says=("DON'T  stop",))]
    quotations = read_story(marked("\n\n".join(TALK)), listed).quotations
    assert [q.speaker for q in quotations[2:]] == ["Tom", "Ada"] and quotations[2].confidence == 1


def test_a_list_overrules_a_tag_and_may_name_someone_far_away():
    crowd = " ".join(f"{{p{n} Mr. {name}}} came." for n, name in enumerate("BCDFGHJKLM"))
    listed = [Character("Zed", says="Is it far")]
    assert speakers("{z Zed} slept. " + "It rained. " * 99, crowd, *TALK, listed=listed)[0] == "Zed"


def test_the_words_that_follow_tell_equal_quotations_apart():
    listed = [Character("Ada", says=["Not very. Don't"])]
    assert speakers(*TALK, listed=listed)[1] == "Ada"


@pytest.mark.parametrize(
    ("name", "words", "cause"),
    [
        ("Ada", "Not very", "2 quotations have these words"),
        ("Ada", "looked up", "no quotation has these words"),
        ("Ada", "ot very, n", "no quotation has these words"),
        ("Zed", "Don't stop", "never names them"),
    ],
)
def test_a_line_that_fits_no_single_speech_is_warned_of(name, words, cause):
    with pytest.warns(AnaphoraWarning, match=cause):
        assert speakers(*TALK, listed=[Character(name, says=words)]) == ["Ada", "Tom"] * 2
