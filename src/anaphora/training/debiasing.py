"""Taking gender out of the embeddings of English nouns that imply none."""

import torch

from anaphora.training.augmentation import COUPLES, roles
from anaphora.training.model import Model


@torch.no_grad()
def neutralise(model: Model) -> None:
    """Put every role that is one piece at the same place along the direction from *she* to *he*."""
    table = model.network.reader.encoder.get_input_embeddings().weight
    piece = model.vocabulary.whole_piece
    couples = [ids for couple in COUPLES if None not in (ids := [*map(piece, couple)])]
    neutral = [found for role in roles() if (found := piece(role)) is not None]
    if not couples or not neutral:
        return
    male, female = table[torch.tensor(couples)].mean(0)
    direction = torch.nn.functional.normalize(male - female, dim=0)
    leanings = table[neutral] @ direction
    table[neutral] -= (leanings - leanings.mean())[:, None] * direction
