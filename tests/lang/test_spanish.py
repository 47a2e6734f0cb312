import pytest

from anaphora.engines.learned.words import Words
from anaphora.lang.zeros import takes_no_zero
from anaphora.model import Document, Mention, Token
from anaphora.people.names.comparison import conflict, related
from anaphora.people.names.name import parse_name
from anaphora.people.stage import read_story
from anaphora.text.pronouns import pronoun_of
from anaphora.text.quotations import quotations
from anaphora.text.segmentation import segment
from tests.rewriting.marked import marked

TEXT = "El ministro llegó ayer a Madrid. Dijo que no pensaba dimitir."


def test_tokens_and_sentences():
    text = "El Sr. Ruiz vino del norte. ¿Quiere dárselo? ¡Claro! Vive en EE. UU. con D. Luis."
    document = segment(Document(text), "es")
    assert [" ".join(t.form for t in document.tokens[a:b]) for a, b in document.sentences] == [
        "El Sr. Ruiz vino del norte .",
        "¿ Quiere dárselo ?",
        "¡ Claro !",
        "Vive en EE. UU. con D. Luis .",
    ]


def test_a_dash_opens_a_turn():
    document = segment(Document("Ana entró.\n\n—¿Vienes?\n\n—No."), "es")
    spans = (document.char_span(*span) for span in quotations(document))
    assert [document.text[a:b] for a, b in spans] == ["—¿Vienes?", "—No."]


def test_who_speaks_in_dialogue_with_dashes_and_dropped_subjects():
    story = read_story(
        marked(
            "{a Ana} vio a {b Luis}.\n\n"
            "—¿{b }Vienes? —{b le} {a }preguntó—. {a }Tengo prisa.\n\n"
            "—No —respondió {b Luis}. Y se {b }fue.\n\n"
            "—Adiós. —{a }Cerró la puerta.",
            "es",
        )
    )
    assert [(q.text, q.speaker, q.tag and q.tag.form) for q in story.quotations] == [
        ("—¿Vienes?", "Ana", "zero"),
        ("Tengo prisa.", "Ana", "zero"),
        ("—No", "Luis", "name"),
        ("—Adiós.", "Ana", None),
    ]
    assert story.quotations[0].addressee == "Luis"


def test_the_cast_joins_either_surname_to_the_full_name():
    text = (
        "{a Inés Robledo Quintana} llegó con {b Félix Robledo Sanz}. {c/name Doña Inés} calló. "
        "{d Félix Robledo} rió. {e/name La señora Robledo} salió. {f Sanz} volvió."
    )
    figures = read_story(marked(text, "es")).figures
    assert [len(figure.entity.mentions) for figure in figures] == [3, 3]


def test_clitics_that_a_treebank_splits_off_are_read_with_their_verb():
    tokens = Token("ganar", 0, 5), Token("les", 5, 8), Token("la", 9, 11), Token("copa", 12, 16)
    words = Words.of(segment(Document("ganarles la copa", tokens=tokens), "es"))
    assert words.forms == ["ganarles", "la", "copa"]


@pytest.mark.parametrize(
    ("verbs", "person", "number"),
    [
        ("creo soy llegué dije he tuve", 1, "Sing"),
        ("vienes has dijiste eres", 2, "Sing"),
        ("dijo es llegó ha insiste mantuvo quería fue está", 3, "Sing"),
        ("somos llegamos", 1, "Plur"),
        ("sois tenéis", 2, "Plur"),
        ("dijeron son han", 3, "Plur"),
    ],
)
def test_a_verb_shows_its_dropped_subject(verbs, person, number):
    for verb in verbs.split():
        found = pronoun_of(Mention(1, 1), f"¿{verb.title()}?", "es")
        assert (verb, found.person, found.numbers) == (verb, person, {number})


@pytest.mark.parametrize(
    ("phrase", "given", "surname", "gender"),
    [
        ("Gabriel García Márquez", "gabriel", "garcía", None),
        ("García Márquez", None, "garcía", None),
        ("José María Aznar", "josé", "aznar", None),
        ("Inés Robledo Quintana", "inés", "robledo", None),
        ("don Manuel", "manuel", None, "Masc"),
        ("doña Inés", "inés", None, "Fem"),
        ("la Sra. Robledo", None, "robledo", "Fem"),
    ],
)
def test_the_first_surname_is_the_surname(phrase, given, surname, gender):
    name = parse_name(phrase, "es")
    assert (name.given, name.surname, name.gender) == (given, surname, gender)


@pytest.mark.parametrize(
    ("other", "same"),
    [
        ("Robledo", True),
        ("Inés Robledo", True),
        ("la señora Robledo", True),
        ("Quintana", True),
        ("doña Inés", True),
        ("Inés Robledo Sanz", False),
        ("Félix Robledo Quintana", False),
        ("el señor Robledo", False),
    ],
)
def test_who_a_name_with_two_surnames_may_be(other, same):
    one, two = parse_name("Inés Robledo Quintana", "es"), parse_name(other, "es")
    assert related(one, two)
    assert conflict(one, two) == conflict(two, one) != same


def test_two_people_or_an_office_are_no_name():
    for phrase in ("Ana y Pedro", "Ana e Isabel", "el ministro de Fomento", "el padre de Ana"):
        assert parse_name(phrase, "es") is None
    assert parse_name("E. O. Wilson", "en").surname == "wilson"


def test_the_rule_engines_refuse_it(cli, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT, "utf-8")
    outcome = cli("resolve", tmp_path / "a.txt", "--engine", "activation")
    assert outcome.status == 1 and "no grammar of Spanish" in outcome.err


@pytest.mark.parametrize(
    ("clause", "impersonal"),
    [
        ("hoy llueve .", True),
        ("no hay nadie", True),
        ("se dice que miente", True),
        ("se trata de eso", True),
        ("no había nadie", True),
        ("ya había llegado", False),
        ("no había dicho nada", False),
        ("ya ha habido quejas", True),
        ("hoy hace frío", True),
        ("lo hace bien", False),
        ("le dice que sí", False),
    ],
)
def test_impersonal_verbs(clause, impersonal):
    before, *words = clause.split()
    assert takes_no_zero([before], words, "es") == impersonal


@pytest.mark.parametrize(
    ("before", "overt"),
    [
        ("ella", True),
        ("creo que él no se lo", True),
        (". yo nunca", True),
        ("con él no", False),
        ("habló con ella y", False),
    ],
)
def test_a_verb_with_a_pronoun_for_its_subject_has_no_zero(before, overt):
    assert takes_no_zero(before.split(), ["sabía"], "es") == overt


def test_a_verb_or_a_cry_that_opens_a_sentence_is_no_character():
    text = "{a Rosa} cantaba. {b Venía} descalza.\n\n-{c Caramba}, qué frío -dijo {d Zenón}."
    assert {f.name for f in read_story(marked(text, "es")).figures} == {"Rosa", "Zenón"}


def test_don_may_be_one_letter_only_in_spanish():
    assert parse_name("D. Jaime", "es") == parse_name("don Jaime", "es")
    assert parse_name("D. Jaime", "en").titles == ()
