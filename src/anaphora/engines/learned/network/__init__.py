"""The network in torch, which training fits and a GPU runs. Nothing else needs torch."""
