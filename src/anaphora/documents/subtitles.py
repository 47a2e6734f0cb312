"""WebVTT and SRT: the text of each cue, and who speaks it."""

import re
from collections.abc import Iterator
from html import escape, unescape

from anaphora.documents import html
from anaphora.documents.draft import STRUCK, Draft
from anaphora.model import InputError, Turn

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_SETTINGS = r"(?:\s+[\w-]+:\S+)*\s*"
_TIME = r"(?:\d+: ?\d\d?(?:: ?\d\d?(?:[.,:] ?\d+)?|[.,]\d+))"
_TIMING = re.compile(rf"\s*-?{_TIME}\s*(?:--?|[–—])>\s*-?{_TIME}(?:(?<=[.,]\d{{3}}).*|{_SETTINGS})")
_LOOSE_TIMING = re.compile(rf"\s*[\d:.,]{{3,20}}\s*-->\s*[\d:.,]{{3,20}}{_SETTINGS}")
"""What is a timing only where a block begins."""
_NO_CUE = re.compile(r"\s*(?:WEBVTT|NOTE|STYLE|REGION)\b")
_TAG = re.compile(
    r"<v(?:\.[^\s<>]*)?[ \t]+(?P<voice>[^<>]*[^<>\s])\s*>|(?P<quiet></v>)|<rt>[^<>]*(?:</rt>)?"
    r"|<(?P<unstruck>/)?(?P<struck>s|del|strike)>|(?P<gap><br ?/?>|\\N)"
    r"|</?(?:[cibuv]|ruby|rt|em|strong|font|span|lang)(?:\.[^\s<>]*)?\s*>"
    r"|<(?:font|span)\s[^<>=]*=[^<>]*>|<lang(?:\.\S+)? [\w-]+>|<\d+:[\d:.]+>|\{\\[^{}]*\}",
    re.IGNORECASE,
)


def extract(source: str) -> Draft:
    """The prose of a file of either kind. A voice's name opens its turn, as in *Priya: Hello*."""
    cues = _Cues(source.lstrip().startswith("WEBVTT"))
    for timed, lines in _blocks(source):
        # Players of SRT go on past a blank line in a cue, and those of WebVTT do not.
        if timed or (cues.count and not cues.draft.in_tags):
            cues.add(lines)
        elif lines and not _NO_CUE.match(lines[0][0]):
            cues.draft.leave_out("text outside any cue", " ".join(line for line, _ in lines))
    if not cues.count and source.strip() and not cues.draft.in_tags:
        raise InputError("it has no cue", "If it is plain text, pass --markup text.")
    return cues.draft


def write(name: str, in_tags: bool) -> str:
    """A name as WebVTT, where `in_tags`, or as SRT, which has no way to escape anything."""
    return escape(name, quote=False) if in_tags else name


def write_code(code: str, written: str, in_tags: bool) -> str:
    """Code as the file wrote it. Subtitles mark none."""
    return written


def _blocks(source: str) -> Iterator[tuple[bool, list[tuple[str, int]]]]:
    """Whether each block has a timing, and its lines of text with their offsets."""
    lines: list[tuple[str, int]] = []
    timed = False
    for match in _LINE.finditer(source):
        line = match[1]
        if _TIMING.fullmatch(line) or (not timed and _LOOSE_TIMING.fullmatch(line)):
            # The line before names the cue. Some tools leave out the blank line before that.
            if lines and (lines[-1][0].strip("\ufeff \t").isdigit() or not (timed or lines[1:])):
                lines.pop()
            yield timed, lines
            lines, timed = [], True
        elif line.strip():
            lines.append((line, match.start()))
        # Some put a line of spaces before the text.
        elif lines or not line:
            if timed or not "".join(text for text, _ in lines).strip().isdigit():
                yield timed, lines
            lines, timed = [], False
    yield timed, lines


class _Cues:
    def __init__(self, escaped: bool) -> None:
        self.draft = Draft()
        self.draft.in_tags = escaped
        self.count = 0
        self._voice: str | None = None
        self._struck = False

    def add(self, lines: list[tuple[str, int]]) -> None:
        self.draft.begin("cue")
        self.count += 1
        self._voice, self._struck = None, False
        for line, at in lines:
            # A dash opens another speaker's line.
            self.draft.space("\n" if line.startswith("-") else " ")
            done = 0
            for tag in _TAG.finditer(line):
                self._copy(line[done : tag.start()], at + done)
                done = tag.end()
                if tag["voice"]:
                    self._speak(tag["voice"], at + tag.start("voice"))
                elif tag["quiet"]:
                    self._voice = None
                elif tag["struck"]:
                    self._struck = not tag["unstruck"]
                elif tag["gap"]:
                    self.draft.space()
            self._copy(line[done:], at + done)

    def _copy(self, text: str, at: int) -> None:
        draft = self.draft
        if self._struck:
            draft.leave_out(STRUCK, text)
        elif draft.in_tags:
            html.copy_text(draft, text, at)
        else:
            draft.copy(text, at)
        if self._voice is not None:
            draft.turns[-1] = draft.turns[-1]._replace(end=draft.length)

    def _speak(self, name: str, at: int) -> None:
        draft = self.draft
        self._voice = " ".join(unescape(name).split())
        if draft.turns and (draft.turns[-1].speaker, draft.turns[-1].end) == (
            self._voice,
            draft.length,
        ):
            return
        draft.begin("cue")
        start = draft.here()
        draft.fixed = True
        html.copy_text(draft, name, at)
        draft.add(":", (at + len(name), at + len(name) + 1))
        draft.fixed = False
        draft.space()
        draft.turns.append(Turn(start, draft.length, self._voice, body=draft.length))
