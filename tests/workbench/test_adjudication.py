import sqlite3
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora.api.options import Options
from anaphora.formats.project.layer import Conflict
from anaphora.formats.project.rows import annotation_rows
from anaphora.formats.project.store import Project, Provenance
from anaphora.model import AnaphoraWarning, Annotation, InputError
from anaphora.service.engines import Engines
from anaphora.workbench import edits
from anaphora.workbench.adjudication.following import followed
from anaphora.workbench.adjudication.ruling import Adjudicator
from anaphora.workbench.adjudication.state import Adjudication, first_rows
from anaphora.workbench.differences import by_span, same_label
from anaphora.workbench.editor import Editor
from anaphora.workbench.importing import Incoming, add_documents
from anaphora.workbench.layers import Layers
from tests.workbench.marked import OpenLayer, marked

pytestmark = pytest.mark.filterwarnings("ignore:Both layers keep", "ignore:story already has")

LEFT = "[Ada|1] met [Bo|2]. [She|1] told [him|2] that [it|3] rained. [They|1] left."
RIGHT = "[Ada|7] met [Bo|5]. [She|7] told [him|7] that it rained. [They|7] [left|9]."


class Third(OpenLayer):
    """The adjudication of two marked texts."""

    def __init__(self, path, left, right):
        self.sides = [
            OpenLayer(path, left, "left", "linked"),
            OpenLayer(path, right, "right", "linked"),
        ]
        self.project, self.layers = self.sides[0].project, self.sides[0].layers
        self.ids = [side.id for side in self.sides]
        self.id = self.layers.begin_adjudication(*self.ids, "third")

    @property
    def rulings(self):
        questions = self.layers.rulings(self.id, *self.ids)["questions"]
        return [list(like) if settled else None for _, settled, like in questions]

    def rule(self, index, side):
        """Settle a difference, or with None, all that are open."""
        found = self.layers.rulings(self.id, *self.ids)
        difference = None if index is None else found["questions"][index].difference[:2]
        self.layers.rule(self.id, found["revision"], found["revisions"], self.ids[side], difference)


def test_rulings_mix_the_two_sides_and_say_what_is_open(path):
    third = Third(path, LEFT, RIGHT)
    third.rule(0, 0), third.rule(1, 1)
    assert third.chains == [["Ada", "She", "They"], ["Bo", "him"]]
    assert third.rulings == [[True, False], [False, True], None]
    third.travel(back=True)
    assert third.row("it")["status"] == "proposed"
    third.rule(None, 1)
    assert third.chains == [["Ada", "She", "They"], ["Bo", "him"], ["left"]]


def test_mentions_that_both_put_together_are_settled_together(path):
    left = "[Bo|1] and [he|1] met [Cy|2], [him|2] and [his|2] dog."
    third = Third(path, left, left.replace("|2", "|1"))
    third.rule(0, 1)
    assert third.chains == [["Bo", "he", "Cy", "him", "his"]]
    assert third.rulings == [[False, True]] * 3


def test_a_ruling_that_would_join_what_both_keep_apart_settles_the_other_alike(path):
    cores = "[b|1] [c|1] [d|2] [e|2] [f|3] [g|3] "
    third = Third(path, f"{cores}[x|1] [y|3]", f"{cores}[x|2] [y|1]")
    third.rule(0, 0)
    with pytest.warns(AnaphoraWarning, match='keep "x" apart from "y".* for right too'):
        third.rule(1, 1)
    assert third.chains == [["b", "c", "y"], ["d", "e", "x"], ["f", "g"]]
    assert third.rulings == [[False, True]] * 2


def test_a_name_or_type_that_differs_is_a_question_of_its_own(path):
    third = Third(path, LEFT, LEFT)
    third.sides[0].edit(edits.Classify(entity=2, type="person"))
    third.sides[1].edit(edits.Classify(entity=2, type="animal"))
    third.sides[1].edit(edits.Rename(entity=2, name="The dog"))
    assert third.rulings == [None]
    for side, label in ((1, ("The dog", "animal")), (0, ("Bo", "person"))):
        third.rule(0, side)
        bo = third.annotated.annotation.entities[1]
        assert (bo.name, bo.type, third.rulings[0][side]) == (*label, True)


