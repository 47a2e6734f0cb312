"""The benchmark: cutting, answering, storing, loading and judging."""

import pytest

from anaphora import Result
from anaphora.model import Document, Entity, Mention
from benchmarks.genres import Judge
from labels import items, texts
from labels.__main__ import main
from labels.passages import cut, occurrences, pronouns
from labels.texts import FOLDER, HALVES, LabelError, read_lines

TEXT = "The firm Norvik hired Ada's son. It paid him. It rained, and he lost his hat."
ANSWER = "1=Norvik; 2 4 5=son; 3 e"


def at(words, number=1):
    return occurrences(f"{words}@{number}", TEXT)[0]


def judge(*chains):
    def mention(span):
        words = TEXT[slice(*span)]
        return Mention(*span, words, "pronoun" if span in pronouns(TEXT) else "nominal")

    entities = (Entity(f"e{n}", tuple(map(mention, chain))) for n, chain in enumerate(chains))
    return Judge(Result(Document(TEXT), tuple(entities), ""))


def test_passages_cover_the_text_and_never_begin_inside_code():
    text = "One two.\n\n```\nit is\n\ncode. It is\n```\n\nFour five. Then `it` ends, its way."
    passages = list(cut("docs", "page", text, 2))
    assert "".join(passage.text for passage in passages) == text
    assert len(passages) > 1
    assert all(passage.text.count("```") in (0, 2) for passage in passages)
    assert [text[a:b] for a, b in pronouns(text)] == ["its"]


def test_a_phrase_is_placed_by_its_number_or_its_neighbours():
    text = "The board’s chair met\nthe board, not the boarders."
    assert occurrences("the board", text) == [(0, 9), (22, 31)]
    assert occurrences("the board@2", text) == occurrences("met [the board]", text) == [(22, 31)]
    assert occurrences("[board]'s", text) == [(4, 9)]
    assert occurrences("board@1", "```\nboard\n```\nboard") == [(14, 19)]


def test_an_answer_becomes_offsets():
    firm, him, rain, he, his = items.answered(TEXT, pronouns(TEXT), ANSWER)
    assert (firm.label, firm.mentions) == ("linked", [at("Norvik")])
    assert (rain.label, rain.mentions) == ("empty", [])
    assert him.mentions == [at("son"), at("he"), at("his")]
    assert (he.in_sentence, his.in_sentence) == (False, True)


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ("1=Norvik; 2 4=son; 3 e", "item 5 has no label"),
        (ANSWER + "; 3 f", "item 3 is labelled twice"),
        ("1=Norvik@2; 2 4 5=son; 3 e", "'Norvik' occurs 1 times"),
        ("1=It@1; 2 4 5=son; 3 e", "item 1 has no antecedent"),
        ("1 Norvik", "cannot read"),
    ],
)
def test_an_answer_that_does_not_fit_is_refused(answer, fault):
    with pytest.raises(LabelError, match=fault):
        items.answered(TEXT, pronouns(TEXT), answer)


def test_a_link_is_judged_by_its_nearest_noun_phrase():
    firm, him, rain, *_ = items.answered(TEXT, pronouns(TEXT), ANSWER)
    ada, son = at("Ada"), at("Ada's son")
    right = judge([at("The firm Norvik"), at("It")], [at("Norvik")], [ada], [son, at("him")])
    assert all(map(right.link_is_right, (firm, him, rain)))
    wrong = judge([at("The firm Norvik"), at("It", 2)], [at("It")], [ada, at("him")], [son])
    assert not any(map(wrong.link_is_right, (firm, him, rain)))


def test_a_name_inside_the_antecedent_does_not_name_it():
    _, him, rain, *_ = items.answered(TEXT, pronouns(TEXT), ANSWER)
    verdicts = judge([at("Ada")], [at("Ada's son"), at("him")])
    assert verdicts.name_is_right(him, at("Ada's son"))
    assert not verdicts.name_is_right(him, at("Ada"))
    assert not verdicts.name_is_right(rain, at("Ada's son"))


def test_labels_are_stored_without_text_and_load_only_onto_the_same_text(
    raw, tmp_path, monkeypatch, capsys
):
    drawn, answers, stored = (tmp_path / name for name in ("drawn", "answers", "genres.jsonl"))
    texts.write_lines(drawn, [raw.fields() | {"half": "read", "spans": pronouns(raw.text)}])
    main(["show", str(drawn)])
    assert "{She|1} had run {it|2}" in capsys.readouterr().out
    answers.write_text("1) 1=Roca; 2=the mill; 3 e")
    with pytest.raises(SystemExit, match="item 4 has no label"):
        main(["store", str(drawn), str(answers), str(stored)])
    assert not stored.exists()
    answers.write_text("1) 1=Roca; 2=the mill; 3 e; 4=Teo")
    main(["store", str(drawn), str(answers), str(stored)])
    assert "Roca" not in stored.read_text()
    monkeypatch.setattr(items, "FOLDER", tmp_path)
    ((passage, _, found),) = items.load()
    assert passage == raw
    assert [raw.text[a:b] for item in found for a, b in item.mentions] == [
        "Roca",
        "the mill",
        "Teo",
    ]
    texts.raw_texts("news")["mill"] = raw.text.replace("Teo", "Leo")
    with pytest.raises(LabelError, match="lacks the text that was labelled"):
        list(items.load())


def test_training_gets_no_held_out_text(raw):
    assert list(texts.trainable("news")) == ["mill"]


def test_the_benchmark_is_held_out_and_the_decisions_are_not():
    held = texts.held_out()
    for record in read_lines(FOLDER / "genres.jsonl"):
        assert record["id"] in held[record["genre"]][record["half"]]
    assert all({*ids[HALVES[0]]}.isdisjoint(ids[HALVES[1]]) for ids in held.values())
    barred = {(genre, id) for genre in held for ids in held[genre].values() for id in ids}
    for path in FOLDER.glob("decisions/*.jsonl"):
        assert barred.isdisjoint((record["genre"], record["id"]) for record in read_lines(path))
