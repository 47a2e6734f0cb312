"""The learned engine's network. Its three parts become the three graphs of a model."""

from contextlib import ExitStack
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, relu

from anaphora.engines.learned.network.adapters import layers_of
from anaphora.engines.learned.pieces import CODE_BITS, FEATURES
from anaphora.engines.learned.spans import WIDEST
from anaphora.model import ENTITY_TYPES, FORMS, SCHEMES

NEVER = -1e4
"""The score of what cannot be."""
_SPAN = 128
_MENTION = 512
_HEADS, _HEAD = 12, 32
_POOLS = 3
_PAIR = 64
_RELATIONS = 17


class Attributes(NamedTuple):
    """The columns that place a mention: its number, then those of `Pieces.attributes`."""

    number: Tensor
    first: Tensor
    last: Tensor
    sentence: Tensor
    paragraph: Tensor
    quotation: Tensor
    speaker: Tensor
    wording: Tensor


class Projection(nn.Module):
    """Standardises an encoder's states, and maps them to the size that the heads read."""

    centre: Tensor
    spread: Tensor

    def __init__(self, size: int, width: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(size))
        self.register_buffer("spread", torch.ones(size))
        self.linear = nn.Linear(size, width)

    def forward(self, states: Tensor) -> Tensor:
        projected: Tensor = self.linear((states - self.centre) / self.spread)
        return projected


class Reader(nn.Module):
    """The encoder, which also sees each piece's case, boundary and quotation state.

    They enter above its `frozen` layers, through which no gradient then has to pass.
    """

    def __init__(self, encoder: Any, width: int | None, frozen: int) -> None:
        super().__init__()
        if hasattr(encoder, "pooler"):
            encoder.register_module("pooler", None)
        self.encoder, self._frozen = encoder, frozen
        size = encoder.config.hidden_size
        entry = size if frozen else encoder.get_input_embeddings().embedding_dim
        self.features = nn.Embedding(FEATURES, entry)
        self.projection = Projection(size, width) if width else None
        nn.init.normal_(self.features.weight, std=0.002)

    def forward(self, ids: Tensor, features: Tensor, mask: Tensor | None = None) -> Tensor:
        """States [window, piece, size], from ids [window, piece] and three features each."""
        inputs, added = self.encoder.get_input_embeddings()(ids), self.features(features).sum(2)
        with ExitStack() as stack:
            if self._frozen:
                below = layers_of(self.encoder)[self._frozen - 1]
                stack.enter_context(below.register_forward_hook(lambda _, __, out: out + added))
            else:
                inputs = inputs + added
            states: Tensor = self.encoder(inputs_embeds=inputs, attention_mask=mask)[0]
        return self.projection(states) if self.projection else states


class SpanScorer(nn.Module):
    """Scores every span as a mention, from its first and last piece."""

    def __init__(self, size: int, dropout: float) -> None:
        super().__init__()
        self.hidden = nn.Linear(size, 2 * size)
        self.scheme = nn.Embedding(len(SCHEMES), 2 * size)
        self.start, self.end = nn.Linear(size, _SPAN), nn.Linear(size, _SPAN)
        self.width = nn.Parameter(-3 - torch.log1p(torch.arange(WIDEST)))
        self.dropout = nn.Dropout(dropout)
        nn.init.normal_(self.scheme.weight, std=0.3)

    def forward(self, states: Tensor, edges: Tensor, scheme: Tensor) -> Tensor:
        """Logits by text, first piece and width."""
        hidden = self.dropout(gelu(self.hidden(states) + self.scheme(scheme)))
        size = self.start.in_features
        starts, ends = self.start(hidden[..., :size]), self.end(hidden[..., size:])
        table = starts @ ends.transpose(1, 2)
        places = torch.arange(states.shape[1], device=states.device)
        lasts = places[:, None] + torch.arange(WIDEST, device=states.device)
        inside = lasts < states.shape[1]
        lasts = lasts * inside
        scores = table.gather(2, lasts.expand(states.shape[0], -1, -1)).float()
        possible = inside & (edges[:, 0, :, None] == edges[:, 1][:, lasts])
        return torch.where(possible, scores * _SPAN**-0.25 + self.width, NEVER)


