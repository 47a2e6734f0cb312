"""The prose of a Word document. Pieces point into the text of all `w:t` read, end to end."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from anaphora.documents.archive import Element
from anaphora.documents.docx_chunks import Chunk
from anaphora.documents.docx_package import Package
from anaphora.documents.docx_styles import WHITE, RunLook, Style, fill_of, has_code_font
from anaphora.documents.docx_xml import attribute_of, child, is_on, name_of, shown_branch, value
from anaphora.documents.draft import HIDDEN, Draft
from anaphora.model import InputError

_LEFT_OUT = frozenset(["del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", ":oMath"])
_SIGNS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_REFERENCES = ("{*}footnoteReference", "{*}endnoteReference")


class Placed(NamedTuple):
    """A file within the document, whose prose the document's has at `start:end`."""

    start: int
    end: int
    member: str
    chunk: Chunk


class _Setting(NamedTuple):
    """Where a paragraph stands."""

    behind: str
    """The colour behind it; empty if it is not known."""
    column: int | None = None
    table: tuple[Style, ...] = ()


_Run = tuple[Element, RunLook]


class Reader:
    """Reads a package into `draft`. `open_chunk` reads a file within it, by name and content."""

    def __init__(self, package: Package, open_chunk: Callable[[str, bytes], Chunk | None]) -> None:
        self.draft = draft = Draft(shows_code=True)
        self.texts: list[Element] = []
        """The `w:t` that were read."""
        self.code: dict[str, Element] = {}
        """The first run of each word of code."""
        self.chunks: list[Placed] = []
        self._package, self._styles, self._open_chunk = package, package.styles, open_chunk
        self._length = 0
        self._fields: list[bool] = []
        """For each open field, whether its instruction goes on."""
        self._runs_on = False
        """Whether the last paragraph's end is deleted, so that the next is one with it."""
        self._marked: set[tuple[str, str]] = set()
        """The notes whose marks a reader sees."""
        body = package.parts[package.main]
        # A screenplay is set in Courier throughout.
        sizes = [(len(_text(run)), has_code_font(run)) for run in body.iter("{*}r")]
        self._by_font = sum(size if fixed else -2 * size for size, fixed in sizes) < 0
        setting = _Setting("" if package.has_backdrop() else WHITE)
        marked = set(map(_note_of, body.iter(*_REFERENCES)))
        for name, root in package.parts.items():
            draft.in_note = name != package.main
            self._members = {own.id: own.member for own in package.relations(name)}
            for story in root.iterfind("{*}*"):
                self._fields, self._runs_on = [], False
                if (note := _note_of(story)) in self._marked or note not in marked:
                    self._blocks(story, setting)
                else:
                    draft.leave_out(HIDDEN, "".join(map(_text, _within(story, "r"))))
            if next(root.iter("{*}oMath"), None) is not None:
                draft.leave_out("formulas")
            for text in root.iterfind(".//{*}txBody"):
                draft.leave_out("text in drawings", " ".join(map(str, text.itertext())))
        for part, words in package.unread():
            draft.leave_out(part, words)

    def _blocks(self, parent: Element, setting: _Setting) -> None:
        for block in _within(parent, "p", "tbl", "altChunk"):
            if (name := name_of(block)) == "p":
                self._paragraph(block, setting)
                continue
            self._runs_on = False
            if name == "tbl":
                self._table(block)
            else:
                self._chunk(block)

    def _table(self, table: Element) -> None:
        style = self._styles.of_table(table)
        for row in _within(table, "tr"):
            if is_on(value(row, "trPr/hidden")):
                self.draft.leave_out(HIDDEN, " ".join(map(_text, _within(row, "r"))))
            elif child(row, "trPr/del") is None:
                self.draft.begin_row()
                for number, cell in enumerate(_within(row, "tc")):
                    if child(cell, "tcPr/cellDel") is None:
                        behind = fill_of(child(cell, "tcPr/shd")) or ""
                        self._blocks(cell, _Setting(behind, number, (style,)))
                        self._runs_on = False

    def _chunk(self, anchor: Element) -> None:
        ids = (str(own) for name, own in anchor.items() if str(name).endswith("}id"))
        member = self._members.get(next(ids, ""))
        try:
            chunk = member and self._open_chunk(member, self._package.archive.read(member))
        except InputError as error:
            raise InputError(f"in {member}, {error.cause}", error.remedy) from None
        if member and chunk:
            self.chunks.append(Placed(*self.draft.include(chunk.draft), member, chunk))
        else:
            self.draft.leave_out(f"the embedded file {member or 'that it lacks'}")

    def _paragraph(self, paragraph: Element, setting: _Setting) -> None:
        draft, style, column = self.draft, self._styles.of_paragraph(paragraph), setting.column
        runs = list(self._seen(paragraph, style, setting))
        groups = [(code, list(group)) for code, group in groupby(runs, self._is_code)]
        spelt = [code for code, group in groups if _joined(group).strip()]
        if style.code or (spelt and all(spelt) and column is None and not style.level):
            draft.skip_code(_joined(runs))
        elif not style.contents:
            if column is not None and not self._runs_on:
                draft.begin("cell", column=column)
            elif not self._runs_on:
                draft.begin(
                    "heading" if style.level else "item" if style.item else "paragraph", style.level
                )
            for code, group in groups:
                (self._code if code else self._words)(group)
            draft.marking = ""
        self._runs_on = False
        for run, _ in runs:
            self._marked.update(map(_note_of, run.iterchildren(*_REFERENCES)))
            self._blocks(run, _Setting("", column))  # Text boxes.
        gone = (child(paragraph, f"pPr/rPr/{name}") is not None for name in ("del", "moveFrom"))
        self._runs_on = False in spelt and any(gone)

    def _seen(self, paragraph: Element, style: Style, setting: _Setting) -> Iterator[_Run]:
        """The runs of a paragraph that a reader sees."""
        framed = child(paragraph, "pPr/framePr") is not None
        behind = ("" if framed else setting.behind) if style.fill is None else style.fill
        unread: list[tuple[str, str]] = []
        for run in _runs(paragraph):
            look = self._styles.of_run(run, (*setting.table, style), behind)
            instructing = any(self._fields)
            for mark in run.iterchildren("{*}fldChar"):
                step = attribute_of(mark, "fldCharType")
                kept = self._fields if step == "begin" else self._fields[:-1]
                self._fields = kept if step == "end" else [*kept, step == "begin"]
            if look.unread:
                unread.append((look.unread, _text(run)))
            elif not (instructing and any(self._fields)):
                yield run, look
        for reason, group in groupby(unread, lambda own: own[0]):
            self.draft.leave_out(reason, "".join(text for _, text in group))

    def _is_code(self, run: _Run) -> bool:
        return run[1].code or (self._by_font and has_code_font(run[0]))

    def _code(self, runs: list[_Run]) -> None:
        text = _joined(runs)
        self.draft.space(" " * text[:1].isspace())
        if word := self.draft.add_code(text, (self._length, self._length)):
            self.code.setdefault(word, runs[0][0])
        self.draft.space(" " * text[-1:].isspace())

    def _words(self, runs: list[_Run]) -> None:
        draft = self.draft
        for run, look in runs:
            draft.marking = look.marking
            for own in run:
                if (name := name_of(own)) == "t" and own.text:
                    self.texts.append(own)
                    draft.copy(own.text, self._length)
                    self._length += len(own.text)
                elif _SIGNS.get(name) == "\n":
                    draft.space("\n")
                elif name in _SIGNS:
                    draft.add(_SIGNS[name])
                elif name == ":AlternateContent":
                    # An emoji has its character only here.
                    draft.add("".join(map(_text, own.iterchildren("{*}Fallback"))))


