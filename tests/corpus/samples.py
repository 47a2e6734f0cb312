"""Small corpora, written to the working folder."""

import json
from pathlib import Path

FIELD = ("--text-field", "text")


def write_records(texts, name="in.jsonl"):
    lines = (json.dumps({"id": f"d{n}", "text": text}) + "\n" for n, text in enumerate(texts))
    Path(name).write_text("".join(lines))
    return name


def write_folder(texts, name="texts"):
    for file, text in texts.items():
        path = Path(name, file)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
    return name


def objects(content):
    return [json.loads(line) for line in content.split("\n") if line]


def ids(content):
    return [record["id"] for record in objects(content)]


def listing(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())
