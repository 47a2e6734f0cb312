from pathlib import Path

import pytest

import anaphora
from anaphora import Character, InputError, KnowledgeSource, Resolver, SettingsError
from anaphora.engines.learned import engine as learned
from anaphora.engines.learned import memory
from anaphora.engines.learned.folder import shipped
from anaphora.engines.learned.graphs import Graphs
from anaphora.engines.protocol import Setup
from anaphora.model import Document
from anaphora.store.cache import DiskCache
from anaphora.text.segmentation import segment

STORY = (Path(__file__).parents[2] / "examples/story.txt").read_text("utf-8")
FILLER = "A cart passed the mill. Rain filled a ditch. A dog chased some geese near a barn. "


def chains(text, resolver=None, **options):
    result = (resolver or Resolver()).resolve(text, **options)
    return [[mention.text for mention in entity.mentions] for entity in result.chains]


@pytest.mark.parametrize(
    ("text", "chain"),
    [
        ("Until he moved to Porto, Anselm had never seen the sea.", ["he", "Anselm"]),
        (
            "One applicant withdrew their request, and they never wrote again.",
            ["One applicant", "their", "they"],
        ),
        ('"You forgot my birthday," Hilda complained to Oscar.', ["my", "Hilda"]),
        ('"Can you hear me?" Hilda asked Oscar.', ["you", "Oscar"]),
        ('"You forgot my birthday," Hilda complained to Oscar.', ["You", "Oscar"]),
        ("Le maire a reçu Odile hier. Il lui a remis une médaille.", ["Odile", "lui"]),
    ],
)
def test_constructions(text, chain):
    assert chain in chains(text)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ray Cobb, Jr. plays bass.", ["Ray Cobb, Jr."]),
        ("Ray Cobb Sr. runs the firm.", ["Ray Cobb Sr."]),
        ("Ray Cobb, Sr. Manager, wrote it.", []),
        ("We met Ray Cobb\n\nJr. said no.", []),
    ],
)
def test_a_name_takes_its_own_suffix_and_no_other(text, names):
    found = [m.text for e in Resolver(language="en").resolve(text).entities for m in e.mentions]
    assert [name for name in found if name.endswith(("Jr.", "Sr."))] == names
    assert not (names and "Ray Cobb" in found)


def test_nested_mentions_have_forms_and_entities_have_types():
    result = anaphora.resolve("Greta drove her brother to Lisbon.")
    found = {m.text: (m.form, e.type) for e in result.entities for m in e.mentions}
    assert found == {
        "Greta": ("name", "person"),
        "her": ("possessive", "person"),
        "her brother": ("nominal", "person"),
        "Lisbon": ("name", "place"),
    }


def test_schemes_and_types():
    def names(**options):
        result = Resolver(**options).resolve("Greta sold a lamp in Lisbon. She was glad.")
        return [entity.name for entity in result.entities]

    assert names() == ["Greta", "a lamp", "Lisbon"]
    assert names(scheme="characters") == ["Greta", "Lisbon"]
    assert names(scheme="ontonotes") == names(types=["person"]) == ["Greta"]
    with pytest.raises(SettingsError, match="Choose from: all, characters"):
        Resolver(scheme="ontonotes").resolve("Elle est partie.")


def test_threads_and_reading_ahead_change_nothing(monkeypatch):
    text = (STORY + "\n") * 10
    alone = Resolver().resolve(text).to_json()
    assert Resolver(threads=3).resolve(text).to_json() == alone
    monkeypatch.setattr(learned, "KEPT_WORDS", 10)
    assert Resolver(threads=2).resolve(text).to_json() == alone


def test_a_cached_document_is_not_encoded_again(tmp_path, monkeypatch):
    engine, settings = learned.build(Setup("en")), Resolver()._options.settings("en")
    document, cache = segment(Document(STORY * 4), "en"), DiskCache(tmp_path)
    first = engine.resolve(engine.prepare(document, cache=cache), settings)
    monkeypatch.delattr(Graphs, "encode")
    assert engine.resolve(engine.prepare(document, cache=cache), settings) == first


