import json
import sqlite3
from contextlib import closing
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora.formats.project.store import Project
from anaphora.model import AnaphoraWarning, InputError
from anaphora.scoring import Conditions
from anaphora.workbench import comparison
from anaphora.workbench.adjudication import Dispute
from anaphora.workbench.importing import Incoming, add_documents
from tests.workbench.marked import OpenLayer, marked, partition

LEFT = "[Ada|1] met [Bo|2]. [She|1] told [him|2] that [it|3] rained. [They|1] left."
RIGHT = "[Ada|7] met [Bo|5]. [She|7] told [him|7] that it rained. [They|7] [left|9]."


def adjudicate(path, left, right, choose):
    """Rule each difference for the side that `choose(index)` gives."""
    sides = [OpenLayer(path, left, "left", "linked"), OpenLayer(path, right, "right", "linked")]
    ids = [side.id for side in sides]
    third = OpenLayer(path, left, "unused")
    third.id = third.layers.begin_adjudication(*ids, "third")
    for index, (start, end, *_) in enumerate(
        comparison.compare(third.project, *ids)["differences"]
    ):
        if (side := choose(index)) is not None:
            third.layers.rule(third.id, third.state["revision"], ids[side], (start, end))
    return sides, third, third.layers.rulings(third.id, *ids)["rulings"]


def test_only_real_differences_are_listed_whatever_the_numbering(path):
    left, right = OpenLayer(path, LEFT, "left"), OpenLayer(path, RIGHT, "right")
    text = left.state["text"]
    found = comparison.compare(left.project, left.id, right.id)["differences"]
    sides = [(text[d.start : d.end], d.left is not None, d.right is not None) for d in found]
    assert sides == [("him", True, True), ("it", True, False), ("left", False, True)]


def test_rulings_mix_the_two_sides_and_say_what_is_open(path):
    _, third, rulings = adjudicate(path, LEFT, RIGHT, [0, 1, None].__getitem__)
    assert third.chains == [["Ada", "She", "They"], ["Bo", "him"]]
    assert rulings == [[True, False], [False, True], None]
    third.travel(back=True)
    assert third.row("it")["status"] == "proposed"


labels = st.lists(st.integers(0, 3), min_size=7, max_size=7).filter(any)


@pytest.mark.filterwarnings("ignore:Both layers keep")
@settings(max_examples=20)
@given(labels, labels, st.sampled_from([0, 1]))
def test_ruling_everything_for_one_side_gives_that_side(tmp_path_factory, left, right, winner):
    texts = [" ".join(f"[w|{n}]" if n else "w" for n in side) for side in (left, right)]
    path = tmp_path_factory.mktemp("adjudication") / "project.db"
    sides, third, rulings = adjudicate(path, *texts, lambda _: winner)
    assert partition(third.annotated) == partition(sides[winner].annotated)
    assert all(ruling[winner] for ruling in rulings)


