"""The edits that the page can ask for. Each is one step of a layer's history."""

from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field

from anaphora.formats.project.rows import Level
from anaphora.model import ENTITY_TYPES, choose
from anaphora.service.bodies import Request
from anaphora.workbench.editor import Editor

Number = Annotated[int, Field(ge=0, lt=2**53)]
Numbers = Annotated[list[Number], Field(min_length=1)]


def _layer_name(name: str) -> str:
    # It must stay the last part of `project.db:LAYER`.
    if not name.strip() or not name.isprintable() or set(name) & set(":/\\"):
        raise ValueError("a layer needs a name with no colon or slash")
    return name.strip()


LayerName = Annotated[str, Field(max_length=80), AfterValidator(_layer_name)]


class Storing(Request):
    """A request that changes the project. Sent again with its `receipt`, it does nothing new."""

    receipt: str | None = Field(None, min_length=16, max_length=64)


class LayerEdit(Request):
    """One action of the annotator."""

    label: ClassVar[str]

    def apply(self, editor: Editor) -> None:
        """Make the change."""
        raise NotImplementedError


class Divide(LayerEdit):
    label = "change a boundary"
    op: Literal["divide"] = "divide"
    token: Number
    level: Level | None

    def apply(self, editor: Editor) -> None:
        editor.divide(self.token, self.level)


class Add(LayerEdit):
    label = "add a mention"
    op: Literal["add"] = "add"
    start: Number
    end: Number
    entity: Number | Literal["new"] | None = None
    """Where to attach it at once, if anywhere."""

    def apply(self, editor: Editor) -> None:
        row = editor.add((self.start, self.end))
        if self.entity is not None:
            editor.attach(row.id, None if self.entity == "new" else self.entity)


class Accept(LayerEdit):
    label = "accept a span"
    op: Literal["accept"] = "accept"
    mentions: Numbers

    def apply(self, editor: Editor) -> None:
        editor.accept(self.mentions)


class Reject(LayerEdit):
    label = "reject a mention"
    op: Literal["reject"] = "reject"
    mention: Number

    def apply(self, editor: Editor) -> None:
        editor.reject(self.mention)


class Resize(LayerEdit):
    label = "resize a mention"
    op: Literal["resize"] = "resize"
    mention: Number
    start: Number
    end: Number

    def apply(self, editor: Editor) -> None:
        editor.resize(self.mention, (self.start, self.end))


class Attach(LayerEdit):
    label = "link a mention"
    op: Literal["attach"] = "attach"
    mention: Number
    entity: Number | Literal["new"]

    def apply(self, editor: Editor) -> None:
        editor.attach(self.mention, None if self.entity == "new" else self.entity)


class Merge(LayerEdit):
    label = "merge entities"
    op: Literal["merge"] = "merge"
    entity: Number
    into: Number

    def apply(self, editor: Editor) -> None:
        editor.merge(self.entity, self.into)


class Split(LayerEdit):
    label = "split an entity"
    op: Literal["split"] = "split"
    mentions: Numbers

    def apply(self, editor: Editor) -> None:
        editor.split(self.mentions)


class Rename(LayerEdit):
    label = "rename an entity"
    op: Literal["rename"] = "rename"
    entity: Number
    name: str = Field(max_length=200)

    def apply(self, editor: Editor) -> None:
        editor.rename(self.entity, self.name)


class Classify(LayerEdit):
    label = "set a type"
    op: Literal["classify"] = "classify"
    entity: Number
    type: str | None

    def apply(self, editor: Editor) -> None:
        editor.classify(self.entity, self.type and choose("entity type", self.type, ENTITY_TYPES))


AnyEdit = Annotated[
    Divide | Add | Accept | Reject | Resize | Attach | Merge | Split | Rename | Classify,
    Field(discriminator="op"),
]
