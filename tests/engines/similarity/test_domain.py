"""What users add to the domain model."""

import pytest

from anaphora import SettingsError
from tests.engines.similarity.running import chain_of, chains, run


@pytest.fixture
def lexicon(tmp_path):
    def write(content):
        (tmp_path / "domain.toml").write_text(content)
        return tmp_path / "domain.toml"

    return write


def test_a_concept_inherits_from_each_of_its_parents(lexicon):
    path = lexicon('[concepts.duckboat]\nparents = ["boat", "truck"]')
    for noun in ("The boat", "The truck"):
        text = f"A duckboat arrived. {noun} stopped."
        assert (chains(text, lexicon=path), chains(text)) == ([["A duckboat", noun]], [])


def test_an_inherited_property_keeps_instances_apart_unless_it_is_overridden(lexicon):
    text = "A tanker arrived. The ship stopped."
    base = '[concepts.ship]\nproperties = { armed = false }\n[concepts.tanker]\nparents = "ship"\n'
    assert chains(text, lexicon=lexicon(base + 'words.en = "tanker"'))
    armed = lexicon(base + 'words.en = "tanker"\nproperties = { armed = true }')
    assert [c.veto for c in run(text, lexicon=armed).decisions[-1].candidates] == ["properties"]


def test_a_verb_restricts_its_arguments(lexicon):
    text = "A truck passed a bottle. It accelerated."
    assert chain_of("It", text)[0] == "a bottle"
    path = lexicon('[verbs.accelerate]\nsubject = "vehicle"')
    assert chain_of("It", text, lexicon=path)[0] == "A truck"


@pytest.mark.parametrize(
    ("restriction", "barred", "allowed"),
    [
        ("always", "A poodle slept. The poodle woke.", "A cat slept. The cat woke."),
        ("pronoun", "A poodle slept. It woke.", "A poodle slept. The poodle woke."),
        ("nominal", "A poodle slept. The poodle woke.", "A poodle slept. It woke."),
        ("name", "Rex is a poodle.", "A poodle slept. It woke."),
        ("modifiers", "A big poodle slept. The poodle woke.", "A poodle slept. The poodle woke."),
        ("sentence", "A poodle slept. It woke.", "A poodle slept until it woke."),
        ("paragraph", "A poodle slept.\n\nIt woke.", "A poodle slept. It woke."),
        ("person", "Tom is a poodle.", "A poodle slept. It woke."),
    ],
)
def test_distinct_is_inherited(lexicon, restriction, barred, allowed):
    path = lexicon(f'[concepts.dog]\ndistinct = "{restriction}"')
    assert chains(barred) and chains(allowed, lexicon=path)
    result = run(barred, lexicon=path)
    assert not result.chains
    assert result.decisions[-1].candidates[0].veto.startswith(f"distinct {restriction}")


def test_an_unknown_restriction_is_refused(lexicon):
    with pytest.raises(
        SettingsError, match=r"domain.toml: unknown restriction 'pronnoun'.*pronoun"
    ):
        run("He left.", lexicon=lexicon('[concepts.dog]\ndistinct = "pronnoun"'))
