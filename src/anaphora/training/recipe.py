"""What to train on, and how."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from anaphora.model import Scheme

Code = Annotated[str, Field(pattern="^[a-z]{2,3}$")]
"""Any language can be trained for, whether or not it has a folder."""


class CorpusEntry(BaseModel):
    """A recipe's line for one corpus, which is a file or folder in any format that we read."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    path: str
    scheme: Scheme = "all"
    language: Code | None = None
    """The recipe's own, unless this corpus is in another language."""
    weight: float = Field(default=1.0, gt=0)
    """How often its words are drawn, against those of the other corpora."""
    encoding: str | None = None
    partial: bool = False
    """It marks only some mentions, so it teaches links and not which spans are mentions."""
    trim: bool = False
    """Leave out the commas, brackets and like marks at the edges of its mentions."""
    threshold: float | None = None
    """The span score from which the model will take a mention, in this language and scheme."""
    words: int | None = Field(default=None, ge=1)
    """Of raw text, about how many words the teacher labels. They come from all over it."""
    passage: int = Field(default=1200, ge=5, le=2400)
    """Of raw text, about how many words the teacher sees at once."""
    teacher: Path | None = None
    """The recipe's own, unless another model labels this raw text."""
    text_field: str | None = None
    """Where raw text is JSON Lines or CSV, the field that holds it."""
    markup: str | None = None


class Recipe(BaseModel):
    """The content of a recipe file. docs/training.md describes each key."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    format_version: Literal[1] = 1
    language: Code | None = None
    any_language: bool = False
    encoder: str | None = None
    revision: str | None = None
    """Of the Hugging Face encoder that `encoder` or `restore` names."""
    start: str | None = None
    layers: int | None = Field(default=None, ge=1)
    adapters: int | None = Field(default=None, ge=1)
    frozen: int = Field(default=0, ge=0)
    borrow_heads: bool = False
    int8: bool = False
    vocabulary: int | None = Field(default=None, ge=100)
    restore: str | None = None
    window: int | None = Field(default=None, ge=32)
    context: int | None = Field(default=None, ge=0)
    train: list[CorpusEntry] = []
    dev: list[CorpusEntry] = []
    raw: list[CorpusEntry] = []
    teacher: Path | None = None
    states: float = Field(default=0, ge=0)
    epochs: float = Field(default=10, gt=0)
    steps: int | None = Field(default=None, ge=1)
    minutes: float | None = Field(default=None, gt=0)
    batch: int = Field(default=2000, ge=50)
    rate: float | None = Field(default=None, gt=0)
    head_rate: float | None = Field(default=None, gt=0)
    dropout: float = Field(default=0.1, ge=0, lt=1)
    augment: bool = True
    pronouns: float = Field(default=0, ge=0, le=1)
    blends: list[Annotated[float, Field(gt=0, le=1)]] = []
    blend_with: Path | None = None
    export: bool = True
    seed: int = Field(default=0, ge=0)

    def rates(self) -> tuple[float, float]:
        """The learning rates of the encoder and the heads: lower when they are trained already."""
        encoder, heads = (1.5e-4, 1e-3) if self.encoder else (4e-5, 2e-4)
        if self.adapters:
            encoder = 4e-4
        if self.borrow_heads:
            heads = 3e-4
        return self.rate or encoder, self.head_rate or heads
