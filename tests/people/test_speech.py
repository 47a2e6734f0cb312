from anaphora.model import Document
from anaphora.people.speech.voices import Voices
from anaphora.text.segmentation import from_words, segment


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
