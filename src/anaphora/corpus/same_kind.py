"""Rewritten documents as files of the kind that they came in."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from anaphora.api.result import Result, annotated
from anaphora.corpus.inputs import Documents, Task
from anaphora.corpus.journal import Content
from anaphora.corpus.products import Product, Prose, Shape
from anaphora.corpus.run import Output, wants_folder
from anaphora.documents import KINDS, is_textual, markup_for_suffix, suffix_of
from anaphora.documents.kinds import EditableKind
from anaphora.model import InputError
from anaphora.rewriting import Rewritten

_SHAPE = Shape("text", spaced=True)


def same_kind(
    corpus: Documents, text: Callable[[Result], Rewritten], output: Output, to: str | None
) -> Product:
    """The product for rewritten texts. `to` is `text` if no archive is wanted."""
    folder = wants_folder(corpus, _SHAPE, output, several=False)
    named = markup_for_suffix(output.path) if output.path and not folder else None
    archive = named if named and not is_textual(named) and named != "mail" else None
    if archive and not isinstance(KINDS[archive], EditableKind):
        raise InputError(f"rewrite makes no {archive.upper()}", "Name a .txt file.", output.path)
    if not archive and not corpus.has_markup:
        return Prose(text)
    return _SameKind(text, folder and to is None, archive)


@dataclass(frozen=True)
class _SameKind:
    text: Callable[[Result], Rewritten]
    archives: bool
    """Whether every DOCX and EPUB is to be one again."""
    archive: str | None
    """The kind that the one output file is named as."""

    @property
    def shape(self) -> Shape:
        return _SHAPE

    def render(self, result: Result, task: Task) -> dict[str, Content]:
        document = annotated(result).document
        markup, suffix = document.markup, suffix_of(document)
        if self.archive and (task.position or suffix not in KINDS[self.archive].suffixes):
            cause = f"only one {self.archive.upper()} file can be rewritten as such a file"
            raise InputError(cause, "Name a folder with -o, or a file of the input's kind.")
        rewritten = self.text(result)
        if task.position or not (is_textual(markup) or self.archive or self.archives):
            return {".txt": rewritten.text}
        if suffix != ".txt" and markup_for_suffix(task.path) == markup:
            suffix = Path(task.path).suffix
        data = rewritten.to_bytes()
        return {suffix: rewritten.text if data == rewritten.encode() else data}
