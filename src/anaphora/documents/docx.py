"""Word documents. The source that pieces point into is the text of all `w:t`, end to end."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import groupby
from typing import NamedTuple

from lxml import etree

from anaphora.documents.archive import Archive, Element
from anaphora.documents.docx_styles import Styles, has_code_font, value
from anaphora.documents.draft import Change, Draft
from anaphora.documents.placing import located, with_code

_LEFT_OUT = frozenset(["del", "moveFrom", "Fallback", "rt", "oMath", "pPr", "sdtPr"])
_SIGNS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class _Words(NamedTuple):
    """Text for a run, and the run whose look it takes if it is code."""

    text: str
    model: Element | None = None


def extract(data: bytes) -> Draft:
    """The prose of the body, then of the notes. Deleted text and running heads are left out."""
    return _Reader(data).draft


def put_back(data: bytes, changes: Sequence[Change]) -> bytes:
    """The file with changes to its prose. A name takes the look of the first run it replaces."""
    reader = _Reader(data)
    text = reader.draft.document().text
    cuts: dict[int, list[tuple[int, int, list[_Words]]]] = defaultdict(list)
    for change in changes:
        pieces, name = located(text, reader.draft.pieces, change) or ([], "")
        new = [
            _Words(part[1:-1], reader.code[part]) if code else _Words(part)
            for part, code in with_code(name, reader.code)
        ]
        start, end = (pieces[0].source_start, pieces[-1].source_end) if pieces else (0, 0)
        while start < end:
            number = bisect_right(reader.starts, start) - 1
            base = reader.starts[number]
            stop = min(end, base + len(reader.texts[number].text or ""))
            cuts[number].append((start - base, stop - base, new))
            start, new = stop, []
    for number, own in cuts.items():
        element, words, done = reader.texts[number], [], 0
        for start, end, new in own:
            words += [_Words((element.text or "")[done:start]), *new]
            done = end
        _set_text(element, [*words, _Words((element.text or "")[done:])])
    return reader.archive.rebuilt(
        {
            name: etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True)
            for name, root in reader.parts.items()
        }
    )


def _set_text(element: Element, words: list[_Words]) -> None:
    """Give a `w:t` new text. Code needs a run of its own, so the run is cut there."""
    element.text = ""
    element.set(_SPACE, "preserve")
    for text, model in words:
        run = element.getparent()
        if model is None or run is None:
            element.text = (element.text or "") + text
            continue
        following = list(element.itersiblings())
        code, element = _run_like(model, element, text), _run_like(run, element, "")
        rest = element.getparent()
        assert rest is not None
        rest.extend(following)
        run.addnext(rest)
        run.addnext(next(code.iterancestors()))


def _run_like(model: Element, like: Element, text: str) -> Element:
    """The `w:t` of a new run with the look of `model`."""
    run = model.makeelement(model.tag)
    run.extend(map(deepcopy, model.findall("{*}rPr")))
    element = etree.SubElement(run, like.tag, {_SPACE: "preserve"})
    element.text = text
    return element


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _within(element: Element, *names: str) -> Iterator[Element]:
    """The outermost descendants with these names, less those that the document does not show."""
    for child in element:
        if (name := _name(child)) in names:
            yield child
        elif name not in _LEFT_OUT:
            yield from _within(child, *names)


def _text(run: Element) -> str:
    return "".join((c.text or "") if _name(c) == "t" else _SIGNS.get(_name(c), "") for c in run)


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.archive = archive = Archive(data, "DOCX")
        self.draft = Draft(shows_code=True)
        self.texts: list[Element] = []
        self.starts: list[int] = []
        """Where the source has each of `texts`."""
        self.code: dict[str, Element] = {}
        """The first run of each word of code."""
        self._length = 0
        main = self._related("").get("officeDocument") or archive.need("word/document.xml")
        related = self._related(main)
        self._styles = Styles(archive.xml(related["styles"]) if "styles" in related else None)
        names = [main, *(related[kind] for kind in ("footnotes", "endnotes") if kind in related)]
        self.parts = {name: archive.xml(name) for name in names}
        if _name(self.parts[main]) != "document":
            raise archive.damaged(f"{main} is not a Word document")
        # A screenplay is set in Courier throughout.
        sizes = [(len(_text(run)), has_code_font(run)) for run in self.parts[main].iter("{*}r")]
        self._by_font = sum(size if fixed else -2 * size for size, fixed in sizes) < 0
        for name, root in self.parts.items():
            self.draft.in_note = name != main
            self._blocks(root, None)

    def _related(self, part: str) -> dict[str, str]:
        """The members that a part refers to, by the last word of the relation's type."""
        folder, _, name = part.rpartition("/")
        listing = self.archive.find(f"{folder}/_rels/{name}.rels")
        relations = self.archive.xml(listing).iterfind("{*}Relationship") if listing else ()
        return {
            relation.get("Type", "").rpartition("/")[2]: member
            for relation in relations
            if (member := self.archive.find(relation.get("Target", ""), part))
        }

    def _blocks(self, parent: Element, column: int | None) -> None:
        for block in _within(parent, "p", "tbl"):
            if _name(block) == "p":
                self._paragraph(block, column)
                continue
            for row in _within(block, "tr"):
                self.draft.begin_row()
                for number, cell in enumerate(_within(row, "tc")):
                    self._blocks(cell, number)

    def _paragraph(self, paragraph: Element, column: int | None) -> None:
        draft, style = self.draft, self._styles.of_paragraph(paragraph)
        every = list(_within(paragraph, "r"))
        runs = [run for run in every if value(run, "rPr/vanish") in (None, "0", "false")]
        groups = [(code, list(group)) for code, group in groupby(runs, self._is_code)]
        spelt = [code for code, group in groups if "".join(map(_text, group)).strip()]
        if style.code or (spelt and all(spelt) and column is None and not style.level):
            draft.skip_code("".join(map(_text, runs)))
        elif not style.contents:
            if column is not None:
                draft.begin("cell", column=column)
            else:
                draft.begin(
                    "heading" if style.level else "item" if style.item else "paragraph", style.level
                )
            for code, group in groups:
                (self._code if code else self._words)(group)
        for run in every:
            self._blocks(run, column)  # Text boxes.

    def _is_code(self, run: Element) -> bool:
        return self._styles.is_code(run) or (self._by_font and has_code_font(run))

    def _code(self, runs: list[Element]) -> None:
        text = "".join(map(_text, runs))
        self.draft.space(" " * text[:1].isspace())
        if word := self.draft.add_code(text, (self._length, self._length)):
            self.code.setdefault(word, runs[0])
        self.draft.space(" " * text[-1:].isspace())

    def _words(self, runs: list[Element]) -> None:
        for child in (child for run in runs for child in run):
            if (name := _name(child)) == "t" and child.text:
                self.texts.append(child)
                self.starts.append(self._length)
                self.draft.copy(child.text, self._length)
                self._length += len(child.text)
            elif _SIGNS.get(name) == "\n":
                self.draft.space("\n")
            elif name in _SIGNS:
                self.draft.add(_SIGNS[name])
