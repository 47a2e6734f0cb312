"""Making follow-up questions stand alone, with a resolver to read each message."""

from collections.abc import Callable
from functools import lru_cache

from anaphora.api.inputs import as_document
from anaphora.api.options import Options
from anaphora.api.result import Result, annotated
from anaphora.followups import History, Standalone
from anaphora.followups.candidates import Said
from anaphora.followups.completion import complete
from anaphora.followups.history import Message, latest, prose, window
from anaphora.followups.utterance import Utterance
from anaphora.model import Document, InputError, Language
from anaphora.rewriting.rewriter import phrasing

LONGEST_QUESTION = 20_000
"""Characters."""
_REMEMBERED = 512
"""Messages whose reading is kept, so that a chat pays for each only once."""


class FollowUps:
    """Completes questions. `resolve` must find every kind of mention."""

    def __init__(self, options: Options, resolve: Callable[[Document], Result]) -> None:
        self._options, self._resolve = options, resolve
        self._read = lru_cache(_REMEMBERED)(self._utterance)

    def standalone(self, history: History, question: str) -> Standalone:
        """The question, made to stand without its history."""
        return complete(question, *self.read(history, question))

    def read(self, history: History, question: str) -> tuple[Utterance, list[Said]]:
        """The readings of a question and of the messages that it may lean on."""
        if not isinstance(question, str):
            raise InputError(f"the question is a {type(question).__name__}", "Give a string.")
        if len(question) > LONGEST_QUESTION:
            raise InputError(
                f"the question has {len(question):,} characters",
                f"Give at most {LONGEST_QUESTION:,}, or call rewrite for a whole text.",
            )
        messages = latest(history, question)
        # One question is too short to tell its language by.
        sample = "\n".join([*(message.text[:200] for message in messages[-3:]), question])
        language = self._options.language_of(as_document(sample, "the conversation", None))
        return self._read(prose(question), language), self._said(messages, language)

    def _said(self, messages: list[Message], language: Language) -> list[Said]:
        return [Said(m, self._read(m.text, language)) for m in window(messages, language)]

    def _utterance(self, text: str, language: Language) -> Utterance:
        return Utterance(phrasing(annotated(self._resolve(Document(text, language=language)))))
