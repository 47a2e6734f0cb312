import unicodedata

import pytest

from anaphora import InputError
from anaphora.scoring import Conditions, count
from anaphora.scoring.alignment import align
from tests.scoring.marking import conllu, loaded, marked


def paired(key, response, **conditions):
    key, response = (marked(side) if isinstance(side, str) else side for side in (key, response))
    alignment = align(key, response, Conditions(**conditions))
    ours, theirs = alignment.key.side.mentions, alignment.response.side.mentions
    return {ours[k].text: theirs[r].text for k, r in alignment.pairs.items()}


def test_each_kind_of_match_without_trees():
    key = "[1 The tall man from Ohio] met [2 a nurse] on duty and [3 her cat]."
    response = "The [1 tall man] from Ohio met [2 a nurse on duty] and [3 her] cat."
    inside = {"The tall man from Ohio": "tall man"}
    assert paired(key, response) == {}
    assert paired(key, response, match="partial") == inside
    assert paired(key, response, match="head") == inside | {"a nurse": "a nurse on duty"}


def test_a_french_head_comes_before_its_adjective():
    key = marked("[1 La petite maison rouge] et [2 le vieux chien noir].", language="fr")
    response = marked("[1 La petite maison] rouge et le vieux chien [2 noir].", language="fr")
    assert paired(key, response, match="head") == {"La petite maison rouge": "La petite maison"}


def test_a_french_determiner_before_a_complement_is_the_head():
    key = marked("[1 Un des marins] dort.", language="fr")
    assert paired(key, "[1 Un] des [2 marins] dort.", match="head") == {"Un des marins": "Un"}


def test_the_keys_tree_gives_the_heads_of_a_response_without_one():
    key = loaded(conllu("1 Men 0 (e1", "2 wearing 1", "3 hats 2 e1)"))
    assert paired(key, "[1 Men] wearing hats", match="head") == {"Men wearing hats": "Men"}
    assert paired(key, "Men wearing [1 hats]", match="head") == {}


def test_one_span_with_two_stated_heads_is_no_head_match():
    key = loaded(conllu("1 Anna _ (e1-x-1", "2 Berg _ e1)"))
    other = loaded(conllu("1 Anna _ (e1-x-2", "2 Berg _ e1)"))
    assert paired(key, other, match="head") == {}
    assert paired(key, other) == paired(key, "[1 Anna Berg]", match="head") != {}


def test_mentions_that_share_a_head_pair_one_to_one():
    key = "[1 [2 the cat] and the dog] slept"
    assert paired(key, "[1 the [2 cat] and the dog] slept", match="head") == {
        "the cat and the dog": "the cat and the dog",
        "the cat": "cat",
    }


def muc(body):
    return loaded(f"<DOC>\n<DOCNO>d</DOCNO>\n<TXT>{body}</TXT>\n</DOC>\n")


@pytest.mark.parametrize(
    ("span", "matches"),
    [
        ("Acme Tools", True),
        ("maker of saws", True),
        ("the Acme Tools Corp., a maker of saws,", True),
        ("Acme", False),
        ("of saws", False),
        ("at the Acme Tools", False),
    ],
)
def test_min_needs_a_min_string_within_the_key_span(span, matches):
    text, whole = (
        "Work at the Acme Tools Corp., a maker of saws, ended.",
        "Acme Tools Corp., a maker of saws",
    )
    key = muc(text.replace(whole, f'<COREF ID="1" MIN="Acme Tools|maker">{whole}</COREF>'))
    response = muc(text.replace(span, f'<COREF ID="1">{span}</COREF>'))
    assert paired(key, response, match="min") == ({whole: span} if matches else {})


def test_min_takes_the_smallest_key_span():
    key = muc(
        '<COREF ID="1" MIN="son"><COREF ID="2" MIN="son">her own son</COREF> and heir</COREF>'
    )
    response = muc('her own <COREF ID="1">son</COREF> and heir')
    assert paired(key, response, match="min") == {"her own son": "son"}


def test_an_optional_mention_counts_only_if_the_response_marks_it():
    key = muc(
        '<COREF ID="1">Ann</COREF>, <COREF ID="2" REF="1" STATUS="OPT">cook</COREF>, '
        'lost <COREF ID="3" REF="2">her</COREF> hat.'
    )
    without = marked("[1 Ann], cook, lost [1 her] hat.")
    wrong = marked("[1 Ann], [2 cook], lost [1 her] hat.")
    assert count(key, without, Conditions("min")).tallies["muc"] == (1, 1, 1, 1)
    assert count(key, wrong, Conditions("min")).tallies["muc"] == (1, 2, 1, 1)
    assert count(key, without).tallies["muc"] == (1, 2, 1, 1)


def test_a_chain_that_loses_its_optional_mention_is_a_singleton():
    key = muc('<COREF ID="1">Ann</COREF> is <COREF ID="2" REF="1" STATUS="OPT">cook</COREF>')
    counts = count(key, marked("Ann is cook"), Conditions("min", singletons=False))
    assert counts.tallies["mentions"] == (0, 0, 0, 0)


