import json
import pickle
import shutil
import sys
from collections.abc import Sequence
from functools import partial
from types import SimpleNamespace

import pytest

import anaphora
from anaphora import InputError, Resolver, lang, standalone
from anaphora.followups.history import LOOKBACK, latest

ANSWER = """**Basalt** is a dark volcanic rock that makes up most of the ocean floor. Key points:

1. **Minerals**: plagioclase, pyroxene and olivine.
2. **Texture**: fine grains, because the lava cools quickly in air or water.

```python
print("the hardness of a sample")
```
"""


def chat(*texts):
    return [{"role": ("user", "assistant")[n % 2], "content": t} for n, t in enumerate(texts)]


@pytest.mark.parametrize(
    ("history", "question", "expected"),
    [
        (["Tell me about basalt."], "How is it formed?", "How is basalt formed?"),
        (["Tell me about basalt."], "What are its uses?", "What are basalt's uses?"),
        (["What are tardigrades?"], "Where do they live?", "Where do tardigrades live?"),
        (["What is a dynamo?"], "Who invented it?", "Who invented the dynamo?"),
        (["Who was Emmy Noether?"], "Did she leave her job?", "Did Emmy Noether leave her job?"),
        (["What are the causes of rickets?"], "Can milk cure it?", "Can milk cure rickets?"),
        (chat("Tell me about basalt.", ANSWER), "Is it heavy?", "Is basalt heavy?"),
        (["Compare Python and Java."], "Are they fast?", "Are Python and Java fast?"),
        (["Should I visit Oslo or Bergen?"], "Are they wet?", "Are Oslo or Bergen wet?"),
        (
            chat("Who was Mary Shelley?", "She was a novelist, the daughter of William Godwin."),
            "What did he write?",
            "What did William Godwin write?",
        ),
        (
            chat("Who wrote Middlemarch?", "It was written by Mary Ann Evans."),
            "Where was she born?",
            "Where was Mary Ann Evans born?",
        ),
        (
            ["What is granite?", "Is it hard?", "Tell me about marble.", "Is it costly?"],
            "Where is it quarried?",
            "Where is marble quarried?",
        ),
        (
            ["What is granite?", *[f"Is it older than {n} years?" for n in range(12)]],
            "Where is it quarried?",
            "Where is granite quarried?",
        ),
    ],
)
def test_a_pronoun_gives_way_to_a_name(history, question, expected):
    answer = standalone(history, question)
    assert (answer, answer.topic, answer.query) == (expected, None, expected)


@pytest.mark.parametrize("question", ["What are the uses?", "Are there other kinds?", "Why?"])
def test_an_elliptical_question_gets_its_topic(question):
    history = chat("What is granite?", "A rock.", "Tell me about basalt.", ANSWER)
    answer = standalone(history, question)
    assert (answer, answer.edits, answer.topic) == (question, (), "basalt")
    assert answer.query == f"{question} basalt"


@pytest.mark.parametrize(
    "question",
    [
        "Tell me about granite.",
        "What is the capital of Peru?",
        "What is pumice and why does it float?",
        "How long does it take to fly from Oslo to Rome?",
        "Is basalt heavy?",
        "Thanks!",
        "Great, I'll try it at home.",
        "Is it raining in Paris?",
        "is it true that bats are blind",
        "Is it legal to camp in a park?",
        "Did Darwin publish his diary?",
        "",
    ],
)
def test_a_question_that_stands_alone_is_untouched(question):
    assert standalone(["Tell me about basalt."], question).query == question


PLANS = """We have three plans:

| Plan | Price | Notes |
|---|---|---|
| **Pebble** | $4 | For one person |
| **Boulder** | $12 | Works offline |
| **Summit Plus** | $30 | For teams |
"""
TOOLS = "Try:\n\n1. **Quill**: simple\n   - has an app\n2. **Inkwell**: fast\n3. **Nib**: free"


