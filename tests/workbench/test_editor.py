import sqlite3

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora.formats.project.layer import Conflict, Missing
from anaphora.model import InputError, SettingsError
from anaphora.workbench import edits
from tests.workbench.marked import OpenLayer

STORY = "[Ada Byron|1] met [Charles|2]. [She|1] admired [[his|2] engine|3]. [He|1] thanked her."


@pytest.fixture
def work(path):
    return OpenLayer(path, STORY)


def content(work):
    return {table: work.state[table] for table in ("boundaries", "entities", "mentions")}


def test_a_new_mention_is_alone_until_it_is_attached(work):
    work.edit(edits.Add(**work.span("her")))
    assert work.chains[-1] == ["her"]
    work.edit(edits.Attach(mention=work.mention("her"), entity=work.entity("She")))
    assert work.chains[0] == ["Ada Byron", "She", "He", "her"]
    assert len(work.state["entities"]) == 3


def test_a_link_confirms_the_naming_mention_of_both_entities(work):
    work.edit(edits.Attach(mention=work.mention("He"), entity=work.entity("Charles")))
    statuses = {words: work.row(words)["status"] for words in ("Ada Byron", "Charles", "He")}
    assert set(statuses.values()) == {"linked"}
    assert work.row("She")["status"] == work.row("his")["status"] == "proposed"


def test_confirming_a_first_mention_confirms_no_later_one(work):
    work.edit(edits.Attach(mention=work.mention("Charles"), entity=work.entity("Charles")))
    assert [work.row(words)["status"] for words in ("Charles", "his")] == ["linked", "proposed"]


def test_rejecting_the_last_mention_removes_its_entity_and_marking_brings_it_back(work):
    work.edit(edits.Reject(mention=work.mention("his engine")))
    assert work.names == ["Ada Byron", "Charles"]
    assert work.row("his engine")["status"] == "rejected"
    work.edit(edits.Add(**work.span("his engine")))
    assert work.row("his engine")["status"] == "accepted"


def test_an_automatic_name_follows_the_mentions_and_a_given_one_stays(work):
    entity = work.entity("She")
    work.edit(edits.Resize(mention=work.mention("Ada Byron"), **work.span("Ada")))
    assert work.names[0] == "Ada"
    work.edit(edits.Rename(entity=entity, name="  Lady\nLovelace "))
    work.edit(edits.Resize(mention=work.mention("Ada"), **work.span("Byron")))
    assert work.names[0] == "Lady Lovelace"
    work.edit(edits.Rename(entity=entity, name=""))
    assert work.names[0] == "Byron"


def test_merging_keeps_the_only_given_name_and_type(work):
    work.edit(edits.Rename(entity=work.entity("his engine"), name="The machine"))
    work.edit(edits.Classify(entity=work.entity("his engine"), type="object"))
    work.edit(edits.Merge(entity=work.entity("his engine"), into=work.entity("Charles")))
    _, merged = work.annotated.annotation
    assert (merged.name, merged.type, len(merged.mentions)) == ("The machine", "object", 3)


def test_splitting_moves_mentions_together(work):
    work.edit(edits.Split(mentions=[work.mention("She"), work.mention("He")]))
    assert work.chains == [["Ada Byron"], ["Charles", "his"], ["She", "He"], ["his engine"]]


def test_boundaries_become_the_sentences_and_paragraphs_of_the_document(work):
    work.edit(edits.Divide(token=5, level=None))
    work.edit(edits.Divide(token=10, level="section"))
    work.edit(edits.Divide(token=2, level="sentence"))
    document = work.annotated.document
    assert document.sentences == ((0, 2), (2, 10), (10, 14))
    assert document.paragraphs == ((0, 2), (2, 3))


@pytest.mark.parametrize(
    ("edit", "error"),
    [
        (edits.Add(start=0, end=9), InputError),
        (edits.Add(start=3, end=4), InputError),
        (edits.Add(start=5, end=5000), InputError),
        (edits.Add(start=0, end=3, entity=99), Missing),
        (edits.Resize(mention=2, start=0, end=9), InputError),
        (edits.Reject(mention=99), Missing),
        (edits.Merge(entity=1, into=1), InputError),
        (edits.Split(mentions=[1, 2, 3]), InputError),
        (edits.Split(mentions=[1, 4]), InputError),
        (edits.Classify(entity=1, type="ghost"), SettingsError),
        (edits.Divide(token=0, level=None), InputError),
    ],
)
def test_a_refused_edit_changes_nothing(work, edit, error):
    before = work.state
    with pytest.raises(error):
        work.edit(edit)
    assert work.state == before


