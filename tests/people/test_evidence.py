"""The candidates of a speech, and their habits."""

import numpy as np

from anaphora.people.sources import Rules
from anaphora.people.speech.attribution import Verdict
from anaphora.people.speech.habits import HABITS, Habits
from anaphora.people.speech.scene import Scene
from anaphora.people.speech.states import States
from anaphora.people.steps import People
from anaphora.text.segmentation import segment
from tests.rewriting.marked import marked


def people_of(*paragraphs):
    annotated = marked("\n\n".join(paragraphs))
    return People(annotated._replace(document=segment(annotated.document, "en")), Rules())


def scene_of(people):
    return Scene(people.script, people.who, people.census.of)


def words_fit(*paragraphs):
    """How well the last speech's words fit the first two people."""
    scene = scene_of(people_of(*paragraphs))
    last = np.array([len(scene.script.speeches) - 1])
    return Habits(scene).fits(last, np.array([[1, 2]]))[0, :, HABITS.index("words as speaker")]


def test_a_speech_is_like_those_of_whoever_uses_its_words():
    talk = ["“Oh lawks, how dreadful!” said {a Ada}.", "“Quite so, indeed,” said {b Tom}."] * 9
    ada, tom = words_fit(*talk, "“Lawks, how dreadful!”")
    assert ada > 0 > tom
    ada, tom = words_fit(*talk, "“Indeed, quite so.”")
    assert tom > 0 > ada


def test_a_speech_is_no_evidence_of_its_own_speaker_s_habits():
    talk = ["“Oh lawks!” said {a Ada}.", "“Quite so,” said {b Tom}."] * 3
    tagged, bare = (words_fit(*talk, f"“Oh, quite!”{tag}") for tag in (" said {a Ada}.", ""))
    assert np.allclose(tagged, bare)


def test_a_description_that_is_somebody_else_s_leaves_its_supposed_bearer(monkeypatch):
    people = people_of("{a Ada} left. {a The porter} came.", "“Gone,” said {a the porter}.")

    def stranger(scene, *_):
        return [Verdict([(*scene.strangers.values(), 0.55)], [(None, 1.0)])]

    monkeypatch.setattr("anaphora.people.steps.attribute", stranger)
    people.attribute()
    chains = [[m.text for m in entity.mentions] for entity in people.entities().values()]
    assert chains == [["Ada"], ["The porter", "the porter"]]


def test_states_are_averaged_over_the_words_of_a_span():
    states = States(np.array([0, 4, 9], np.int32), np.array([[1], [2], [6]], np.float16))
    spans = np.array([[0, 12], [4, 5], [5, 9], [12, 12]])
    assert states.means(spans).tolist() == [[3], [2], [0], [0]]
