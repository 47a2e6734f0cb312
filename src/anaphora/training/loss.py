"""What training minimises: errors in finding mentions, classing them and linking them."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, pad

from anaphora.engines.learned.network.modules import NEVER, Network, entity_scores, pooled
from anaphora.engines.learned.spans import WIDEST
from anaphora.model import FORMS, SCHEMES
from anaphora.training.batches import Batch, Reading, by_word, encode
from anaphora.training.examples import (
    CHANCE,
    ENTITY,
    FIRST,
    FORM,
    LAST,
    RIVAL,
    SHARE,
    SPAN,
    STATE_UNIT,
    TYPE,
    WHOLE,
)

_RIVALS_PER_PIECE = 0.1


def losses(network: Network, batch: Batch, matching: float = 0) -> Tensor:
    """The span, class, antecedent and entity losses per mention, averaged over the schemes.

    Last comes the error in a teacher's states, times `matching`.
    """
    states = encode(network, batch)
    numbers = torch.arange(len(SCHEMES), device=states.device)
    parts, weights = [], []
    for number, scheme in enumerate(SCHEMES):
        if f"{scheme}.rows" not in batch:
            continue
        rows, labels = batch[f"{scheme}.rows"], batch[f"{scheme}.labels"]
        reading = Reading(network, batch, states.index_select(0, rows), rows, numbers[number, None])
        count = (labels[..., ENTITY] >= 0).sum().clamp(min=1)
        scores = reading.span_scores()
        doubts = batch[f"{scheme}.doubts"]
        truth = _by_span(labels, torch.ones_like(labels[..., ENTITY]), scores).float()
        chances = _by_span(doubts, doubts[..., CHANCE], scores) / WHOLE
        wanted = torch.where(chances > 0, chances, truth)
        wrong = binary_cross_entropy_with_logits(scores, wanted, reduction="none")
        partial = batch["partial"][rows]
        unmarked = scores.detach() + NEVER * truth
        if scheme == "ontonotes":
            labels = _with_rivals(labels, unmarked, batch["lengths"][rows] * ~partial)
        spans = labels[..., SPAN].clamp(min=0)
        pairs, classes = reading.compare(spans, _numbers(spans, unmarked, partial))
        found = (wrong * (scores > NEVER) * ~partial[:, None, None]).sum()
        links = _linking(pairs, labels, *_second_choices(doubts, labels, scores))
        parts.append(torch.stack([found, _classing(classes, labels), *links]) / count)
        weights.append(batch["lengths"][rows].sum())
    shares = torch.stack(weights).float()
    decisions = (torch.stack(parts) * (shares / shares.sum())[:, None]).sum(0)
    return torch.cat([decisions, matching * _mismatch(network, states, batch)[None]])


def _mismatch(network: Network, states: Tensor, batch: Batch) -> Tensor:
    """The mean squared error of the states that a teacher gave (Romero and colleagues 2015)."""
    if network.matcher is None or "states" not in batch:
        return torch.zeros((), device=states.device)
    wanted = batch["states"] / STATE_UNIT
    own = network.matcher(by_word(states, batch)[batch["taught"], : wanted.shape[1]])
    errors = (own.float() - wanted).square().mean(2) * wanted.any(2)
    mean: Tensor = errors.sum() / batch["ends"].any(2).sum().clamp(min=1)
    return mean


def _places(rows: Tensor) -> Tensor:
    """Where spans stand among the flattened span scores. Padding is below 0."""
    return rows[..., FIRST] * (WIDEST - 1) + rows[..., LAST]


def _by_span(rows: Tensor, values: Tensor, scores: Tensor) -> Tensor:
    """Each row's value at its span, in the shape of `scores`, and 0 elsewhere."""
    places, flat = _places(rows), torch.zeros_like(scores, dtype=values.dtype).flatten(1)
    spread = flat.scatter_reduce(1, places.clamp(min=0), values * (places >= 0), "amax")
    return spread.view_as(scores)


def _second_choices(doubts: Tensor, labels: Tensor, scores: Tensor) -> tuple[Tensor, Tensor]:
    """For each label, a teacher's second likeliest entity and its share, which may be 0."""
    rivals, shares = (
        _by_span(doubts, values, scores).flatten(1).gather(1, _places(labels).clamp(min=0))
        for values in (doubts[..., RIVAL] + 1, doubts[..., SHARE])
    )
    return rivals - 1, shares / WHOLE


