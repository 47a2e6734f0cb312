import csv
import io
import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from anaphora.analysis.words import Row
from anaphora.cast import load_characters, profiling, tables
from anaphora.cast.parsing import Batch, parser_for
from anaphora.cast.profiling import profiled
from anaphora.model import SettingsError
from tests.analysis.stored import stored_parses  # noqa: F401
from tests.cast.stories import DIALOGUE, as_csv, as_json, as_table, cast_of


def with_profiles(source, language="en"):
    return profiled(cast_of(source, language), parser_for(language))


def said_of(name, source, language):
    role = next(role for role in with_profiles(source, language).roles if role.name == name)
    return "; ".join(
        f"{relation} " + " ".join(sorted("-" * term.negated + term.word for term in terms))
        for relation, terms in role.profile.terms().items()
        if terms
    )


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("{a Ada} opened the door and smiled.", "agent open smile"),
        ("{b Tom} and {a Ada} crossed the river.", "agent cross"),
        ("{b Tom} thanked {a Ada}, and {b he} left.", "patient thank"),
        ("{a Ada} was seized by {b Tom}.", "patient seize"),
        ("{b Tom} was seized by {a Ada}.", "agent seize"),
        ("{a Ada} did not want to leave.", "agent -leave -want"),
        ("{b Tom} met {a Ada}, who was laughing.", "agent laugh; patient meet"),
        ("{b Tom} took {a Ada's} boat and {a her} coat.", "possessions boat coat"),
        ("{a Ada} owned a farm.", "agent own; possessions farm"),
        ("{a Ada} was proud and clever.", "modifiers clever proud"),
        ("{a Ada} was never happy, but {a she} seemed calm.", "modifiers -happy calm"),
        ("{a Ada} was a good nurse.", "modifiers good nurse"),
        ("{a Ada} was in the garden.", ""),
        ('"Come in," cried {a Ada}.', "agent cry"),
    ],
)
def test_english(source, expected):
    assert said_of("Ada", source, "en") == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("{a Marie} a ouvert la porte et a chanté.", "agent chanter ouvrir"),
        ("{a Marie} est arrivée. {b Paul} {a l'}a embrassée.", "agent arriver; patient embrasser"),
        ("{a Marie} a été arrêtée par {b Paul}.", "patient arrêter"),
        ("{b Paul} a vendu la maison de {a Marie} et {a son} cheval.", "possessions cheval maison"),
        ("{a Marie} n'était pas heureuse.", "modifiers -heureuse"),
        ("{a Marie} était une femme courageuse.", "modifiers courageux femme"),
        ("— Entrez, répondit {a Marie}.", "agent répondre"),
    ],
)
def test_french(source, expected):
    assert said_of("Marie", source, "fr") == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "{a Marta} abrió la puerta. {a }Había perdido {a su} abrigo.",
            "agent abrir perder; possessions abrigo",
        ),
        ("{b Pedro} saludó a {a Marta} y {a la} llevó a casa.", "patient llevar saludar"),
        ("{a Marta} fue detenida por {b Pedro}.", "patient detener"),
        ("{b Pedro} fue detenido por {a Marta}.", "agent detener"),
        (
            "{a Marta} no quiso abrazarlo. {a }Estaba cansada.",
            "agent -abrazar -querer; modifiers cansado",
        ),
    ],
)
def test_spanish(source, expected):
    assert said_of("Marta", source, "es") == expected


def test_a_verb_that_the_parser_mistook_takes_its_usual_lemma():
    cast = cast_of("{a Ada} rowed. {a Ada} rowed. {a Ada} rowed.")
    rows = [
        row._replace(head=None if row.head is None else 3 * number + 1)
        for number, lemma in enumerate(["row", "rowed", "row"])
        for row in (
            Row("Ada", "PROPN", "", 1, "nsubj"),
            Row(lemma, "VERB", "", None, "root"),
            Row(".", "PUNCT", "", 1, "punct"),
        )
    ]
    (ada,) = profiling.with_profiles(cast, [Batch(cast.book.document, rows)], convert=False).roles
    assert [(term.word, term.count) for term in ada.profile.agent] == [("row", 3)]


def test_json_gives_every_place_and_loads_as_a_list_of_characters(tmp_path):
    cast = with_profiles(DIALOGUE)
    text, content = cast.book.text, as_json(cast)
    profile = json.loads(content)[1]["profile"]
    (say,) = (term for term in profile["agent"] if term["word"] == "say")
    assert [text[place["start"] : place["end"]] for place in say["places"]] == ["said", "said"]
    assert [place["line"] for place in say["places"]] == [3, 7]
    (to_tom,) = profile["speech"]["addressees"]
    assert (to_tom["name"], to_tom["quotations"], to_tom["words"]) == ("Tom", 2, 9)
    assert profile["speech"]["words"] == 9
    (tmp_path / "cast.json").write_text(content)
    assert [character.name for character in load_characters(tmp_path / "cast.json")] == [
        "Tom",
        "Ada",
    ]


def test_csv_has_a_row_for_each_place():
    cast = with_profiles(DIALOGUE)
    rows = list(csv.DictReader(io.StringIO(as_csv(cast))))
    assert all(cast.book.text[int(row["start"]) : int(row["end"])] == row["text"] for row in rows)
    facts = [(row["name"], row["relation"], row["word"] or row["addressee"]) for row in rows]
    assert facts.count(("Ada", "speech", "Tom")) == facts.count(("Ada", "agent", "say")) == 2
    assert ("Tom", "possessions", "boat") in facts


def test_the_table_is_followed_by_the_profiles():
    lines = [" ".join(line.split()) for line in as_table(with_profiles(DIALOGUE), 80).split("\n")]
    assert {"Words to Tom 9", "Speech words 9, quotations 2", "Has boat 1"} <= set(lines)


def test_the_network_of_speech_is_directed():
    graph = ElementTree.fromstring(tables.to_speech_graphml(cast_of(DIALOGUE))).find("{*}graph")
    edges = {(e.get("source"), e.get("target")): e[0].text for e in graph.iterfind("{*}edge")}
    assert (graph.get("edgedefault"), edges) == ("directed", {("n0", "n1"): "3", ("n1", "n0"): "9"})


def test_sentences_without_a_character_are_not_parsed():
    # No parse is stored for this sentence, so asking for one would fail.
    cast = with_profiles("Nothing was ever parsed here. {a Ada} owned a farm.")
    assert [term.word for term in cast.roles[0].profile.possessions] == ["farm"]
    assert profiled(replace(cast, roles=()), parser_for("en")).roles == ()


def test_a_language_without_a_parser_is_refused():
    with pytest.raises(SettingsError, match="no parser of German for profiles"):
        parser_for("de")
