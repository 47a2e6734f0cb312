import pytest

from anaphora.corpus.journal import Origin, Outcome, journal_folder, open_journal
from anaphora.model import AnaphoraWarning

SAMPLE = b"""\
{"format_version": 1, "settings": "5e77", "input": "1a9b", "version": "7.0"}
{"id": "a", "files": {".txt": "Zo\\u00e9 left.\\n"}, "error": null}
{"id": "", "files": {}, "error": "b.txt: this is a binary file, not text."}
"""
ORIGIN = Origin("5e77", "1a9b", "7.0")
OUTCOMES = [
    Outcome("a", {".txt": "Zoé left.\n"}),
    Outcome("", {}, "b.txt: this is a binary file, not text."),
]


def left_behind(output, content):
    journal_folder(output).mkdir(exist_ok=True)
    (journal_folder(output) / "journal.jsonl").write_bytes(content)
    return output


@pytest.mark.parametrize("litter", [b"", b"\0\0\0\n"])
def test_a_journal_cut_at_any_byte_goes_on_after_its_last_whole_line(tmp_path, litter):
    for size in range(len(SAMPLE) + 1):
        with open_journal(left_behind(tmp_path / "out", SAMPLE[:size] + litter), ORIGIN) as journal:
            assert journal.length == max(0, SAMPLE[:size].count(b"\n") - 1)
            for outcome in OUTCOMES[journal.length :]:
                journal.add(outcome)
            assert list(journal) == OUTCOMES
            assert (journal.folder / "journal.jsonl").read_bytes() == SAMPLE


@pytest.mark.parametrize("version", [b', "version": "6.0"', b""])
def test_a_run_of_another_version_starts_again(tmp_path, version):
    content = SAMPLE.replace(b', "version": "7.0"', version).replace(b"5e77", b"0000")
    with (
        pytest.warns(AnaphoraWarning, match="another version of anaphora; it starts again"),
        open_journal(left_behind(tmp_path / "out", content), ORIGIN) as journal,
    ):
        assert list(journal) == []


def test_the_work_of_a_pipe_is_not_taken_up(tmp_path):
    output = left_behind(tmp_path / "out", SAMPLE.replace(b'"1a9b"', b"null"))
    with open_journal(output, Origin("5e77", None, "7.0")) as journal:
        assert list(journal) == []
