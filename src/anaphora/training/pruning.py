"""Cutting a multilingual vocabulary down to what some languages need."""

import json
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from tokenizers import Tokenizer
from torch import nn

from anaphora.engines.learned.pieces import Vocabulary
from anaphora.model import SettingsError
from anaphora.training.examples import Example
from anaphora.training.model import Model


def prune(model: Model, examples: Iterable[Example], size: int) -> None:
    """Keep `size` pieces: single Latin characters, those the texts use, then the likeliest."""
    content = json.loads(model.vocabulary.tokenizer.to_str())
    pieces = content["model"]["vocab"]
    if len(pieces) <= size:
        return
    if content["model"]["type"] != "Unigram":
        raise SettingsError("only a SentencePiece vocabulary is pruned", "Leave `vocabulary` out.")
    used: Counter[int] = Counter()
    for example in examples:
        used.update(model.vocabulary.encode(example.words).ids.tolist())
    frame = model.vocabulary.opening + model.vocabulary.closing
    # Special pieces come first, and keep their ids because the tokenizer's template names them.
    fixed = max(*frame, content["model"]["unk_id"]) + 1

    def worth(index: int) -> tuple[bool, int, bool, float]:
        text, score = pieces[index]
        latin = all(c < "\u0250" or unicodedata.category(c)[0] == "P" or c == "▁" for c in text)
        return latin and len(text) == 1, used[index], latin, score

    kept = [*range(fixed), *sorted(sorted(range(fixed, len(pieces)), key=worth)[fixed - size :])]
    content["model"]["vocab"] = [pieces[index] for index in kept]
    content["added_tokens"] = [token for token in content["added_tokens"] if token["id"] < fixed]
    model.vocabulary = Vocabulary(Tokenizer.from_str(json.dumps(content)))
    encoder = model.network.reader.encoder
    table = encoder.get_input_embeddings()
    rows = table.weight.detach()[kept]
    smaller = nn.Embedding(size, table.embedding_dim, table.padding_idx, _weight=rows)
    encoder.set_input_embeddings(smaller)
    encoder.config.vocab_size = size
    settings = model.description.encoder | {"vocab_size": size}
    model.description = replace(model.description, encoder=settings)
