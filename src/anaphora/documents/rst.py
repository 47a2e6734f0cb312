"""reStructuredText, with the directives of Sphinx.

Docutils does not tell where in the source a text stands, so the blocks are found here, by their
indentation. Titles and tables are read but take no edit, which would put them out of line.
"""

import re
from typing import NamedTuple

from anaphora.documents.draft import Draft
from anaphora.documents.rst_inline import read_inline
from anaphora.model import BlockKind, InputError

DEEPEST = 100
"""Notes, fields and directives within one another."""

_LINE = re.compile(r"([^\S\r\n]*)([^\r\n]*)(?:\r\n?|\n|\Z)")
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1+")
_ENUMERATOR = r"\(?(?:\d+|#|[A-Za-z]|[ivxlcdm]+|[IVXLCDM]+)[.)]"
_BULLET = re.compile(rf"(?:(?P<bullet>[-*+•‣⁃])|{_ENUMERATOR})(?:\s+|$)")
_FIELD = re.compile(r":(?![:\s])(?:\\.|[^:\\`]|:(?![\s`]|$))+:(?:\s+|$)")
_OPTION = r"(?:--?|/)\w[\w-]*(?:[ =](?:<[^<>]+>|[\w-]+))?"
_LABEL = re.compile(rf"{_FIELD.pattern}|{_OPTION}(?:, {_OPTION})*\s\s+|\|(?:\s+|$)")
_NOTE = re.compile(r"\.\.\s+\[[^\s\]]+\](?:\s+|$)")
_DIRECTIVE = re.compile(r"\.\.\s+(\w[\w.:+-]*?) ?::(?:\s+|$)")
_EXPLICIT = re.compile(r"(?:\.\.|__)(?:\s|$)")
_GRID = re.compile(r"\+[-=+]{2,}\+")
_COLUMNS = re.compile(r"=+(?: +=+)+")
_CELL = re.compile(r"[^\s|](?:[^\s|]| (?![\s|]))*")
_MARKUP = re.compile(r"[\\`*|]|_(?![^\W_])|^[-+:>.]|:(?=:|$)")
_NUMBERED = re.compile(rf"^(?={_ENUMERATOR}(?: |$))([^.)]+)")

_ADMONITIONS = frozenset(
    "attention caution danger error hint important note tip warning seealso epigraph highlights "
    "pull-quote compound".split()
)
"""The directives whose prose may begin on their first line."""
_FRAMES = frozenset(
    "admonition topic sidebar figure container only table list-table glossary hlist rubric "
    "centered versionadded versionchanged versionremoved deprecated function method class "
    "classmethod staticmethod attribute property data exception module decorator describe object "
    "option envvar confval autoclass autofunction automethod automodule tabs tab tab-set tab-item "
    "group-tab dropdown card grid grid-item grid-item-card".split()
)
"""Those whose content is prose, after their arguments and options. So is that of any domain's."""
_CODE = frozenset(
    "code code-block sourcecode literalinclude parsed-literal math doctest testcode testoutput "
    "testsetup testcleanup ipython jupyter-execute plot graphviz digraph graph mermaid uml "
    "productionlist code-tab toctree autosummary index meta image highlight contents role".split()
)


def extract(source: str) -> Draft:
    """The prose of a page."""
    return _Page(source).read()


def write(name: str, in_tags: bool) -> str:
    """A name as reStructuredText."""
    return _NUMBERED.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", name))


def write_code(code: str, written: str, in_tags: bool) -> str:
    """Code as the page wrote it, unless that is by a role, which may make a link."""
    linked = ":`" in written[:40] or written.endswith(":")
    return f"``{code}``" if linked and not written.startswith(("``", ":math:")) else written


class _Line(NamedTuple):
    """A line, or what is left of it after a marker, without white space at either end."""

    text: str
    at: int
    column: int


