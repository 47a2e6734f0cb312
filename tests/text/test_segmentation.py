import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphora import InputError
from anaphora.model import Document
from anaphora.text.quotations import quotations
from anaphora.text.segmentation import LONGEST_SENTENCE, from_words, segment
from anaphora.text.tokens import tokenise


def texts(document, spans):
    return [document.text[slice(*document.char_span(*span))] for span in spans]


def paragraphs(text, language="en"):
    document = segment(Document(text), language)
    sentences = document.sentences
    return texts(document, [(sentences[a][0], sentences[b - 1][1]) for a, b in document.paragraphs])


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("en", "Mr. O'Neil can't, I cannot.", "Mr. O'Neil ca n't , I can not ."),
        ("en", "J. Roe’s well-known U.S. tour", "J. Roe ’s well - known U.S. tour"),
        ("en", "3.5% to a@b.org 👩‍🔬!", "3.5 % to a@b.org 👩‍🔬 !"),
        ("en", "\x1b[1;32mAda\x1b[0m left.", "Ada left ."),
        ("fr", "Viendra-t-il qu'aujourd'hui ?", "Viendra -t- il qu' aujourd'hui ?"),
        ("fr", "dit-elle à lui-même, Rene\u0301e", "dit - elle à lui-même , Rene\u0301e"),
    ],
)
def test_tokens(language, text, words):
    assert [token.form for token in tokenise(text, language)] == words.split(" ")


def test_sentences_end_after_their_closing_marks_and_not_after_titles():
    document = segment(Document('"Why?" asked Dr. Roe. "No idea." He left…  Then silence'), "en")
    assert texts(document, document.sentences) == [
        '"Why?" asked Dr. Roe.',
        '"No idea."',
        "He left…",
        "Then silence",
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_headings_end_a_paragraph_and_hard_wraps_do_not(newline):
    wrapped = (
        f"In the spring the council wrote to{newline}Noor about the fence, and the{newline}hedge."
    )
    text = f"Parish News{newline}{wrapped}{newline * 2}She replied."
    assert paragraphs(text) == ["Parish News", wrapped, "She replied."]


def test_a_text_without_punctuation_is_cut_into_bounded_sentences():
    document = segment(Document("word " * 1000), "en")
    assert max(b - a for a, b in document.sentences) == LONGEST_SENTENCE


@given(st.text(" \n\r.!\"'’-«»AaéMt3🙂\u0301_", max_size=60), st.sampled_from(["en", "fr"]))
def test_segmentation_covers_every_visible_character_once(text, language):
    document = segment(Document(text), language)
    assert "".join(token.form for token in document.tokens) == "".join(text.split())
    assert all(text[t.start : t.end] == t.form for t in document.tokens)
    assert [i for span in document.sentences for i in range(*span)] == [
        *range(len(document.tokens))
    ]
    assert [i for s in document.paragraphs for i in range(*s)] == [*range(len(document.sentences))]


@pytest.mark.parametrize(
    ("language", "text", "quoted"),
    [
        ("en", 'He said, "Go." The boys\' ball, “ours”.', ['"Go."', "“ours”"]),
        ("en", "'It's the girls' turn,' she said.", ["'It's the girls' turn,'"]),
        ("en", '"One.\n\n"Two." End.', ['"One.', '"Two."']),
        ("fr", "« Oui », dit-il.\n\n— Non. Jamais.\n\nElle part.", ["« Oui »", "— Non. Jamais."]),
    ],
)
def test_quotations(language, text, quoted):
    document = segment(Document(text), language)
    assert texts(document, quotations(document)) == quoted


def test_speakers_must_match_the_words():
    with pytest.raises(InputError, match="one speaker per word"):
        from_words([["Hi", "there"]], [["ann"]])


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "The council chose plan B.|It costs less."),
        ("en", "She lacks vitamin D.|Doctors see this often."),
        ("en", "We took option\nC.|Prices then fell."),
        ("en", "It runs from A to B.|Marta drives it."),
        ("en", "They make A, B, C.|Buyers like them."),
        ("en", "Keep it at 37 °C.|Cells die above that."),
        ("en", "He wrote on Malcolm X.|He sold it."),
        ("en", "I met Mrs. K.|She was out."),
        ("en", "It comes in size M.|A larger one is due."),
        ("en", "We chose plan B.|J. Roe objected."),
        ("en", "we chose plan B.|it costs less."),
        ("en", "So did I.|Roe stayed."),
        ("en", "John F. Kennedy met J. A. Roe and J. I. Packer.|They spoke."),
        ("en", "The plan J. Roe made suits Dr. K. Brown."),
        ("en", "See K. He et al. on ESBL-E. coli, and É. Zola."),
        ("en", "A. The first option.|B. The second."),
        ("fr", "Ils ont choisi le plan B.|Il coûte moins."),
        ("fr", "Il manque de vitamine C.|Léa le sait."),
        ("fr", "Il a servi Charles X.|Le roi l'aimait."),
        ("fr", "On part du point M.|C'est simple."),
        ("fr", "M. Le Goff, J.-P. Roux et J. Le Gall voient M. le maire."),
        ("nl", "Hij zag J. Jansen.|Zij niet."),
    ],
)
def test_a_lone_capital_ends_a_sentence_unless_it_is_an_initial(language, marked):
    document = segment(Document(marked.replace("|", " ")), language)
    assert texts(document, document.sentences) == marked.split("|")


def test_a_wrapped_paragraph_whose_lines_all_open_with_capitals_stays_whole():
    first = "The council wrote in the spring to\nher about the fence, and then it\nwrote again."
    second = '"Is the fence still up, Noor?"\nBill asked. "I had forgotten."'
    assert paragraphs(f"{first}\n\n{second}") == [first, second]
