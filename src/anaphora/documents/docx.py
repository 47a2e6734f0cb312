"""Word documents: their prose, and the same file with changes to it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from lxml import etree

from anaphora.documents.archive import Archive
from anaphora.documents.docx_chunks import Chunk, read_chunk
from anaphora.documents.docx_editing import Cut, Editor, Words, mirrored, spread
from anaphora.documents.docx_package import Package
from anaphora.documents.docx_reader import Reader
from anaphora.documents.draft import Change, Draft
from anaphora.documents.placing import located, with_code
from anaphora.model import warn

_DEEPEST = 3
"""Word documents within one another."""


def extract(data: bytes) -> Draft:
    """The prose of the body, then of the notes."""
    return _Document(Archive(data, "DOCX")).reader.draft


def put_back(data: bytes, changes: Sequence[Change], track_changes: bool = False) -> bytes:
    """The file with changes to its prose. A name takes the look of the first run it replaces.

    They are tracked changes if `track_changes` asks for that, or the document itself does.
    """
    return _Document(Archive(data, "DOCX")).with_changes(changes, track_changes)


class _Document:
    def __init__(self, archive: Archive, depth: int = 1) -> None:
        self._package, self._depth = Package(archive), depth
        self._tracked = False
        self._inner: set[str] = set()
        """The members that are Word documents themselves."""
        self.reader = Reader(self._package, self._chunk)

    def with_changes(self, changes: Sequence[Change], track_changes: bool) -> bytes:
        """The file with changes to the text of `reader.draft`."""
        package, chunks = self._package, self.reader.chunks
        self._tracked = track_changes or package.tracks_changes()
        own: list[Change] = []
        inner: dict[int, list[Change]] = defaultdict(list)
        for start, end, text in changes:
            number = bisect_right(chunks, start, key=lambda chunk: chunk.start) - 1
            if number >= 0 and start < chunks[number].end:
                shift = chunks[number].start
                inner[number].append(Change(start - shift, end - shift, text))
            else:
                own.append(Change(start, end, text))
        cuts = spread(self.reader.texts, self._cuts(own))
        edited = {text.getroottree().getroot() for text in cuts}
        editor = Editor(package.roots(), self._tracked)
        for element, found in (cuts | mirrored(cuts)).items():
            editor.edit(element, found)
        changed = {
            name: etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True)
            for name, root in package.parts.items()
            if root in edited
        }
        for number, moved in inner.items():
            _, _, member, chunk = chunks[number]
            if self._tracked and member not in self._inner:
                warn(f"changes to the embedded {member} cannot be tracked, so it stays as it was.")
            elif sum(other.member == member for other in chunks) > 1:
                warn(f"the embedded {member} is shown in several places, so it stays as it was.")
            else:
                changed[member] = chunk.put_back(moved)
        return package.archive.rebuilt(changed)

    def _cuts(self, changes: Sequence[Change]) -> Iterator[Cut]:
        draft, code = self.reader.draft, self.reader.code
        text, source = draft.document().text, "".join(t.text or "" for t in self.reader.texts)
        for change in changes:
            if (found := located(text, draft.pieces, change)) is None:
                warn(
                    f"{text[change.start : change.end]!r} cannot be edited in the DOCX, and stays."
                )
                continue
            pieces, name = found
            words = [
                Words(part[1:-1], code[part]) if is_code else Words(part)
                for part, is_code in with_code(name, code)
            ]
            yield Cut(pieces[0].source_start, pieces[0].source_end, words)
            for last, piece in pairwise(pieces):
                # The spaces between them were part of the old words, but a note's mark stays.
                kept = source[last.source_end : piece.source_start].rstrip()
                yield Cut(last.source_end + len(kept), piece.source_end, [])

    def _chunk(self, name: str, data: bytes) -> Chunk | None:
        if not data.startswith(b"PK"):
            return read_chunk(name, data)
        if self._depth >= _DEEPEST:
            return None
        inner = _Document(self._package.archive.inner(data), self._depth + 1)
        self._inner.add(name)
        return Chunk(inner.reader.draft, lambda changes: inner.with_changes(changes, self._tracked))
