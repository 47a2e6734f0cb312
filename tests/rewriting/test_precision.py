"""Edits that must not be made, or not so, even where an engine is sure of its link."""

from dataclasses import replace

import pytest

import anaphora
from anaphora.model import Block
from tests.rewriting.marked import cases, marked
from tests.rewriting.marked import rewrite_every as rewrite


@pytest.mark.parametrize(
    "sentence",
    [
        "Bo only just made {a it} home.",
        "Bo will never make {a it} through the night.",
        "Bo made {a it} quite clear that we must go.",
        "Bo should take {a it} easy.",
        "We called {a it} a day.",
        "Not that {a it} really matters.",
        "{a It} doesn't matter.",
        "When {a it} comes to money, ask Bo.",
        "{a It} turned out that Bo knew.",
        "{a It} is widely believed that Bo knew.",
        "{a It} was the old porter who rang.",
        "{a It} was not until May that Bo knew.",
        "{a It} was still raining.",
        "Who rang? {a It} was the porter.",
    ],
)
def test_idioms_and_clefts_are_left(sentence):
    annotated = marked("{a:object The ferry} left. " + sentence)
    assert rewrite(annotated, min_confidence=0) == annotated.document.text


@cases("""
    Bo has {a:object a kite}. Al made {a it} last year. => Al made the kite last year.
    Bo has {a:object a kite}. Al took {a it} to Leeds. => Al took the kite to Leeds.
    Bo has {a:object a kite}. {a It} is easy to fly. => The kite is easy to fly.
    Bo has {a:object a kite}. {a It} seems old. => The kite seems old.
    {a:organization Acme} said {a it} would sell. => Acme said Acme would sell.
    Bo took {a:object the box} and opened {a it}. => and opened the box.
    {a Bo} took a coat with {a him}. => Bo took a coat with Bo.
""")
def test_their_lookalikes_are_replaced(source, ending):
    assert rewrite(marked(source)).endswith(ending)


@pytest.mark.parametrize(
    "source",
    [
        "Can {a:object a loose wire} really cause {a it}?",
        "{a The porter} had warned {a him} twice.",
        "Bo saw {a:object the tank} and {a {a its} lid}.",
        "{a/nominal:abstract Pricing}\n\n{a It} changes in May.",
        "{a:object The 9m by 4m shed at {b:place Ely}} leaks. {a It} is old.",
        "Bo has {a:object a van very similar to {b:object mine}}. {a It} is old.",
        "{a/name Resp. to Mot. 7} is long. {a She} wrote it.",
        "{a The guests} lost {a their} nerve.",
        "{a Tom Reed} farms. Another {b Tom Reed} sings, and {b he} is loud.",
    ],
)
def test_a_name_that_would_mislead_is_not_written(source):
    annotated = marked(source)
    assert rewrite(annotated) == annotated.document.text


@cases("""
    {a:object Lease}\\n\\nBo read {a the lease} and signed {a it}. => signed the lease.
    {a Tom Kerr} met {b Eve Kerr}. {a Kerr} sat. {a Kerr} ate. {a He} left. => Tom Kerr left.
    {a Tom Kerr} met {b Eve Kerr}. {a Mr Kerr} sat. {a Mr Kerr} ate. {a He} left. => Mr Kerr left.
    {a/name:organization Hale & Daughters} grew. {a They} are busy. => Hale & Daughters are busy.
    {a/name:object `fetch()`} blocks. {a It} is slow. => `fetch()` is slow.
    {a/nominal:object `git gc`} blocks. {a It} is slow. => `git gc` is slow.
    {a/nominal:object page_size} is set. {a It} is small. => page_size is small.
    {a/name:abstract The Pay in Work Act} passed. {a It} is new. => The Pay in Work Act is new.
    {a/nominal:object The essay Why We Walk} sold. {a It} is short. => It is short.
    {a The couple} met {b Bo}. {a Their} son left. => The couple's son left.
    {a/name Senators} met. {a They} are late. => Senators are late.
    {a This} is {a a young runner}. {a She} limps. => The young runner limps.
""")
def test_names_are_whole_and_their_bearer_s_alone(source, ending):
    assert rewrite(marked(source.replace("\\n", "\n"))).endswith(ending)


