import os

import pytest

from anaphora.model import AnaphoraWarning
from anaphora.store.cache import DiskCache


def test_values_last_under_any_key(tmp_path):
    values = {"../a/b": b"one", "é" * 1000: b"", "": b"\0"}
    for key, value in values.items():
        assert DiskCache(tmp_path / "cache").get(key) is None
        DiskCache(tmp_path / "cache").put(key, value)
    assert {key: DiskCache(tmp_path / "cache").get(key) for key in values} == values


def test_a_damaged_entry_is_a_miss(tmp_path):
    DiskCache(tmp_path).put("key", b"value")
    (entry,) = tmp_path.glob("*/*")
    entry.write_bytes(entry.read_bytes()[:-1])
    assert DiskCache(tmp_path).get("key") is None


def test_an_entry_shows_nothing_of_its_value_or_key(tmp_path):
    DiskCache(tmp_path).put("Ada Stone", b"Tom Reed" * 50)
    (entry,) = tmp_path.glob("*/*")
    first = entry.read_bytes()
    assert b"Tom" not in first and b"Ada" not in first and len(set(first)) > 150
    DiskCache(tmp_path).put("Ada Stone", b"Tom Reed" * 50)
    assert entry.read_bytes()[-20:] != first[-20:]


def test_past_its_limit_a_cache_drops_what_was_used_longest_ago(tmp_path):
    cache, own = DiskCache(tmp_path, limit=3500), tmp_path / "ab" / "notes.txt"
    for key in "abc":
        cache.put(key, bytes(1000))
    own.parent.mkdir(exist_ok=True)
    own.write_bytes(bytes(9000))
    for age, entry in enumerate(sorted(tmp_path.glob("*/*"), key=os.path.getmtime)):
        os.utime(entry, (age, age))
    cache.get("a")
    cache.put("d", bytes(1000))
    cache.put("too large", bytes(4000))
    assert sum(cache.get(key) is not None for key in "bc") == 1 and own.exists()
    assert cache.get("a") and cache.get("d") and not cache.get("too large")


def test_a_cache_that_cannot_be_written_only_warns(tmp_path):
    (tmp_path / "file").touch()
    with pytest.warns(AnaphoraWarning, match="cannot write to the cache"):
        DiskCache(tmp_path / "file").put("key", b"value")
