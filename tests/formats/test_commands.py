import io
import json
import shutil
import subprocess
import sys

import pytest

from anaphora.formats import detect, dumps, input_files, read
from tests.formats.helpers import SAMPLES, STORY, chains, over


@pytest.fixture
def corpus(tmp_path):
    for name in ("b.txt", "a/1.txt", "c/1.txt", "README.md", "LICENSE", ".hidden", ".git/x"):
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text("Ada ran.")
    return tmp_path / "in"


def saved(path, annotated):
    path.write_text(dumps([annotated], "json"))
    return path


def pipe(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


def test_a_folder_is_read_in_order_with_distinct_ids(corpus):
    (corpus / "a" / "loop").symlink_to(corpus)
    with pytest.warns(UserWarning, match="skipped .hidden, LICENSE, README.md. "):
        assert [document.id for document, _ in read(corpus)] == ["a/1", "b", "c/1"]


def test_a_brat_pair_is_one_input(tmp_path):
    for suffix in (".ann", ".txt"):
        shutil.copy(SAMPLES["brat"].with_suffix(suffix), tmp_path)
    assert input_files(tmp_path) == [tmp_path / "story.ann"]


def test_standard_input_can_be_detected_and_then_read(monkeypatch):
    pipe(monkeypatch, SAMPLES["conll"].read_text().encode("utf-16"))
    assert detect("-") == "conll"
    assert [chains(annotated) for annotated in read("-")] == [STORY]


def test_convert_goes_from_standard_input_to_standard_output(cli, monkeypatch):
    pipe(monkeypatch, SAMPLES["sacr"].read_bytes())
    outcome = cli("convert", "-", "--to", "jsonlines")
    assert (outcome.status, outcome.err) == (0, "")
    assert json.loads(outcome.out)["clusters"] == [[[0, 0], [2, 2], [8, 8]], [[2, 3], [5, 5]]]


def test_the_output_s_suffix_gives_the_format(cli, tmp_path):
    for name, format in ("out.conllu", "conllu"), ("out.ann", "brat"):
        assert cli("convert", SAMPLES["muc"], "-o", tmp_path / name).status == 0
        assert detect(tmp_path / name) == format
        assert chains(next(read(tmp_path / name))) == STORY


def test_a_last_slash_asks_for_a_folder(cli, corpus, tmp_path):
    assert cli("convert", corpus, "--to", "json", "-o", f"{tmp_path}/out/").status == 0
    written = [tmp_path / "out" / name for name in ("a/1.json", "b.json", "c/1.json")]
    assert input_files(tmp_path / "out") == written


def test_from_overrides_detection(cli):
    outcome = cli("convert", SAMPLES["sacr"], "--from", "text", "--to", "text")
    assert outcome.out == SAMPLES["sacr"].read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--to", "sacr"], "holds one document. Name a folder with -o"),
        (["--to", "brat"], "pair of files"),
        (["--to", "conlu"], "Did you mean 'conllu'?"),
        (["--to", "json", "--from", "csv"], "unknown input format"),
        ([], "no output format"),
    ],
)
def test_convert_refuses_in_one_line(cli, corpus, arguments, message):
    outcome = cli("convert", corpus / "a", corpus / "b.txt", *arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert message in outcome.err


def test_a_missing_file_or_an_empty_folder_is_named(cli, tmp_path):
    assert "gone: no such file" in cli("convert", tmp_path / "gone", "--to", "json").err
    assert "holds no file" in cli("validate", tmp_path).err


@pytest.mark.parametrize("format", ["json", "sacr"])
def test_a_failed_conversion_leaves_no_output(cli, corpus, tmp_path, format):
    (corpus / "z.txt").write_bytes(b"\0\1\2\3\xff\0")
    outcome = cli("convert", corpus, "--to", format, "-o", tmp_path / "out")
    assert (outcome.status, list(tmp_path.iterdir())) == (1, [corpus])
    assert "z.txt: this is a binary file" in outcome.err


def test_a_loss_is_a_warning_or_with_strict_an_error(cli, tmp_path):
    path = saved(tmp_path / "in", over("one two three", [(0, 7)], [(4, 13)]))
    lenient, strict = (cli("convert", path, "--to", "muc", *more) for more in ([], ["--strict"]))
    assert (lenient.status, strict.status, strict.out) == (0, 1, "")
    assert lenient.err.startswith("warning: doc: muc cannot hold crossing mentions")
    assert strict.err.startswith("error: doc: muc cannot hold crossing mentions")


def test_a_span_in_two_entities_is_named(cli, tmp_path):
    path = saved(tmp_path / "in", over("Ada saw her", [(0, 3), (8, 11)], [(8, 11)]))
    for arguments in (["validate", path], ["convert", path, "--to", "conll"]):
        assert "'her' at 8-11 is in two entities, e1 and e2" in cli(*arguments).err
        assert (cli(*arguments).status, cli(*arguments, "--strict").status) == (0, 1)


def test_validate_counts_what_is_valid_and_goes_on_after_a_fault(cli, tmp_path):
    broken = tmp_path / "broken"
    broken.write_text(SAMPLES["conll"].read_text().replace("\t1)", "\t-") * 2)
    outcome = cli("validate", broken, SAMPLES["tei"])
    assert outcome.status == 1
    assert outcome.out == f"{SAMPLES['tei']}: valid tei, 1 document, 2 entities, 5 mentions\n"
    assert f"{broken}:4: " in outcome.err
    assert f"{broken}:18: " in outcome.err


def test_validate_says_when_a_file_is_only_text(cli, corpus):
    assert "plain text, with no annotation" in cli("validate", corpus / "b.txt").err


def test_reading_loads_no_heavy_library():
    script = (
        f"import sys, anaphora.formats as f; list(f.read({str(SAMPLES['tei'])!r}));"
        "print(*sorted({'spacy', 'scipy', 'numpy', 'pydantic', 'rich'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
