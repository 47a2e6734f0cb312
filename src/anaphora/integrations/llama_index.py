"""Steps for LlamaIndex: a transformation for `IngestionPipeline`, and a query transform."""

# ruff: noqa: E402

import asyncio
from collections.abc import Sequence
from typing import Any

from pydantic import Field, SerializeAsAny, field_validator

from anaphora.integrations import steps
from anaphora.model import require_extra

require_extra("llama-index", "llama_index")

from llama_index.core.indices.query.query_transform.base import BaseQueryTransform
from llama_index.core.memory import BaseMemory
from llama_index.core.node_parser import NodeParser, SentenceSplitter
from llama_index.core.node_parser.loading import load_parser
from llama_index.core.schema import BaseNode, QueryBundle, TransformComponent

__all__ = ["CoreferenceSplitter", "StandaloneQuery"]


class CoreferenceSplitter(TransformComponent):
    """Splits documents as `splitter` does, with names for the pronouns of each node.

    It takes the splitter's place in a pipeline. Each node's metadata gains `anaphora_original` and
    `anaphora_edits`, which neither the embedding model nor the language model is shown. With an
    `index`, the documents are added to it, and `anaphora_entities` lists each node's ids there.
    """

    splitter: SerializeAsAny[NodeParser] = Field(default_factory=SentenceSplitter)
    language: str | None = Field(None, description="An ISO 639 code; detected when not given.")
    model: str | None = Field(None, description="A model's folder or name.")
    markup: str | None = Field(None, description="What the documents are written in.")
    min_confidence: float | None = Field(None, description="Leave a pronoun that is less sure.")
    index: str | None = Field(None, description="The file of an `anaphora.Index`.")

    @field_validator("splitter", mode="before")
    @classmethod
    def _loaded(cls, splitter: Any) -> Any:
        if not isinstance(splitter, dict):
            return splitter
        # A parser writes the name of its function for ids, which it cannot read back.
        return load_parser({key: value for key, value in splitter.items() if key != "id_func"})

    @classmethod
    def class_name(cls) -> str:
        """Its name when serialised."""
        return "CoreferenceSplitter"

    def __call__(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        """The nodes of all the documents, in order."""
        texts = ((document.get_content(), self._markup(document)) for document in nodes)
        known = steps.linked(self.index, steps.resolver(self.language, self.model), texts)
        return [node for document in nodes for node in self._nodes(document, known, kwargs)]

    async def acall(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        """The same on another thread, which leaves the event loop free."""
        return await asyncio.to_thread(self, nodes, **kwargs)

    def _markup(self, document: BaseNode) -> str | None:
        return self.markup or steps.markup_of(self.splitter, document.metadata)

    def _nodes(
        self, document: BaseNode, known: steps.Linked | None, kwargs: dict[str, Any]
    ) -> list[BaseNode]:
        nodes = list(self.splitter([document], **kwargs))
        named = steps.named_chunks(
            steps.resolver(self.language, self.model),
            document.get_content(),
            [node.get_content() for node in nodes],
            self._markup(document),
            self.min_confidence,
            known,
        )
        for node, (text, added, *_) in zip(nodes, named, strict=True):
            node.set_content(text)
            # New objects, since a splitter shares the document's among its nodes.
            node.metadata = node.metadata | added
            node.excluded_embed_metadata_keys = [*node.excluded_embed_metadata_keys, *added]
            node.excluded_llm_metadata_keys = [*node.excluded_llm_metadata_keys, *added]
        return nodes


class StandaloneQuery(BaseQueryTransform):
    """Makes a query stand without its chat, for `TransformQueryEngine` or `TransformRetriever`.

    Args:
        chat_history: A memory or a list of messages, which is read anew for each query. The entry
            `chat_history` of a call's metadata takes its place.
        language: An ISO 639 code. When not given it is detected.
        model: A model's folder or name.
        min_confidence: Make no change that is less likely to be right.
    """

    def __init__(
        self,
        chat_history: Any = (),
        *,
        language: str | None = None,
        model: str | None = None,
        min_confidence: float | None = None,
    ) -> None:
        super().__init__()
        self.chat_history, self.language, self.model = chat_history, language, model
        self.min_confidence = min_confidence

    def _get_prompts(self) -> dict[str, Any]:
        return {}

    def _update_prompts(self, prompts: dict[str, Any]) -> None:
        """It has no prompts."""

    def _run(self, query_bundle: QueryBundle, metadata: dict[str, Any]) -> QueryBundle:
        history = metadata.get("chat_history", self.chat_history)
        history = history.get_all() if isinstance(history, BaseMemory) else history
        resolver = steps.resolver(self.language, self.model)
        query = resolver.standalone(
            history or [], query_bundle.query_str, min_confidence=self.min_confidence
        ).query
        if query == query_bundle.query_str:
            return query_bundle
        return QueryBundle(query, image_path=query_bundle.image_path)
