"""`descriptions` and `speakers`."""

import re

import pytest

from anaphora.rewriting import rewrite
from tests.rewriting.marked import cases, marked

FIRM = "{a:organization Norvale} makes pumps. "


@cases("""
    {a The company} grew. => Norvale grew.
    Bo left {a the small firm}. => Bo left Norvale.
    Bo sold {a the firm's} van. => Bo sold Norvale's van.
    Bo sold {a the firm}'s van, so {a it} hired one. => Bo sold Norvale's van, so it hired one.
    {a It} is {a the market leader}. => Norvale is the market leader.
    Bo joined {a Norvale}, {a the pump maker}. => Bo joined Norvale, the pump maker.
    Bo joined {a a firm}. => Bo joined a firm.
    Bo joined {a the same firm}. => Bo joined the same firm.
    Bo joined {a the firm that Al founded}. => Bo joined the firm that Al founded.
    Bo met {a the managers}. => Bo met the managers.
    Bo saw {b:object a van}. {b The van} left. => The van left.
""")
def test_descriptions(source, ending):
    assert rewrite(marked(FIRM + source), descriptions=True).endswith(ending)


def test_descriptions_are_off_by_default_and_follow_the_style_and_confidence():
    story = marked(FIRM + "{a The company} grew.")
    assert rewrite(story) == story.document.text
    assert rewrite(story, descriptions=True, style="brackets").endswith("company [Norvale] grew.")
    unsure = marked(FIRM + "{a@0.1 The company} grew.")
    assert rewrite(unsure, descriptions=True) == unsure.document.text


def test_a_french_name_elides_in_a_description_s_place():
    story = marked("{a:organization Orvex} grandit. On dit que {a la société} recrute.", "fr")
    assert rewrite(story, descriptions=True).endswith("On dit qu'Orvex recrute.")


def said(words, language="en", **options):
    """What becomes of Ines's words to Omar."""
    own = r"\b(I|[Mm]e|[Mm]y|mine|[Jj]e|moi)\b|\b[Jj]'"
    words = re.sub(r"\b([Yy]ou|[Yy]ours?|[Tt]u|[Vv]ous)\b", r"{b \g<0>}", words)
    words = re.sub(own, r"{a \g<0>}", words)
    chat = marked("{a Ines}: Hello.\n{b Omar}: Hello.\n{a Ines}: " + words, language)
    return rewrite(chat, **{"speakers": True} | options).rpartition("Ines: ")[2]


@cases("""
    I will ring you. => Ines will ring Omar.
    I'm late, and you're early. => Ines is late, and Omar is early.
    I've lost your key. => Ines has lost Omar's key.
    I don't want it. => Ines doesn't want it.
    I usually try twice. => Ines usually tries twice.
    I think you watch too much. => Ines thinks Omar watches too much.
    I went when you were out. => Ines went when Omar was out.
    Do you need my van? => Does Omar need Ines's van?
    Why aren't you here? => Why isn't Omar here?
    Could you help me move? => Could Omar help Ines move?
    Have you eaten? => Has Omar eaten?
    I told you twice. => Ines told Omar twice.
    The red one is mine. => The red one is Ines's.
    You and I agree. => Omar and Ines agree.
""")
def test_the_verb_agrees_with_a_speaker_s_name(source, ending):
    assert said(source, min_confidence=0) == ending


@pytest.mark.parametrize(
    "words",
    [
        "Thank you.",
        "It is, you know, late.",
        "I hurt myself.",
        "I cook and clean.",
        "You guys are late.",
        "You are late, aren't you?",
        "We are late.",
        "The sign says “I am out”.",
    ],
)
def test_what_would_not_agree_is_left(words):
    assert said(words) == words


def test_speakers_are_off_by_default_and_need_a_known_speaker():
    assert said("I will ring you.", speakers=False) == "I will ring you."
    assert rewrite(marked("{a I} rang {b you}."), speakers=True) == "I rang you."


def test_a_quotation_s_speaker_is_known_by_its_link():
    story = marked("“{a I} have {b your} map,” {a Ines} told {b Omar}.")
    assert rewrite(story, speakers=True) == "“[Ines has] [Omar's] map,” Ines told Omar."


@cases("""
    Je suis en retard. => Ines est en retard.
    J'ai la clé. => Ines a la clé.
    Je ne pars pas, tu restes. => Ines ne part pas, Omar reste.
    Vous avez raison. => Omar a raison.
    Je me lave. => Je me lave.
""")
def test_french_speakers(source, ending):
    assert said(source, "fr", min_confidence=0) == ending


@pytest.mark.parametrize(
    ("language", "labels", "words", "wanted"),
    [
        ("en", ("User", "Agent"), "{a I} lost {a my} key.", "The user lost the user's key."),
        ("en", ("user", "AI"), "Can {b you} help {a me}?", "Can the AI help the user?"),
        ("en", ("Speaker 1", "Speaker 2"), "{a I} left.", "Speaker 1 left."),
        ("en", ("Me", "Omar"), "{a I} rang {b you}.", "I rang Omar."),
        ("fr", ("Cliente", "Agent"), "{a Je} suis là.", "La cliente est là."),
        ("fr", ("Agent", "Client"), "{a Je} pense à {b vous}.", "L'agent pense au client."),
    ],
)
def test_a_label_that_is_no_name(language, labels, words, wanted):
    one, other = labels
    chat = marked(f"{{a {one}}}: Oh?\n{{b {other}}}: Oh.\n{{a {one}}}: {words}", language)
    assert rewrite(chat, speakers=True).rpartition(": ")[2] == wanted


def test_my_is_not_copied_into_another_s_turn():
    chat = marked("{a Ines}: {c:object {a My} van} stalled.\n{b Omar}: Sell {c it}.\n{a Ines}: No.")
    assert "Sell Ines's van." in rewrite(chat)


def test_you_in_a_long_speech_may_be_anyone():
    speech = "The trade is hard and the hours are long. " * 4
    assert said(speech + "You learn fast.").endswith("You learn fast.")
    assert said("You learn fast.") == "You learn fast."
    assert said("What happens when you add salt?") == "What happens when you add salt?"
    assert said(speech + "Do you learn fast?").endswith("Do you learn fast?")
    assert said("Do you learn fast?") == "Does Omar learn fast?"
    quoted = marked("{b Omar} sat. “{b@0.99 You} are late,” {a Ines} said.")
    assert not rewrite(quoted, speakers=True).edits