def _within(element: Element, *names: str) -> Iterator[Element]:
    """The outermost descendants with these names, less those that the document does not show."""
    for own in element:
        if (name := name_of(own)) in names:
            yield own
        elif name == ":AlternateContent":
            if (branch := shown_branch(own)) is not None:
                yield from _within(branch, *names)
        elif name not in _LEFT_OUT and len(own) and not _is_hidden_shape(own):
            yield from _within(own, *names)


def _is_hidden_shape(element: Element) -> bool:
    about = child(element, "docPr")
    hidden = about is not None and about.get("hidden") in ("1", "true")
    return hidden or "visibility:hidden" in element.get("style", "").replace(" ", "")


def _runs(paragraph: Element) -> Iterator[Element]:
    """A paragraph's runs, with those that have a phonetic guide above them."""
    for run in _within(paragraph, "r"):
        yield run
        if (base := child(run, "ruby/rubyBase")) is not None:
            yield from _within(base, "r")


def _note_of(element: Element) -> tuple[str, str]:
    """What tells a note from the others, for the note or a reference to it."""
    return name_of(element).removesuffix("Reference"), attribute_of(element, "id")


def _text(run: Element) -> str:
    return "".join((c.text or "") if name_of(c) == "t" else _SIGNS.get(name_of(c), "") for c in run)


def _joined(runs: list[_Run]) -> str:
    return "".join(_text(run) for run, _ in runs)
