"""The routes of the HTTP API."""

import json

import pytest

import anaphora
from anaphora.api.options import Options
from anaphora.service import guard, routes
from anaphora.service.bodies import LONGEST_TEXT
from anaphora.service.engines import Choice, Engines

TEXT = "🙂 Nora Quill found the letter. She read it twice."


def test_resolve_answers_with_our_json(client):
    answer = client.post("/api/resolve", json={"text": TEXT}).json()
    assert answer == json.loads(anaphora.resolve(TEXT).to_json())
    assert routes.Resolved.model_validate(answer).entities[0].mentions[0].text == "Nora Quill"


def test_standalone_answers_with_the_question_its_topic_and_edits(client):
    history = [{"role": "user", "content": "Tell me about basalt."}]
    body = {"history": history, "question": "How is it formed?"}
    answer = routes.Standalone.model_validate(client.post("/api/standalone", json=body).json())
    assert (answer.standalone, answer.topic) == ("How is basalt formed?", None)
    assert answer.edits[0].original == "it"
    refused = client.post("/api/standalone", json={**body, "history": [{"role": "user"}]})
    assert refused.status_code == 422
    assert "message 1" in refused.json()["detail"]


def test_rewrite_answers_with_the_text_and_its_edits(client):
    answer = client.post("/api/rewrite", json={"text": TEXT, "style": "brackets"}).json()
    assert answer["rewritten"] == anaphora.resolve(TEXT).rewrite(style="brackets")
    assert routes.Rewritten.model_validate(answer).edits[0].original == "She"


@pytest.mark.parametrize("option", ["descriptions", "speakers"])
def test_rewrite_passes_its_options_on(client, monkeypatch, option):
    def rewrite(result, **options):
        return anaphora.Rewritten(" ".join(name for name in options if options[name] is True), ())

    monkeypatch.setattr(anaphora.Result, "rewrite", rewrite)
    answer = client.post("/api/rewrite", json={"text": TEXT, option: True}).json()
    assert answer["rewritten"] == option


def test_an_empty_text_has_no_entities(client):
    assert client.post("/api/resolve", json={"text": ""}).json()["entities"] == []


def test_a_warning_comes_with_its_own_answer_only(client):
    german = "Der Hund ist nicht mit dem Mann und der Frau auf die Wiese gegangen, aber sie war da."
    for text, warned in ((german, True), (TEXT, False), (german, True)):
        headers = client.post("/api/resolve", json={"text": text}).headers
        assert ("German" in headers.get("anaphora-warnings", "")) == warned


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{}", "text: Field required"),
        ('{"text": 3}', "text: Input should be a valid string"),
        ('{"text": "a \\ud800"}', "surrogate"),
        ('{"text": "a", "engine": "../os"}', "Choose from: learned"),
        ('{"text": "a", "language": "xx"}', "language: Input should be 'en', "),
        ('{"text": "a", "preset": "/etc/hosts"}', "unknown preset"),
        ('{"text": "a", "settings": {"memory": -1}}', "memory cannot be -1"),
        ("Ada left.", "Send a JSON object"),
        ("[]", "Send a JSON object"),
        *(
            (json.dumps({"text": "a", name: "x"}), f"{name}: Extra inputs")
            for name in ("model", "pipeline", "lexicon", "config", "plugin")
        ),
    ],
)
def test_a_bad_request_gets_one_clear_line(client, body, cause):
    headers = {"content-type": "application/json"}
    response = client.post("/api/resolve", content=body, headers=headers)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


@pytest.mark.parametrize("route", ["/api/resolve", "/api/rewrite"])
def test_the_size_limit_is_stated_and_held(client, route):
    description = client.get("/openapi.json").json()
    assert list(description["paths"]) == ["/api/resolve", "/api/rewrite", "/api/standalone"]
    assert f"{LONGEST_TEXT:,}" in description["info"]["description"]
    response = client.post(route, json={"text": "a" * (LONGEST_TEXT + 1)})
    assert response.status_code == 413
    assert f"{LONGEST_TEXT:,}" in response.json()["detail"]


def test_a_large_body_is_refused_with_or_without_its_length(client, monkeypatch):
    monkeypatch.setattr(guard, "LARGEST_REQUEST", 100)
    body = json.dumps({"text": "a" * 200}).encode()
    for content in (body, iter([body])):
        assert client.post("/api/resolve", content=content).status_code == 413


def test_the_command_lines_settings_hold_for_its_own_engine_only(tmp_path):
    engines = Engines(Options("activation", preset="paper", lexicon=tmp_path / "mine.toml"))
    assert engines.options(Choice()).preset == "paper"
    assert engines.options(Choice(engine="focus")).lexicon == tmp_path / "mine.toml"
    assert engines.options(Choice(engine="learned")) == Options("learned")
