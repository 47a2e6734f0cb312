"""The shapes of the answers, for the OpenAPI description."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class _Answer(BaseModel):
    model_config = ConfigDict(extra="allow")


class Mention(_Answer):
    """Offsets are half-open, and count code points in the text."""

    start: int
    end: int
    text: str
    confidence: float | None = None


class Entity(_Answer):
    """The mentions of one referent, in text order."""

    id: str
    name: str
    type: str | None = None
    mentions: list[Mention]


class Resolved(_Answer):
    """A document in anaphora's JSON format."""

    format_version: int
    id: str | int
    language: str
    signature: str
    text: str
    entities: list[Entity]


class Edit(_Answer):
    """`original`, at `start:end`, became `replacement`, at `new_start:new_end`."""

    start: int
    end: int
    original: str
    new_start: int
    new_end: int
    replacement: str
    entity: str


class Rewritten(_Answer):
    """The rewritten text. Every character outside the edits is the original's."""

    format_version: int
    id: str | int
    text: str = Field(description="The text as it was sent, or as it was taken from the file.")
    rewritten: str
    edits: list[Edit]
    rewritten_chunks: list[str] | None = None
    file: str | None = Field(
        None,
        description="For a file, the rewritten one in base64. That of a PDF or a mail is its text.",
    )


class Standalone(_Answer):
    """The question with names for its pronouns."""

    standalone: str
    topic: str | None = Field(description="What the question is about and does not name.")
    query: str = Field(description="The two together, for a search.")
    edits: list[Edit]


class Role(_Answer):
    """A character, as `anaphora cast --to json` gives it."""

    name: str
    aliases: list[str]
    mentions: int
    gender: str | None


class Cast(_Answer):
    """The characters, the most mentioned first."""

    id: str | int
    characters: list[Role]


class Quotation(_Answer):
    """Direct speech at `start:end`, as `anaphora quotes --to json` gives it."""

    start: int
    end: int
    text: str
    speaker: str | None
    addressee: str | None
    confidence: float | None


class Quotes(_Answer):
    """The quotations, in text order."""

    id: str | int
    quotations: list[Quotation]


class Linked(BaseModel):
    """An id for each name, in order. Names with one id stand for one entity."""

    ids: list[str]


class Failed(BaseModel):
    """A document of a batch that was refused, with the status that it would have had alone."""

    id: str | int
    error: str
    status: int


class ResolvedBatch(BaseModel):
    """An answer for each document, in order."""

    documents: list[Resolved | Failed]


class RewrittenBatch(BaseModel):
    """An answer for each document, in order."""

    documents: list[Rewritten | Failed]


class Health(BaseModel):
    """The models are loaded."""

    status: Literal["ok"]
    version: str
    engine: str
    workers: int


class Refusal(BaseModel):
    """The cause and its remedy."""

    detail: str
