"""The macro-average, and what a key holds that is not scored."""

import pytest

import anaphora
from anaphora import formats
from anaphora.model import Annotation, Entity, Mention
from tests.scoring.marking import conllu, marked, printed, save

LONG = "[1 Ada] met [2 Tom] . [1 She] gave [2 him] [3 a book] . [2 He] read [3 it] ."
SHORT = "[1 Bob] sang and [1 he] danced ."


@pytest.fixture
def paths(tmp_path):
    """A large set that is all right, and a small one with its only link missed."""
    sources = [LONG] * 5, [LONG] * 5, [SHORT], [SHORT.replace("[1 he", "[2 he")]
    return [save(tmp_path / f"{n}.json", *own) for n, own in enumerate(sources)]


def test_each_data_set_weighs_the_same(cli, paths):
    result = printed(cli("score", *paths, "--json"))
    alone = [printed(cli("score", *pair, "--json")) for pair in (paths[:2], paths[2:])]
    assert result["datasets"] == [
        {"name": str(key), **own} for key, own in zip(paths[::2], alone, strict=True)
    ]
    assert result["measures"]["muc"] == {"recall": 0.5, "precision": 0.5, "f1": 0.5}
    assert result["measures"]["bcub"]["f1"] == pytest.approx((1 + 2 / 3) / 2)
    assert result["conll"] == pytest.approx((1 + (0 + 2 / 3 + 4 / 9) / 3) / 2)
    assert result["signature"].startswith("average:macro|match:exact|")


def test_the_table_ends_with_the_average(cli, paths):
    *_, average, _, signature = cli("score", *paths, "--no-singletons").out.splitlines()
    assert average.split()[:6] == ["Macro-average", *["50.00"] * 5]
    assert "singletons:no" in signature
    assert cli("score", *paths, "--per-document").out.count("Documents: ") == 2


def test_python_takes_data_sets_by_name(paths):
    keys = {"long": paths[0], "short": paths[2]}
    scores = anaphora.score(keys, {"short": paths[3], "long": paths[1]})
    assert (scores.muc.f1, scores.datasets["long"].conll, len(scores.documents)) == (0.5, 1, 6)
    assert scores.kappa == (1 + scores.datasets["short"].kappa) / 2
    for responses in ({"long": paths[1]}, paths[1]):
        with pytest.raises(anaphora.InputError, match="the same data sets"):
            anaphora.score(keys, responses)


def test_paths_that_do_not_pair_are_refused(cli, paths):
    assert "2.json: this key has no response" in cli("score", *paths[:3]).err
    assert "given twice" in cli("score", *paths[:2], *paths[:2]).err
    assert cli("score", *paths, "-o", paths[3]).status == 1


@pytest.fixture
def with_zero(tmp_path):
    spoken = marked("[1 Ana] vino. Cantó.", language="es")
    mentions = Mention(0, 3, "Ana"), Mention(10, 10, "", "zero")
    annotated = spoken._replace(annotation=Annotation((Entity("1", mentions),)))
    formats.write([annotated], "json", tmp_path / "zero.json")
    return tmp_path / "zero.json"


def test_the_zero_score_is_averaged_over_the_sets_that_have_zeros(cli, paths, with_zero):
    result = printed(cli("score", *paths, with_zero, with_zero, "--json"))
    assert result["measures"]["zero"]["f1"] == 1


def test_two_systems_are_compared_on_a_key_whose_zeros_have_no_nodes(cli, with_zero):
    assert printed(cli("compare", with_zero, with_zero, with_zero, "--json"))["verdict"] == "same"


@pytest.mark.parametrize(
    ("links", "said"),
    [
        ("|SplitAnte=e1<e3,e2<e3", "has split antecedents, which"),
        ("|Split=e1<e3,e2<e3", "has split antecedents, which"),
        ("|Bridge=e1<e3:part", "has bridges, which"),
        ("|Bridge=e1<e3|SplitAnte=e1<e3,e2<e3", "has split antecedents and bridges, which"),
    ],
)
def test_links_that_are_not_scored_are_named_for_the_key_alone(cli, tmp_path, links, said):
    key, plain = tmp_path / "key.conllu", tmp_path / "plain.conllu"
    for path, more in ((key, links), (plain, "")):
        path.write_text(conllu("1 Ada 0 (e1)", "2 Tom 1 (e2)", f"3 they 1 (e3){more}"))
    for command in (("score", key, plain), ("errors", key, plain, plain)):
        outcome = cli(*command)
        assert (outcome.status, outcome.err.count(f"key.conllu {said}")) == (0, 1)
    assert cli("score", plain, key).err == ""


def test_universal_anaphoras_links_are_named_too(cli, tmp_path):
    (key := tmp_path / "key.conllu").write_text(
        "# global.columns = ID FORM IDENTITY BRIDGING\n# newdoc id = d\n# sent_id = 1\n"
        "1\tAda\t(EntityID=1|MarkableID=a|ElementOf=2)\t_\n"
        "2\tthey\t(EntityID=2|MarkableID=b)\t(MarkableID=b|MentionAnchor=a)\n\n"
    )
    assert "has split antecedents and bridges" in cli("score", key, key).err