def _numbers(spans: Tensor, unmarked: Tensor, partial: Tensor) -> Tensor:
    """Each mention's place in its text, counting those that a partial corpus seems to leave out."""
    starting = (unmarked > 0).sum(2) * partial[:, None]
    skipped = (starting.cumsum(1) - starting).gather(1, spans[..., 0])
    return torch.arange(spans.shape[1], device=spans.device) + skipped


def _with_rivals(labels: Tensor, scores: Tensor, lengths: Tensor) -> Tensor:
    """Add the likeliest other spans as singletons, which this scheme leaves unmarked."""
    count = -(-int(_RIVALS_PER_PIECE * scores.shape[1] + 1) // 8) * 8
    best, places = scores.flatten(1).topk(count)
    ranks = torch.arange(count, device=scores.device)
    firsts = places // WIDEST
    unknown = torch.full_like(firsts, -1)
    entities = labels[..., ENTITY].max() + 1 + ranks.expand_as(firsts)
    rivals = torch.stack([firsts, firsts + places % WIDEST, entities, unknown, unknown], 2)
    wanted = (best > NEVER / 2) & (ranks < _RIVALS_PER_PIECE * lengths[:, None])
    labels = torch.cat([labels, torch.where(wanted[..., None], rivals, -1)], 1)
    order = labels[..., FIRST] * 2 * WIDEST - labels[..., LAST] + (labels[..., ENTITY] < 0) * 2**40
    return labels.gather(1, order.argsort(1)[..., None].expand_as(labels))


def _classing(classes: Tensor, labels: Tensor) -> Tensor:
    logits, labels = classes.flatten(0, 1), labels.flatten(0, 1)
    forms = cross_entropy(
        logits[:, : len(FORMS)], labels[:, FORM], ignore_index=-1, reduction="sum"
    )
    types = cross_entropy(
        logits[:, len(FORMS) :], labels[:, TYPE], ignore_index=-1, reduction="sum"
    )
    return 0.25 * (forms + types)


def _linking(pairs: Tensor, labels: Tensor, rivals: Tensor, shares: Tensor) -> Tensor:
    gold = labels[..., ENTITY]
    real = gold >= 0
    earlier = (real[:, :, None] & real[:, None]).tril(-1)
    same = earlier & (gold[:, :, None] == gold[:, None])
    attraction = torch.where(earlier, pairs[:, 0], NEVER)
    entities = _history(attraction.detach(), same)
    scores = entity_scores(pairs, entities, earlier.float())
    sizes = pooled(earlier.float(), entities).clamp(min=1)

    def cost(right: Tensor, weights: Tensor) -> Tensor:
        by_antecedent = _marginal(attraction, right.float())
        by_entity = _marginal(scores, pooled(right.float(), entities) / sizes)
        return (torch.stack([0.5 * by_antecedent, 0.75 * by_entity]) * weights).sum((1, 2))

    return cost(same, 1 - shares) + cost(earlier & (rivals[:, :, None] == gold[:, None]), shares)


def _history(attraction: Tensor, same: Tensor) -> Tensor:
    """Each mention's entity: by the key in half of the texts, and as predicted in the others.

    An engine meets its own mistakes in memory, so it must be trained on some.
    """
    own = torch.arange(same.shape[1], device=same.device)
    best, guess = attraction.max(2)
    known, first = same.byte().max(2)
    predicted = torch.rand(len(same), 1, device=same.device) < 0.5
    parents = torch.where(predicted, guess.where(best > 0, own), first.where(known > 0, own))
    for _ in range(same.shape[1].bit_length()):
        parents = parents.gather(1, parents)
    return parents


def _marginal(scores: Tensor, credit: Tensor) -> Tensor:
    """Minus the log of the credited probability, where a mention with no credit should be new."""
    scores = pad(scores, (1, 0))
    credit = torch.cat([(credit.sum(2, keepdim=True) == 0).float(), credit], 2)
    right = torch.where(credit > 0, scores + credit.clamp(min=1e-6).log(), NEVER)
    return scores.logsumexp(2) - right.logsumexp(2)