def test_later_changes_leave_rulings_and_third_answers_alone(path):
    third = Third(path, LEFT, RIGHT)
    left, right = third.sides
    third.rule(0, 1)
    third.edit(edits.Attach(mention=third.mention("They"), entity="new"))
    for side in (left, right):
        side.edit(edits.Attach(mention=side.mention("They"), entity=side.entity("Bo")))
        side.edit(edits.Add(**side.span("met")))
    left.edit(edits.Reject(mention=left.mention("it")))
    assert third.chains == [["Ada", "She", "him"], ["met"], ["Bo"], ["They"]]
    assert third.rulings == [[False, True], None, [False, False]]
    third.rule(2, 0)
    assert ["Bo", "They"] in third.chains


def test_a_ruling_on_a_side_that_has_changed_since_is_refused(path):
    third = Third(path, LEFT, RIGHT)
    seen = third.layers.rulings(third.id, *third.ids)["revisions"]
    third.sides[1].edit(edits.Reject(mention=third.sides[1].mention("left")))
    with pytest.raises(Conflict):
        third.layers.rule(third.id, third.state["revision"], seen, third.ids[1], None)


def test_only_an_adjudication_of_the_same_pair_can_be_gone_on_with(path):
    third = Third(path, LEFT, RIGHT)
    third.rule(0, 0)
    layers, (left, right) = third.layers, third.ids
    other = OpenLayer(path, LEFT, "other", "linked")
    layers.begin_adjudication(left, other.id, "elsewhere")
    offered = [{"id": third.id, "name": "third", "left": left, "right": right}]
    assert layers.adjudications(left, right) == layers.adjudications(right, left) == offered
    with pytest.raises(InputError, match="other does not adjudicate"):
        layers.rule(other.id, other.state["revision"], {left: "", right: ""}, right, None)

    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM origins")  # as in a file of version 1
    assert layers.adjudications(left, right) == offered
    third.rule(0, 1)
    assert third.entity("him") == third.entity("Ada")


def test_an_adjudication_of_release_0_1_goes_on_where_it_stopped(path):
    path.write_bytes((Path(__file__).parents[1] / "formats/project/release-0.1.db").read_bytes())
    layers = Layers(Project(path, create=True), Engines(Options()))
    before = layers.open(3)["mentions"]
    layers.edit(2, layers.open(2)["revision"], edits.Rename(entity=1, name="Ida Bell"))
    assert layers.open(3)["mentions"] == before
    found = [
        (own.kind, settled, like) for own, settled, like in layers.rulings(3, 1, 2)["questions"]
    ]
    assert found[:4] == [*[("entity", True, (False, True))] * 3, ("mention", False, (True, False))]


# A phrase is two words. A side marks both, the second or none, for one of four entities.
PHRASES = ["old Ada", "the bell", "and it", "a mill", "so he", "big Bo", "but it", "a bell"]
phrases = st.tuples(st.sampled_from([0, 1, 1, 1, 2]), st.integers(1, 4))
labels = st.tuples(st.sampled_from([None, "A", "B"]), st.sampled_from([None, "person", "place"]))
sides = st.tuples(
    st.lists(phrases, min_size=8, max_size=8), st.lists(labels, min_size=5, max_size=5)
)
rulings = st.lists(st.tuples(st.integers(0, 99), st.integers(0, 1)), max_size=10)


def annotated(side):
    marks, labels = side
    text = ", ".join(
        [words, f"{words.replace(' ', ' [')}|{n}]", f"[{words}|{n}]"][size]
        for words, (size, n) in zip(PHRASES, marks, strict=True)
    )
    story = marked(text)
    entities = (
        replace(e, name=labels[int(e.id[1:])][0], type=labels[int(e.id[1:])][1])
        for e in story.annotation
    )
    return story._replace(annotation=Annotation(tuple(entities)))


