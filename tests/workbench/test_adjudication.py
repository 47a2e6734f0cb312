import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora.model import InputError
from anaphora.scoring import Conditions
from anaphora.workbench import comparison
from tests.workbench.sheets import Sheet, partition

LEFT = "[Ada|1] met [Bo|2]. [She|1] told [him|2] that [it|3] rained. [They|1] left."
RIGHT = "[Ada|7] met [Bo|5]. [She|7] told [him|7] that it rained. [They|7] [left|9]."


def adjudicate(path, left, right, choose):
    """Rule each difference for the side that `choose(index)` gives."""
    sides = [Sheet(path, left, "left", "linked"), Sheet(path, right, "right", "linked")]
    ids = [side.id for side in sides]
    third = Sheet(path, left, "unused")
    third.id = third.desk.begin_adjudication(*ids, "third")
    for index, (start, end, *_) in enumerate(
        comparison.compare(third.project, *ids)["differences"]
    ):
        if (side := choose(index)) is not None:
            third.desk.rule(third.id, third.state["revision"], ids[side], (start, end))
    return sides, third, third.desk.rulings(third.id, *ids)["rulings"]


def test_only_real_differences_are_listed_whatever_the_numbering(path):
    left, right = Sheet(path, LEFT, "left"), Sheet(path, RIGHT, "right")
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


@settings(max_examples=20)
@given(labels, labels, st.sampled_from([0, 1]))
def test_ruling_everything_for_one_side_gives_that_side(tmp_path_factory, left, right, winner):
    texts = [" ".join(f"[w|{n}]" if n else "w" for n in side) for side in (left, right)]
    path = tmp_path_factory.mktemp("adjudication") / "project.db"
    sides, third, rulings = adjudicate(path, *texts, lambda _: winner)
    assert partition(third.annotated) == partition(sides[winner].annotated)
    assert all(ruling[winner] for ruling in rulings)


def test_scores_cover_one_document_or_all(path):
    left, right = Sheet(path, LEFT, "left"), Sheet(path, RIGHT, "right")
    for layer in ("left", "right"):
        Sheet(path, "[Cy|1] hurt [himself|1].", layer, id="other")
    one, every = (
        comparison.score(left.project, left.id, right.id, Conditions(), everywhere)
        for everywhere in (False, True)
    )
    assert one["measures"]["muc"]["recall"] == pytest.approx(2 / 3)
    assert (every["documents"], every["measures"]["muc"]["recall"]) == (2, 3 / 4)


def test_layers_of_different_documents_are_refused(path):
    one, other = Sheet(path, LEFT), Sheet(path, "[Cy|1] left.", id="other")
    with pytest.raises(InputError, match="different documents"):
        comparison.compare(one.project, one.id, other.id)
