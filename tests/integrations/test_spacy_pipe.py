import pickle
import shutil
import subprocess
import sys
from importlib.resources import files

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.tokens.underscore import Underscore

from anaphora import SettingsError

TEXTS = [
    "🎉 Helen opened a bakery in Leeds.\r\n\r\nShe loves her work.",
    "",
    "Tom lost his hat, so he went home.",
]
EXPECTED = [
    {"coref_clusters_1": ["Helen", "She", "her"]},
    {},
    {"coref_clusters_1": ["Tom", "his", "he"]},
]


def pipeline(language="en", **config):
    nlp = spacy.blank(language)
    nlp.add_pipe("anaphora", config=config)
    return nlp


def clusters(doc):
    return {key: [span.text for span in group] for key, group in doc.spans.items()}


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


def test_it_fills_a_span_group_for_each_chain(nlp):
    docs = list(nlp.pipe(TEXTS))
    assert [*map(clusters, docs)] == EXPECTED
    attrs = docs[0].spans["coref_clusters_1"].attrs
    assert (attrs["name"], attrs["type"], len(attrs["confidences"])) == ("Helen", "person", 3)


def test_it_survives_two_processes_and_a_docbin(nlp):
    nlp(TEXTS[0])  # The model is loaded before the processes start.
    stored = DocBin(docs=nlp.pipe(TEXTS, n_process=2, batch_size=1), store_user_data=True)
    docs = list(DocBin().from_bytes(stored.to_bytes()).get_docs(nlp.vocab))
    assert [*map(clusters, docs)] == EXPECTED
    assert docs[2].spans["coref_clusters_1"].attrs["name"] == "Tom"


def test_it_pickles(nlp):
    component = pickle.loads(pickle.dumps(nlp.get_pipe("anaphora")))
    assert clusters(component(nlp.make_doc(TEXTS[2]))) == EXPECTED[2]


def test_a_saved_pipeline_loads_through_the_entry_point_with_its_options(tmp_path):
    pipeline(singletons=True).to_disk(tmp_path)
    code = "import spacy, sys; print(len(spacy.load(sys.argv[1])('Tom sang.').spans))"
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path], text=True) == "1\n"


def test_the_user_s_model_is_saved_with_the_pipeline(tmp_path):
    own = tmp_path / "own"
    shutil.copytree(files("anaphora.lang") / "en" / "model", own)
    pipeline(model=str(own)).to_disk(tmp_path / "pipeline")
    shutil.rmtree(own)
    assert clusters(spacy.load(tmp_path / "pipeline")(TEXTS[2])) == EXPECTED[2]


def test_earlier_clusters_are_cleared_and_other_spans_kept(nlp):
    doc = nlp.make_doc(TEXTS[2])
    doc.spans["coref_clusters_7"] = doc.spans["mine"] = [doc[:1]]
    assert clusters(nlp(doc)) == {"mine": ["Tom"], **EXPECTED[2]}


def test_french_follows_the_pipeline_s_language():
    doc = pipeline("fr")("Claire dit qu'elle viendra.")
    assert clusters(doc) == {"coref_clusters_1": ["Claire", "elle"]}


def test_extensions_are_opt_in(nlp, monkeypatch):
    # They are global, and the manual's examples set them.
    monkeypatch.setattr(Underscore, "doc_extensions", {})
    nlp(TEXTS[2])
    assert not Doc.has_extension("coref_clusters")
    try:
        (doc,) = pipeline(extensions=True).pipe(TEXTS[2:], n_process=2)
        assert doc._.coref_clusters == [[(0, 3), (9, 12), (21, 23)]]
        assert doc._.resolved_text == "Tom lost Tom's hat, so Tom went home."
    finally:
        Doc.remove_extension("coref_clusters")
        Doc.remove_extension("resolved_text")


def test_resolve_text_is_asked_for_as_in_fastcoref(nlp):
    asked = {"anaphora": {"resolve_text": True}}
    try:
        docs = [nlp(TEXTS[2], component_cfg=asked), *nlp.pipe(TEXTS[2:], component_cfg=asked)]
        docs += pipeline(extensions=True).pipe(TEXTS[2:], component_cfg=asked, n_process=2)
        assert [doc._.resolved_text for doc in docs] == [
            "Tom lost Tom's hat, so Tom went home."
        ] * 3
        assert docs[0]._.coref_clusters == [[(0, 3), (9, 12), (21, 23)]]
        assert nlp(TEXTS[2])._.resolved_text is None
    finally:
        Doc.remove_extension("coref_clusters")
        Doc.remove_extension("resolved_text")


def test_tokens_may_be_merged_before_the_component():
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PERSON", "pattern": "Tom Hale"}])
    nlp.add_pipe("merge_entities")
    nlp.add_pipe("anaphora")
    assert clusters(nlp("Tom Hale lost his hat.")) == {"coref_clusters_1": ["Tom Hale", "his"]}


def test_a_bad_option_is_refused_when_the_pipe_is_added():
    with pytest.raises(SettingsError, match="unknown scheme"):
        pipeline(scheme="everything")
