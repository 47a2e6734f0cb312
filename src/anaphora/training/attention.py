"""Attention as a processor runs it fastest, in training and in ONNX Runtime."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface, AttentionMaskInterface

_PLAIN = ("bert", "roberta", "xlm-roberta", "camembert")
"""Encoders whose attention has no window, rotation or position bias."""


class _Fused(torch.autograd.Function):
    """Exported as ONNX Runtime's fused operator, which stays within the processor's cache."""

    @staticmethod
    def forward(context: Any, query: Tensor, key: Tensor, value: Tensor, heads: int) -> Tensor:
        q, k, v = (t.reshape(*t.shape[:2], heads, -1).transpose(1, 2) for t in (query, key, value))
        return scaled_dot_product_attention(q, k, v).transpose(1, 2).flatten(2)

    @staticmethod
    def symbolic(graph: Any, query: Any, key: Any, value: Any, heads: int) -> Any:
        fused = graph.op("com.microsoft::MultiHeadAttention", query, key, value, num_heads_i=heads)
        return fused.setType(query.type())


def _attend(
    module: Any, query: Tensor, key: Tensor, value: Tensor, *_: Any, **__: Any
) -> tuple[Tensor, None]:
    config = module.config
    joined = (t.transpose(1, 2).reshape(1, -1, config.hidden_size) for t in (query, key, value))
    return _Fused.apply(*joined, config.num_attention_heads), None  # type: ignore[no-untyped-call]


def _multiply(
    module: Any, query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, **_: Any
) -> tuple[Tensor, None]:
    scores = (query * query.shape[-1] ** -0.5) @ key.transpose(2, 3)
    if mask is not None:
        scores = scores + torch.where(mask[:, :, :1], 0.0, -1e4).to(scores.dtype)
    return (scores.softmax(-1) @ value).transpose(1, 2).contiguous(), None


def use_plain_products(encoder: Any) -> None:
    """With bfloat16 on a processor, these are twice as fast as torch's fused attention."""
    if encoder.config.model_type in _PLAIN:
        AttentionInterface.register("products", _multiply)
        AttentionMaskInterface.register("products", AttentionMaskInterface()["sdpa"])
        encoder.set_attn_implementation("products")


def prepare_for_export(encoder: Any) -> None:
    """Make an encoder's attention traceable for one unpadded window."""
    AttentionInterface.register("onnx", _attend)
    encoder.set_attn_implementation("onnx" if encoder.config.model_type in _PLAIN else "eager")
