"""What nobody says in a play or a screenplay: headings, stage directions and action."""

import re
from collections.abc import Callable, Collection, Iterator

from anaphora.lang import LANGUAGES, table, word_lists
from anaphora.model import Span, Turn


def _any_of(key: str) -> str:
    """A pattern for the words of a list, as a line opens with them: *Act* or *ACT*."""
    words = {word for code in LANGUAGES for word in word_lists(code, "conversation")[key]}
    forms = sorted(form for word in words for form in (word.capitalize(), word.upper()))
    return "(?:" + "|".join(map(re.escape, forms)) + ")"


_OPENS = r"(?<![^\r\n])[ \t\f*_#]{0,80}+"
_SLUG = r"(?:\d{1,4}[A-Z]?\.? +)?(?:INT|EXT|I/E)(?:\.|/| +[-–A-Z]{2})"
_NUMBER = "|".join(
    word
    for code in LANGUAGES
    for word in re.findall(r"\w+", table(code, "book").get("numbers", ""))
)
_SCENE = rf"{_any_of('scenes')} (?:\d+|[IVXL]+|(?i:{_NUMBER}))[ *_]*(?:[.:,—–-]|(?![^\r\n]))"
_CUT = rf"(?:[A-Z]+ ){{1,2}}TO:|{_any_of('transitions')}[ .:*_]*(?![^\r\n])"
_ENTRANCE = (
    rf"[\[(_]*{_any_of('entrances')}(?:[._\])]+|,? [^\r\n?!]{{0,200}}?[A-ZÀ-Þ][^\r\n?!]{{0,200}})"
    r"[ \t]*(?![^\r\n])"
)
_HEADING = re.compile(rf"{_OPENS}(?:{_SLUG}|{_SCENE})")
_SLUGLINE = re.compile(_OPENS + _SLUG)
_BREAK = re.compile(rf"{_OPENS}(?:{_SLUG}|{_SCENE}|{_CUT})")
_MOVES = re.compile(_OPENS + _ENTRANCE)
_PARAGRAPH = re.compile(r"[ \t]{0,80}\S[^\r\n]*(?:(?:\r\n?+|\n)[^\S\r\n]*\S[^\r\n]*)*")
_LINE = re.compile(r"[^\r\n]+")
# Round brackets within a sentence are the speaker's own.
_BRACKETED = re.compile(
    r"\[(?:[^\[\]\r\n]|(?:\r\n?+|\n)(?=[^\S\r\n]*\S))*+\]?[._]*"
    r"|(?:\A|(?<=[.!?…—_])|(?<=--))\s*+_?\([^()]{1,500}\)[._]*"
    r"|\(_[^()]{1,500}\)\.?|(?<=[\r\n])[ \t]*+\([^()]{1,500}\)(?=[ \t]*(?![^\r\n]))"
)


class Staging:
    """What shows a text to be a play or a screenplay. It is false for any other text."""

    def __init__(self, text: str) -> None:
        self._text = text
        heading = _HEADING.search(text)
        self.start = heading.start() if heading else 0
        """Where its first act or scene begins."""
        self._headed = bool(heading)
        self._moves = "" if heading else " ".join(_MOVES.findall(text)).casefold()
        self._filmed = bool(heading and _SLUGLINE.search(text))

    def __bool__(self) -> bool:
        return self._headed or bool(self._moves)

    def is_for(self, speakers: Collection[str]) -> bool:
        """Whether these are a play's speakers: it has headings, or one of them enters or leaves."""
        moving = set(re.findall(r"\w+", self._moves))
        return any(self._headed or name.split()[-1].casefold() in moving for name in speakers)

    def is_direction(self, start: int) -> bool:
        """Whether the line that begins at `start` is a heading, an entrance or an exit."""
        return bool(_BREAK.match(self._text, start) or _MOVES.match(self._text, start))

    def spoken(self, turn: Turn, speaks: Callable[[int, int], bool]) -> Iterator[Turn]:
        """A turn without the lines that are directions. One in its midst cuts it in two.

        Args:
            turn: All that lies between one label and the next.
            speaks: Whether some characters show signs of speech.
        """
        current, going = turn._replace(end=turn.body), True
        for (start, end), said in self._lines(turn, speaks):
            if said and not going:
                yield current
                current = Turn(start, end, turn.speaker, turn.addressee)
            current, going = current._replace(end=end) if said else current, said
        yield current

    def _lines(self, turn: Turn, speaks: Callable[[int, int], bool]) -> Iterator[tuple[Span, bool]]:
        """Each line up to the next heading, and whether it is said."""
        text, said = self._text, True
        for number, paragraph in enumerate(_PARAGRAPH.finditer(text, turn.body, turn.end)):
            if number and self._filmed:
                return  # In a screenplay, a blank line ends the speech.
            lines = [line.span() for line in _LINE.finditer(text, *paragraph.span())]
            resumes = not said and len(lines) > 1
            bracketed = paragraph[0].lstrip()[0] in "[(_" and not words_in(text, *paragraph.span())
            said = not number or (not bracketed and (resumes or speaks(*paragraph.span())))
            for start, end in lines:
                if _BREAK.match(text, start):
                    return
                moves = bool(_MOVES.match(text, start)) and not speaks(start, end)
                said = said and not (moves and start == paragraph.start())
                yield (start, end), said and not moves


def words_in(text: str, start: int, end: int) -> list[Span]:
    """The stretches of a speech outside its directions in brackets, trimmed of space."""
    speech = text[start:end]
    edges = [0, *(at for found in _BRACKETED.finditer(speech) for at in found.span()), len(speech)]
    pieces = ((a, b, speech[a:b]) for a, b in zip(edges[::2], edges[1::2], strict=True))
    return [
        (start + b - len(piece.lstrip()), start + a + len(piece.rstrip()))
        for a, b, piece in pieces
        if any(map(str.isalnum, piece))
    ]