class _Page:
    def __init__(self, source: str) -> None:
        self._source, self._draft = source, Draft()
        self._lines = [
            _Line(match[2].rstrip(), match.start(2), len(match[1].expandtabs()))
            for match in _LINE.finditer(source)
        ]
        self._lines += [_Line("", len(source), 0)] * 2
        self._within: list[tuple[int, BlockKind]] = []
        """The column of each open item or note, and which it is."""
        self._styles: dict[tuple[str, bool], int] = {}
        """The level of each style of title."""

    def read(self) -> Draft:
        number = 0
        while number < len(self._lines):
            if not (line := self._lines[number]).text:
                number += 1
                continue
            self._within = [own for own in self._within if own[0] <= line.column]
            if len(self._within) > DEEPEST:
                raise InputError(f"its blocks are nested more than {DEEPEST} deep", "Flatten them.")
            number = self._block(number)
        return self._draft

    def _block(self, number: int) -> int:
        """Read what begins on a line, and return the number of the line to go on from."""
        line, following = self._lines[number : number + 2]
        text, level = line.text, following.text and following.column <= line.column
        if match := _NOTE.match(text):
            return self._enter(number, match.end(), "note")
        if _EXPLICIT.match(text):
            return self._explicit(number)
        # "A. Stone sold it" begins no list if the next line goes on below the A.
        match = _BULLET.match(text)
        if match and (match["bullet"] or not level or _BULLET.match(following.text)):
            return self._enter(number, match.end(), "item", line.column + match.end())
        if match := _LABEL.match(text):
            return self._enter(number, match.end(), "item")
        if text.startswith(">>>"):
            self._draft.skip_code()
            return self._blank_after(number)
        if _GRID.fullmatch(text) or _COLUMNS.fullmatch(text):
            return self._table(number)
        if _ADORNMENT.fullmatch(text) and text != "::":
            overlined = following.text and self._lines[number + 2].text == text
            return self._title(number + 1, True) if overlined else number + 1
        if (
            level
            and _ADORNMENT.fullmatch(following.text)
            and len(following.text) >= min(4, len(text))
        ):
            return self._title(number, False)
        return self._paragraph(number)

    def _enter(self, number: int, width: int, kind: BlockKind, column: int | None = None) -> int:
        """Take a marker off a line. What is left stands where the lines below it do."""
        line = self._lines[number]
        if column is None:
            below = self._lines[number + 1 : self._end_of(number, line.column)]
            column = min((own.column for own in below if own.text), default=line.column + 1)
        self._lines[number] = _Line(line.text[width:], line.at + width, column)
        self._within.append((column, kind))
        return number

    def _explicit(self, number: int) -> int:
        """A directive, a target, the definition of a substitution or a comment."""
        line = self._lines[number]
        if line.text == ".." and not self._lines[number + 1].text:
            return number + 1
        end, match = self._end_of(number, line.column), _DIRECTIVE.match(line.text)
        name = match[1].lower() if match else ""
        if match and name in _ADMONITIONS:
            return self._enter(number, match.end(), "paragraph")
        if name in _FRAMES or ":" in name:
            head = min(end, self._blank_after(number))
            lines = [own.text for own in self._lines[number:head]]
            if name.startswith(("version", "deprecated")) and match:
                words = " ".join([lines[0][match.end() :].partition(" ")[2], *lines[1:]])
                self._draft.leave_out("the notes of versions", words)
            return head
        if name in _CODE:
            self._draft.skip_code()
        elif name:
            words = " ".join(own.text for own in self._lines[number + 1 : end])
            self._draft.leave_out(f"the directive {name}", None if name == "include" else words)
        return end

    def _paragraph(self, number: int) -> int:
        lines, first, end = self._lines, self._lines[number], number + 1
        while lines[end].text and lines[end].column == first.column:
            end += 1
        last = lines[end - 1]
        stop, literal = last.at + len(last.text), last.text.endswith("::")
        if literal:
            stop -= 1 if last.text[-3:-2].strip() else 2
        self._draft.begin(self._within[-1][1] if self._within else "paragraph")
        read_inline(self._draft, self._source, first.at, stop)
        if not literal:
            return end
        self._draft.skip_code()
        while end < len(lines) - 1 and not lines[end].text:
            end += 1
        # A literal block is indented, or else each of its lines begins with the same mark.
        if lines[end].column == first.column and lines[end].text[:1] in tuple(">$#%|!"):
            return self._blank_after(end)
        return self._end_of(end - 1, first.column)

    def _title(self, number: int, overlined: bool) -> int:
        line, style = self._lines[number], (self._lines[number + 1].text[0], overlined)
        self._draft.begin("heading", min(6, self._styles.setdefault(style, len(self._styles) + 1)))
        self._read_fixed(line.at, line.at + len(line.text))
        return number + 2

    def _table(self, number: int) -> int:
        lines, end = self._lines, self._blank_after(number)
        # A simple table may hold blank lines, and ends with a border before one.
        while lines[number].text[0] == "=" and end < len(lines) - 1:
            if end > number + 1 and _COLUMNS.fullmatch(lines[end - 1].text):
                break
            end = self._blank_after(end + 1)
        for line in lines[number:end]:
            self._draft.begin_row()
            cells = (cell for cell in _CELL.finditer(line.text) if cell[0].strip("-=+ "))
            for column, cell in enumerate(cells):
                self._draft.begin("cell", column=column)
                self._read_fixed(line.at + cell.start(), line.at + cell.end())
        return end

    def _read_fixed(self, start: int, end: int) -> None:
        self._draft.fixed = True
        read_inline(self._draft, self._source, start, end)
        self._draft.fixed = False

    def _blank_after(self, number: int) -> int:
        while self._lines[number].text:
            number += 1
        return number

    def _end_of(self, number: int, column: int) -> int:
        """The next line that is indented no further than `column`."""
        later = range(number + 1, len(self._lines))
        outside = (n for n in later if self._lines[n].text and self._lines[n].column <= column)
        return next(outside, len(self._lines))