class MentionEncoder(nn.Module):
    """Gives each mention a form, a type, and the vectors by which it is compared."""

    def __init__(self, size: int, dropout: float) -> None:
        super().__init__()
        self.attention = nn.Linear(size, _POOLS)
        self.hidden = nn.Linear(3 * size, _MENTION)
        self.scheme = nn.Embedding(len(SCHEMES), _MENTION)
        self.width = nn.Embedding(16, _MENTION)
        self.norm = nn.LayerNorm(_MENTION)
        self.query = nn.Linear(_MENTION, _HEADS * _HEAD + _PAIR + 1)
        self.key = nn.Linear(_MENTION, _HEADS * _HEAD + _PAIR + 1)
        self.classes = nn.Linear(_MENTION, len(FORMS) - 1 + len(ENTITY_TYPES))
        self.dropout = nn.Dropout(dropout)
        nn.init.normal_(self.scheme.weight, std=0.3)
        nn.init.normal_(self.width.weight, std=0.1)

    def forward(
        self, states: Tensor, codes: Tensor, spans: Tensor, scheme: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Its vector as an anaphor, its vector as an antecedent, and form and type logits."""
        firsts, lasts = spans[..., :1], spans[..., 1:]
        places = torch.arange(states.shape[1], device=states.device)
        outside = ((places < firsts) | (places > lasts)).to(states.dtype) * NEVER
        salience = self.attention(states).transpose(1, 2)
        weights = (salience[:, :, None] + outside[:, None]).softmax(3)
        ends = [states.gather(1, at.expand(-1, -1, states.shape[2])) for at in (firsts, lasts)]
        hidden = self.hidden(torch.cat([*ends, weights[:, 0] @ states], 2))
        hidden = hidden + self.scheme(scheme) + self.width((lasts - firsts)[..., 0].clamp(max=15))
        hidden = self.dropout(self.norm(gelu(hidden)))
        # Hashed words are nearly orthogonal, so these dot products measure shared wording.
        wording = weights @ (2 * codes[:, None].float() - 1)
        wording = wording * (wording.square().sum(3, keepdim=True) + 1e-3).rsqrt()
        wording = wording.transpose(1, 2).flatten(2).to(states.dtype)
        query, key = (torch.cat([wording, side(hidden)], 2) for side in (self.query, self.key))
        return query, key, self.classes(hidden)


class PairScorer(nn.Module):
    """Three scores for a mention and an earlier one: attraction, affinity and conflict."""

    def __init__(self) -> None:
        super().__init__()
        channels = _POOLS + _HEADS + _RELATIONS
        self.hidden = nn.Parameter(torch.randn(_PAIR, channels) * channels**-0.5)
        self.output = nn.Parameter(torch.randn(3, _PAIR) * 0.05)
        self.direct = nn.Parameter(torch.randn(3, channels) * 0.01)
        self.bias = nn.Parameter(torch.tensor([-1.0, 0.0, -3.0]))
        with torch.no_grad():
            self.direct[0, :_POOLS] += 1
            self.direct[0, _POOLS : _POOLS + _HEADS] += 0.3

    def forward(self, query: Tensor, key: Tensor, later: Tensor, earlier: Tensor) -> Tensor:
        """Scores by text, kind, anaphor and antecedent. The last two arguments are attributes."""
        cut, end = _POOLS * CODE_BITS, _POOLS * CODE_BITS + _HEADS * _HEAD
        wording = _products(query[..., :cut], key[..., :cut], _POOLS, CODE_BITS)
        meaning = _products(query[..., cut:end] * _HEAD**-0.5, key[..., cut:end], _HEADS, _HEAD)
        relations = _relations(later, earlier, meaning.dtype)
        channels = torch.cat([wording, meaning, *relations], 1).flatten(2)
        texts, rows, columns = query.shape[0], query.shape[1], key.shape[1]
        anaphor = query[..., end:].transpose(1, 2)[..., None].to(meaning.dtype)
        antecedent = key[..., end:].transpose(1, 2)[:, :, None].to(meaning.dtype)
        hidden = (self.hidden[None] @ channels).reshape(texts, _PAIR, rows, columns)
        hidden = relu(hidden + anaphor[:, :_PAIR] + antecedent[:, :_PAIR]).flatten(2)
        scores = (self.output[None] @ hidden).float() + (self.direct[None] @ channels).float()
        scores = (scores + self.bias[:, None]).reshape(texts, 3, rows, columns)
        attraction = scores[:, :1] + anaphor[:, _PAIR:] + antecedent[:, _PAIR:]
        return torch.cat([attraction, scores[:, 1:]], 1)


def _products(query: Tensor, key: Tensor, heads: int, size: int) -> Tensor:
    query = query.reshape(query.shape[0], -1, heads, size).permute(0, 2, 1, 3)
    return query @ key.reshape(key.shape[0], -1, heads, size).permute(0, 2, 3, 1)


def _relations(later: Tensor, earlier: Tensor, dtype: torch.dtype) -> list[Tensor]:
    """Each is [text, 1, anaphor, antecedent], from attributes [text, mention, column]."""
    columns = range(len(Attributes._fields))
    one = Attributes(*(later[:, None, :, None, column] for column in columns))
    other = Attributes(*(earlier[:, None, None, :, column] for column in columns))
    mentions, pieces, _, sentences, paragraphs, quotations, speakers, wording = (
        (a - b).abs() for a, b in zip(one, other, strict=True)
    )
    quoted = (one.quotation > 0) & (other.quotation > 0)
    spoken = (one.speaker > 0) & (other.speaker > 0)
    # Distances are capped at what training sees, so a whole book brings nothing new.
    relations = [
        (mentions.clamp(max=300) + 1).log() / 2 - 1.5,
        2 / (mentions + 1),
        (pieces.clamp(max=1500) + 1).log() / 2 - 2.5,
        (sentences.clamp(max=60) + 1).log() - 2,
        sentences == 0,
        sentences == 1,
        one.first <= other.last,
        pieces == 0,
        wording == 0,
        (one.paragraph > 0) & (paragraphs == 0),
        paragraphs == 1,
        paragraphs == 2,
        quoted & (quotations == 0),
        quoted & (quotations == 1),
        quoted & (quotations == 2),
        spoken & (speakers == 0),
        spoken & (speakers > 0),
    ]
    return [relation.to(dtype) for relation in relations]


class Network(nn.Module):
    """All the parts, around any Hugging Face encoder."""

    def __init__(
        self, encoder: Any, dropout: float = 0.1, width: int | None = None, frozen: int = 0
    ) -> None:
        super().__init__()
        size = width or encoder.config.hidden_size
        self.reader = Reader(encoder, width, frozen)
        self.spans = SpanScorer(size, dropout)
        self.mentions = MentionEncoder(size, dropout)
        self.pairs = PairScorer()
        self.matcher: Projection | None = None
        """Maps its states to a teacher's, only while it learns them."""

    def own_state(self) -> dict[str, Tensor]:
        """Its tensors on the CPU, less the frozen weights of a public encoder."""
        frozen = {name for name, weight in self.named_parameters() if not weight.requires_grad}
        return {n: t.cpu().contiguous() for n, t in self.state_dict().items() if n not in frozen}

    def load_own_state(self, state: dict[str, Tensor]) -> None:
        """Load what `own_state` gave."""
        frozen = {name: t for name, t in self.named_parameters() if not t.requires_grad}
        self.load_state_dict(frozen | state)


def entity_scores(pairs: Tensor, entities: Tensor, earlier: Tensor) -> Tensor:
    """Each mention's logit for each entity, against 0 for a new one.

    `entities` names each antecedent's entity by a mention's index, and `earlier` masks the pairs
    that count. One attractive mention draws, all are averaged, and one conflict repels.
    """
    attraction, affinity, conflict = pairs.unbind(1)
    terms = (attraction.clamp(-40, 40).exp(), affinity, conflict.clamp(max=20).exp())
    *sums, sizes = (pooled(term * earlier, entities) for term in (*terms, 1.0))
    counts = sizes.clamp(min=1)
    scores = (sums[0] + 1e-20).log() + sums[1] / counts - (sums[2] / counts).log1p()
    return torch.where(sizes > 0, scores, NEVER)


def pooled(values: Tensor, entities: Tensor) -> Tensor:
    """Sums over the antecedents of each entity."""
    return torch.zeros_like(values).scatter_add(2, entities[:, None].expand_as(values), values)
