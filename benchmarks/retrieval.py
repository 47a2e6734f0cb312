"""Whether naming entities in chunks helps a search, on the English part of XQuAD."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from huggingface_hub import hf_hub_download
from sklearn.feature_extraction.text import CountVectorizer
from tokenizers import Tokenizer

from anaphora import Resolver
from anaphora.engines.learned.runtime import session
from anaphora.model import Document, Span
from anaphora.text.segmentation import segment
from benchmarks.common import corpus, table

ENCODER = "Xenova/all-MiniLM-L6-v2"
SIZES, RESAMPLES = (1, 3), 2000
VERSIONS = ("Original", "Rewritten", "Title first", "Both")


class Article(NamedTuple):
    """An article's paragraphs as one text, and its questions with the offsets of their answers."""

    title: str
    text: str
    paragraphs: list[Span]
    questions: list[tuple[str, int]]


def articles() -> list[Article]:
    """The 48 articles."""
    found = []
    for entry in json.loads(corpus("xquad/en.json").read_text("utf-8"))["data"]:
        text, spans, questions = "", [], []
        for paragraph in entry["paragraphs"]:
            start = len(text)
            text += paragraph["context"] + "\n\n"
            spans.append((start, len(text)))
            asked = paragraph["qas"]
            questions += [(q["question"], start + q["answers"][0]["answer_start"]) for q in asked]
        found.append(Article(entry["title"].replace("_", " "), text, spans, questions))
    return found


def chunk_starts(article: Article, size: int) -> list[int]:
    """Where chunks of so many sentences begin. None crosses a paragraph."""
    starts = []
    for start, end in article.paragraphs:
        document = segment(Document(article.text[start:end]), "en")
        firsts = [first for first, _ in document.sentences[size::size]]
        starts += [start, *(start + document.tokens[first].start for first in firsts)]
    return starts


def bm25(questions: Sequence[str], chunks: Sequence[str]) -> np.ndarray:
    """Okapi BM25 with k1 = 1.2 and b = 0.75, by question and chunk."""
    words = CountVectorizer(token_pattern=r"\w+")
    counts = words.fit_transform(chunks).astype(float).tocoo()
    lengths = np.asarray(counts.sum(1)).ravel()
    holders = np.bincount(counts.col)
    rarity = np.log(1 + (len(chunks) - holders + 0.5) / (holders + 0.5))
    damping = 1.2 * (0.25 + 0.75 * lengths / lengths.mean())
    counts.data = rarity[counts.col] * counts.data * 2.2 / (counts.data + damping[counts.row])
    return (words.transform(questions) @ counts.T).toarray()


def minilm() -> Callable[[Sequence[str], Sequence[str]], np.ndarray]:
    """Cosines of mean-pooled embeddings, by question and chunk."""
    encoder = session(Path(hf_hub_download(ENCODER, "onnx/model.onnx")))
    tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(256)

    @cache
    def embed(text: str) -> np.ndarray:
        ids = np.array([tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        vector = encoder.run(None, inputs)[0][0].mean(0)
        return vector / np.linalg.norm(vector)

    return lambda asked, chunks: np.array([*map(embed, asked)]) @ np.array([*map(embed, chunks)]).T


def interval(values: np.ndarray, groups: np.ndarray, form: str) -> str:
    """A mean in percent, with its 95% interval from resampling whole articles."""
    sums, sizes = np.bincount(groups, values), np.bincount(groups)
    drawn = np.random.default_rng(0).integers(len(sizes), size=(RESAMPLES, len(sizes)))
    low, high = 100 * np.percentile(sums[drawn].sum(1) / sizes[drawn].sum(1), [2.5, 97.5])
    return f"{100 * values.mean():{form}} ({low:{form}} to {high:{form}})"


def retrieval() -> str:
    """Recall of the chunk that holds the answer, and what each change to the chunks adds."""
    texts = articles()
    results = list(Resolver(language="en").resolve_many(article.text for article in texts))
    questions = [question for article in texts for question, _ in article.questions]
    groups = np.repeat(np.arange(len(texts)), [len(article.questions) for article in texts])
    rankers, rows, notes = {"BM25": bm25, "MiniLM": minilm()}, [], []
    growth: list[int] = []
    for size in SIZES:
        chunks: list[tuple[str, ...]] = []
        right: list[int] = []
        for article, result in zip(texts, results, strict=True):
            starts = chunk_starts(article, size)
            answers = [offset for _, offset in article.questions]
            right += list(len(chunks) + np.searchsorted(starts, answers, "right") - 1)
            named = result.rewrite(chunks=starts).chunks
            for start, end, new in zip(starts, [*starts[1:], None], named, strict=True):
                old = article.text[start:end]
                chunks.append((old, new, f"{article.title}: {old}", f"{article.title}: {new}"))
        changed = sum(old != new for old, new, _, _ in chunks)
        notes.append(f"{changed} of the {len(chunks):,} chunks of {size}")
        growth += [len(new) - len(old) for old, new, _, _ in chunks if old != new]
        for name, ranker in rankers.items():
            ranks = []
            for version in zip(*chunks, strict=True):
                scores = ranker(questions, version)
                ranks.append((scores >= scores[np.arange(len(right)), right][:, None]).sum(1))
            base, *others = [(rank == 1).astype(float) for rank in ranks]
            gains = [interval(hits - base, groups, "+.1f") for hits in others]
            rows.append([size, name, interval(base, groups, ".1f"), *gains])
    header = ["Sentences", "Search", *VERSIONS]
    return (
        f"{table(header, rows)}\n\nRewriting changes {' and '.join(notes)}. A changed chunk grows "
        f"by {np.median(growth):.0f} characters at the median, and by {max(growth)} at most."
    )


FIGURES = {"retrieval": retrieval}
