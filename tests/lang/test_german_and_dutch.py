"""Tokens, sentences and quotations of the languages that only the large model reads."""

import pytest

from anaphora import LanguageError, Resolver
from anaphora.model import Annotated, Annotation, Document, Entity, Mention
from anaphora.people.names.titles import title_gender
from anaphora.text.quotations import quotations
from anaphora.text.segmentation import segment
from anaphora.training.examples import FORM, example


def texts(document, spans):
    return [document.text[slice(*document.char_span(*span))] for span in spans]


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("de", ["„Komm her.“", "Er ging.", "»Warum?« fragte sie.", "»Darum.«", "Dann Stille."]),
        ("de", ["Am 3. Mai kam Dr. Roth, z. B. mit der 2. Kompanie.", "Sie war 30.", "Er nicht."]),
        ("de", ["Friedrich II. von Preußen starb.", "Es galt Plan B.", "Der war gut."]),
        ("nl", ["'t Regende.", "Dhr. Smit kwam 's avonds.", "„Kom.”", "Zij ging."]),
        ("fr", ["« Viens. »", "Il part.", "«Non.»", "Elle reste."]),
        ("hi", ["सीता घर गई।", "वह थकी थी।"]),
    ],
)
def test_sentences(language, sentences):
    document = segment(Document(" ".join(sentences)), language)
    assert texts(document, document.sentences) == sentences


def test_a_word_keeps_its_vowel_signs():
    forms = [token.form for token in segment(Document("सीता किताबें पढ़ती है।"), "hi").tokens]
    assert forms == ["सीता", "किताबें", "पढ़ती", "है", "।"]


@pytest.mark.parametrize(
    ("language", "first", "second"),
    [
        ("de", "„Ich komme“", "„aber ‚bald‘ ist es nicht.“"),
        ("de", "»Ich komme«", "»aber ›bald‹ ist es nicht.«"),
        ("de", "«Ich komme»", "«aber später.»"),
        ("de", '„Ich komme"', '„aber später."'),
        ("nl", "„Ik kom”", "„maar 's avonds.”"),
        ("nl", "'Ik kom,'", "'maar 's avonds.'"),
    ],
)
def test_quotations(language, first, second):
    document = segment(Document(f"{first} sagte Anna, {second} Dann ging sie."), language)
    assert texts(document, quotations(document)) == [first, second]


def test_titles_show_gender():
    assert [*map(title_gender, ("herrn", "gräfin", "mevrouw"))] == ["Masc", "Fem", "Fem"]


def test_training_takes_no_capitalised_noun_for_a_name():
    text = "Wasser kocht, und Hunger hat er."
    mentions = [Mention(18, 24, "Hunger"), Mention(29, 31, "er")]
    key = Annotation(tuple(Entity(f"e{n}", (m,)) for n, m in enumerate(mentions)))
    assert example(Annotated(Document(text), key), "de", "all").labels["all"][:, FORM].tolist() == [
        -1,
        2,
    ]


def test_the_small_models_refuse_them():
    with pytest.raises(LanguageError, match=r"is in Dutch.*--model large"):
        Resolver().resolve("Ze heeft de deur gesloten, en hij is niet met haar meegegaan.")
