"""One model for two languages, of which one drops its subjects."""

import json
from dataclasses import replace

import pytest
import torch

from anaphora import Resolver, SettingsError, fitted, lang
from anaphora.engines.learned.confidence import LINKS
from anaphora.engines.learned.folder import describe
from anaphora.model import Annotated, Annotation, Document, Entity, Mention
from anaphora.text.segmentation import segment
from anaphora.training.examples import example
from anaphora.training.model import from_encoder
from anaphora.training.pruning import prune, restore
from anaphora.training.recipe import CorpusEntry, Recipe
from anaphora.training.run import train
from anaphora.training.trimming import trimmed


@pytest.fixture(scope="module")
def model(tmp_path_factory, corpus, encoder):
    folder = tmp_path_factory.mktemp("joint")
    with (folder / "zeros.json").open("w") as file:
        for name in ("Ada", "Bob", "Eve", "Tom"):
            mentions = [{"start": 0, "end": 3}, {"start": 10, "end": 10, "form": "zero"}]
            record = {"id": name, "text": f"{name} left. met."}
            entities = [{"id": "e1", "mentions": mentions}]
            print(json.dumps(record | {"format_version": 1, "entities": entities}), file=file)
    corpora = [
        CorpusEntry(path=str(corpus)),
        CorpusEntry(path=str(folder / "zeros.json"), language="es", weight=3, threshold=-0.1),
    ]
    keys = {"batch": 60, "rate": 3e-3, "head_rate": 3e-3, "augment": False, "dropout": 0}
    recipe = Recipe(
        language="en", encoder=str(encoder), layers=1, steps=150, train=corpora, dev=corpora, **keys
    )
    train(recipe, folder / "model", print, lambda *_: None, "cpu", 1)
    return folder / "model"


@pytest.mark.filterwarnings("error::anaphora.AnaphoraWarning")
def test_only_the_language_that_had_zeros_gets_them(model):
    (chain,) = Resolver(model=model, language="es").resolve("Eve left. met.").chains
    assert [(m.start, m.end, m.text) for m in chain.mentions] == [(0, 3, "Eve"), (10, 10, "")]
    assert chain.mentions[1].form == "zero"
    other = Resolver(model=model, language="en").resolve("Eve left. met.")
    assert all(m.text and m.form != "zero" for e in other.entities for m in e.mentions)


def test_an_impersonal_verb_has_no_zero(model, monkeypatch):
    monkeypatch.setitem(lang.table("es", "zeros"), "impersonal", ["<met>"])
    result = Resolver(model=model, language="es").resolve("Eve left. met.")
    assert [m.text for entity in result.entities for m in entity.mentions] == ["Eve"]


def test_each_language_has_its_own_calibration(model):
    about = describe(model)
    assert json.loads((model / "model.json").read_text())["format_version"] == 3
    assert (about.language, about.zeros, about.of("es").zeros) == ("en", False, True)
    english, spanish = (fitted.own(LINKS, model, code, "all").by_name for code in ("en", "es"))
    assert english != spanish
    assert about.of("es").of("en") == about == about.of("nl")


def test_a_threshold_holds_for_its_own_language(model):
    about = describe(model)
    assert (about.thresholds, about.of("es").thresholds) == ({"all": 0}, {"all": -0.1})


def test_restored_pieces_join_those_that_have_learned(encoder):
    def words(text):
        return [example(Annotated(Document(text), Annotation()), "en", None)]

    small, original = (from_encoder(Recipe(encoder=str(encoder)), "en") for _ in range(2))
    prune(small, words("Ada met"), 7)
    table = small.network.reader.encoder.get_input_embeddings
    learned = table().weight.detach().add_(1).clone()
    restore(small, original, words("Tom left Tom Ada"), 8)
    piece, source = small.vocabulary.whole_piece, original.vocabulary.whole_piece("Tom")
    assert (piece("Tom"), piece("left"), small.description.encoder["vocab_size"]) == (7, None, 8)
    added = original.network.reader.encoder.get_input_embeddings().weight[source]
    assert torch.equal(table().weight, torch.vstack([learned, added]))
    with pytest.raises(SettingsError, match="not pruned from this encoder"):
        restore(original, small, [], 300)


@pytest.mark.parametrize(
    ("marked", "kept"),
    [
        (", Ana Sanz,", "Ana Sanz"),
        ("(OPEP)", "OPEP"),
        (', "el Faro".', "el Faro"),
        ("Sanz (PNV),", "Sanz (PNV)"),
        ('"más calidad" que antes', '"más calidad" que antes'),
        (",", ","),
    ],
)
def test_trimming_keeps_marks_that_pair_inside(marked, kept):
    whole = Entity("e1", (Mention(0, len(marked), marked),))
    _, (entity,) = trimmed(Annotated(segment(Document(marked), "es"), Annotation((whole,))))
    assert entity == replace(whole, mentions=entity.mentions)
    assert [mention.text for mention in entity.mentions] == [kept]