@pytest.mark.parametrize(
    ("answer", "question", "expected"),
    [
        (PLANS, "Is the second one monthly?", "Is Boulder monthly?"),
        (PLANS, "Does the cheapest one have ads?", "Does Pebble have ads?"),
        (PLANS, "Is the most expensive one safe?", "Is Summit Plus safe?"),
        (PLANS, "Is the offline one fast?", "Is Boulder fast?"),
        (PLANS, "Is the sixth one fast?", "Is the sixth one fast?"),
        (PLANS, "Who wrote the first novel?", "Who wrote the first novel?"),
        (TOOLS, "Who makes the second one?", "Who makes Inkwell?"),
        (TOOLS, "Who makes the last one?", "Who makes Nib?"),
        ("Take the **Pebble plan**.", "Is that plan monthly?", "Is the Pebble plan monthly?"),
    ],
)
def test_a_pointer_is_resolved_from_a_list_or_a_table(answer, question, expected):
    assert standalone(chat("What should I use for notes?", answer), question) == expected


def test_they_is_not_one_whom_the_chat_calls_he():
    history = chat("Tell me about Otto Brandt.", "He was a drummer, and he toured widely.")
    assert standalone(history, "Where did they play?", min_confidence=0.1) == "Where did they play?"


def test_a_reply_to_the_assistant_s_question_gets_the_topic():
    history = chat("Tell me about kayaks.", "Kayaks are light boats. Where would you paddle?")
    assert standalone(history, "On lakes, mostly", min_confidence=0.3).topic == "kayaks"
    assert standalone(history, "Thanks, that is all", min_confidence=0).topic is None


def test_the_end_of_a_long_answer_is_read():
    answer = "Prices went up again last year. " * 150 + "Ask **Greta Lindqvist** about a refund."
    found = standalone(chat("Who can help me?", answer), "Where does she work?")
    assert found == "Where does Greta Lindqvist work?"
    assert answer[slice(*found.edits[0].source)] == "Greta Lindqvist"


@pytest.mark.parametrize("question", ["how is it formed", "HOW IS IT FORMED", "How is it fromed?"])
def test_case_marks_and_typos_change_nothing(question):
    found = standalone(["tell me about basalt"], question)
    assert found.query.lower() == question.lower().replace(" it ", " basalt ")


def test_a_misspelt_subject_counts_as_named():
    question = "What are the symptoms of pnuemonia?"
    assert standalone(["Tell me about pneumonia."], question).query == question


def test_an_edit_in_a_question_with_markup_keeps_its_place():
    assert standalone([ASKED], "**So**, how is *it* formed?") == "**So**, how is *basalt* formed?"


def test_the_least_confidence_holds_for_edits_and_topics():
    for question in ("How is it formed?", "What are the uses?"):
        assert standalone([ASKED], question, min_confidence=1).query == question
    with pytest.raises(anaphora.SettingsError, match="least confidence"):
        standalone([ASKED], "Why?", min_confidence=60)


def test_a_message_that_cannot_be_read_does_not_end_the_chat():
    with pytest.warns(anaphora.AnaphoraWarning, match="passed over"):
        assert standalone(chat(ASKED, ">" * 300 + " deep"), "Is it hard?") == "Is basalt hard?"


def test_another_language_comes_back_untouched():
    history = ["Parlami della storia di Venezia e dei suoi canali più famosi, per favore."]
    question = "Quando è stata fondata, e il centro è ancora abitato oggi?"
    assert standalone(history, question).query == question


def test_code_and_quoted_words_are_not_edited():
    for question in ('What does "it" mean?', "Why does this fail?\n```\nfor it in rocks\n```"):
        assert standalone(["Tell me about basalt."], question) == question


def test_without_a_history_nothing_changes():
    assert standalone([], "How is it formed?").query == "How is it formed?"