@pytest.mark.parametrize("scheme", ["all", "ontonotes"])
def test_given_mentions_come_back_exactly(scheme):
    spans = [(0, 3), (4, 15), (10, 13), (14, 16)]
    result = Resolver(scheme=scheme).resolve("Ada left. She ran.", mentions=spans)
    assert sorted((m.start, m.end) for e in result.entities for m in e.mentions) == spans


def test_pairs_that_must_or_must_not_be_linked():
    text = "Ada met Bob. She waved at the wall."
    ada, bob, she, wall = (0, 3), (8, 11), (13, 16), (30, 34)
    assert chains(text) == [["Ada", "She"]]
    assert ["Bob", "She", "wall"] in chains(text, must_link=[(bob, she), (wall, she)])
    assert ["Ada", "She"] not in chains(text, cannot_link=[(ada, she)])
    with pytest.raises(InputError, match="must and must not"):
        chains(text, must_link=[(ada, bob), (bob, she)], cannot_link=[(ada, she)])


def test_listed_characters_join_their_aliases():
    text = "Bruce left the party. Hours later, Batman stood on a roof."
    cast = [Character("Bruce Wayne", ("Bruce", "Batman"), "male")]
    (entity,) = Resolver().resolve(text, characters=cast).chains
    assert (entity.name, [m.text for m in entity.mentions]) == ("Bruce Wayne", ["Bruce", "Batman"])


def test_an_entity_returns_from_the_store_by_an_alias_and_spouses_stay_apart():
    text = f"Elizabeth met Mr. Holt. {FILLER * 3}Then Lizzy wrote to Mrs. Holt."
    found = chains(text, Resolver(settings={"memory": 3}))
    assert ["Elizabeth", "Lizzy"] in found
    assert not any("Mr. Holt" in chain for chain in found)
    assert ["Elizabeth", "Lizzy"] not in chains(
        text, Resolver(settings={"memory": 3, "recall": False, "whole_text": False})
    )


def test_a_full_store_forgets(monkeypatch):
    text = f"The lighthouse stood alone. {FILLER * 30}The lighthouse was dark."
    resolver, chain = Resolver(settings={"memory": 3}), ["The lighthouse"] * 2
    assert chain in chains(text, resolver)
    monkeypatch.setattr(memory, "STORED", 0)
    assert chain not in chains(text, resolver)


def test_the_threshold_decides_links():
    assert chains(STORY, Resolver(settings={"threshold": 1.0})) == []


def test_explanations_show_rivals_and_leave_the_result_alone():
    text = "Ada met Bea. She smiled."
    result = Resolver().resolve(text, explain=True)
    last = result.decisions[-1]
    assert result.to_json() == Resolver().resolve(text).to_json()
    assert {candidate.antecedent.text for candidate in last.candidates} == {"Ada", "Bea"}
    assert last.candidates[0].entity == last.entity
    assert 0.5 < sum(candidate.score for candidate in last.candidates) <= 1
    assert 0 < last.mention.confidence < 1


def test_a_users_source_vetoes_and_is_named():
    never = KnowledgeSource(
        name="never",
        help="",
        baseline=False,
        best=True,
        behaviours=(False, True),
        veto=lambda *_: True,
    )
    result = Resolver(sources=[never]).resolve("Ada left. She ran.", explain=True)
    assert not result.chains
    assert [candidate.veto for candidate in result.decisions[-1].candidates] == ["never"]


@pytest.mark.parametrize("text", ["", " \n", "🙂", "\u00ad", "x" * 5000, "- " * 900, "'s 's"])
def test_odd_texts_give_true_offsets(text):
    result = Resolver(language="en").resolve(text)
    assert all(m.text == text[m.start : m.end] != "" for e in result.entities for m in e.mentions)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_shipped_model_is_at_most_40_megabytes(language):
    assert 1e7 < sum(path.stat().st_size for path in shipped(language).iterdir()) <= 40e6


def test_an_elided_pronoun_is_never_a_name_or_a_noun():
    text = "« M'aimes-tu ? J'ai peur. L'as-tu vu ? M'entends-tu ? » dit Odile. J'attends."
    result = anaphora.resolve(text, language="fr")
    forms = {m.form for e in result.entities for m in e.mentions if m.text[-1] == "'"}
    assert forms == {"pronoun"}
