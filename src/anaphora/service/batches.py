"""Several documents in one request, each with its own answer or its own error."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from pydantic import Field, SkipValidation, ValidationError
from starlette.exceptions import HTTPException

from anaphora.model import AnaphoraError, InputError
from anaphora.service import notes
from anaphora.service.bodies import example
from anaphora.service.engines import Engines
from anaphora.service.replies import HttpReply, encoded, refusal
from anaphora.service.tasks import (
    Json,
    Named,
    ResolveOptions,
    ResolveRequest,
    RewriteOptions,
    RewriteRequest,
)

MOST_DOCUMENTS = 10_000
LARGEST_BATCH = 10_000_000
"""Characters. The answer is some ten times as large, and is held in memory."""


class Batch(ResolveOptions):
    """Documents with the options that they share."""

    model_config = example(
        documents=[
            {"id": "a", "text": "Nadia sold the piano. She misses it."},
            {"id": "b", "text": "Tomas missed the train. He was late."},
        ]
    )
    single: ClassVar[type[ResolveRequest]]

    # Each is checked by itself, so that a bad one does not fail the others.
    documents: list[SkipValidation[Named]] = Field(
        max_length=MOST_DOCUMENTS,
        description=f"At most {MOST_DOCUMENTS:,}, each with an id and a text or a file. "
        "An option in a document overrides the batch's.",
    )
    markup: str | None = Field(None, description="What the documents are written in.")

    async def members(self) -> list["Member | HttpReply"]:
        """Each document as a task, or its refusal.

        Raises:
            HTTPException: If the documents are too large together.
        """
        members: list[Member | HttpReply] = []
        total = 0
        for position, document in enumerate(self.documents):
            try:
                member = self._member(document, position)
                member.size()
                total += len(member.request.file or member.request.text or "")
                members.append(member)
            except (AnaphoraError, HTTPException, ValidationError) as error:
                members.append(refusal(error))
            if position % 50 == 49:
                await asyncio.sleep(0)  # Other requests go on meanwhile.
        if total > LARGEST_BATCH:
            cause = f"The batch has {total:,} characters, and the limit is {LARGEST_BATCH:,}."
            raise HTTPException(413, f"{cause} Send fewer documents at a time.")
        return members

    def joined(self, replies: Sequence[HttpReply]) -> bytes:
        """The batch's answer, from a reply for each document."""
        parts = (
            reply.body
            or encoded({"id": _id(document, n), "error": reply.detail, "status": reply.status})
            for n, (document, reply) in enumerate(zip(self.documents, replies, strict=True))
        )
        return b'{"documents":[%b]}' % b",".join(parts)

    def _member(self, document: object, position: int) -> "Member":
        if not isinstance(document, dict):
            raise InputError("this document is no object", 'Give {"id": "a", "text": "..."}.')
        shared = {name: getattr(self, name) for name in self.model_fields_set - {"documents"}}
        own = {**shared, "id": position, **{k: v for k, v in document.items() if v is not None}}
        return Member(self.single.model_validate(own))


class ResolveBatch(Batch):
    """Several texts, and how to resolve them."""

    single = ResolveRequest


class RewriteBatch(RewriteOptions, Batch):
    """Several texts, and how to rewrite them."""

    single = RewriteRequest


@dataclass(frozen=True)
class Member:
    """A document of a batch, as a task. Its answer holds its own warnings."""

    request: ResolveRequest

    def size(self) -> int:
        """The document's size."""
        return self.request.size()

    def answer(self, engines: Engines) -> Json:
        """What the document would get alone."""
        answer = self.request.answer(engines)
        return {**answer, "warnings": notes.so_far()} if notes.so_far() else answer


def _id(document: object, position: int) -> str | int:
    given = document.get("id") if isinstance(document, dict) else None
    return given if isinstance(given, str | int) else position
