import pytest

import anaphora
from anaphora.cast.reading import read_book, report_left_out
from anaphora.model import AnaphoraWarning

FILM = 'Iris Vane sat down by Noel.\n\n{}\n\nTHE END\n\n{} "How dull," she said.\n'


def read(tmp_path, files, whole=False):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return read_book(tmp_path if len(files) > 1 else tmp_path / name, whole, None, None)


@pytest.mark.parametrize(
    "names",
    [
        ["ch1", "Ch2", "ch10"],
        ["prologue", "chapter-IV", "chapter-V", "chapter-IX", "epilogue"],
        ["chapter_one", "chapter_two", "chapter_three"],
        ["part-a", "part-b", "part-c"],
        ["vol2/9", "vol2/10", "vol10/1"],
        ["prólogo", "capítulo 2", "capítulo 11", "épilogue"],
    ],
)
def test_a_folder_is_read_in_natural_order(tmp_path, names):
    book = read(tmp_path, {f"{name}.txt": f"day{n}" for n, name in enumerate(names)})
    assert book.text.split() == [f"day{n}" for n in range(len(names))]


@pytest.mark.parametrize(
    "files",
    [
        {"a.txt": f"Chapter 1\n\n{FILM.format('It ran.', 'Somebody rose.')}\nChapter 2\n\nRain."},
        {"a.txt": f"Chapter 1\n\nRain.\n\nChapter 2\n\n{FILM.format('It read:', 'Una rose.')}"},
        {"a.txt": f"Chapter 1\n\nRain.\n\nChapter 2\n\n{FILM.format('It ran.', 'Noel rose.')}"},
        {"1.txt": "It rained all day. " * 9 + "\n\nTHE END\n\nUna rose.", "2.txt": "Rain."},
        {"1.txt": "Rain.", "2.txt": "Introduction\n\nUna bowed.", "3.txt": "Snow."},
        {"a.md": "# Introduction\n\nUna farms.\n\n# Soil\n\nIt is thin.\n\n# Rain\n\nIt is rare."},
    ],
)
def test_an_ending_or_introduction_inside_the_story_cuts_nothing(tmp_path, files):
    assert read(tmp_path, files).left_out == ()


def test_what_is_left_out_is_reported(tmp_path, recwarn):
    files = {"a.txt": "Chapter 1\n\nRain.\n\nChapter 2\n\nSnow.\n\nTHE END\n\nSet in Caslon."}
    report_left_out(read(tmp_path, files, whole=True))
    assert not recwarn
    with pytest.warns(AnaphoraWarning, match=r"5 words .* line 9 \(THE END Set.*--whole"):
        report_left_out(read(tmp_path, files))


def test_a_result_says_what_its_cast_leaves_out(cli, tmp_path):
    chapters = "".join(f"Chapter {n}\n\nAda Stone rowed home. She slept.\n\n" for n in (1, 2))
    text = f"Preface\n\nMr. Quill lent me his pen.\n\n{chapters}"
    result = anaphora.resolve(text, language="en")
    with pytest.warns(anaphora.AnaphoraWarning, match="7 words are left out .* whole=True"):
        assert [role.name for role in result.cast()] == ["Ada Stone"]
    assert "Mr. Quill" in [role.name for role in result.cast(whole=True)]
    (tmp_path / "a.txt").write_text(text)
    outcome = cli("resolve", tmp_path / "a.txt", "--to", "booknlp", "-o", tmp_path / "out")
    assert "7 words are left out" in outcome.err
