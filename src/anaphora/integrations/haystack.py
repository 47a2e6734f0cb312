"""Components for Haystack: one for documents, and one for the query."""

# ruff: noqa: E402

import asyncio
import os
from dataclasses import replace
from typing import Any

from anaphora.integrations import steps
from anaphora.model import require_extra

require_extra("haystack", "haystack")

from haystack import Document, component, default_from_dict, default_to_dict
from haystack.components.preprocessors import DocumentSplitter
from haystack.core.serialization import component_to_dict
from haystack.dataclasses import ChatMessage
from haystack.utils.deserialization import deserialize_component_inplace

__all__ = ["CoreferenceSplitter", "StandaloneQuery"]


@component
class CoreferenceSplitter:
    """Splits documents as `splitter` does, with names for the pronouns of each chunk.

    Each chunk's `meta` gains `anaphora_original` and `anaphora_edits`. Its `split_idx_start`
    counts in the rewritten document, and `anaphora_start` keeps the splitter's own.

    Args:
        splitter: A component from `documents` to `documents`; by default `DocumentSplitter()`.
        language: An ISO 639 code. When not given it is detected for each document.
        model: A model's folder or name.
        markup: What the documents are written in, such as `markdown` or `html`. Markdown is also
            known by the splitter's name, or by the suffix of `meta["file_path"]`.
        min_confidence: Leave a pronoun whose name is less sure than this.
        index: The file of an `anaphora.Index`. The documents are added to it, and each chunk gains
            `anaphora_entities`, the ids of the entities that it mentions.
    """

    def __init__(
        self,
        splitter: Any = None,
        *,
        language: str | None = None,
        model: str | None = None,
        markup: str | None = None,
        min_confidence: float | None = None,
        index: str | os.PathLike[str] | None = None,
    ) -> None:
        self.splitter = splitter or DocumentSplitter()
        self.language, self.model = language, model
        self.markup, self.min_confidence = markup, min_confidence
        self.index = None if index is None else os.fspath(index)

    def warm_up(self) -> None:
        """Warm the splitter up. The model loads on first need, once the language is known."""
        if hasattr(self.splitter, "warm_up"):
            self.splitter.warm_up()

    @component.output_types(documents=list[Document])
    def run(self, documents: list[Document]) -> dict[str, list[Document]]:
        """The chunks of all the documents, in order."""
        texts = ((document.content or "", self._markup(document)) for document in documents)
        known = steps.linked(self.index, steps.resolver(self.language, self.model), texts)
        return {"documents": [chunk for each in documents for chunk in self._chunks(each, known)]}

    @component.output_types(documents=list[Document])
    async def run_async(self, documents: list[Document]) -> dict[str, list[Document]]:
        """The same on another thread, which leaves the event loop free."""
        return dict(await asyncio.to_thread(self.run, documents))

    def to_dict(self) -> dict[str, Any]:
        """Its settings and its splitter's."""
        data: dict[str, Any] = default_to_dict(
            self,
            splitter=component_to_dict(self.splitter, "splitter"),
            language=self.language,
            model=self.model,
            markup=self.markup,
            min_confidence=self.min_confidence,
            index=self.index,
        )
        return data

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "CoreferenceSplitter":
        """The component that `to_dict` describes."""
        deserialize_component_inplace(data["init_parameters"], "splitter")
        made: CoreferenceSplitter = default_from_dict(cls, data)
        return made

    def _markup(self, document: Document) -> str | None:
        return self.markup or steps.markup_of(self.splitter, document.meta)

    def _chunks(self, document: Document, known: steps.Linked | None) -> list[Document]:
        pieces = self.splitter.run(documents=[document])["documents"]
        named = steps.named_chunks(
            steps.resolver(self.language, self.model),
            document.content or "",
            [piece.content or "" for piece in pieces],
            self._markup(document),
            self.min_confidence,
            known,
        )
        # The ids stay, since the chunks' notes of their overlap point to them.
        by_id = {piece.id: chunk for piece, chunk in zip(pieces, named, strict=True)}
        return [
            replace(piece, content=chunk.text, meta=_meta(piece.meta, chunk, by_id))
            for piece, chunk in zip(pieces, named, strict=True)
        ]


def _meta(
    meta: dict[str, Any], chunk: steps.Chunk, by_id: dict[str, steps.Chunk]
) -> dict[str, Any]:
    """A chunk's `meta`, with the offsets by which Haystack merges chunks kept true."""
    meta = meta | chunk.metadata
    if (start := meta.get("split_idx_start")) is not None:
        meta |= {"anaphora_start": start, "split_idx_start": chunk.moved(start, before=True)}
    if meta.get("_split_overlap"):
        meta["_split_overlap"] = [
            note | {"range": tuple(map(by_id[note["doc_id"]].moved, note["range"]))}
            if note["doc_id"] in by_id
            else note
            for note in meta["_split_overlap"]
        ]
    return meta


@component
class StandaloneQuery:
    """Makes a query stand without its chat.

    It gives `query` for a retriever or an embedder, and apart the `question` and its `topic`.
    `language`, `model` and `min_confidence` are as for `anaphora.Resolver` and its `standalone`.
    """

    def __init__(
        self,
        language: str | None = None,
        model: str | None = None,
        min_confidence: float | None = None,
    ) -> None:
        self.language, self.model, self.min_confidence = language, model, min_confidence

    @component.output_types(query=str, question=str, topic=str | None)
    def run(self, query: str, chat_history: list[ChatMessage] | None = None) -> dict[str, Any]:
        """The query, completed from the messages so far."""
        resolver = steps.resolver(self.language, self.model)
        answer = resolver.standalone(chat_history or [], query, min_confidence=self.min_confidence)
        return {"query": answer.query, "question": answer.text, "topic": answer.topic}

    @component.output_types(query=str, question=str, topic=str | None)
    async def run_async(
        self, query: str, chat_history: list[ChatMessage] | None = None
    ) -> dict[str, Any]:
        """The same on another thread, which leaves the event loop free."""
        return dict(await asyncio.to_thread(self.run, query, chat_history))
