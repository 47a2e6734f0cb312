"""Who is one person, by the way that a book uses its names and descriptions."""

from anaphora.people.names.census import LONG
from anaphora.people.stage import read_story
from tests.people.test_story import chains
from tests.rewriting.marked import marked

FILLER = "The rain went on all day. " * (LONG // 26 + 1)
PAUSE = "The rain went on all day. " * 30


def cast(*paragraphs):
    story = read_story(marked("\n\n".join(paragraphs)))
    return sorted(sorted((figure.name, *figure.aliases)) for figure in story.figures)


def chain_of(text, *paragraphs):
    return next(chain for chain in chains(*paragraphs) if text in chain)


def test_a_father_and_a_son_who_talk_together_are_two():
    talk = ["“It is late,” said {a Mr. Hale}.", "“Not very,” said {b John}."] * 4
    assert cast("{b John Hale} came in.", *talk) == [["John", "John Hale"], ["Mr. Hale"]]


def test_speeches_with_narration_between_them_are_no_talk_between_two():
    said = ["“It is late,” said {a Hale}.", "“I must go,” said {b John}."]
    talk = [part for speech in said * 4 for part in (speech, "The clock struck again.")]
    assert cast("{b John Hale} came in.", *talk) == [["Hale", "John", "John Hale"]]


def test_a_form_of_address_belongs_to_the_one_who_answers():
    talk = ["“Are you cold, {r Mr. Roe}?” asked {a Ada}.", "“Not very,” said {t Tom}."] * 3
    assert cast(*talk) == [["Ada"], ["Mr. Roe", "Tom"]]


def test_a_woman_who_answers_does_not_take_a_man_s_name():
    talk = ["“Are you cold, {r Mr. Roe}?” asked {t Tom}.", "“He is not,” said {a Ada}."] * 3
    assert cast(*talk) == [["Ada"], ["Mr. Roe"], ["Tom"]]


def test_a_bare_surname_is_not_the_wife():
    assert cast(*["{a Platt} poured the wine.", "{b Mrs. Platt} sang."] * 3) == [
        ["Mrs. Platt"],
        ["Platt"],
    ]


def test_a_wife_does_not_take_her_husband_s_given_name():
    told = "{a Mrs. John Hale} came. {b Ruth Hale} sat. {c Mrs. Hale} sang. {b Ruth} laughed. " * 3
    assert cast(told) == [["Mrs. Hale", "Mrs. John Hale", "Ruth", "Ruth Hale"]]


def test_one_stray_title_does_not_split_a_character():
    told = "{a Ruth Varga} came. " + "{a Ruth} sat down. “Come in, {b Madame Varga}.” " * 90
    assert len(cast(told, "“Tea, {a Miss Ruth}?”")) == 1


def test_the_pronouns_after_a_name_tell_its_gender_where_the_engine_links_none():
    story = read_story(marked("{a Vivian} shook {b his} head. " * 6))
    assert story.figures[0].gender == "Masc"


def test_a_title_alone_is_its_bearer_in_a_long_text():
    told = "{a Count Belmar} bowed. The door opened. Later {b the count} left."
    assert chain_of("the count", told, FILLER) == ["Count Belmar", "the count"]
    assert chain_of("the count", told) == ["the count"]


def test_a_title_that_two_bear_is_neither_s():
    told = "{a Count Belmar} met {c Count Orsini}. Later {b the count} left."
    assert chain_of("the count", told, FILLER) == ["the count"]


def test_a_recurring_description_is_its_usual_bearer_s():
    known = "{a Tom} ran. {a The young man} fell. " * 3
    assert "Tom" in chain_of("the young man", known, "Then {b the young man} rose.", FILLER)


def test_a_pronoun_whose_chain_has_faded_goes_to_the_last_named():
    lines = ["{b A maid} came.", PAUSE, "{a Ada} woke. {b She} rose.", FILLER]
    assert chain_of("She", *lines) == ["Ada", "She"]
    assert chain_of("She", lines[0], *lines[2:]) == ["A maid", "She"]


def test_her_husband_is_the_man_of_her_name():
    couple = "{a Mrs. Hale} sang. {b Mr. Hale} read. {c Tom} ate. " * 3
    told = chains(couple, "{a Mrs. Hale} called {d {a/possessive her} husband}.", FILLER)
    assert next(chain for chain in told if "her husband" in chain)[0] == "Mr. Hale"


def test_a_relative_is_who_they_were_elsewhere_for_the_same_person():
    known = "{a Ada} kissed {m {a/possessive her} mother}. {m Ruth} smiled. " * 3
    later = "{a Ada} saw {x {a/possessive her} mother}. {b Bo} saw {y {b/possessive his} mother}."
    assert chain_of("Ruth", known, later, FILLER).count("her mother") == 4
    assert chain_of("his mother", known, later, FILLER) == ["his mother"]


def test_a_word_that_only_opens_a_sentence_is_nobody_in_a_book():
    told = "{a Hark}, a bell. We met {b Quill} there."
    assert cast(told, FILLER) == [["Quill"]]


def test_in_french_a_colonel_is_also_monsieur():
    told = "{a Le colonel Roux} entra. {b M. Roux} se tut. " * 3
    (figure,) = read_story(marked(told, "fr")).figures
    assert len(figure.entity.mentions) == 6
    assert len(cast("{a Colonel Roe} came in. {b Mr. Roe} sat down. " * 3)) == 2


def test_one_pronoun_keeps_a_bare_surname_from_a_woman():
    assert len(cast("{b Ruth Platt} sang. {a Platt} poured {a/possessive his} wine.")) == 2


def test_old_and_young_are_two_only_where_the_text_has_both():
    assert cast("{a Old Amos} slept. {a Amos} woke.") == [["Amos"]]
    told = "{a Old Amos} slept. {a He} woke. Then {a young Amos} came, and {a he} knocked."
    assert sorted(chains(told)) == [["Old Amos", "He"], ["young Amos", "he"]]


def test_a_word_that_opens_a_sentence_is_no_given_name():
    assert cast("Then {a Quill} came. {a Quickly Quill} left.") == [["Quill"]]


def test_a_title_that_the_engine_left_out_is_part_of_the_name():
    assert cast("{a Mr. Hale} sat. Mrs. {b Hale} stood.") == [["Mr. Hale"], ["Mrs. Hale"]]


def test_a_name_that_people_are_in_is_a_place_whatever_its_type():
    told = "{a Ada} lived in {w North Egg}. {a She} drove to {w North Egg}."
    assert cast(told, "It rained in {w North Egg}.") == [["Ada"]]


def test_a_name_that_the_text_gives_for_another_is_joined_to_it():
    assert cast("{a Lanner}, alias {b Quill}, came in. {b Quill} sat.") == [["Lanner", "Quill"]]
