import pytest

from anaphora.model import AnaphoraWarning, Character
from tests.cast.stories import cast_of

ELSEWHERE = "The rain went on. " * 120


def names_of(*mentions, language="en", listed=(), gap=""):
    """The cast where every mention is an entity of its own, in a sentence of its own."""
    source = gap.join(f"Then {{e{n}/name {text}}} came. " for n, text in enumerate(mentions))
    return {r.name: set(r.aliases) for r in cast_of(source, language, listed).roles}


def test_one_character_s_names_are_joined():
    names = [
        "Elizabeth",
        "Elizabeth",
        "Lizzy",
        "Miss Eliza Stone",
        "Elizabeth Stone",
        "my dear Lizzy",
    ]
    assert names_of(*names) == {"Elizabeth Stone": {"Elizabeth", "Lizzy", "Miss Eliza Stone"}}


def test_a_family_stays_apart():
    names = [
        "Mr. Stone",
        "Mr. Stone",
        "Mrs. Stone",
        "Miss Stone",
        "Stone's",
        "Ada Hale",
        "Tom Hale",
    ]
    assert names_of(*names) == {
        "Mr. Stone": {"Stone"},
        "Mrs. Stone": set(),
        "Miss Stone": set(),
        "Ada Hale": set(),
        "Tom Hale": set(),
    }


def test_a_pet_form_is_joined_but_not_a_sister_with_a_like_name():
    names = names_of("Dunstan Hale", "Dunsey Hale", "Mary Hale", "Marianne Hale")
    assert names == {"Dunstan Hale": {"Dunsey Hale"}, "Mary Hale": set(), "Marianne Hale": set()}


def test_parents_and_kings_are_not_a_child_s_aliases():
    names = ["Mary Hale", "Miss Mary", "Mistress Mary", "Mrs. Hale", "Captain Hale", "Queen Mary"]
    assert set(names_of(*names)) == {"Mary Hale", "Mrs. Hale", "Captain Hale", "Queen Mary"}


def test_a_wife_under_her_husband_s_name_is_not_he():
    assert set(names_of("John Hale", "Mrs. John Hale", "John")) == {"John Hale", "Mrs. John Hale"}


def test_french_titles_and_particles():
    names = ["le père Roux", "le père Roux", "Roux", "madame Roux", "Paul de Vaux", "M. de Vaux"]
    assert names_of(*names, language="fr") == {
        "le père Roux": {"Roux"},
        "madame Roux": set(),
        "Paul de Vaux": {"M. de Vaux"},
    }


def test_a_woman_keeps_one_entry_when_she_marries():
    names = ["Claire", "Claire", "Claire Roux", "Claire Roux", "Claire de Vaux", "madame de Vaux"]
    assert len(names_of(*names, language="fr")) == 1


def test_a_nickname_needs_the_same_scenes():
    assert len(names_of("Lord Henry", "Harry")) == 1
    assert len(names_of("Lord Henry", "Harry", gap=ELSEWHERE)) == 2


def test_father_and_son_in_one_breath_are_two():
    scene = "{a Mr. Hale} scolded {b Fred}. "
    cast = cast_of("{b Fred Hale} came home. " + scene * 3)
    assert [(r.name, len(r.mentions)) for r in cast.roles] == [("Fred Hale", 4), ("Mr. Hale", 3)]


def test_an_entity_that_mixes_two_people_is_cut_at_their_names():
    cast = cast_of("{a Mr. Hale} sat. {a He} ate. {a Mrs. Hale} ran. {a She} fell. {a She} rose.")
    assert [(r.name, len(r.mentions), r.gender, r.pronouns) for r in cast.roles] == [
        ("Mrs. Hale", 3, "female", (("she", 2),)),
        ("Mr. Hale", 2, "male", (("he", 1),)),
    ]


def test_a_chain_that_strays_far_from_its_name_is_not_counted():
    (role,) = cast_of("{a Ada} sat. {a She} ate. " + ELSEWHERE * 30 + "{a She} ran.").roles
    assert len(role.mentions) == 2


def test_a_passing_namesake_does_not_take_over_a_given_name():
    source = "{a Mary King} came. " + ELSEWHERE + "{b Mary} sang. " * 11
    assert [role.name for role in cast_of(source).roles] == ["Mary", "Mary King"]


