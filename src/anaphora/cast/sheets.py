"""Rows under a header, of one book or a shelf, as JSON, JSON Lines, CSV or aligned columns."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from anaphora.formats.csv import csv_lines
from anaphora.text.terminal import one_line

_NUMBERS = ("Mentions", "Line", "Sure")
"""The columns of a table that are aligned on the right."""


class Sheet(NamedTuple):
    """What `cast` or `quotes` lists, ready for one `layout`: `table`, `json`, `jsonl` or `csv`."""

    layout: str
    header: Sequence[str]
    rows: Sequence[Sequence[Any]]
    after: str = ""
    """Lines below a table, or in its place if it has no rows."""

    def of_book(self, name: str) -> "Sheet":
        """The sheet with a first column that names its book."""
        table = self.layout == "table"
        column, cell = ("Book", one_line(name)) if table else ("book", name)
        after = f"\n{cell}\n{self.after}" if self.after and self.rows else self.after
        return Sheet(self.layout, (column, *self.header), [(cell, *r) for r in self.rows], after)

    def render(self, width: int = 120) -> str:
        """The text of the sheet. A table's last column is cut to fit `width`."""
        if self.layout == "csv":
            return csv_lines([self.header, *self.rows])
        if self.layout == "table":
            return (_aligned(self.header, self.rows, width) if self.rows else "") + self.after
        records = (dict(zip(self.header, row, strict=True)) for row in self.rows)
        lines = [json.dumps(record, ensure_ascii=False) for record in records]
        if self.layout == "jsonl":
            return "".join(f"{line}\n" for line in lines)
        return "[" + ",".join(f"\n  {line}" for line in lines) + "\n" * bool(lines) + "]\n"


def stacked(sheets: Sequence[Sheet]) -> Sheet:
    """One sheet with the rows of several, which have the same columns."""
    rows = [row for sheet in sheets for row in sheet.rows]
    return sheets[0]._replace(rows=rows, after="".join(sheet.after for sheet in sheets))


def _aligned(header: Sequence[str], rows: Sequence[Sequence[str]], width: int) -> str:
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = []
    for *cells, last in (header, *rows):
        start = "".join(
            (cell.rjust(size) if name in _NUMBERS else cell.ljust(size)) + "  "
            for name, cell, size in zip(header, cells, widths, strict=False)
        )
        start += "  " * last.startswith("  ")
        lines.append((start + one_line(last, max(20, width - len(start)))).rstrip())
    return "\n".join(lines) + "\n"
