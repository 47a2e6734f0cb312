from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphora.engines.learned.confidence import link_features, link_scorer
from anaphora.engines.learned.folder import load_vocabulary, shipped
from anaphora.engines.learned.referent import Trace
from anaphora.engines.learned.spans import WIDEST, select
from anaphora.engines.learned.windows import windows
from anaphora.engines.learned.words import Words
from anaphora.model import Document, Mention
from anaphora.text.segmentation import from_words, segment


@pytest.mark.parametrize(
    ("language", "raw", "words"),
    [
        (
            "en",
            "Mr. Roe can’t read well-known “maps”--yet",
            "Mr . Roe can't read well-known `` maps '' — yet",
        ),
        ("fr", "Qu’a-t-il dit à Rene\u0301e lui-même ?", "Qu' a -t-il dit à Renée lui - même ?"),
    ],
)
def test_raw_text_and_corpus_tokens_give_the_same_pieces(language, raw, words):
    vocabulary = load_vocabulary(shipped(language) / "tokenizer.json")
    documents = segment(Document(raw), language), from_words([words.split()])
    ours, theirs = (vocabulary.encode(Words.of(document)) for document in documents)
    assert ours.ids.tolist() == theirs.ids.tolist()


@given(st.lists(st.tuples(st.integers(1, 12), st.booleans()), min_size=1, max_size=200))
def test_windows_cover_each_word_once_within_their_size(words):
    bounds = np.cumsum([0, *(length for length, _ in words)])
    sentences = np.array([i for i, (_, opens) in enumerate(words) if opens or i == 0])
    cuts = list(windows(bounds, sentences, 60, 10))
    assert [i for cut in cuts for i in range(cut.start, cut.stop)] == [*range(len(words))]
    assert all(c.context <= c.start and bounds[c.stop] - bounds[c.context] <= 60 for c in cuts)


@given(st.integers(0, 1000))
def test_selected_spans_never_cross_and_include_the_best(seed):
    scores = np.random.default_rng(seed).normal(size=(20, WIDEST)).astype(np.float32)
    scores[np.add.outer(np.arange(20), np.arange(WIDEST)) >= 20] = -99
    spans = select(scores, 0.5).tolist()
    first, width = np.unravel_index(scores.argmax(), scores.shape)
    assert [first, first + width] in spans
    assert not any(a < c <= b < d for (a, b), (c, d) in combinations(spans, 2))


@pytest.mark.parametrize(
    ("rivals", "kept"),
    [
        ({(0, 2): -0.4, (1, 2): -0.8}, [[0, 2]]),
        ({(0, 1): -0.8, (0, 3): -0.4}, [[0, 3]]),
        ({(0, 2): -0.5, (1, 2): -0.6, (0, 4): -0.4}, [[0, 2]]),
        ({(0, 2): -1.5, (1, 2): -1.6}, []),
        ({(0, 1): -0.4, (2, 3): -0.4}, []),
        ({(0, 2): -0.4, (1, 2): 3.0}, [[1, 2]]),
    ],
)
def test_spans_that_share_an_edge_pool_their_odds(rivals, kept):
    scores = np.full((6, WIDEST), -20, np.float32)
    for (first, last), score in rivals.items():
        scores[first, last - first] = score
    assert select(scores, 0).tolist() == kept


def test_a_change_of_person_lowers_a_confidence():
    def sure(*words):
        traces = (
            Trace(0, Mention(0, 1, word, "pronoun"), None, None, 5.0, False) for word in words
        )
        return link_scorer(shipped("en"), "en", "all").chance(link_features(0.9, *traces, "en"))

    assert sure("I", "you") < sure("I", "me")
