import pytest

from anaphora import AnaphoraWarning, LanguageError, Resolver, SettingsError
from anaphora.model import Document
from anaphora.text.detection import detected, language_of

pytestmark = pytest.mark.filterwarnings("error")
KNOWN = ("en", "es", "fr")
ENGLISH = "The keeper shut the door of the lighthouse, and he did not go with her to the boat.\n\n"
FRENCH = "Le gardien a fermé la porte du phare, et il n'est pas allé avec elle au bateau.\n\n"
POLISH = "Zamknęła drzwi, a on nie poszedł z nią do łodzi."
RUSSIAN = "Она закрыла дверь, и он ушёл."


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("She shut the door.", "en"),
        ("Hélène sold her piano.", "en"),
        ("François thanked his niece.", "en"),
        ("Um yeah.", "en"),
        ("Ada met Bea. She smiled.", "en"),
        ("| Size | Price |\n|---|---|\n| S | It is $3. |\n| XL | It is $40. |", "en"),
        ("SHE SHUT\r\nTHE DOOR", "en"),
        ("Elle a fermé la porte.", "fr"),
        ("Keith Wright vend sa voiture.", "fr"),
        ("Elle n’a pas ferme\u0301.", "fr"),
        ("Elle a\x00 fermé la porte \udc80.", "fr"),
        *((text, "en") for text in ("", " \n", "12 345", "🙂")),
    ],
)
@pytest.mark.parametrize("known", [KNOWN, None])
def test_short_texts(text, language, known):
    document = detected(Document(text), known)
    assert (document.language, document.foreign) == (language, ())


@pytest.mark.parametrize(
    ("text", "code", "name"),
    [
        ("Maria ha chiuso la porta, e lui non è andato con lei.", "it", "Italian"),
        ("Komm her, wir haben nicht viel Zeit.", "de", "German"),
        (POLISH, "pl", "Polish"),
        (RUSSIAN, "ru", "Russian"),
        ("Hän sulki oven eikä lähtenyt mukaan.", "fi", "Finnish"),
    ],
)
def test_another_language_is_refused_unless_the_model_reads_any(text, code, name):
    with pytest.raises(LanguageError, match=f"is in {name}, .* only English.*--model large"):
        Resolver().resolve(text)
    assert detected(Document(text), None).language == language_of(Document(text)) == code


def test_a_language_that_was_named_is_not_checked():
    assert Resolver(language="en").resolve(POLISH).language == "en"
    with pytest.raises(SettingsError, match=r"For Polish, .*--model large"):
        Resolver(language="pl")


def test_the_whole_text_decides_and_its_other_passages_are_marked():
    text = ENGLISH * 60 + FRENCH * 80 + ENGLISH * 60
    with pytest.warns(AnaphoraWarning, match="39% of document is in another language"):
        document = detected(Document(text), KNOWN)
    assert document.language == "en"
    assert "".join(text[a:b] for a, b in document.foreign) == FRENCH * 80
    assert [document.is_foreign(text.index(word)) for word in ("keeper", "gardien")] == [
        False,
        True,
    ]


def test_a_text_in_doubt_is_foreign_throughout():
    text = "Paolo Conti torna. Il vento cala."
    with pytest.warns(AnaphoraWarning, match="may be in Italian"):
        assert detected(Document(text), KNOWN).foreign == ((0, len(text)),)


@pytest.mark.parametrize("tag", ["fr", "FR", "fr-CA", "fr_FR", "fra", "French"])
def test_a_declared_language_is_believed(tag):
    document = Document("She shut the door.", language=tag)
    assert language_of(document) == detected(document, KNOWN).language == "fr"


def test_a_declared_language_that_the_model_lacks_is_checked():
    assert detected(Document(ENGLISH, language="pl"), KNOWN).language == "en"
    with pytest.raises(LanguageError):
        detected(Document(POLISH, language="pl-PL"), KNOWN)
    assert language_of(Document("She left.", language="und")) == "en"


@pytest.mark.parametrize(
    "text", ["玛丽关上了门，他没有跟她一起走。", "彼女はドアを閉めた。彼は行かなかった。"]
)
@pytest.mark.parametrize("model", [None, "large"])
def test_a_script_without_spaces_is_refused_by_every_model(text, model):
    with pytest.raises(LanguageError, match=r"cannot cut (Chinese|Japanese) into words"):
        Resolver(model=model).resolve(text)


def test_a_corpus_run_reports_a_foreign_text_and_goes_on(cli, tmp_path):
    for name, text in (("a", RUSSIAN), ("b", "Ada lost her key.")):
        (tmp_path / f"{name}.txt").write_text(text)
    outcome = cli("resolve", tmp_path, "--to", "json")
    assert outcome.status == 1 and "a.txt: this text is in Russian" in outcome.err
    assert '"Ada lost her key."' in outcome.out
