"""The examples that we show: in OpenAPI, on the API tab, in Try and the manual."""

import json
import re
from pathlib import Path

import pytest

from anaphora import lang
from anaphora.service.routes import PATHS

MANUAL = Path(__file__).parents[2] / "docs" / "service.md"


def chains(answer):
    found = ([m["text"] for m in entity["mentions"]] for entity in answer["entities"])
    return [chain for chain in found if len(chain) > 1]


PIANO = [["Nadia", "She"], ["the piano", "it"]]
REWRITTEN = "Nadia sold the piano. Nadia misses the piano."
ANSWERS = {
    "/api/resolve": (chains, PIANO),
    "/api/rewrite": (lambda answer: answer["rewritten"], REWRITTEN),
    "/api/standalone": (lambda answer: answer["query"], "How is malaria treated?"),
    "/api/batch/resolve": (
        lambda answer: list(map(chains, answer["documents"])),
        [PIANO, [["Tomas", "He"]]],
    ),
    "/api/batch/rewrite": (
        lambda answer: [document["rewritten"] for document in answer["documents"]],
        [REWRITTEN, "Tomas missed the train. Tomas was late."],
    ),
    "/api/cast": (
        lambda answer: sorted((c["name"], c["gender"]) for c in answer["characters"]),
        [("Nadia", "female"), ("Tomas", "male")],
    ),
    "/api/link_names": (lambda answer: list(map(answer["ids"].index, answer["ids"])), [0, 0, 2]),
    "/api/quotes": (
        lambda answer: [(q["speaker"], q["addressee"]) for q in answer["quotations"]],
        [("Nadia", "Tomas")],
    ),
}


@pytest.mark.parametrize("path", sorted(path for path in PATHS if path.startswith("/api/")))
def test_the_example_of_each_route_gets_the_right_answer(client, path):
    description = client.get("/openapi.json").json()
    content = description["paths"][path]["post"]["requestBody"]["content"]
    name = content["application/json"]["schema"]["$ref"].rpartition("/")[2]
    (example,) = description["components"]["schemas"][name]["examples"]
    gist, right = ANSWERS[path]
    assert gist(client.post(path, json=example).json()) == right


def test_the_manuals_requests_get_the_answers_that_it_shows(client):
    page = MANUAL.read_text("utf-8")
    shown = re.findall(r"curl \S+(/api/\S+)[^`]*?-d '([^']*)'\n```\s*```json\n([^`]*)```", page)
    assert len(shown) == page.count("curl ") > 0
    for path, body, answer in shown:
        expected = json.loads(answer)
        assert part_of(client.post(path, json=json.loads(body)).json(), expected) == expected


def part_of(answer, shown):
    """An answer without the fields that the manual leaves out."""
    if isinstance(shown, dict):
        return {key: part_of(answer[key], shown[key]) for key in shown}
    if isinstance(shown, list):
        return [part_of(*pair) for pair in zip(answer, shown, strict=True)]
    return answer


SAMPLES = {
    "en": [
        ["Nora Quill", "her", "she"],
        ["the letter", "It", "the letter"],
        ["her brother", "Felix", "his", "you", "him", "Felix", "his"],
        ["The writers", "they"],
    ],
    "es": [
        ["Inés Robledo", "", "", "su"],
        ["una carta", "La", "la"],
        ["Los vecinos", "su", ""],
    ],
    "fr": [
        ["Solène Marchand", "Elle", "elle"],
        ["une lettre", "l'"],
        ["Félix", "Félix", "sa", "Il"],
        ["Les voisins", "leur", "ils"],
    ],
}
"""The right chains of each language's sample. A dropped subject has no text."""


@pytest.mark.parametrize("code", lang.served())
def test_the_sample_that_try_offers_is_resolved_rightly(client, code):
    sample = lang.table(code, "workbench").get("example", "")
    answer = client.post("/api/resolve", json={"text": sample}).json()
    assert chains(answer) == SAMPLES.get(code, [])
