import pytest

import anaphora
from anaphora.model import Document, Turn
from anaphora.people.speech.turns import in_turns


def turns(text, language="en"):
    found = in_turns(Document(text), language).turns
    return [(t.speaker, t.addressee, text[max(t.start, t.body) : t.end].strip()) for t in found]


def addressees(*lines):
    return [addressee for _, addressee, _ in turns("\n".join(lines))]


def chains(text, **options):
    return [[m.text for m in e.mentions] for e in anaphora.resolve(text, **options).chains]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\n\n"])
@pytest.mark.parametrize(
    "label",
    [
        "{}: ",
        "{} : ",
        "**{}:** ",
        "- {}: ",
        "{}:\n",
        "{} (laughing): ",
        "{} (10:32): ",
        "{} [00:10:32]: ",
        "[09:14] <{}> ",
        "09:14:07 <@{}> ",
        "<{}> ",
        "[00:01:02.500] {}: ",
        "12/03/2024, 09:14 - {}: ",
        "12/03/2024,  09:14  -  {}: ",
        "3/12/24, 9:14\u202fPM - {}: ",
        "\u200e[12.03.24, 09:14:22] {}: ",
        "[2024-03-12 09:14] {}: ",
        "<v {}>",
        "<v.loud {}>",
        "{}  10:32 AM\n",
    ],
)
def test_labels_name_their_speakers(label, newline):
    text = newline.join([label.format("Ines") + "I left", label.format("Omar") + "why did you?"])
    assert turns(text) == [("Ines", "Omar", "I left"), ("Omar", "Ines", "why did you?")]


@pytest.mark.parametrize(
    "text",
    [
        "Note: I left early.\nSubject: Did you?",
        "Warning: you may lose data.\nTip: save your work.\nWarning: you were told.",
        "Colour: red\nSize: large\nColour: blue\nSize: small",
        "Alice: She runs the shop.\nRobert: He drives the van.",
        "[09:14] ERROR: disk full\n[09:15] INFO: retrying",
        "<b> I am bold</b>\n<i> Are you?</i>",
        "The rule is simple.\nHere is the thing: I never lend books.",
        "Paris, as you know, is large.",
        "“Nora, could you come?” he asked.",
    ],
)
def test_other_texts_have_no_turns(text):
    assert turns(text) == []


def test_a_field_inside_a_turn_belongs_to_the_turn():
    answer = "Two ways.\n\nNote: back up first.\nRebase: you rewrite history."
    found = turns(f"User: How do I merge?\nAssistant: {answer}")
    assert found == [("User", "Assistant", "How do I merge?"), ("Assistant", "User", answer)]


def test_unknown_names_count_when_they_recur_or_speak():
    assert addressees("Zorb: I won.", "Quix: No.", "Zorb: Did you?") == ["Quix", "Zorb", "Quix"]
    assert addressees("Zorb: I won.", "Quix: Did you?") == ["Quix", "Zorb"]


def test_a_dialogue_inside_an_article_ends_with_its_paragraph():
    text = "The call was short, and went as follows.\n\nInes: Is it you?\nOmar: Yes.\n\nI hung up."
    assert turns(text)[-1] == ("Omar", "Ines", "Yes.")


@pytest.mark.parametrize(
    "words",
    [
        "Omar, can you look?",
        "omar: did you look?",
        "@omar did you look?",
        "Omar can you look?",
        "Can you look, Omar?",
        "Thanks Omar! You are quick.",
    ],
)
def test_a_name_in_address_outweighs_the_order_of_turns(words):
    lines = "Omar Aziz: Hello.", "Lucy: Hello.", f"Ines: {words}", "Lucy: I can."
    assert addressees(*lines)[2] == "Omar Aziz"


def test_a_name_that_is_only_spoken_of_is_not_addressed():
    lines = "Omar: Hello.", "Lucy: Hello.", "Ines: Omar told you.", "Lucy: He did."
    assert addressees(*lines)[2] == "Lucy"


def test_among_several_a_question_goes_to_the_one_who_answers():
    assert addressees("Omar: Done.", "Ines: Did you check?", "Lucy: Yes.")[1] == "Lucy"


def test_a_turn_is_cut_where_it_turns_to_someone_else():
    text = "Omar: Hi.\nLucy: Hi.\nInes: Omar, you write it. Lucy, you test it."
    assert turns(text)[2:] == [
        ("Ines", "Omar", "Omar, you write it."),
        ("Ines", "Lucy", "Lucy, you test it."),
    ]


@pytest.mark.parametrize(
    ("recipients", "addressee"),
    [
        ("Omar Aziz <omar@example.org>", "Omar Aziz"),
        ('"Aziz, Omar" <omar@example.org>', "Aziz, Omar"),
        ("Omar <o@example.org>, Lucy <l@example.org>", ""),
        ("Omar and Lucy", ""),
        ("Everyone", ""),
    ],
)
def test_a_pasted_mail_goes_from_its_sender_to_a_sole_recipient(recipients, addressee):
    text = f"From: Ines Roy <ines@example.org>\nTo: {recipients}\nSubject: Keys\n\nI have them."
    assert turns(text) == [("Ines Roy", addressee, "I have them.")]


def test_each_turn_is_a_paragraph_even_without_a_full_stop():
    document = in_turns(Document("[09:14] <ines> it broke\n[09:15] <omar> what did"), "en")
    assert len(document.sentences) == len(document.paragraphs) == 2


def test_given_turns_are_kept_and_get_addressees():
    given = Turn(0, 6, "Ines"), Turn(7, 15, "Omar")
    found = in_turns(Document("I left Did you?", turns=given), "en").turns
    assert [turn.addressee for turn in found] == ["Omar", "Ines"]


def test_i_and_you_join_the_labels():
    text = "[09:14] <kit42> I sold the van\n[09:15] <omar> did you tell me?\n[09:16] <kit42> no"
    assert chains(text) == [["kit42", "I", "you", "kit42"], ["omar", "me"]]


def test_french_labels():
    text = "Inès : Je pars demain.\nOmar : Tu me préviendras ?"
    assert chains(text, language="fr") == [["Inès", "Je", "Tu"], ["Omar", "me"]]


def test_she_is_neither_the_speaker_nor_the_listener():
    found = chains("Lucy: The plumber rang.\nInes: What did she want?")
    assert not any("she" in chain and {"Lucy", "Ines"} & set(chain) for chain in found)


def test_a_message_without_labels_is_to_the_one_whom_it_calls():
    assert ["Lucy", "you", "your"] in chains("Lucy, can you ring Omar? He has your coat.")


def test_wrapped_speech_tags_and_numbered_chapters_are_no_labels():
    assert not turns(
        "Ada turned and\nsaid: go home.\nTom rose and\nreplied: never.\nAda\nsaid: now."
    )
    assert not turns("Chapter II: The storm\nChapter III: The wreck\nChapter II: again")
