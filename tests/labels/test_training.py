"""From proposals, corrections and chats to corpora that training reads."""

import random

import pytest

from anaphora import Result, formats
from anaphora.model import Document, Entity, Mention
from anaphora.training.corpora import labelled
from anaphora.training.recipe import CorpusEntry
from labels import chats, corrections, texts, variants
from labels.passages import occurrences, pronouns
from labels.proposals import proposal
from labels.texts import FOLDER, LabelError, read_lines
from recipes import convert_labels


def result(text, *chains):
    def mention(phrase):
        (span,) = occurrences(phrase, text)
        words = text[slice(*span)]
        form = "pronoun" if span in pronouns(text) else "name" if words.istitle() else "nominal"
        return Mention(*span, words, form, 0.95)

    entities = (Entity(f"e{n}", tuple(map(mention, c)), type=t) for n, (t, *c) in enumerate(chains))
    return Result(Document(text), tuple(entities), "")


def spelt(text, entities):
    return [[text[start:end] for start, end in spans] for spans in entities]


@pytest.fixture
def record(raw):
    mill, teo = ("place", "the mill", "it@1"), ("organization", "Teo")
    large = result(raw.text, ("person", "Ines", "She", "he"), (*mill, "it@2"), teo)
    small = result(raw.text, ("person", "Ines", "She"), mill, ("person", "Teo", "he"))
    return raw.fields() | proposal(large, small)


def test_the_models_disagreements_are_in_doubt(raw, record):
    assert corrections.question(raw.text, record) == (
        "Ines Roca sold the mill to ⟨Teo⟩{1:org}. She{2 Ines} had run it{3 the mill} for years, "
        "and it{4 the mill} rained when he{5 Ines} came."
    )
    assert [doubted for _, doubted in record["asked"]] == [True, False, False, True, True]


def test_corrections_change_links_types_edges_and_an_empty_it(raw, record):
    found = corrections.corrected(raw.text, record, "1:per; 1~to Teo; 4 e; 5=1; 2=+Roca", [])
    types, entities = zip(*found["entities"], strict=True)
    chains = [["Ines"], ["Roca", "She"], ["the mill", "it"], ["to Teo", "he"]]
    assert (spelt(raw.text, entities), types) == (chains, ("person", None, "place", "person"))
    assert not found["loose"]
    assert corrections.corrected(raw.text, record, "2=Roca", [])["loose"]
    assert found["empty"] == occurrences("it@2", raw.text)
    assert [verdict for _, _, verdict, _ in found["decisions"]].count("kept") == 1


def test_a_mention_that_was_not_shown_stays_with_its_namesake():
    text = "Norvik met Brio. Norvik paid, and the firm left."
    spans = (occurrences(p, text)[0] for p in ("Norvik", "Brio", "Norvik@2", "the firm"))
    mentions = [[*span, link, None] for span, link in zip(spans, (None, 0, 1, 2), strict=True)]
    found = corrections.corrected(text, {"mentions": mentions, "asked": [[1, True]]}, "1 f", [])
    chains = spelt(text, (spans for _, spans in found["entities"]))
    assert chains == [["Norvik", "Norvik", "the firm"], ["Brio"]]


@pytest.mark.parametrize("answer", ["6 e", "5=Leo", "5=5", "1:firm", "1~the mill", "4 empty"])
def test_a_correction_that_does_not_fit_is_refused(raw, record, answer):
    with pytest.raises(LabelError):
        corrections.corrected(raw.text, record, answer, [])


@pytest.mark.parametrize(("partial", "mentions"), [(False, 6), (True, 7)])
def test_training_reads_the_decisions(raw, record, tmp_path, partial, mentions):
    found = corrections.corrected(raw.text, record, "4 e; 5=Teo", [])
    texts.write_lines(tmp_path / "decisions" / "1.jsonl", [raw.fields() | found])
    path = tmp_path / "decisions.json"
    documents = convert_labels.decisions(tmp_path / "decisions", partial=partial)
    formats.write(list(documents), "json", path)
    (example,) = labelled(CorpusEntry(path=str(path), partial=partial), "en")
    assert len(example.labels["all"]) == mentions


