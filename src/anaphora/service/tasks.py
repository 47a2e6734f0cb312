"""What can be asked of a worker. A task is a request's body, and knows how to answer itself."""

import json
from base64 import b64encode
from dataclasses import replace
from typing import Annotated, Any, Literal, Protocol

from pydantic import BeforeValidator, Field, StrictInt, StrictStr

from anaphora.api.followups import LONGEST_QUESTION
from anaphora.api.linking import link_names
from anaphora.api.novel import Novel
from anaphora.api.result import Result
from anaphora.formats.json import FORMAT_VERSION
from anaphora.model import Character, Document
from anaphora.service.bodies import SHORT_TEXT, Given, LanguageCode, Request, example
from anaphora.service.engines import Choice, Engines

Json = dict[str, Any]


class Task(Protocol):
    """Work for one worker. It pickles."""

    def size(self) -> int:
        """About how many characters it resolves, which decides where and how long it waits."""

    def answer(self, engines: Engines) -> Json:
        """Do the work."""


class KnownCharacter(Request):
    """A person known to be in the text. A string stands for a name alone."""

    name: str = Field(pattern=r"\S")
    aliases: list[str] = Field([])
    gender: Literal["female", "male"] | None = None


def _named(entry: object) -> object:
    return {"name": entry} if isinstance(entry, str) else entry


class ResolveOptions(Choice):
    """How to resolve, and who is known to be there."""

    characters: list[Annotated[KnownCharacter, BeforeValidator(_named)]] = Field(
        [], description="People known to be in the text: a name, with any aliases and gender."
    )

    def listed(self) -> list[Character]:
        """The characters, as a resolver takes them."""
        return [Character(c.name, tuple(c.aliases), c.gender) for c in self.characters]


class RewriteOptions(ResolveOptions):
    """How to rewrite."""

    style: Literal["replace", "brackets"] = Field(
        "replace", description="Replace each pronoun, or add the name after it."
    )
    min_confidence: float | None = Field(
        None, ge=0, le=1, description="Make no edit that is less likely to be right."
    )
    descriptions: bool = Field(False, description="Also replace `the company` with its name.")
    speakers: bool = Field(False, description="Also replace I and you, where the speaker is known.")
    every: bool = Field(False, description="Also replace a pronoun whose sentence has the name.")


class Named(Given):
    """A text with the caller's id."""

    id: StrictStr | StrictInt | None = Field(None, description="Comes back with the answer.")

    def to_resolve(self) -> Document:
        """The document under its id, unless it is too long to be resolved here."""
        document = super().to_resolve()
        return document if self.id is None else replace(document, id=str(self.id))

    def _with_id(self, document_id: str, answer: Json) -> Json:
        return {**answer, "id": document_id if self.id is None else self.id}


class ResolveRequest(ResolveOptions, Named):
    """A text, and how to resolve it."""

    model_config = example(text="Nadia sold the piano. She misses it.")

    def answer(self, engines: Engines) -> Json:
        """The document in our JSON."""
        result = self._result(engines)
        return self._with_id(result.id, result.to_dict())

    def _result(self, engines: Engines) -> Result:
        return engines.resolve(self.to_resolve(), self, self.listed())


class RewriteRequest(RewriteOptions, ResolveRequest):
    """A text, and how to rewrite it."""

    chunks: list[int] | None = Field(
        None, description="Where your chunks begin. An entity is named once in each."
    )

    def answer(self, engines: Engines) -> Json:
        """The rewritten text and its edits, and the rewritten file if a file was sent."""
        result = self._result(engines)
        rewritten = result.rewrite(
            style=self.style,
            min_confidence=self.min_confidence,
            chunks=self.chunks,
            descriptions=self.descriptions,
            speakers=self.speakers,
            every=self.every,
        )
        own = {"format_version": FORMAT_VERSION, "id": result.id, "text": result.text}
        if self.file is not None:
            own["file"] = b64encode(rewritten.to_bytes()).decode()
        return self._with_id(result.id, {**own, **rewritten.to_dict()})


class _BookRequest(ResolveOptions, Named):
    model_config = example(text='Nadia met Tomas. "You are late," she said. He smiled.')

    whole: bool = Field(False, description="Read the front matter, notes and boilerplate too.")

    def _novel(self, engines: Engines) -> tuple[str, Novel]:
        document = self.to_resolve()
        return document.id, engines.novel(document, self, self.listed(), self.whole)


class CastRequest(_BookRequest):
    """A story whose characters are wanted."""

    profiles: bool = Field(False, description="Add what each does, undergoes, has and says.")

    def answer(self, engines: Engines) -> Json:
        """The characters, as the command writes them."""
        name, novel = self._novel(engines)
        characters = json.loads(novel.render("json", profiles=self.profiles))
        return self._with_id(name, {"characters": characters})


class QuotesRequest(_BookRequest):
    """A story whose direct speech is wanted."""

    def answer(self, engines: Engines) -> Json:
        """The quotations, as the command writes them."""
        name, novel = self._novel(engines)
        return self._with_id(name, {"quotations": json.loads(novel.render_quotations("json"))})


class StandaloneRequest(Request):
    """A question, and the conversation before it."""

    model_config = example(
        history=[{"role": "user", "content": "Tell me about malaria."}],
        question="How is it treated?",
    )

    history: list[str | dict[str, Any]] = Field(
        description="Strings, or messages with a role and a content."
    )
    question: str = Field(max_length=LONGEST_QUESTION)
    min_confidence: float | None = Field(
        None, ge=0, le=1, description="Make no change that is less likely to be right."
    )
    language: LanguageCode = None

    def size(self) -> int:
        """A follow-up is short: little of the history is read, however long it is."""
        return min(len(self.question), SHORT_TEXT)

    def answer(self, engines: Engines) -> Json:
        """The question, made to stand without its history."""
        complete = engines.reader(self.language).standalone
        return complete(self.history, self.question, min_confidence=self.min_confidence).to_dict()


class DescribedName(Request):
    """A name, with what is known of its bearer. A string or a list of these fields does too."""

    name: str
    description: str | None = None
    type: str | None = None


def _described(entry: object) -> object:
    fields = DescribedName.model_fields
    if isinstance(entry, list) and len(entry) <= len(fields):
        return dict(zip(fields, entry, strict=False))
    return _named(entry)


class LinkNamesRequest(Request):
    """Names that have been extracted already."""

    model_config = example(
        names=[
            ["Norvik Corporation", "A mining company"],
            ["NORVIK CORP.", "Miner"],
            ["Nadia Quill", "A pianist"],
        ]
    )

    names: list[Annotated[DescribedName, BeforeValidator(_described)]] = Field(
        description="Each is a name, [name, description], [name, description, type], or an "
        "object with those fields."
    )
    language: str | None = Field(None, description="The ISO 639 code of people's names.")
    same: list[list[str]] = Field([], description="Groups of names that are one entity's.")
    different: list[list[str]] = Field([], description="Groups of which no two are one entity's.")

    def size(self) -> int:
        """The length of the names and descriptions."""
        return sum(len(entry.name) + len(entry.description or "") for entry in self.names)

    def answer(self, engines: Engines) -> Json:
        """An id for each name, in order."""
        entries = [(entry.name, entry.description, entry.type) for entry in self.names]
        language = self.language or engines.language
        return {
            "ids": link_names(entries, language=language, same=self.same, different=self.different)
        }