def test_an_edit_points_into_the_question_and_the_history():
    history = chat("Hello.", "Hi!", "Tell me about basalt.", "A rock.")
    answer = standalone(history, "How is it formed?")
    (edit,) = answer.edits
    assert (edit.start, edit.end, answer[edit.new_start : edit.new_end]) == (7, 9, "basalt")
    assert (edit.entity, history[2]["content"][slice(*edit.source)]) == ("m2", "basalt")
    assert 0.5 < edit.confidence <= 1
    copy = pickle.loads(pickle.dumps(standalone(history, "Why?")))
    assert (copy, copy.topic) == ("Why?", "basalt")


ASKED, TOLD = "Tell me about basalt.", "The lava cools quickly."


@pytest.mark.parametrize(
    "history",
    [
        [ASKED, TOLD],
        iter([ASKED, TOLD]),
        [(ASKED, TOLD)],
        [("human", ASKED), ("ai", TOLD)],
        [*chat(ASKED, TOLD), {"role": "user", "content": "How is it formed?"}],
        [{"role": "user", "content": [{"type": "text", "text": ASKED}, {"type": "image_url"}]}],
        [{"role": "user", "parts": [{"text": ASKED}]}],
        [SimpleNamespace(type="human", content=ASKED)],
        [
            *chat(ASKED),
            {"role": "assistant", "content": None, "tool_calls": []},
            {"role": "tool", "content": "Tell me about granite."},
            {"role": "system", "content": "Tell me about granite."},
        ],
    ],
)
def test_histories_of_every_shape(history):
    assert standalone(history, "How is it formed?") == "How is basalt formed?"


@pytest.mark.parametrize(
    ("history", "question", "cause"),
    [
        (ASKED, "Why?", "cannot be one str"),
        (None, "Why?", "cannot be one NoneType"),
        ([ASKED, 7], "Why?", "message 2 of the history has no content"),
        ([{"role": "user", "content": 7}], "Why?", "message 1 of the history holds"),
        ([], None, "the question is"),
        ([], "why " * 6000, "24,000 characters"),
    ],
)
def test_bad_input_is_refused(history, question, cause):
    with pytest.raises(InputError, match=cause):
        standalone(history, question)


def test_only_the_end_of_a_long_history_is_looked_at():
    class Endless(Sequence):
        def __len__(self):
            return 10**9

        def __getitem__(self, index):
            assert index >= 10**9 - LOOKBACK
            return ASKED

    assert standalone(Endless(), "How is it formed?") == "How is basalt formed?"


def test_a_resolver_s_scheme_and_types_do_not_hide_subjects():
    resolver = Resolver(scheme="ontonotes", types=["person"])
    assert resolver.standalone([ASKED], "How is it formed?") == "How is basalt formed?"
    assert isinstance(pickle.loads(pickle.dumps(resolver)).standalone([], ""), anaphora.Standalone)


@pytest.mark.parametrize(
    ("before", "question", "query"),
    [
        ("Qui était Victor Hugo ?", "Quand est-il né ?", "Quand Victor Hugo est-il né ?"),
        ("Parle-moi du basalte.", "Se forme-t-il vite ?", "Le basalte se forme-t-il vite ?"),
        ("Parle-moi du basalte.", "Quels sont ses usages ?", "Quels sont les usages du basalte ?"),
        ("Qu'est-ce que la rougeole ?", "Elle est grave ?", "La rougeole est grave ?"),
        ("Qu'est-ce que la rougeole ?", "Comment la soigner ?", "Comment la soigner ? la rougeole"),
        ("Parle-moi du basalte.", "Quels sont les types ?", "Quels sont les types ? le basalte"),
        ("Parle-moi du basalte.", "Qui était Victor Hugo ?", "Qui était Victor Hugo ?"),
    ],
)
def test_french(before, question, query):
    assert standalone([before], question).query == query


