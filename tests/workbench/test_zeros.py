"""Zero mentions: a layer keeps its own empty nodes, and is scored as its file is."""

import pytest

import anaphora
from anaphora import formats
from tests.workbench.test_exchange import download, upload

WORDS = "Eva llegó y dijo que volvería".split()


def conllu(*zeros):
    """One sentence with empty nodes, each given as the word before it, its verb and its entity."""
    lines = ["# newdoc id = eva", "# global.Entity = eid-etype-head-other", "# sent_id = 1"]
    for n, word in enumerate(WORDS, 1):
        entity = "Entity=(e1--1)" if n == 1 else "_"
        lines.append(f"{n}\t{word}\t_\t_\t_\t_\t{n - 1}\tdep\t{n - 1}:dep\t{entity}")
        lines += [
            f"{n}.1\t_\t_\tPRON\t_\t_\t_\t_\t{verb}:nsubj\tEntity=({id}--1)"
            for before, verb, id in zeros
            if before == n
        ]
    return "\n".join([*lines, "", ""])


KEY = conllu((3, 4, "e1"), (5, 6, "e1"))
RESPONSES = {
    "elsewhere": conllu((4, 4, "e1"), (6, 6, "e1")),
    "fewer": conllu((5, 6, "e1")),
    "more": conllu((1, 2, "e2"), (3, 4, "e1"), (5, 6, "e2")),
    "of other verbs": conllu((3, 6, "e1"), (5, 4, "e2")),
}


def imported(client, response):
    return upload(client, {"a.conllu": KEY.encode(), "b.conllu": response.encode()}).json()


def zeros_in(client, layer):
    (content,) = download(client, layer, "conllu").values()
    document, annotation = formats.loads(content.decode(), "eva", "conllu")[0]
    return [document.tokens[m.words[0]].syntax.deprel for m in annotation.mentions() if not m.text]


@pytest.mark.parametrize("response", RESPONSES)
def test_a_response_with_other_empty_nodes_has_the_commands_figures(client, path, response):
    files = path.with_name("key.conllu"), path.with_name("response.conllu")
    for file, content in zip(files, (KEY, RESPONSES[response]), strict=True):
        file.write_text(content, "utf-8")
    left, right = imported(client, RESPONSES[response])
    shown = client.get("/ui/scores", params={"left": left, "right": right}).json()["measures"]
    assert shown == anaphora.score(*files).to_dict()["measures"]
    assert shown == anaphora.score(path, f"{path}:key-2").to_dict()["measures"]


def test_a_copy_and_an_export_keep_a_layers_own_empty_nodes(client):
    key, response = imported(client, RESPONSES["more"])
    body = {"name": "copy", "source": response, "copy_annotation": True}
    copy = client.post("/ui/layers", json=body).json()
    assert zeros_in(client, key) == ["4:nsubj", "6:nsubj"]
    assert zeros_in(client, response) == zeros_in(client, copy) == ["2:nsubj", "4:nsubj", "6:nsubj"]


def test_a_zero_ruled_into_other_tokens_stays_a_zero_at_its_place(client, path):
    left, right = imported(client, RESPONSES["more"])
    body = {"name": "final", "left": left, "right": right}
    final = client.post("/ui/adjudications", json=body).json()
    state = client.get(f"/ui/layers/{final}/rulings", params={"left": left, "right": right}).json()
    ruling = {"revision": state["revision"], "sides": state["revisions"], "winner": right}
    ruling["difference"] = "mention", [None, [4, 4]]
    assert client.post(f"/ui/layers/{final}/rulings", json=ruling).is_success
    (annotated,) = formats.read(f"{path}:final")
    tokens = annotated.document.tokens
    zeros = [m for m in annotated.annotation.mentions() if not m.text]
    assert [m.start for m in zeros] == [4, 12, 21]
    assert all(tokens[word].start == tokens[word].end for m in zeros for word in m.words)


def test_a_zero_stays_at_its_verb_in_a_text_that_is_spaced_otherwise(client):
    text = "\n\n".join(WORDS)
    upload(client, {"eva.txt": text.encode()})
    (layer,) = upload(client, {"a.conllu": KEY.encode()}).json()
    starts = [row["start"] for row in client.get(f"/ui/layers/{layer}").json()["mentions"]]
    assert starts == [0, text.index("dijo"), text.index("volvería")]
