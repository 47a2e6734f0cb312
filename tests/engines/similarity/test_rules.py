import pytest

from anaphora import KnowledgeSource, Resolver
from anaphora.engines import registry
from anaphora.engines.similarity.sources import FURTHER, GENERAL, MUC
from tests.engines.similarity.running import chain_of, chains, run

# A rule, a text, a mention, and its chain with the rule on and off.
CASES = [
    ("indefinites", "A dog barked. A dog howled.", "A dog", [], ["A dog", "A dog"]),
    ("pleonastic", "The bus left. It was raining.", "It", [], ["The bus", "It"]),
    ("unresolved", "He sang. He danced.", "He", [], ["He", "He"]),
    ("qualifiers", "She sells garden tools. It is big.", "It", [], ["garden", "It"]),
    ("embedded_names", "Ford Motor grew. The Ford Foundation gave.", "Ford Motor", [], None),
    ("bare_nouns", "The poodles slept. Dogs bark.", "Dogs", [], ["The poodles", "Dogs"]),
    ("dates", "A ship sank on Monday. It was old.", "It", ["A ship", "It"], ["Monday", "It"]),
    ("binding", "Tom came. Peter hit him.", "him", ["Tom", "him"], ["Peter", "him"]),
    ("speakers", '"You lie," Nora told Peter.', "You", ["You", "Peter"], []),
    ("heads", "A poodle slept. The dog woke.", "The dog", [], ["A poodle", "The dog"]),
    ("modifiers", "The red door shut. The blue door opened.", "The blue door", [], None),
    ("possessors", "Tom lost his hat. Nora found her hat.", "her hat", [], ["his hat", "her hat"]),
    ("recency", f"A red bus left. {'Rain fell. ' * 16}The bus came.", "The bus", [], None),
    ("fronting", "Before she left, Nora wept.", "she", ["she", "Nora"], []),
    ("generics", "Some dogs bark. Some dogs bite.", "Some dogs", ["Some dogs"] * 2, []),
    ("demonstratives", "Tom broke a cup. That upset Nora.", "That", [], ["a cup", "That"]),
    (
        "salience",
        "Tom waved to a friend of Peter. He smiled.",
        "He",
        ["Tom", "He"],
        ["Peter", "He"],
    ),
]


@pytest.mark.parametrize(("rule", "text", "mention", "on", "off"), CASES, ids=[c[0] for c in CASES])
def test_each_rule_changes_an_outcome(rule, text, mention, on, off):
    preset = "level1" if rule in FURTHER else "level0"
    assert chain_of(mention, text, preset, **{rule: True}) == on
    without = chain_of(mention, text, preset, **{rule: False})
    assert without == off if off is not None else len(without) > 1


def test_every_rule_has_a_case_and_the_levels_nest():
    assert {case[0] for case in CASES} == {*GENERAL, *MUC, *FURTHER}
    catalogue = registry.catalogue("similarity", "en")
    on = [
        {name for name in (*GENERAL, *MUC, *FURTHER) if catalogue.settings(preset)[name]}
        for preset in ("level0", "level1", "level2")
    ]
    assert on == [set(), set(GENERAL), {*GENERAL, *MUC}]


def test_the_nearer_class_beats_the_nearer_mention():
    assert (
        chain_of("The dog", "An animal chased a puppy past a beast. The dog fell.")[0] == "a puppy"
    )


def test_shared_properties_beat_the_nearer_mention():
    text = "A red car hit a blue car. The red car burned."
    assert chains(text) == [["A red car", "The red car"]]


def test_the_nearest_wins_a_tie():
    assert chains("A cup fell on a plate. It broke.") == [["a plate", "It"]]


def test_the_sentence_is_searched_before_its_paragraph():
    assert chain_of("the dog", "A dog slept. A poodle ran until the dog fell.")[0] == "A poodle"


def test_a_merge_keeps_the_more_specific_class():
    assert chains("A dog slept. The animal woke. The cat fled.") == [["A dog", "The animal"]]


def test_a_merge_pools_the_properties():
    assert chains("A doctor came. She sat. He left.") == [["A doctor", "She"]]


def test_names_match_by_short_form_title_and_acronym():
    text = "Ann Weller joined the World Health Organization. Dr. Weller now leads the WHO."
    assert chains(text) == [
        ["Ann Weller", "Dr. Weller"],
        ["the World Health Organization", "the WHO"],
    ]


def test_a_surname_does_not_join_two_people():
    text = "John Smith came. Smith sat down. Peter Smith left."
    assert chains(text) == [["John Smith", "Smith"]]


def test_an_apposition_keeps_its_noun_from_another_name():
    text = "Nora arrived. The cook, Peter Hale, waved."
    assert chains(text, "default") == [["The cook", "Peter Hale"]]


def test_a_copula_does_not_join_two_named_people():
    assert (
        chain_of("Nora", "Nora met Alice. Nora is not sure. Nora is Alice.", "default")
        == ["Nora"] * 3
    )


@pytest.mark.parametrize("engine", ["similarity", "focus"])
def test_french(engine):
    text = "Gaspard a vendu la maison. Il aimait son jardin. Elle était trop grande."
    assert chains(text, "default", engine, language="fr") == [
        ["Gaspard", "Il", "son"],
        ["la maison", "Elle"],
    ]


def test_french_on_is_nobody_in_particular():
    text = "Le prince arriva. On le salua, puis on partit."
    assert chains(text, "default", language="fr") == [["Le prince", "le"], ["On", "on"]]


def test_decisions_name_the_winner_and_each_veto():
    result = run("A ship sank on Monday. It was old.")
    decision = result.decisions[-1]
    assert (decision.created, decision.entity, decision.measure) == (False, "e1", "similarity")
    assert [(c.antecedent.text, c.veto, c.score) for c in decision.candidates] == [
        ("Monday", "dates", None),
        ("A ship", None, decision.score),
    ]
    assert not Resolver("similarity", language="en").resolve(result.text).decisions


@pytest.mark.parametrize("engine", ["similarity", "focus"])
@pytest.mark.parametrize(
    "text", ["Nora sang. She left.", "Nora is a poet.", '"I sing," Nora said.']
)
def test_a_users_source_vetoes_every_kind_of_link(engine, text):
    never = KnowledgeSource(
        name="never",
        help="",
        baseline=False,
        best=True,
        behaviours=(False, True),
        veto=lambda *_: True,
    )
    assert Resolver(engine, language="en").resolve(text).chains
    result = Resolver(engine, language="en", sources=[never]).resolve(text, explain=True)
    assert not result.chains
    assert "never" in [c.veto for decision in result.decisions for c in decision.candidates]