def in_blocks(source, *details):
    """A marked text whose paragraphs are blocks with these details."""
    document, annotation = marked(source)
    blocks, start = [], 0
    for paragraph, own in zip(document.text.split("\n\n"), details, strict=True):
        blocks.append(Block(start, start + len(paragraph), **own))
        start += len(paragraph) + 2
    return type(marked(""))(replace(document, blocks=tuple(blocks)), annotation)


def test_a_name_comes_from_the_pronoun_s_own_row():
    source = "{a:object Lynx}\n\n{a It} is light.\n\n{b:object Bison}\n\n{a It} is heavy."
    table = in_blocks(source, *({"kind": "cell", "row": row} for row in (1, 1, 2, 2)))
    assert rewrite(table) == "Lynx\n\nLynx is light.\n\nBison\n\nIt is heavy."


@pytest.mark.parametrize(("after_code", "subject"), [(True, "It"), (False, "The folder")])
def test_what_follows_code_may_speak_of_the_code(after_code, subject):
    source = "Open {a:object the folder}.\n\n{a It} lists the files."
    assert rewrite(in_blocks(source, {}, {"after_code": after_code})).endswith(
        f"{subject} lists the files."
    )


def test_a_close_rival_makes_an_edit_less_sure():
    def confidence(text):
        return anaphora.resolve(text).rewrite(min_confidence=0).edits[0].confidence

    alone = confidence("Martha locked the shop. She was tired.")
    assert alone > 0.9
    assert confidence("Martha and Susan locked the shop. She was tired.") < alone - 0.1


@pytest.mark.parametrize(
    ("name", "pronoun"),
    [("Olga", "She"), ("Ms. Okafor", "She"), ("Omar", "He"), ("Bill Hart", "He")],
)
@pytest.mark.parametrize("deed", ["opened the door", "wrote a book", "called this morning"])
def test_the_only_person_of_a_short_text_is_named(name, pronoun, deed):
    result = anaphora.resolve(f"{name} {deed}. {pronoun} was cold.", language="en")
    assert result.rewrite() == f"{name} {deed}. {name} was cold."


def test_a_stored_result_is_still_weighed(tmp_path):
    result = anaphora.resolve("Martha locked the shop. She was tired.")
    result.write(tmp_path / "stored.json")
    (stored,) = anaphora.read(tmp_path / "stored.json")
    (edit,), (fresh,) = stored.rewrite().edits, result.rewrite().edits
    assert edit == replace(fresh, confidence=pytest.approx(fresh.confidence, abs=0.1))


def test_a_link_that_the_user_imposed_is_certain():
    text = "Martha met Susan. Rain fell. She left."
    result = anaphora.Resolver().resolve(text, must_link=[((11, 16), (29, 32))])
    assert result.rewrite(min_confidence=1).endswith("Susan left.")


def test_a_passage_in_another_language_is_left():
    document, annotation = marked("{a Bo} ran. {a He} fell. {a He} rose.")
    foreign = replace(document, foreign=((8, 16),))
    assert rewrite(type(marked(""))(foreign, annotation)) == "Bo ran. He fell. Bo rose."


def test_brackets_need_no_grammar_of_the_language():
    source = "{a Anna Lind} köpte {b:object en båt}. {a/pronoun Hon} målade {b/pronoun den}."
    story = marked(source, "sv")
    assert rewrite(story, style="brackets").endswith("Hon [Anna Lind] målade den [en båt].")
    with pytest.raises(anaphora.SettingsError, match="--style brackets"):
        rewrite(story)
