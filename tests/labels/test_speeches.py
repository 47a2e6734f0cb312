import pytest

from labels import characters, scenes, speeches
from labels.characters import Book, Character
from labels.texts import LabelError, read_lines, write_lines

TEXT = """My cousin came in.

"Hal," said my cousin, "is it late?"

"Very." He yawned. "Go home!" cried the porter.

"Who knocks?"

"Closed for the winter."
"""
BOOK = Book("en-orme", "en", "train", TEXT, [Character("Henry Orme", "male", ["Hal"])], {}, {})
ANSWER = "a=my cousin@2; i=Hal; b=the porter; 1Ai 2ia 2.2B 3?i 4-"


@pytest.fixture
def store(tmp_path, monkeypatch):
    """Stores an answer for the whole of `TEXT`, where `speeches.load` finds it."""
    monkeypatch.setattr(speeches, "FOLDER", tmp_path)
    monkeypatch.setattr(characters, "load", lambda *_: [BOOK])
    monkeypatch.setattr(scenes, "_book", lambda _: BOOK)
    files = [tmp_path / name for name in ("drawn.jsonl", "answers.txt", "speeches/1.jsonl")]
    turns = scenes.turns(TEXT, "en")
    write_lines(files[0], [speeches.fields(BOOK, 0, len(TEXT)) | {"turns": turns}])

    def store(answer):
        files[1].write_text(f"1) {answer}\n")
        scenes.main(["store", *map(str, files)])
        return files[2]

    return store


def test_turns_are_shown_with_their_stretches():
    text = "Il entra.\n\n— Viens, dit-il, je pars.\n\n— Non. — Pourquoi ?"
    shown = "Il entra. ¶{1}— Viens, dit-il, {.2}je pars. ¶{2}— Non. {3}— Pourquoi ?"
    assert scenes.question(text, scenes.turns(text, "fr")) == shown


def test_an_answer_is_stored_without_the_text_and_loaded_with_it(store):
    assert "cousin" not in store(ANSWER).read_text()
    [scene] = speeches.load()
    at = TEXT.index("my cousin")
    assert scene.people[:2] == [(None, ((at, at + 9),), False), ("Henry Orme", (), True)]
    assert [([scene.text[a:b] for a, b in s.spans], *s[1:]) for s in scene.speeches] == [
        (['"Hal,"', '"is it late?"'], 0, 1, True),
        (['"Very."'], 1, 0, False),
        (['"Go home!"'], 2, None, True),
        (['"Who knocks?"'], None, 1, False),
    ]
    assert [scene.text[a:b] for a, b in scene.not_speech] == ['"Closed for the winter."']


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (" 4-", "", "no label for 4"),
        ("4-", "4- 5a", "'5a' labels a speech that is not there"),
        ("2.2B", "2.3B", "not there"),
        ("4-", "4- 4a", "labels a speech again"),
        ("4-", "4abc", "is no label"),
        ("4-", "4c", "who c is"),
        ("the porter", "the cook", "'the cook' occurs 0 times"),
        ("b=", "a=Hal; b=", "two people"),
    ],
)
def test_an_answer_that_does_not_fit_stores_nothing(store, old, new, message):
    with pytest.raises(SystemExit, match=message):
        store(ANSWER.replace(old, new))
    assert not list(speeches.stored())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"text": TEXT.replace("late", "dark")}, "not the one whose speeches were labelled"),
        ({"characters": []}, "Henry Orme, whom its list lacks"),
    ],
)
def test_labels_of_a_changed_book_are_refused(store, change, message):
    [record] = read_lines(store(ANSWER))
    with pytest.raises(LabelError, match=message):
        speeches.scene_of(record, BOOK._replace(**change))


def test_drawn_passages_do_not_overlap_earlier_ones(tmp_path, monkeypatch):
    scene = "Il entra.\n\n" + "— Tu sais que je vais demain à la ville ?\n\n" * 20
    book = BOOK._replace(language="fr", text=scene * 40)
    monkeypatch.setattr(speeches, "FOLDER", tmp_path)
    monkeypatch.setattr(characters, "load", lambda *_: [book])
    for name in "a.jsonl", "b.jsonl":
        scenes.main(["draw", "fr", "train", "2", str(tmp_path / name)])
    drawn = [r for path in tmp_path.glob("*.jsonl") for r in read_lines(path)]
    edges = [edge for span in sorted((r["start"], r["end"]) for r in drawn) for edge in span]
    assert len(edges) == 8
    assert edges == sorted(edges)
