"""By default a pronoun is replaced only where a reader lacks the name."""

from anaphora.rewriting import rewrite
from tests.rewriting.marked import cases, marked


@cases("""
    {a Helen} bakes. {a She} loves {a/possessive her} work. => . Helen loves her work.
    {a:object The ferry} lost {a its} rudder. => The ferry lost its rudder.
    {a Helen} bakes. {a/possessive Her} son helps {a/pronoun her}. => . Helen's son helps her.
    {a Helen} bakes. {a The baker} loves {a/possessive her} work. => . The baker loves her work.
    {a Helen} met {b Bo}. {b He} paid {a her} for {b his} bread. => . Bo paid Helen for his bread.
    {a Helen} bakes. {a@0.1 She} loves {a@1 her} work. => . She loves her work.
    {a A customer} rang. {a They} want {a their} money. => . They want their money.
    {a Helen} rang. “{a I} am late,” {a she} said. => “I am late,” Helen said.
""")
def test_a_sentence_names_an_entity_once(source, ending):
    assert rewrite(marked(source)).endswith(ending)


def test_a_pronoun_that_no_name_can_replace_does_not_stand_for_one():
    story = marked("{a Paul} dort. {a Son} chat miaule quand {a il} ronfle.", "fr")
    assert rewrite(story).endswith("Son chat miaule quand Paul ronfle.")


def test_a_chunk_that_has_the_name_is_left():
    story = marked("{a Helen} bakes. {a She} sings. {a She} runs. {a She} swims.")
    chunks = ["Helen bakes. She sings.", "She runs. She swims."]
    assert rewrite(story, chunks=chunks).chunks == [chunks[0], "Helen runs. She swims."]
    assert "She" not in rewrite(story, chunks=chunks, every=True)


def test_a_chunk_with_only_a_description_gains_the_name():
    story = marked("{a:organization Norvik} grew. {a The firm} moved. {a It} hired.")
    assert rewrite(story, chunks=[12]).chunks[1] == " The firm moved. Norvik hired."


def test_a_chunk_that_opens_inside_a_sentence_gains_the_name():
    story = marked("{a Helen} bakes, and {a she} sings.")
    assert rewrite(story, chunks=[13]).chunks == ["Helen bakes, ", "and Helen sings."]


def test_every_i_of_a_chunk_is_replaced():
    chat = marked("{a Ines}: Hello.\n{b Omar}: Hello.\n{a Ines}: {a I} lost {a my} key.")
    assert rewrite(chat, speakers=True, chunks=[0]).endswith("Ines lost Ines's key.")


@cases("""
    {a:organization Norvik} lost. "{a It} must pay," Bo wrote. => "[Norvik] must pay," Bo wrote.
    {a Bo} lost. “{a His} debts grow,” Al wrote. => “[Bo's] debts grow,” Al wrote.
    {a Bo} lost. “{a He}'ll pay,” Al wrote. => “[Bo will] pay,” Al wrote.
    {a Bo} lost. “[{a He}] must pay,” Al wrote. => “[Bo] must pay,” Al wrote.
    {a Bo} lost. “Pay up,” Al told {a him}. => “Pay up,” Al told Bo.
""")
def test_a_name_in_a_quotation_stands_in_brackets(source, ending):
    assert rewrite(marked(source)).endswith(ending)


def test_a_verb_that_was_said_stays_outside_the_brackets():
    story = marked("{a Ana} llegó. Luis dijo: «{a }Tiene hambre».", "es")
    assert rewrite(story, chunks=[22]).endswith("«[Ana] tiene hambre».")
