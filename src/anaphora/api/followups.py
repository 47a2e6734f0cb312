"""Making a follow-up question stand alone, by resolving it with its conversation."""

from dataclasses import replace

from anaphora import lang
from anaphora.analysis.garbage import collector_paused
from anaphora.api.inputs import as_document
from anaphora.api.pipeline import Pipeline
from anaphora.api.result import annotated
from anaphora.engines.protocol import Hints
from anaphora.followups import DEFAULT_CONFIDENCE, History, Standalone
from anaphora.followups.chat import Chat
from anaphora.followups.completion import Completer
from anaphora.followups.conversation import Conversation
from anaphora.followups.history import Message, latest, recent
from anaphora.model import Annotated, Annotation, InputError, Language, LanguageError, Span
from anaphora.rewriting import Choices
from anaphora.rewriting.rewriter import phrasing

LONGEST_QUESTION = 20_000
"""Characters."""


class FollowUps:
    """Completes questions, and remembers what it has encoded. It is safe across threads."""

    def __init__(self, pipeline: Pipeline) -> None:
        """The `pipeline` must find every kind of mention."""
        from anaphora.engines.learned.turns import TurnCache

        self._pipeline = pipeline
        self._cache = TurnCache() if pipeline.options.engine == "learned" else None

    @collector_paused()
    def standalone(
        self, history: History, question: str, min_confidence: float | None = None
    ) -> Standalone:
        """The question, made to stand without its history."""
        least = DEFAULT_CONFIDENCE if min_confidence is None else min_confidence
        Choices(min_confidence=least)
        completer = self.read(history, question)
        return completer.complete(least) if completer else Standalone(question)

    def read(self, history: History, question: str) -> Completer | None:
        """The question, resolved after its history; None if it has none, or is foreign."""
        if not isinstance(question, str):
            raise InputError(f"the question is a {type(question).__name__}", "Give a string.")
        if len(question) > LONGEST_QUESTION:
            raise InputError(
                f"the question has {len(question):,} characters",
                f"Give at most {LONGEST_QUESTION:,}, or call rewrite for a whole text.",
            )
        messages = recent(latest(history, question))
        language = self._language(messages, question) if messages and question.strip() else None
        if language is None:
            return None
        conversation = Conversation([*messages, Message(-1, question, True)], language)
        ellipsis = conversation.ellipsis
        # A pair makes mentions of its spans, and this one links nothing.
        hints = Hints(must_link=((ellipsis, ellipsis),)) if ellipsis and self._cache else None
        prepared = self._pipeline.prepare(conversation.document, hints=hints, cache=self._cache)
        result = prepared.resolve(explain=True)
        chat = Chat(conversation, phrasing(_without(annotated(result), ellipsis), "brackets"))
        return Completer(chat, result.decisions, result._model)

    def _language(self, messages: list[Message], question: str) -> Language | None:
        # One question is too short to tell its language by.
        sample = "\n".join([*(message.text[:200] for message in messages[-3:]), question.strip()])
        try:
            found = self._pipeline.options.detect(as_document(sample, "the conversation", None))
        except LanguageError:
            return None
        return None if found.is_foreign(len(sample) - 1) else found.language or lang.DEFAULT


def _without(found: Annotated, span: Span | None) -> Annotated:
    """The entities less the mention at a span, if that is the last of the text."""
    entities = (
        replace(e, mentions=e.mentions[:-1])
        if (e.mentions[-1].start, e.mentions[-1].end) == span
        else e
        for e in found.annotation
        if (e.mentions[0].start, e.mentions[0].end) != span
    )
    return Annotated(found.document, Annotation(tuple(entities)))
