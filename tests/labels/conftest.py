import json

import pytest

from labels import texts

NEWS = {
    "mill": "Ines Roca sold the mill to Teo. She had run it for years, and it rained when he came.",
    "held": "Bo kept his boat.",
}


@pytest.fixture
def raw(tmp_path, monkeypatch):
    """A raw corpus of news in place of the real one, with `held` in the scored half."""
    path = tmp_path / "en-news.jsonl"
    texts.write_lines(path, ({"id": id, "text": text} for id, text in NEWS.items()))
    held = {"news": {"read": [], "scored": ["held"], "elsewhere": []}}
    (tmp_path / "held-out.json").write_text(json.dumps({"genres": held}))
    monkeypatch.setattr(texts, "corpus", lambda name: path)
    monkeypatch.setattr(texts, "FOLDER", tmp_path)
    caches = texts.raw_texts, texts.held_out
    for cache in caches:
        cache.cache_clear()
    yield texts.Passage("news", "mill", 0, len(NEWS["mill"]), NEWS["mill"])
    for cache in caches:
        cache.cache_clear()