@pytest.mark.filterwarnings("ignore:Both layers keep", "ignore:story already has")
@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=8, max_size=14),
    st.lists(st.tuples(st.integers(0, 13), st.integers(0, 1)), min_size=4, max_size=14),
)
def test_what_both_agree_on_survives_any_mix_of_rulings(tmp_path_factory, words, choices):
    texts = [" ".join(f"[w|{n}]" if n else "w" for n in side) for side in zip(*words, strict=True)]
    project = Project(tmp_path_factory.mktemp("mix") / "project.db", create=True)
    ids = add_documents(project, [Incoming(marked(t), upload=n) for n, t in enumerate(texts)], "a")
    with project.transaction(write=True) as transaction:
        dispute = Dispute(*map(transaction.layer, ids))
        third = transaction.layer(transaction.add_layer(1, "third", dispute.first_rows()))
        spans = list(dispute.disputed)
        for index, side in choices if spans else ():
            dispute.rule(third, side, spans[index % len(spans)])
            assert dispute.rulings(third)[index % len(spans)][side]
            check_agreements(words, {row.start // 2: row.entity for row in third.mentions()})


def check_agreements(words, entity):
    shared = {n: labels for n, labels in enumerate(words) if all(labels)}
    assert all(entity[n] for n in shared)
    for one, other in combinations(shared, 2):
        left, right = (a == b for a, b in zip(shared[one], shared[other], strict=True))
        assert left != right or (entity[one] == entity[other]) == left


def test_mentions_that_both_put_together_are_settled_together(path):
    left = "[Bo|1] and [he|1] met [Cy|2], [him|2] and [his|2] dog."
    _, third, rulings = adjudicate(path, left, left.replace("|2", "|1"), [1, None].__getitem__)
    assert third.chains == [["Bo", "he", "Cy", "him", "his"]]
    assert rulings == [[False, True]] * 2


def test_a_ruling_that_would_join_what_both_keep_apart_opens_the_other_again(path):
    cores = "[a|1] [b|1] [c|2] [d|2] [e|3] [f|3] "
    with pytest.warns(AnaphoraWarning, match='keep "x" apart from "y"'):
        _, third, rulings = adjudicate(path, f"{cores}[x|1] [y|3]", f"{cores}[x|2] [y|1]", int)
    assert third.chains == [["a", "b", "y"], ["c", "d", "x"], ["e", "f"]]
    assert rulings == [None, [False, True]]


def test_only_an_adjudication_of_the_same_pair_can_be_gone_on_with(path):
    (left, right), third, _ = adjudicate(path, LEFT, RIGHT, [0, None, None].__getitem__)
    layers, other = third.layers, OpenLayer(path, LEFT, "other", "linked")
    layers.begin_adjudication(left.id, other.id, "elsewhere")
    offered = [{"id": third.id, "name": "third", "left": left.id, "right": right.id}]
    assert (
        layers.adjudications(left.id, right.id)
        == layers.adjudications(right.id, left.id)
        == offered
    )
    pair, span = (left.id, right.id), tuple(left.span("him").values())
    with pytest.raises(InputError, match="other does not adjudicate"):
        layers.rule(other.id, other.state["revision"], right.id, span, pair)

    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM origins")  # as in a file of version 1
    assert layers.adjudications(*pair) == offered
    layers.rule(third.id, third.state["revision"], right.id, span, pair)
    assert third.entity("him") == third.entity("Ada")


@pytest.mark.parametrize("format", ["conll", "json"])
def test_every_figure_is_the_commands_and_a_missing_response_counts(path, cli, format):
    # A key without a link is where the two conventions for BLANC part.
    project = OpenLayer(path, "[Di|1] left.", "response", id="no key").project
    stories = marked("[Ada|1] met [Bo|2] and [her|3].", "a"), marked("[Cy|1] left.", "b")
    key, _ = add_documents(project, [Incoming(story, format) for story in stories], "key")
    response = OpenLayer(path, "[Ada|1] met [Bo|2] and [her|1].", "response", id="a").id
    scores = comparison.score(project, key, response, Conditions(), everywhere=True)
    assert [scores[name] for name in ("documents", "without_response", "without_key")] == [2, 1, 1]

    files = [path.with_name(f"{layer}.{format}") for layer in ("key", "response")]
    for file in files:
        assert cli("convert", f"{path}:{file.stem}", "--to", format, "-o", file).status == 0
    for inputs in (files, [path, f"{path}:response"]):
        printed = cli("score", *inputs, "--allow-missing").out
        assert "".join(printed.split()).startswith(
            "".join(map("".join, scores["table"])).replace(" ", "")
        )
        record = json.loads(cli("score", *inputs, "--allow-missing", "--json").out)
        assert (record["signature"], record["measures"]) == (
            scores["signature"],
            scores["measures"],
        )


def test_scores_cover_one_document_or_all(path):
    left, right = OpenLayer(path, LEFT, "left"), OpenLayer(path, RIGHT, "right")
    for layer in ("left", "right"):
        OpenLayer(path, "[Cy|1] hurt [himself|1].", layer, id="other")
    one, every = (
        comparison.score(left.project, left.id, right.id, Conditions(), everywhere)
        for everywhere in (False, True)
    )
    assert one["measures"]["muc"]["recall"] == pytest.approx(2 / 3)
    assert (every["documents"], every["measures"]["muc"]["recall"]) == (2, 3 / 4)


def test_layers_of_different_documents_are_refused(path):
    one, other = OpenLayer(path, LEFT), OpenLayer(path, "[Cy|1] left.", id="other")
    with pytest.raises(InputError, match="different documents"):
        comparison.compare(one.project, one.id, other.id)
