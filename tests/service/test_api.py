"""The routes of the HTTP API."""

import json

import pytest
from prometheus_client.parser import text_string_to_metric_families

import anaphora
from anaphora.api.options import Options
from anaphora.service import answers, guard
from anaphora.service.bodies import LONGEST_TEXT, Given
from anaphora.service.engines import Choice, Engines
from tests.service.serving import MIXED

TEXT = "🙂 Nora Quill found the letter. She read it twice."


def test_resolve_answers_with_our_json(client):
    answer = client.post("/api/resolve", json={"text": TEXT}).json()
    assert answer == json.loads(anaphora.resolve(TEXT).to_json())
    assert answers.Resolved.model_validate(answer).entities[0].mentions[0].text == "Nora Quill"


def test_standalone_answers_with_the_question_its_topic_and_edits(client):
    history = [{"role": "user", "content": "Tell me about basalt."}]
    body = {"history": history, "question": "How is it formed?"}
    answer = answers.Standalone.model_validate(client.post("/api/standalone", json=body).json())
    assert (answer.standalone, answer.topic) == ("How is basalt formed?", None)
    assert answer.edits[0].original == "it"
    refused = client.post("/api/standalone", json={**body, "history": [{"role": "user"}]})
    assert refused.status_code == 422
    assert "message 1" in refused.json()["detail"]


def test_rewrite_answers_with_the_text_and_its_edits(client):
    answer = client.post("/api/rewrite", json={"text": TEXT, "style": "brackets"}).json()
    assert answer["rewritten"] == anaphora.resolve(TEXT).rewrite(style="brackets")
    assert answers.Rewritten.model_validate(answer).edits[0].original == "She"


@pytest.mark.parametrize("option", ["descriptions", "speakers", "every"])
def test_rewrite_passes_its_options_on(client, monkeypatch, option):
    def rewrite(result, **options):
        return anaphora.Rewritten(" ".join(name for name in options if options[name] is True), ())

    monkeypatch.setattr(anaphora.Result, "rewrite", rewrite)
    answer = client.post("/api/rewrite", json={"text": TEXT, option: True}).json()
    assert answer["rewritten"] == option


def test_an_empty_text_has_no_entities(client):
    assert client.post("/api/resolve", json={"text": ""}).json()["entities"] == []


def test_a_warning_comes_with_its_own_answer_only(client):
    for text, warned in ((MIXED, True), (TEXT, False), (MIXED, True)):
        headers = client.post("/api/resolve", json={"text": text}).headers
        assert ("another language" in headers.get("anaphora-warnings", "")) == warned


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{}", "text: Field required"),
        ('{"text": 3}', "text: Input should be a valid string"),
        ('{"text": "a \\ud800"}', "surrogate"),
        ('{"text": "a", "engine": "../os"}', "Choose from: learned"),
        ('{"text": "a", "language": "xx"}', "xx"),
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


@pytest.mark.parametrize("route", ["/api/resolve", "/api/rewrite", "/api/cast", "/api/quotes"])
def test_the_size_limit_is_stated_and_held(client, route):
    description = client.get("/openapi.json").json()
    assert route in description["paths"]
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


STORY = 'Ada Stone met Bo Lind. "You are late," said Miss Stone. The Countess waved her hat.\n'


@pytest.mark.parametrize(("route", "key"), [("cast", "characters"), ("quotes", "quotations")])
def test_cast_and_quotes_answer_as_their_commands_do(client, cli, tmp_path, route, key):
    (story := tmp_path / "story.txt").write_text(STORY)
    (listed := tmp_path / "cast.txt").write_text("Ada Stone (female): The Countess")
    written = json.loads(cli(route, story, "--to", "json", "--characters", listed).out)
    characters = [{"name": "Ada Stone", "aliases": ["The Countess"], "gender": "female"}]
    answer = client.post(f"/api/{route}", json={"text": STORY, "characters": characters}).json()
    assert written
    assert answer[key] == written
    (answers.Cast if route == "cast" else answers.Quotes).model_validate(answer)


def test_listed_characters_reach_the_engine(client):
    body = {"text": "Zorn came in. Pip sat down."}
    characters = [{"name": "Zorn", "aliases": ["Pip"]}]
    plain, told = (
        client.post("/api/resolve", json=sent).json()["entities"]
        for sent in (body, {**body, "characters": characters})
    )
    assert (len(plain), [m["text"] for m in told[0]["mentions"]]) == (2, ["Zorn", "Pip"])
    refused = client.post("/api/resolve", json={**body, "characters": [{"name": " "}]})
    assert refused.json()["detail"].startswith("characters.0.name")


def test_metrics_count_requests_by_route_and_status(client):
    for body in ({"text": TEXT}, {"text": TEXT}, {}):
        client.post("/api/resolve", json=body)
    families = text_string_to_metric_families(client.get("/metrics").text)
    values = {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}
    assert values["anaphora_requests_total", "/api/resolve", "200"] == 2
    assert values["anaphora_requests_total", "/api/resolve", "422"] == 1
    assert values["anaphora_request_seconds_count", "/api/resolve"] == 3
    assert values["anaphora_busy_workers", "short"] == 0


@pytest.mark.parametrize("place", [(Engines, "resolve"), (Given, "size")], ids=["worker", "server"])
def test_a_fault_of_ours_is_logged_without_its_message(client, monkeypatch, caplog, place):
    def fail(*_):
        raise KeyError(TEXT)

    monkeypatch.setattr(*place, fail)
    response = client.post("/api/resolve", json={"text": TEXT})
    assert (response.status_code, "KeyError" in response.json()["detail"]) == (500, True)
    assert "in fail" in caplog.text
    assert "Nora" not in caplog.text


def test_a_language_that_the_model_has_not_learned_is_refused_and_never_edited(client):
    finnish = MIXED.rpartition("\n")[2]
    refused = client.post("/api/rewrite", json={"text": finnish})
    assert (refused.status_code, "Finnish" in refused.json()["detail"]) == (422, True)
    assert "--lang" not in refused.json()["detail"]
    text = f"{MIXED}\n\n{finnish} Nora lukee. Minusta it on hyvä, ja her on kotona koko päivän."
    answer = client.post("/api/rewrite", json={"text": text, "every": True}).json()
    assert answer["edits"]
    assert answer["rewritten"].endswith(text[text.index("Koira") :])


def test_link_names_takes_entries_of_any_shape_and_the_callers_rules(client):
    names = ["Norvik", ["Norvik Corp.", "A miner", "organization"], {"name": "Brandt Metals"}]
    entries = ["Norvik", ("Norvik Corp.", "A miner", "organization"), "Brandt Metals"]
    for rules in ({}, {"same": [["Norvik", "Brandt Metals"]]}):
        ids = client.post("/api/link_names", json={"names": names, **rules}).json()["ids"]
        assert ids == anaphora.link_names(entries, **rules)
        assert (ids[0] == ids[2]) == bool(rules)
    for bad, cause in (([""], "entry 1 has no name"), (["a", [3]], "names.1.name")):
        assert cause in client.post("/api/link_names", json={"names": bad}).json()["detail"]