def test_places_groups_and_lost_pronouns_are_no_characters():
    cast = cast_of(
        "{a Hale} left {b:place York}. {c The Hales} wept, as did {d/name {a Hale} and {e Ada}}. "
        "{f She} knew {f/possessive her} way."
    )
    assert [role.name for role in cast.roles] == ["Hale", "Ada"]


def test_characters_without_a_name():
    cast = cast_of("{a I} met {b a ferryman}. {b The ferryman} knew {a me}, and {b he} bowed.")
    assert [(r.name, len(r.mentions)) for r in cast.roles] == [
        ("the ferryman", 3),
        ("the narrator", 2),
    ]


def test_a_bare_title_is_a_name_but_a_form_of_address_is_not():
    cast = cast_of("{a The Queen} met {b the Hatter}. “{a Your Majesty},” said {c the Hatter}.")
    assert [(r.name, len(r.mentions)) for r in cast.roles] == [("the Queen", 2), ("the Hatter", 2)]


def test_a_narrator_is_one_character_and_not_someone_the_narration_names():
    told = "{a I} ran. {b I} hid. " + "{b Mary} sang. " * 3
    assert [(r.name, len(r.mentions)) for r in cast_of(told).roles] == [
        ("Mary", 3),
        ("the narrator", 2),
    ]
    first, _ = cast_of(told + "“Come, {a Tom},” she said. {c I} came.").roles
    assert (first.name, len(first.mentions)) == ("Tom", 4)


def test_a_full_name_and_its_given_name_may_share_a_sentence():
    assert len(cast_of("{a Tom Hale} ran, and {b Tom} fell. " * 4).roles) == 1


def test_listed_characters_keep_their_names_aliases_and_genders():
    listed = [
        Character("Jacques Collin", ("Vautrin", "the convict"), "male"),
        Character("Sam Hale", gender="female"),
        Character("Samuel Hale"),
    ]
    source = (
        "{a Vautrin} sat. {b The convict} ate. {c Collin} ran. {d Sam Hale} met {e Samuel Hale}."
    )
    roles = cast_of(source, listed=listed).roles
    assert [(r.name, len(r.mentions), r.gender) for r in roles] == [
        ("Jacques Collin", 3, "male"),
        ("Sam Hale", 1, "female"),
        ("Samuel Hale", 1, "male"),
    ]
    assert roles[0].aliases == ("Vautrin", "the convict", "Collin")


def test_a_listed_character_who_never_appears_is_reported():
    with pytest.warns(AnaphoraWarning, match="never names these listed characters: Zed"):
        assert names_of("Ada", listed=[Character("Zed")]) == {"Ada": set()}


def test_meetings_count_shared_paragraphs():
    cast = cast_of("{a Ada} met {b Bo}.\n\n{a Ada} left. {b He} wept.\n\n{a She} met {c Cy}.")
    assert cast.meetings() == {(0, 1): 2, (0, 2): 1}


def test_a_name_finds_its_bearer_among_many_of_one_surname():
    crowd = [f"{a}{b}x Hale" for a in "BDFGKLM" for b in ("aro", "emu", "ili", "ota", "unu")]
    names = names_of(*crowd, "Zelda Hale", "Zelda", "Miss Zelda Hale")
    assert len(names) == len(crowd) + 1
    assert names["Zelda Hale"] == {"Zelda", "Miss Zelda Hale"}


def test_an_engine_s_slip_does_not_give_a_main_character_her_mother_s_name():
    source = "{a Mary Hale} sang. " + "{a Miss Mary} sat. " * 9 + "{a Mrs. Hale} left."
    assert [role.name for role in cast_of(source).roles] == ["Miss Mary", "Mrs. Hale"]


def test_groups_come_after_individuals():
    cast = cast_of(
        '"Wait," cried {g the boys}. {g They} ran and {g they} fell and {g they} rose.\n\n'
        "{a Robin} laughed. {a She} had won."
    )
    assert [(role.name, role.group) for role in cast.roles] == [
        ("Robin", False),
        ("the boys", True),
    ]


def test_a_place_is_no_character_though_its_name_is_often_taken_for_one():
    strays = "".join(f"{{a Ada}} saw {{{id} East Fen}}. " for id in "bcde")
    place = "{p:place East Fen} was wet, and {p:place it} stank, and {p:place it} sank."
    assert [role.name for role in cast_of(strays + place).roles] == ["Ada"]