def test_a_language_without_weights_does_not_borrow_the_english_ones(tmp_path, monkeypatch):
    model = shutil.copytree(lang.model_folder("fr"), tmp_path / "model")
    for path in model.glob("fitted/follow-up-*"):
        path.unlink()
    ask = partial(Resolver(language="fr", model=model).standalone, ["Parle-moi du basalte."])
    assert ask("Quels sont les types ?").topic == "le basalte"
    small = lang.model_folder
    monkeypatch.setattr(lang, "model_folder", lambda code: small(code) if code == "en" else None)
    assert ask("Quels sont les types ?").topic is None


POET, ROCK = "¿Quién fue Rosalía de Castro?", "Háblame del basalto."


@pytest.mark.parametrize(
    ("before", "question", "query"),
    [
        (POET, "¿Dónde nació?", "¿Dónde nació Rosalía de Castro?"),
        (POET, "¿Quién escribió sobre ella?", "¿Quién escribió sobre Rosalía de Castro?"),
        (ROCK, "¿Cuál es su precio?", "¿Cuál es el precio del basalto?"),
        (ROCK, "¿Quién lo descubrió?", "¿Quién lo descubrió? el basalto"),
        (ROCK, "¿Quién fue Cervantes?", "¿Quién fue Cervantes?"),
    ],
)
def test_spanish(before, question, query):
    assert standalone([before], question).query == query


def test_the_command_keeps_fields_and_goes_on_after_a_bad_record(cli, tmp_path):
    path, output = tmp_path / "chats.jsonl", tmp_path / "out.jsonl"
    records = [
        {"id": 1, "history": [ASKED], "question": "How is it formed?"},
        {"id": 2, "question": "Why?"},
        {"id": 3, "history": [7], "question": "Why?"},
        {"id": 4, "history": chat(ASKED), "question": "Why?"},
    ]
    path.write_text("\n".join(map(json.dumps, records)))
    done = cli("standalone", path)
    written = [json.loads(line) for line in done.out.splitlines()]
    assert [(r["id"], r["standalone"], r["topic"]) for r in written] == [
        (1, "How is basalt formed?", None),
        (4, "Why?", "basalt"),
    ]
    assert done.status == 1
    assert "chats.jsonl:2: this record has no field 'history'" in done.err
    assert "chats.jsonl:3: message 1" in done.err
    cli("standalone", path, "-o", output)
    assert output.read_text() == done.out
    assert "would replace this input" in cli("standalone", path, "-o", path).err
    assert cli("standalone", tmp_path / "absent.jsonl", "-o", output).status == 1
    assert output.read_text() == done.out


@pytest.mark.parametrize(
    "machinery",
    [
        {"from": "system", "value": "Tell me about granite."},
        {"from": "function_call", "value": '{"name": "granite"}'},
        {"from": "observation", "value": "Granite is a rock."},
        {"type": "function_call", "name": "search", "arguments": "{}"},
        {"type": "function_call_output", "output": "Granite is a rock."},
        {"role": "assistant", "function_call": {"name": "search"}},
        {"role": "tool", "content": {"rock": "granite"}},
    ],
)
def test_from_and_value_are_read_and_tool_calls_passed_over(machinery):
    history = [{"from": "human", "value": ASKED}, machinery, {"from": "gpt", "value": "Gladly?"}]
    assert latest(history, "Why?") == [(0, ASKED, True), (2, "Gladly?", False)]


def test_a_terminal_is_shown_no_control_code(cli, tmp_path, monkeypatch):
    record = {"history": [], "question": "Why\x9b2J\u202e?"}
    (tmp_path / "a.jsonl").write_text(json.dumps(record, ensure_ascii=False))
    assert "\x9b" in cli("standalone", tmp_path / "a.jsonl").out
    monkeypatch.setattr(sys.stdout.buffer, "isatty", lambda: True)
    assert (
        json.loads(cli("standalone", tmp_path / "a.jsonl").out)["question"] == "Why\ufffd2J\ufffd?"
    )
