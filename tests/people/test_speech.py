from anaphora.model import Document
from anaphora.people.speech.voices import Voices, direct_speech
from anaphora.text.segmentation import from_words, segment


def spoken(text, language="fr"):
    segmented = segment(Document(text), language)
    return [text[slice(*segmented.char_span(*span))] for span in direct_speech(segmented)]


def test_a_turn_within_a_paragraph_runs_to_the_next_dash_or_to_narration():
    text = (
        "Il entra. – Bonsoir. Il pleut. Je reste. – Non. Pars ! Elle sortit. La nuit vint. Je dors."
    )
    assert spoken(text) == ["– Bonsoir. Il pleut. Je reste.", "– Non. Pars !"]


def test_a_turn_that_opens_a_paragraph_keeps_all_of_it():
    turn = "– Bonsoir. Il pleut. La nuit vient. Le vent souffle."
    assert spoken(f"{turn}\n\nElle dit « oui ».") == [turn, "« oui »"]


def test_a_dash_within_an_english_paragraph_is_no_turn():
    assert spoken("He came. – So it seemed. I left.", "en") == []


def test_voices_follow_a_script_s_labels_and_quotations():
    text = 'Nora: Hello.\nPeter: She said "go".\nNora: Why?\nPeter: Ask her.'
    voices = Voices(segment(Document(text), "en"))
    assert voices.at(text.index("Hello")) == voices.at(text.index("Why")) == (None, "nora")
    assert voices.at(text.index("go")) == (0, "peter")
    assert [voices.turn(text.index(word)).addressee for word in ("Hello", "Ask")] == [
        "Peter",
        "Nora",
    ]
    assert [voices.is_label(text.index(word)) for word in ("Peter", "She")] == [True, False]


def test_the_input_s_speakers_are_voices_and_a_lone_label_is_not():
    voices = Voices(from_words([["Hi"], ["Yes"]], [["Ann"], ["Bo"]]))
    assert (voices.at(3).speaker, voices.turn(3).addressee) == ("bo", "Ann")
    assert Voices(segment(Document("Note: I left."), "en")).at(6) == (None, "")
