import json

import pytest

import anaphora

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
