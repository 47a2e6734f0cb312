import json

import pytest

from anaphora.model import InputError
from anaphora.scoring import Conditions
from anaphora.workbench import comparison
from anaphora.workbench.importing import Incoming, add_documents
from tests.workbench.marked import OpenLayer, marked

LEFT = "[Ada|1] met [Bo|2]. [She|1] told [him|2] that [it|3] rained. [They|1] left."
RIGHT = "[Ada|7] met [Bo|5]. [She|7] told [him|7] that it rained. [They|7] [left|9]."


@pytest.mark.parametrize(
    ("left", "right", "differences"),
    [
        (LEFT, RIGHT, ["entity: him | him", "mention: it | ", "mention:  | left"]),
        (
            "[A mill|1] had [a bell|2]. [It|1] rang, [it|1] cracked and [it|1] fell.",
            "[A mill|1] had [a bell|2]. [It|2] rang, [it|2] cracked and [it|2] fell.",
            ["entity: It | It", "entity: it | it", "entity: it | it"],
        ),
        (
            "[The bell|1] rang. [It|1] fell.",
            "The [bell|1] rang. [It|1] fell.",
            ["span: The bell | bell"],
        ),
        (
            "[Ada|1] met [her brother|2].",
            "[Ada|1] met [her|1] brother.",
            ["mention: her brother | ", "mention:  | her"],
        ),
    ],
    ids=["numbering", "pronouns", "edge", "overlap"],
)
def test_only_real_differences_are_listed(path, left, right, differences):
    one, other = OpenLayer(path, left, "left"), OpenLayer(path, right, "right")
    text = one.state["text"]
    assert differences == [
        f"{kind}: " + " | ".join(text[slice(*span)] if span else "" for span in spans)
        for kind, spans, _ in comparison.compare(one.project, one.id, other.id)["differences"]
    ]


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
