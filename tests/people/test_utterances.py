import pytest

from anaphora.model import Document
from anaphora.people.speech.tokens import Tokens
from anaphora.people.speech.utterances import nested, utterances
from anaphora.text.segmentation import segment


def spoken(text, language="en", inner=False):
    document = segment(Document(text), language)
    tokens = Tokens(document)
    found = utterances(tokens)
    found = nested(tokens, found) if inner else found
    return ["+" * u.resumes + text[slice(*document.char_span(u.first, u.stop))] for u in found]


@pytest.mark.parametrize("marks", ['""', "“”", "''", "‘’", "«»"])
def test_every_kind_of_mark(marks):
    one, two = (f"{marks[0]}{words}{marks[1]}" for words in ("I don't know,", "Ask the boys."))
    assert spoken(f"{one} said Ada. {two}") == [one, two]


@pytest.mark.parametrize(
    "text",
    [
        'She had read "Bleak House" twice.',
        "His “friends” had left by then.",
        'He lent her a novel, "The Mill on the Floss," and left.',
        'It was a ship called "Hope".',
        'They call it "the long room," I think.',
        '"Emma" is her best novel.',
        "The boys' boots and the girls' hats lay there.",
        "We need:\n\n– eggs\n\n– flour\n\n– milk\n\n– salt\n\n– rice\n\n– tea",
    ],
)
def test_titles_scare_quotes_and_lists_are_not_speech(text):
    assert spoken(text) == []


def test_a_comma_may_stand_outside_the_marks():
    assert spoken('"Go home", said Ada.') == ['"Go home"']


def test_a_speech_of_several_paragraphs():
    assert spoken("“I came.\n\n“I saw.”\n\n“And then?”") == ["“I came.", "+“I saw.”", "“And then?”"]


@pytest.mark.parametrize(
    ("text", "language", "inner"),
    [
        ("“Tom said, ‘I will go.’ So he went.”", "en", "‘I will go.’"),
        ("\"'I will go,' said Tom. So he went.\"", "en", "'I will go,'"),
        ("« Il a crié : « Je pars ! » et il est parti. »", "fr", "« Je pars ! »"),
    ],
)
def test_nested_speech(text, language, inner):
    assert spoken(text, language) == [text]
    assert spoken(text, language, inner=True) == [inner]


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("— Viens, dit-il, il est tard.", ["— Viens,", "+il est tard."]),
        ("— Où vas-tu ? lui demanda-t-elle en riant.", ["— Où vas-tu ?"]),
        ("— Non, répondit Paul, en se levant. Je reste.", ["— Non,", "+Je reste."]),
        ("« Non, s'entêta-t-il ; je reste. »", ["« Non,", "+je reste. »"]),
        ("— Et ton frère, viendra-t-il ?", ["— Et ton frère, viendra-t-il ?"]),
        ("— Allons, dis-moi tout.", ["— Allons, dis-moi tout."]),
        ("— Tu viens ? — Non.", ["— Tu viens ?", "— Non."]),
    ],
)
def test_a_tag_within_a_turn_is_narration(text, pieces):
    assert spoken(text, "fr") == pieces


@pytest.mark.parametrize(
    ("text", "language", "pieces"),
    [
        ("—No, respondió Román, me quedo.", "es", ["—No,", "+me quedo."]),
        ("—Oídme —repuso él, sereno. ¿Sabéis quién soy?", "es", ["—Oídme", "+¿Sabéis quién soy?"]),
        ("—Oídme —repuso él. La puerta se abrió.", "es", ["—Oídme"]),
        ("- VII -\n\n-¿Vienes?", "es", ["-¿Vienes?"]),
        ("Il se leva et dit : — Je pars, Marie.", "fr", ["— Je pars, Marie."]),
    ],
)
def test_dashed_dialogue_as_older_books_print_it(text, language, pieces):
    assert spoken(text, language) == pieces


def test_dashes_in_english():
    assert spoken("—Are you coming? he asked.\n\n—No, said Ada.") == ["—Are you coming?", "—No,"]


def test_a_dashed_speech_goes_on_in_paragraphs_that_open_with_a_mark():
    speech = ["— Je suis né ici.", "« Puis je suis parti.", "« Me voici. »"]
    assert spoken("\n\n".join(speech), "fr") == [speech[0], *(f"+{s}" for s in speech[1:])]
    assert spoken("\n\n".join(speech[::2]), "fr") == speech[::2]


@pytest.mark.parametrize(
    "speech",
    [
        "‘Give ’em back to me,’",
        "'Give 'em back to me,'",
        "‘Well, ’tis late,’",
        "‘A bit o’ bread an’ butter,’",
        "‘A bit o’ bread for ’im,’",
        "'A bit o' bread,'",
    ],
)
def test_an_apostrophe_does_not_close_single_marks(speech):
    assert spoken(f"{speech} said Joe.\n\n‘No,’ said Meg.") == [speech, "‘No,’"]


def test_a_scare_quote_closes_before_the_speech_that_follows_it():
    assert spoken("Joe called it 'luck' and said, 'Go home.'") == ["'Go home.'"]


def test_speech_that_dashes_interrupt():
    text = "“This is our”—she touched his sleeve—“last chance.”"
    assert spoken(text) == ["“This is our”", "“last chance.”"]
    assert len(spoken(text.replace("“", "‘").replace("”", "’"))) == 2
    assert len(spoken(text.replace("“", "'").replace("”", "'"))) == 2
    assert spoken("“Love”—a strange word—was all that he wrote.") == []
