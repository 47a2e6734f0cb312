"""Steps for LangChain: a transformer of documents, and a runnable that gives a query."""

# ruff: noqa: E402

import os
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any

from anaphora.integrations import steps
from anaphora.model import InputError, require_extra

require_extra("langchain", "langchain_core")

from langchain_core.documents import BaseDocumentTransformer, Document
from langchain_core.runnables import RunnableConfig, RunnableSerializable

__all__ = ["CoreferenceSplitter", "StandaloneQuery"]


class CoreferenceSplitter(BaseDocumentTransformer):
    """Splits documents as `splitter` does, with names for the pronouns of each chunk.

    Each chunk's metadata gains `anaphora_original` and `anaphora_edits`.

    Args:
        splitter: Any text splitter, also one that has only `split_text`.
        language: An ISO 639 code. When not given it is detected for each document.
        model: A model's folder or name.
        markup: What the documents are written in, such as `markdown` or `html`. Markdown is also
            known by the splitter's name, or by the suffix of the metadata's `source`.
        min_confidence: Leave a pronoun whose name is less sure than this.
        index: The file of an `anaphora.Index`. The documents are added to it, and each chunk gains
            `anaphora_entities`, the ids of the entities that it mentions.
    """

    def __init__(
        self,
        splitter: Any,
        *,
        language: str | None = None,
        model: str | None = None,
        markup: str | None = None,
        min_confidence: float | None = None,
        index: str | os.PathLike[str] | None = None,
    ) -> None:
        self.splitter = splitter
        self.language, self.model = language, model
        self.markup, self.min_confidence = markup, min_confidence
        self.index = None if index is None else os.fspath(index)

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        """The chunks of all the documents, in order."""
        return self.split_documents(documents)

    def split_documents(self, documents: Iterable[Document]) -> list[Document]:
        """The same, under the name that a text splitter has for it."""
        documents = list(documents)
        texts = ((document.page_content, self._markup(document)) for document in documents)
        known = steps.linked(self.index, steps.resolver(self.language, self.model), texts)
        return [chunk for document in documents for chunk in self._chunks(document, known)]

    def split_text(self, text: str) -> list[str]:
        """The chunks of one text, without their metadata."""
        return [chunk.page_content for chunk in self._chunks(Document(text), None)]

    def _markup(self, document: Document) -> str | None:
        return self.markup or steps.markup_of(self.splitter, document.metadata)

    def _chunks(self, document: Document, known: steps.Linked | None) -> list[Document]:
        pieces = self._split(document)
        named = steps.named_chunks(
            steps.resolver(self.language, self.model),
            document.page_content,
            [piece.page_content for piece in pieces],
            self._markup(document),
            self.min_confidence,
            known,
        )
        return [
            Document(
                text, id=piece.id, metadata=deepcopy(document.metadata) | piece.metadata | added
            )
            for piece, (text, added, *_) in zip(pieces, named, strict=True)
        ]

    def _split(self, document: Document) -> list[Document]:
        if hasattr(self.splitter, "transform_documents"):
            return list(self.splitter.transform_documents([document]))
        pieces = self.splitter.split_text(document.page_content)
        return [Document(piece) if isinstance(piece, str) else piece for piece in pieces]


class StandaloneQuery(RunnableSerializable[Mapping[str, Any], str]):
    """From `{"chat_history": [...], "input": "..."}` to a query that a retriever can take.

    `history_key` and `input_key` name those two entries. `language`, `model` and `min_confidence`
    are as for `anaphora.Resolver` and its `standalone`.
    """

    history_key: str = "chat_history"
    input_key: str = "input"
    language: str | None = None
    model: str | None = None
    min_confidence: float | None = None

    @classmethod
    def is_lc_serializable(cls) -> bool:
        """It holds only its settings."""
        return True

    def invoke(
        self, input: Mapping[str, Any], config: RunnableConfig | None = None, **kwargs: Any
    ) -> str:
        """The question with names for its pronouns, followed by its topic if it names none."""
        query: str = self._call_with_config(self._query, input, config)
        return query

    def _query(self, input: Mapping[str, Any]) -> str:
        if not isinstance(input, Mapping) or self.input_key not in input:
            raise InputError(
                f"the input has no entry {self.input_key!r}",
                f"Give a dictionary with {self.history_key!r} and {self.input_key!r}.",
            )
        resolver = steps.resolver(self.language, self.model)
        history, question = input.get(self.history_key) or [], input[self.input_key]
        return resolver.standalone(history, question, min_confidence=self.min_confidence).query
