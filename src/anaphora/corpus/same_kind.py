"""Rewritten documents as files of the kind that they came in."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from anaphora.api.result import Result, annotated
from anaphora.corpus.inputs import Documents, Task
from anaphora.corpus.journal import Content
from anaphora.corpus.products import Product, Shape
from anaphora.corpus.run import Output, wants_folder
from anaphora.documents import KINDS, is_textual, markup_for_suffix, suffix_of
from anaphora.documents.kinds import FileKind
from anaphora.documents.unread import unread_markup_for_suffix
from anaphora.formats.suffixes import check_suffix, content_for_suffix
from anaphora.model import InputError
from anaphora.rewriting import Rewritten

_SHAPE = Shape("text", spaced=True)
_JOINABLE = (None, "text", "markdown", "rst")
"""The contents of which two, one after the other, are still one."""


def same_kind(
    corpus: Documents,
    text: Callable[[Result], Rewritten],
    output: Output,
    to: str | None,
    track_changes: bool = False,
) -> Product:
    """The product for rewritten texts.

    Args:
        corpus: The documents.
        text: Rewrites one of them.
        output: Where they go. A file's suffix chooses between their own kind and their prose.
        to: `text` if a DOCX, an EPUB or a mail is to give its text.
        track_changes: Whether edits to a DOCX are tracked changes.
    """
    folder = wants_folder(corpus, _SHAPE, output, several=False)
    path = None if folder else output.path
    said = content_for_suffix(path) if path else None
    if path and not is_textual(said) and not unread_markup_for_suffix(path):
        kind = KINDS.get(said or "")
        # What no input could give is refused before the work.
        if corpus.format != "text" and (to or kind is None or isinstance(kind, FileKind)):
            check_suffix(path, "text")
    if track_changes and (to or not (folder or said == "docx")):
        remedy = "Name a .docx file or a folder with -o."
        raise InputError("only a DOCX has tracked changes", remedy)
    named = path if said else None
    return _SameKind(text, named, folder and to is None, corpus.format, track_changes)


@dataclass(frozen=True)
class _SameKind:
    text: Callable[[Result], Rewritten]
    path: Path | None
    """The one output file, if its suffix says what it holds."""
    archives: bool
    """Whether every DOCX, EPUB and mail is to be one again."""
    read_as: str | None
    """The kind or format that the user named for the inputs."""
    track_changes: bool

    @property
    def shape(self) -> Shape:
        return _SHAPE._replace(content=content_for_suffix(self.path) if self.path else None)

    def render(self, result: Result, task: Task) -> dict[str, Content]:
        document, own = annotated(result).document, Path(task.path).suffix
        markup, suffix, path = document.markup, suffix_of(document), self.path
        if path and task.position and content_for_suffix(path) not in _JOINABLE:
            cause = f"one {path.suffix} file cannot hold several documents"
            raise InputError(cause, "Name a folder with -o.")
        as_it_stands = self.read_as == (markup or "text") and (not markup or is_textual(markup))
        if as_it_stands and path and path.suffix.lower() == own.lower():
            path = None  # It is as true to its suffix as the input was.
        rewritten = self.text(result)
        if not (path or is_textual(markup) or (markup and self.archives)):
            return {".txt": rewritten.text}
        tracked = self.track_changes and markup == "docx"
        data = rewritten.to_bytes(path, track_changes=tracked)
        if task.position:
            prose = path and content_for_suffix(path) == "text" and markup not in _JOINABLE
            return {".txt": data.decode() if prose else rewritten.text}
        if suffix != ".txt" and markup_for_suffix(task.path) == markup:
            suffix = own
        return {suffix: rewritten.text if data == rewritten.encode() else data}
