import codecs
import contextlib
import gzip
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphora.model import InputError, SettingsError
from anaphora.text import decoding
from anaphora.text.decoding import decode, open_text, read_text

FRENCH = "« Élise a déjà quitté l’hôtel », dit sa sœur.\r\nElle était là…"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_each_encoding_gives_the_same_text(encoding, tmp_path):
    (tmp_path / "a").write_bytes(FRENCH.encode(encoding))
    assert decode(FRENCH.encode(encoding)) == read_text(tmp_path / "a") == FRENCH


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", ["é", "“Hi,” she said.", "ÉTÉ", "Zoë’s", "CAFÉ\xa0:\nLéa dort."])
def test_short_windows_texts_are_read(text):
    assert decode(text.encode("cp1252")) == text


def test_unicode_forms_and_emoji_are_untouched():
    text = "Zoe\u0308 👩\u200d🔬\rran"
    assert decode(text.encode()) == decode(codecs.BOM_UTF16_BE + text.encode("utf-16-be")) == text


def test_a_stray_byte_does_not_turn_utf_8_into_windows_1252():
    data = b"caf\xe9\n" + "Hélène a déjà été élue. Elle était très émue.\n".encode() * 5
    with pytest.raises(InputError, match="a:1: this line is not valid UTF-8"):
        decode(data, "a")


def test_a_stream_too_large_to_hold_is_utf_8_unless_named(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "LARGEST_DETECTED", 10)
    (tmp_path / "a").write_bytes(FRENCH.encode("cp1252"))
    with pytest.raises(InputError, match="--encoding"):
        read_text(tmp_path / "a")
    assert read_text(tmp_path / "a", "cp1252") == FRENCH


def test_an_accent_far_into_a_file_decides_its_encoding(tmp_path):
    (tmp_path / "a").write_bytes(b"word\n" * 300_000 + "café\n".encode("cp1252"))
    with open_text(tmp_path / "a") as stream:
        assert list(stream)[-1] == "café\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (bytes(range(1, 256)) * 4, "not valid UTF-8"),
        (b"text" * 5000 + b"\0", "binary"),
        (b"Ada ran home.\0 She slept.\n", "binary"),
        (b"%PDF-1.7\n", "PDF"),
        (gzip.compress(b"Ada ran.", mtime=0), "gzip"),
        (FRENCH.encode() + b"\n\xe9", "a:3: this line is not valid UTF-8"),
        (FRENCH.encode("utf-16")[:-1], "damaged"),
    ],
    ids=range(8),
)
def test_what_is_not_text_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        decode(data, "a")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text", ["€5", "Ãé", "Ada\x1b[2J ran.", "1\tÉ\tÉ\n" * 30, "他" * 9000, "a" + "é" * 9000, ""]
)
def test_valid_utf_8_is_always_taken_for_it(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [FRENCH, "Ada ran."])
def test_utf_16_without_a_mark_must_be_named(text, encoding):
    with pytest.raises(InputError, match="--encoding, such as utf-16-le"):
        decode(text.encode(encoding))
    assert decode(text.encode(encoding), encoding=encoding) == text


@pytest.mark.parametrize(("saved", "named"), [("mac-roman", "mac-roman"), ("utf-8-sig", "UTF8")])
def test_a_named_encoding_is_used(saved, named):
    assert decode(FRENCH.encode(saved), encoding=named) == FRENCH


@pytest.mark.parametrize("name", ["klingon", "base64", "", "utf-8", "utf-16"])
def test_a_wrong_name_is_refused(name):
    with pytest.raises((InputError, SettingsError), match="encoding"):
        decode(FRENCH.encode("cp1252"), encoding=name)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    for path, cause in (tmp_path / "gone", "no such file"), (tmp_path, "is a folder"):
        with pytest.raises(InputError, match=cause):
            read_text(path)


def test_a_text_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "LARGEST_TEXT", 10)
    (tmp_path / "a").write_text("word " * 3)
    with pytest.raises(InputError, match="larger than 10"):
        read_text(tmp_path / "a")


@given(st.sampled_from([b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE]), st.binary(max_size=40))
def test_any_bytes_give_text_or_our_own_error(mark, data):
    with contextlib.suppress(InputError), warnings.catch_warnings(action="ignore"):
        assert b"\0" not in decode(mark + data).encode()
