from pathlib import Path

import pytest

from anaphora import KnowledgeSource, Resolver, SettingsError
from anaphora.settings.files import Config, dump_config, parse_config

SAMPLE = Path(__file__).parents[1] / "samples/settings-1.toml"
SIZE = KnowledgeSource(name="size", help="", baseline=1, best=5, range=(1, 9), behaviours=("all",))


def test_version_1_opens_whole_and_is_written_back_unchanged():
    config = parse_config(SAMPLE.read_text(), SAMPLE)
    assert config == Config(
        engine="learned",
        language="fr",
        scheme="characters",
        settings={"memory": 30, "threshold": 0.4, "recall": False},
    )
    assert dump_config(config) == SAMPLE.read_text()


def test_arguments_override_the_file():
    options = Resolver(config=SAMPLE, language="en", settings={"memory": "7"})._options
    assert (options.language, options.scheme) == ("en", "characters")
    assert options.settings("en").items() >= {"memory": 7, "threshold": 0.4}.items()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_the_same(tmp_path, encoding):
    path = tmp_path / "saved.toml"
    path.write_bytes(SAMPLE.read_text().replace("\n", "\r\n").encode(encoding))
    assert Resolver(config=path)._options == Resolver(config=SAMPLE)._options


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("engine = ", "not TOML"),
        ("format_version = 2", "too new"),
        ("memory = 3", "The keys are"),
        ("[settings]\nmemroy = 3", "Did you mean 'memory'"),
        ("[settings]\nmemory = 0", "from 1 to"),
    ],
)
def test_a_bad_file_is_named(tmp_path, content, message):
    path = tmp_path / "bad.toml"
    path.write_text(content)
    with pytest.raises(SettingsError, match=message) as caught:
        Resolver(config=path)
    assert "bad.toml" in str(caught.value)


def test_typed_values():
    assert [SIZE.parse(value) for value in ("3", 4.0, "ALL")] == [3, 4, "all"]
    for value in ("2.5", 10, True, "nan"):
        with pytest.raises(SettingsError, match="a whole number from 1 to 9 or all"):
            SIZE.parse(value)