def test_a_stale_revision_changes_nothing(work):
    stale = work.state["revision"]
    work.edit(edits.Reject(mention=1))
    work.travel(back=True)
    before = work.state
    for attempt in (
        lambda: work.layers.edit(work.id, stale, edits.Reject(mention=2)),
        lambda: work.layers.travel(work.id, stale, back=False),
        lambda: work.layers.delete_layer(work.id, stale),
    ):
        with pytest.raises(Conflict):
            attempt()
    assert work.state == before


def test_an_edit_after_undo_forgets_what_could_be_redone(work):
    work.edit(edits.Reject(mention=1))
    assert work.travel(back=True)["redo"] == "reject a mention"
    answer = work.edit(edits.Accept(mentions=[2]))
    assert (answer["undo"], answer["redo"]) == ("accept a span", None)
    assert work.travel(back=False)["changes"] == []


small = st.integers(1, 7)
offsets = st.sampled_from([0, 4, 9, 14, 21, 23, 26, 35, 38, 45])
any_edit = st.one_of(
    st.builds(edits.Add, start=offsets, end=offsets, entity=st.none() | small),
    st.builds(edits.Reject, mention=small),
    st.builds(edits.Resize, mention=small, start=offsets, end=offsets),
    st.builds(edits.Attach, mention=small, entity=small | st.just("new")),
    st.builds(edits.Merge, entity=small, into=small),
    st.builds(edits.Split, mentions=st.lists(small, min_size=1, max_size=2)),
    st.builds(edits.Rename, entity=small, name=st.sampled_from(["", "X"])),
    st.builds(edits.Divide, token=small, level=st.sampled_from([None, "paragraph"])),
)


@settings(max_examples=20)
@given(st.lists(any_edit, min_size=5, max_size=12))
def test_undo_and_redo_pass_through_every_state(tmp_path_factory, sequence):
    work = OpenLayer(tmp_path_factory.mktemp("undo") / "project.db", STORY)
    states = [content(work)]
    for edit in sequence:
        try:
            if work.edit(edit)["changes"]:
                states.append(content(work))
        except InputError:
            continue
        used = {row["entity"] for row in states[-1]["mentions"]} - {None}
        assert used == {row["id"] for row in states[-1]["entities"]}
    for back, expected in ((True, states[-2::-1]), (False, states[1:])):
        for state in expected:
            work.travel(back=back)
            assert content(work) == state


def test_the_work_of_an_edit_does_not_grow_with_the_text(tmp_path, monkeypatch):
    """Counted in SQLite's own instructions, which no busy machine disturbs."""
    connect, steps = sqlite3.connect, []

    def counting(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_progress_handler(lambda: steps.append(1), 10)
        return db

    def work(sentences):
        work = OpenLayer(
            tmp_path / f"{sentences}.db", "[Ada|1] saw [Bo|2] and [him|2]. " * sentences
        )
        revision, start = work.state["revision"], 20 * (sentences // 2)
        sequence = [
            edits.Attach(mention=sentences + 2, entity=1),
            edits.Add(start=start + 4, end=start + 7, entity=2),
            edits.Resize(mention=2, start=20, end=27),
            edits.Reject(mention=3),
        ]
        steps.clear()
        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", counting)
            for edit in sequence:
                revision = work.layers.edit(work.id, revision, edit)["revision"]
            work.layers.candidates(work.id, (start, start + 3))
            work.layers.travel(work.id, revision, back=True)
        return len(steps)

    assert 0 < work(2000) <= 1.1 * work(200)


def test_a_chosen_type_outlasts_a_merge_into_an_entity_that_an_engine_typed(path):
    work = OpenLayer(path, "[Georgia|1] is small. [It|2] is hilly.")
    with work.project.transaction(write=True) as transaction:
        layer = transaction.layer(work.id)
        layer.put(layer.entity(1)._replace(type="person"))
    work.edit(edits.Classify(entity=2, type="place"))
    work.edit(edits.Merge(entity=2, into=1))
    assert [entity.type for entity in work.annotated.annotation] == ["place"]


def test_a_change_sent_again_with_its_receipt_is_answered_but_not_made_again(path):
    work = OpenLayer(path, "[Ada|1] met [Bo|2] and [Cy|3].")
    layers, id = work.layers, work.id
    changes = {
        "a": lambda *given: layers.edit(id, given[0], edits.Reject(mention=1), given[1]),
        "b": lambda *given: layers.edit(id, given[0], edits.Reject(mention=2), given[1]),
        "c": lambda *given: layers.travel(id, *given, back=True),
        "d": lambda *given: layers.travel(id, *given, back=False),
    }
    for (receipt, change), left in zip(changes.items(), (2, 1, 2, 1), strict=True):
        revision = work.state["revision"]
        assert change(revision, receipt) == change(revision, receipt)
        assert len(work.chains) == left
    assert layers.add_layer(id, "copy", True, "e") == layers.add_layer(id, "copy", True, "e")