@pytest.mark.parametrize(
    ("share", "opening", "ending"),
    [(0, "Which kiln", "\nIs it heavy?"), (1, "User: Which kiln", "User: is it heavy")],
)
def test_a_written_chat_keeps_its_speakers_and_rivals_and_loses_its_markup(
    tmp_path, monkeypatch, share, opening, ending
):
    monkeypatch.setattr(convert_labels, "TRANSCRIPTS", share)
    history = [
        {"role": "user", "content": "Which kiln should I buy?"},
        {"role": "assistant", "content": "Try the Brio, which **Olga Fenn** designed."},
    ]
    questions = [
        {"q": "is [it] heavy", "antecedent": "Brio"},
        {"q": "Who is [she]", "antecedent": "Olga Fenn"},
        {"q": "Is [it] hard to learn glazing?", "antecedent": None},
        {"q": "What does clay cost?", "antecedent": None},
        {"q": "any downsides", "antecedent": "Brio", "also": ["the Brio", "kiln"]},
    ]
    texts.write_lines(tmp_path / "chats", [{"history": history, "questions": questions}])
    found = list(convert_labels.written([tmp_path / "chats"]))
    assert [[[m.text for m in e.mentions] for e in entities] for _, entities in found] == [
        [["Brio", "it"], ["Olga Fenn"]],
        [["Olga Fenn", "she"], ["Brio"]],
        [["it"], ["Brio"], ["Olga Fenn"]],
        [["?"], ["Brio"], ["Olga Fenn"]],
        [["kiln", "the Brio", "?"], ["Olga Fenn"]],
    ]
    formats.write(found, "json", tmp_path / "chats.json")
    document, _ = next(iter(formats.read(tmp_path / "chats.json")))
    assert "*" not in document.text
    assert document.text.startswith(opening)
    assert document.text.rstrip().endswith(ending)
    assert {token.speaker.lower() for token in document.tokens} == {"user", "assistant"}


def test_the_written_chats_name_antecedents_that_their_histories_hold():
    chat = {"history": [], "questions": [{"q": "Is [it] red?", "antecedent": "the kiln"}]}
    with pytest.raises(LabelError, match="lacks the antecedent 'the kiln'"):
        list(chats.written(chat))
    for path in FOLDER.glob("chats/**/*.jsonl"):
        assert [linked for chat in read_lines(path) for linked in chats.written(chat)]


def test_a_rewrite_shows_a_pronouns_antecedent():
    history = [{"role": "user", "content": "Tell me why Olga Fenn left Porto and why Fenn won."}]
    row = {"history": history, "question": "Who was her tutor?"}
    messages, chains = chats.rewritten(row | {"rewrite": "Who was Olga Fenn's tutor?"})
    assert spelt(texts.transcript(messages), chains) == [["Olga Fenn", "her"], ["Porto"]]
    assert chats.rewritten(row | {"rewrite": "Who was her tutor in Porto?"}) is None


def test_a_rewrite_shows_what_a_question_leaves_out():
    history = [{"role": "user", "content": "Tell me why Olga Fenn left Porto."}]
    row = {"history": history, "question": "What was the reason?"}
    messages, chains = chats.rewritten(row | {"rewrite": "What was the reason of Olga Fenn?"})
    assert spelt(texts.transcript(messages), chains) == [["Olga Fenn", ""], ["Porto"]]
    messages, chains = chats.rewritten(row | {"rewrite": row["question"]})
    assert spelt(texts.transcript(messages), chains) == [[""], ["Olga Fenn"], ["Porto"]]


def test_variants_keep_the_links():
    text = "Olga Fenn sold her kiln. Buyers thanked her, and Fenn left."
    chains = [["Olga Fenn", "her@1", "her@2", "Fenn@2"], ["her kiln"]]
    entities = [(None, [occurrences(phrase, text)[0] for phrase in chain]) for chain in chains]
    new, found = variants.with_neopronouns(text, entities, random.Random(2))
    assert spelt(new, (spans for _, spans in found)) == [
        ["Olga Fenn", "xyr", "xem", "Fenn"],
        ["xyr kiln"],
    ]
    new, found = variants.anonymised(text, entities, random.Random(2))
    assert spelt(new, (spans for _, spans in found)) == [
        ["<PERSON_1>", "her", "her", "<PERSON_1>"],
        ["her kiln"],
    ]
