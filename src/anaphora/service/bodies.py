"""What request bodies are made of, and a text as they give it: a string or a file's content."""

import base64
import binascii
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator
from starlette.exceptions import HTTPException

from anaphora.api.inputs import as_document, with_markup
from anaphora.documents import KINDS, is_textual, markup_named
from anaphora.lang import LANGUAGES
from anaphora.model import Document, InputError

LONGEST_TEXT = 2_000_000
"""Characters in a text to resolve: a little more than *Middlemarch*."""
SHORT_TEXT = 10_000
"""Characters in a request that is never kept waiting by longer ones."""

_BINARY = [kind for kind in KINDS if not is_textual(kind) and kind != "mail"]

if TYPE_CHECKING:
    KnownLanguage = str
else:
    KnownLanguage = Literal[LANGUAGES]

LanguageCode = Annotated[
    str | None, Field(description="An ISO 639 code that the model reads. Detected when not given.")
]


def _decoded(content: bytes) -> bytes:
    try:
        return base64.b64decode(b"".join(content.split()), validate=True)
    except binascii.Error:
        raise ValueError("this is not base64") from None


# pydantic's own type passes over what is not base64, and would make nonsense of a plain text.
Content = Annotated[bytes, AfterValidator(_decoded)]


class Request(BaseModel):
    """A body that has no unknown fields."""

    model_config = ConfigDict(extra="forbid")


def example(**body: Any) -> ConfigDict:
    """The configuration of a request that shows this body in OpenAPI and on the API tab."""
    return ConfigDict(json_schema_extra={"examples": [body]})


class Given(Request):
    """Either `text` or `file`."""

    text: str | None = Field(
        None,
        description=f"At most {LONGEST_TEXT:,} characters.",
        json_schema_extra={"maxLength": LONGEST_TEXT},
    )
    file: Content | None = Field(
        None, description="In place of the text, a file's content in base64. It needs a markup."
    )
    markup: str | None = Field(
        None, description=f"What it is written in: text, {', '.join(KINDS)}."
    )

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if self.text is None and self.file is None:
            raise ValueError("text: Field required")
        if self.text is not None and self.file is not None:
            raise ValueError("Give a text or a file, and not both")
        if self.file is not None and not self.markup:
            raise ValueError("markup: Field required with a file, such as docx or text")
        return self

    def document(self) -> Document:
        """The document, as `Resolver.resolve` takes it."""
        if self.file is None and self.markup and markup_named(self.markup) in _BINARY:
            cause = f"a text cannot be {self.markup}"
            raise InputError(cause, "Send its content as `file`, in base64.")
        source = (self.text or "") if self.file is None else self.file
        return as_document(with_markup(source, self.markup), None, None)

    def to_resolve(self) -> Document:
        """The document, unless it is too long to be resolved here."""
        document = self.document()
        _check_length(document.text)
        return document

    def size(self) -> int:
        """About how many characters there are to resolve, told without reading a file.

        Raises:
            HTTPException: If that is surely too many.
        """
        kind = markup_named(self.markup or "text")
        if self.file is None and kind != "mail":
            _check_length(self.text or "")
        size = len(self.file or self.text or "")
        # A small archive may hold a long text.
        return max(size, SHORT_TEXT + 1) if kind in _BINARY else size


def _check_length(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise HTTPException(
            413,
            f"The text has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}. "
            "Cut it, or use the command line.",
        )