@pytest.fixture(scope="module")
def begun(tmp_path_factory):
    """Two drawn sides and their adjudication, in a transaction that is never committed."""
    project = Project(tmp_path_factory.mktemp("adjudication") / "project.db", create=True)
    add_documents(project, [Incoming(marked(", ".join(PHRASES)))], "text")

    @contextmanager
    def begun(*drawn):
        with suppress(Discard), project.transaction(write=True) as transaction:
            stories = enumerate(map(annotated, drawn))
            rows = {f"{n}": annotation_rows(a, document, "linked") for n, (document, a) in stories}
            ids = [transaction.add_layer(1, *side) for side in rows.items()]
            first = first_rows(*map(transaction.layer, ids))
            third = transaction.add_layer(1, "third", first, Provenance(None, *ids))
            yield transaction, lambda: Adjudication(*map(transaction.layer, (third, *ids)))
            raise Discard

    return begun


class Discard(Exception):
    pass


def content(layer):
    return {
        (entity.name, entity.type, *((m.start, m.end) for m in entity.mentions))
        for entity in layer.annotated().annotation
    }


def rule(state, index, side):
    if questions := state().questions():
        Adjudicator(state()).rule(*questions[index % len(questions)].difference[:2], side)


def open_questions(state):
    return [n for n, question in enumerate(state().questions()) if not question.settled]


@settings(max_examples=40)
@given(sides, sides, rulings, st.integers(0, 1), st.randoms(use_true_random=False))
def test_ruling_everything_for_one_side_gives_that_side(begun, left, right, before, winner, random):
    with begun(left, right) as (_, state):
        for index, side in before:
            rule(state, index, side)
        questions = state().questions()
        random.shuffle(questions)
        for question in questions:
            Adjudicator(state()).rule(*question.difference[:2], winner)
        assert content(state().target) == content(state().layers[winner])
        assert all(settled and like[winner] for _, settled, like in state().questions())


@settings(max_examples=40)
@given(sides, sides, rulings, st.randoms(use_true_random=False))
def test_any_rulings_come_to_an_end_and_keep_what_both_agree_on(begun, left, right, again, random):
    with begun(left, right) as (_, state):
        while waiting := open_questions(state):
            rule(state, random.choice(waiting), random.randrange(2))
            if again:
                rule(state, *again.pop())
            assert set(open_questions(state)) < set(waiting)
            check_agreements(state())


def check_agreements(state):
    assert "departure" not in [question.difference.kind for question in state.questions()]
    shared = [pair for pair in state.sides.pairs if all(pair.rows)]
    assert all(map(state.row, shared))
    for one, other in combinations(shared, 2):
        left, right = (a == b for a, b in zip(one.entities, other.entities, strict=True))
        assert left != right or (state.row(one).entity == state.row(other).entity) == left
    for group, home in state.homes.items():
        found, given = state.target.entity(home), state.labels(group)
        assert any(same_label(found, label) for label in given)


@settings(max_examples=30)
@given(sides, sides, rulings, st.integers(0, 1))
def test_once_one_side_is_corrected_into_the_other_so_is_the_third(
    begun, left, right, before, side
):
    with begun(left, right) as (transaction, state):
        for ruling in before:
            rule(state, *ruling)
        layer, model = state().layers[side], state().layers[1 - side]
        for _ in corrections(Editor(layer), model, lambda: followed(transaction, layer.id)):
            assert all(any(like) for *_, like in state().questions())
        assert content(state().target) == content(model)
        assert state().questions() == []


def corrections(editor, model, following):
    """Turn a layer into another, one followed edit at a time."""
    layer, homes = editor.layer, {}

    def step(edit, *arguments):
        with following():
            edit(*arguments)
            layer.record("correct")

    for span, wanted in by_span(model.mentions()).items():
        row = next((row for row in by_span(layer.mentions()).values() if row.end == span[1]), None)
        yield step(editor.resize, row.id, span) if row else step(editor.add, span)
        id = by_span(layer.mentions())[span].id
        yield step(editor.attach, id, homes.get(wanted.entity))
        homes[wanted.entity] = layer.mention(id).entity
    for span, row in by_span(layer.mentions()).items():
        if not model.at(span):
            yield step(editor.reject, row.id)
    for entity in model.entities():
        yield step(editor.rename, homes[entity.id], entity.name if entity.named else "")
        yield step(editor.classify, homes[entity.id], entity.type)
