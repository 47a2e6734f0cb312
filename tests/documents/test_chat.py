import json

import pytest

import anaphora
from anaphora.documents.chat import is_chat

MESSAGES = [
    {"role": "system", "content": "Be brief."},
    {"role": "user", "content": 'I met Zoé "Z" Marsh.\nCan you help?'},
    {"role": "tool", "content": "Ada lost her key."},
    {"role": "assistant", "content": "Nadia sold the café. She misses it.\n```\nprint(it)\n```"},
]


def chains(result):
    return [[mention.text for mention in entity.mentions] for entity in result.chains]


@pytest.mark.parametrize(
    "chat", [MESSAGES, json.dumps(MESSAGES, indent=1), json.dumps({"messages": MESSAGES})]
)
def test_roles_are_speakers_and_the_rewritten_chat_is_json_again(chat):
    result = anaphora.resolve(chat)
    assert ["user", "I"] in chains(result)
    assert ["you", "assistant"] in chains(result)
    after = json.loads(result.rewrite(min_confidence=0))
    after = after["messages"] if isinstance(after, dict) else after
    assert after[:3] == MESSAGES[:3]
    assert after[3]["content"] == "Nadia sold the café. Nadia misses the café.\n```\nprint(it)\n```"


def test_content_may_come_first_and_in_parts():
    chat = [
        {"content": [{"type": "text", "text": "I left."}], "role": "user"},
        {"content": "Why did you?", "role": "assistant"},
    ]
    assert chains(anaphora.resolve(chat)) == [["I", "you"]]


def test_a_file_is_known_by_its_content(cli, tmp_path):
    path = tmp_path / "log.json"
    path.write_text(json.dumps(MESSAGES))
    assert (
        "Nadia misses" in json.loads(cli("rewrite", path, "--min-confidence", 0).out)[3]["content"]
    )
    path.write_text(json.dumps(MESSAGES, indent=1)[:-4])
    done = cli("rewrite", path)
    assert done.status == 1
    assert f"log.json:{path.read_text().count(chr(10)) + 1}:" in done.err
    assert "this is not JSON" in done.err


SECRET = "The account is Helen Marsh's. Helen Marsh is away, and she is hard to reach."
PART = {"type": "text", "text": SECRET}


@pytest.mark.parametrize(
    "unseen",
    [
        {"role": "system", "content": SECRET},
        {"role": "developer", "content": [PART]},
        {"role": "tool", "name": "search", "content": SECRET},
        {"from": "observation", "value": SECRET},
        {"type": "function_call_output", "output": SECRET},
        {"type": "reasoning", "content": [PART]},
        {"role": "assistant", "content": None, "tool_calls": [{"arguments": {"text": SECRET}}]},
        {"role": "assistant", "content": [{"type": "tool_use", "input": {"text": SECRET}}]},
        {"role": "assistant", "content": [{"type": "thinking", "thinking": SECRET}]},
        {"role": "assistant", "content": f"<think>{SECRET}</think>"},
        {"role": "user", "content": [{"type": "tool_result", "content": [PART]}]},
        {"role": "model", "parts": [{"text": SECRET, "thought": True}]},
        {"role": "user", "content": "", "metadata": {"role": "user", "content": SECRET}},
    ],
)
def test_what_no_reader_sees_gives_no_name_and_takes_no_edit(unseen):
    chat = json.dumps(
        {"system": SECRET, "messages": [unseen, {"role": "user", "content": "Is she?"}]}
    )
    result = anaphora.resolve(chat, language="en")
    assert "Helen" not in repr(result.entities) and result.entities
    assert result.rewrite(min_confidence=0, every=True) == chat


@pytest.mark.parametrize(
    ("wrapper", "speaker", "words"),
    [
        ("conversations", "from", "value"),
        (None, "from", "value"),
        (None, "speaker", "text"),
        ("messages", "sender_name", "content"),
    ],
)
def test_other_names_for_the_fields(wrapper, speaker, words):
    chat = [{speaker: "human", words: "I left."}, {speaker: "gpt", words: "Why did you?"}]
    found = anaphora.resolve(json.dumps({"id": 1, wrapper: chat}) if wrapper else chat)
    assert ["human", "I", "you"] in chains(found)


def slack(user, name, text, **more):
    profile = {"user_profile": {"real_name": name}}
    return {"type": "message", "user": user, "text": text, "ts": "1.0", **profile, **more}


def test_slacks_export_has_its_people_by_name(cli, tmp_path):
    chat = [
        slack("U0A1", "Ines Roy", "I sold the van &amp; the <https://a.org/it|cart>."),
        slack("U0C3", "Lucy Tran", "<@U0C3> has joined the channel", subtype="channel_join"),
        slack("U0C3", "Lucy Tran", "Good."),
        slack("U0B2", "Omar Aziz", "Thanks. <@U0A1> can you call me?"),
    ]
    (tmp_path / "day.json").write_text(json.dumps(chat).replace("/", "\\/"))
    assert cli("rewrite", tmp_path / "day.json", "-o", tmp_path / "out.txt").status == 0
    assert (tmp_path / "out.txt").read_text().split("\n\n") == [
        "Ines Roy: I sold the van & the cart.",
        "Lucy Tran: Good.",
        "Omar Aziz: Thanks. @Ines Roy can you call me?\n",
    ]
    result = anaphora.resolve(anaphora.read(tmp_path / "day.json")[0])
    named = {e.name: [m.text for m in e.mentions] for e in result.chains}
    assert named == {"Ines Roy": ["U0A1", "I", "U0A1", "you"], "Omar Aziz": ["U0B2", "me"]}


def test_slacks_formatted_copy_of_a_message_is_not_left_behind_in_silence(cli, tmp_path):
    text = "Nadia sold the van. She misses it."
    chat = [slack("U0A1", "Ines Roy", text, blocks=[{"type": "rich_text", "text": text}])]
    (tmp_path / "day.json").write_text(json.dumps(chat))
    assert "not rewritten: the formatted copies" in cli("rewrite", tmp_path / "day.json").err


@pytest.mark.parametrize(
    "records", [[{"author": "Bo", "text": "Fine."}], [{"role": "admin", "id": 1}], {"text": "Hi"}]
)
def test_other_records_are_no_chat(records):
    assert not is_chat(json.dumps(records))


def test_messages_without_content_are_refused():
    with pytest.raises(anaphora.InputError, match="no content"):
        anaphora.resolve('[{"data": {"speaker": "Bo", "text": "I left."}}]')
