import pytest

from anaphora.corpus.cache import DiskCache
from anaphora.model import AnaphoraWarning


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


def test_a_cache_that_cannot_be_written_only_warns(tmp_path):
    (tmp_path / "file").touch()
    with pytest.warns(AnaphoraWarning, match="cannot write to the cache"):
        DiskCache(tmp_path / "file").put("key", b"value")
