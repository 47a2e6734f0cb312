import json
import re

import pytest

PEOPLE = [("Ada", "She"), ("Bob", "He"), ("Eve", "She"), ("Tom", "He")]


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "toy.jsonlines"
    lines = [
        {
            "doc_key": f"{one}-{other}",
            "sentences": [[one, "met", other, "."], [pronoun, "left", "."]],
            "clusters": [[[0, 0], [4, 4]], [[2, 2]]] if first else [[[0, 0]], [[2, 2], [4, 4]]],
        }
        for one, own in PEOPLE
        for other, theirs in PEOPLE
        if own != theirs
        for first, pronoun in ((True, own), (False, theirs))
    ]
    for number, line in enumerate(lines):
        line["doc_key"] += str(number)
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


@pytest.fixture(scope="session")
def encoder(tmp_path_factory, corpus):
    """A tiny untrained encoder with a SentencePiece vocabulary, as a Hugging Face folder."""
    import tokenizers
    import torch
    import transformers

    words = sorted(set(re.findall("[A-Za-z]+", corpus.read_text())))
    pieces = ["<s>", "<pad>", "</s>", "<unk>", ".", *(f"▁{word}" for word in words)]
    pieces += [f"▁unused{number}" for number in range(200)]
    tokenizer = tokenizers.Tokenizer(tokenizers.models.Unigram([(p, -1.0) for p in pieces], 3))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Metaspace()
    tokenizer.post_processor = tokenizers.processors.TemplateProcessing(
        "<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=128,
    )
    folder = tmp_path_factory.mktemp("encoder")
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    return folder
