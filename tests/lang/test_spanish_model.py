"""Spanish from raw text, with the shipped model."""

import json
import shutil
from dataclasses import replace

import pytest
import spacy

import anaphora
from anaphora.engines.learned.folder import describe, shipped
from anaphora.engines.learned.mentions import MentionFinder
from anaphora.model import Document
from anaphora.text.detection import language_of

NEWS = "El ministro llegó ayer a Madrid. Dijo que no pensaba dimitir."
TALE = """Inés Robledo Quintana entró en la tienda. Don Manuel la saludó.

—¿Tienes pan? —preguntó Inés.

—Hoy no —respondió don Manuel.

La señora Robledo salió a la calle. Don Manuel cerró la puerta.
"""


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "a.txt").write_text(text, "utf-8")
        return tmp_path / "a.txt"

    return save


@pytest.mark.parametrize("text", [NEWS, "¿Dónde nació?", "Ella cerró la puerta."])
def test_it_is_detected(text):
    assert language_of(Document(text)) == "es"


def test_a_dropped_subject_is_an_empty_mention_at_its_verb():
    minister, zero, *_ = anaphora.resolve(NEWS).chains[0].mentions
    assert minister.text == "El ministro"
    assert (zero.start, zero.end, zero.form) == (NEWS.index("Dijo"), NEWS.index("Dijo"), "zero")


def test_it_is_named_where_a_sentence_opens():
    assert anaphora.resolve(NEWS).rewrite(min_confidence=0.5) == (
        "El ministro llegó ayer a Madrid. El ministro dijo que no pensaba dimitir."
    )


def test_impersonal_verbs_have_no_subject():
    result = anaphora.resolve("Ana salió de casa. Llueve. Hay poca gente. Se dice que nevará.")
    assert "zero" not in {m.form for entity in result.entities for m in entity.mentions}


def test_the_terminal_and_conllu_show_a_zero(cli, saved):
    assert "∅" in cli("resolve", saved(NEWS)).out
    rows = cli("resolve", saved(NEWS), "--to", "conllu").out.splitlines()
    assert any(row.startswith("0.1\t") and "Entity=" in row for row in rows)


def test_a_zero_is_explained(cli, saved):
    outcome = cli("explain", saved(NEWS))
    assert outcome.status == 0 and "∅" in outcome.out and "El ministro" in outcome.out


def test_quotations_have_their_speakers(cli, saved):
    found = json.loads(cli("quotes", saved(TALE), "--to", "json").out)
    assert [q["text"] for q in found] == ["—¿Tienes pan?", "—Hoy no"]
    assert "Inés" in found[0]["speaker"] and "Manuel" in found[1]["speaker"]


def test_a_follow_up_stands_alone():
    question = anaphora.standalone(["¿Quién fue Rosalía de Castro?"], "¿Dónde nació?")
    assert question == "¿Dónde nació Rosalía de Castro?"


def test_the_spacy_component_gives_an_empty_span():
    nlp = spacy.blank("es")
    nlp.add_pipe("anaphora")
    doc = nlp(NEWS)
    assert [span.text for span in doc.spans["coref_clusters_1"]][:2] == ["El ministro", ""]


def test_a_coordination_and_its_first_part_are_both_mentions():
    entities = anaphora.resolve("Francia y Portugal firmaron ayer un acuerdo.").entities
    assert {"Francia", "Francia y Portugal"} <= {m.text for e in entities for m in e.mentions}


def test_a_phrase_that_is_found_with_two_endings_is_one_mention(tmp_path, monkeypatch):
    folder = shutil.copytree(shipped("es"), tmp_path / "eager")
    replace(describe(folder).of("es"), thresholds={"all": -7.0}).save(folder)
    text = (
        "Los vecinos de la zona que sufrió la riada, con el apoyo de varios partidos, pidieron "
        "ayudas para las familias que perdieron sus casas en el norte del país y para los "
        "comercios."
    )

    def doubles():
        entities = anaphora.Resolver(model=folder).resolve(text).entities
        starts = [[m.start for m in e.mentions if not m.pronominal] for e in entities]
        return sum(len(own) - len(set(own)) for own in starts)

    left = doubles()
    monkeypatch.setattr(MentionFinder, "_doubles", lambda *_: [])
    assert left < doubles()