def test_singletons_go_from_both_sides_before_matching():
    key, response = marked("[1 a] [1 b] [2 c] [3 d]"), marked("[1 a] [2 b] [2 c] [3 d]")
    assert count(key, response, Conditions(singletons=False)).tallies["mentions"] == (1, 2, 1, 2)


def test_a_discontinuous_mention_is_its_words():
    gapped = loaded(conllu("1 men _ (e1[1/2]-x-1)", "2 came", "3 armed _ (e1[2/2]-x-1)"))
    whole = marked("[1 men came armed]")
    assert count(gapped, gapped).value("mentions") == 1
    assert count(gapped, whole).value("mentions") == 0
    assert count(gapped, whole).tallies["mor"] == (2, 2, 2, 3)


def test_zeros_pair_by_their_dependencies_before_their_position():
    key = loaded(conllu("1 Ana _ (e1-x-1)", "2 llegó", "2.1 _ 3:nsubj (e1-x-1)", "3 cantó"))
    moved = loaded(conllu("1 Ana _ (e1-x-1)", "2 llegó", "3 cantó", "3.1 _ 3:nsubj (e1-x-1)"))
    assert count(key, moved).score("zero") == (1, 1, 1)
    assert count(key, moved, Conditions(zeros="linear")).tallies["zero"] == (0, 1, 0, 1)


def test_a_zero_that_one_file_lacks_shifts_nothing():
    key = loaded(conllu("1 big _ (e1-x-1", "1.1 _ 2:dep", "2 ones _ e1)", "3 they _ (e1-x-1)"))
    counts = count(key, marked("[1 big ones] [1 they]", tokenised=True))
    assert counts.conll == counts.value("mor") == 1


@pytest.mark.parametrize(
    ("tokens", "raw"),
    [
        (
            "[1 Ada 's dog] did n't bark ; [1 it] slept .",
            "[1 Ada’s dog] didn’t bark;\r\n[1 it] slept.",
        ),
        ("`` [1 Ada] '' -LRB- [1 she] -RRB-", "“[1 Ada]” ([1 she])"),
        ("[1 Zoé] 😀 [1 elle]", unicodedata.normalize("NFD", "[1 Zoé]😀 [1 elle]")),
        ("Près de [1 le marché] , à [1 les halles]", "Près [1 du marché], [1 aux halles]"),
        ("[1 Ada] [1 left]", "[1 Ada ][1 left]"),
    ],
)
def test_tokenisations_of_one_text_score_one(tokens, raw):
    pair = marked(tokens, tokenised=True), marked(raw)
    for key, response in (pair, pair[::-1]):
        counts = count(key, response)
        assert counts.conll == counts.value("mor") == 1


def test_part_of_a_key_token_is_another_mention():
    key = marked("a [1 Paris-based] firm .", tokenised=True)
    assert paired(key, "a [1 Paris]-based firm.") == {}


def test_the_words_of_a_contraction_stay_apart():
    rows = ["1-2 du", "1 de", "2 le _ (e1-x-2", "3 port _ e1)"]
    key = loaded(conllu(*rows))
    assert paired(key, marked("de [1 le port]", tokenised=True)) == {"du port": "le port"}
    assert paired(key, marked("[1 de le port]", tokenised=True)) == {}
    assert paired(key, "[1 du port]") == {"du port": "du port"}


def test_differing_text_is_refused_with_the_first_difference():
    with pytest.raises(InputError, match=r'character 9: .*"Ada left ▶early".*"Ada left ▶late"'):
        paired("[1 Ada] left early", "[1 Ada] left late")


def test_an_allowed_mismatch_aligns_what_the_texts_share():
    key = "[1 Ada] liked [2 the colour]. Much later in the year, [1 she] painted [3 the door]."
    response = f"By [9 Anon]: {key.replace('colour', 'color')}"
    found = paired(key, response, text="similar")
    assert found == {"Ada": "Ada", "the colour": "the color", "she": "she", "the door": "the door"}
    counts = count(marked(key), marked(response), Conditions(text="similar"))
    assert counts.tallies["mentions"] == (4, 4, 4, 5)


def test_masked_words_pair_by_position():
    key, masked = (marked(s, tokenised=True) for s in ("[1 Ada] saw [2 a cat]", "[1 _] _ [2 _ _]"))
    assert paired(key, masked, text="similar") == {"Ada": "_", "a cat": "_ _"}


@pytest.mark.parametrize("response", ["[1 a] [1 [2 b]] [2 c]", "[1 a] [2 [1 b]] [2 c]"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_span_in_two_entities_stays_with_the_earlier_one(response, order):
    document, annotation = marked(response)
    reordered = marked("")._replace(
        document=document, annotation=type(annotation)(annotation.entities[::order])
    )
    assert count(marked("[1 a] [1 b] [2 c]"), reordered).conll == 1
