"""Markdown: CommonMark with tables and front matter.

The parser gives the lines of each block and its inline content. Each line of that content is
found again in the source, and each inline token in the content.
"""

import re
from bisect import bisect_right
from collections.abc import Callable
from urllib.parse import unquote

from markdown_it.token import Token

from anaphora.documents import html
from anaphora.documents.draft import STRUCK, Draft
from anaphora.documents.html_looks import UNREAD
from anaphora.documents.markdown_parser import DEEPEST, parser
from anaphora.model import BlockKind, InputError, Span

_FRONT_MATTER = re.compile(
    r"(?s)(?:---|(\+\+\+))[ \t]*(?:\r\n?|\n)(?![ \t]*[\r\n]).*?(?<=[\r\n])"
    r"(?(1)\+\+\+|(?:---|\.\.\.))[ \t]*(?![^\r\n])"
)
_LINE_END = re.compile(r"\r\n?|\n")
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)")
_FOOTNOTE = re.compile(r"\[\^[^\]\s]+\]:")
# A link whose text is also the name of its target.
_SHORTCUT = re.compile(r"\[[^\[\]]*\](?:\[\])?")
_ANCHOR = re.compile(r"(?:\]\(|\]: ?|href=[\"'])#([^\s)\"']+)")
# Lines that a reader takes for separate, though Markdown joins them: "**Priya:** Hello."
_LABEL = re.compile(r"[*_]{0,2}[^\W\d_a-z][\w.]{0,20}(?: \w{1,20})?[*_]{0,2}:[*_]{0,2} ")
_MARKUP = re.compile(
    r"[\\`*\[\]<|~${^]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;|$)|^[#>+=-]|(?<= )#|=(?==)|%(?=%)"
)
_ENCLOSING = {*html.CODE, *html.LISTINGS, *UNREAD} - {"del", "s", "strike"}
_UNSHOWN = ("image", "html_inline", "link_open")
_UNREAD = {"struck": STRUCK, "comment": "comments", "note": "inline notes"}
# Extensions put prose where CommonMark has code: under these lines, and in these fences.
_NESTING = re.compile(r"(?:!!!|\?\?\?\+?|===|:|\[\^[^\]\s]+\]:) ")
_PROSE_FENCE = re.compile(r"ad-|\{(?:admonition|note|tip|hint|warning|important|caution|danger)\}")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def extract(source: str) -> Draft:
    """The prose of a page."""
    return _Page(source).read()


def write(name: str, in_tags: bool) -> str:
    """A name as Markdown, or as HTML within a block of that."""
    return html.write(name) if in_tags else _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", name))


def write_code(code: str, written: str, in_tags: bool) -> str:
    """Code as the page wrote it, where that would stand anywhere in a page."""
    if not in_tags and "|" not in code:
        if written[0] != "<" and not _LINE_END.search(written):
            return written
        if "`" not in code:
            return f"`{code}`"
    escaped = html.write_code(code, written)
    return escaped if in_tags else re.sub(r"[|*_`\[\\~$]", lambda m: f"&#{ord(m[0])};", escaped)


class _Content:
    """A block's content, which is runs of the source with its marks and indents between them."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._starts: list[int] = []
        self._places: list[int] = []

    def anchor(self, offset: int, place: int) -> None:
        self._starts.append(offset)
        self._places.append(place)

    def place(self, offset: int) -> int:
        run = max(0, bisect_right(self._starts, offset) - 1)
        return self._places[run] + offset - self._starts[run]

    def placer(self, start: int) -> Callable[[int], int]:
        """`place`, for offsets that count from `start`."""
        return lambda offset: self.place(start + offset)

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.place(start), self.place(end - 1) + 1

    def copy(self, draft: Draft, start: int, end: int) -> None:
        cuts = self._starts[bisect_right(self._starts, start) : bisect_right(self._starts, end - 1)]
        for first, stop in zip([start, *cuts], [*cuts, end], strict=True):
            draft.copy(self.text[first:stop], self.place(first))


class _Page:
    def __init__(self, source: str) -> None:
        self._source = source.replace("\0", "\ufffd")
        self._start = match.end() if (match := _FRONT_MATTER.match(source)) else 0
        breaks = list(_LINE_END.finditer(source, self._start))
        self._starts = [self._start, *(match.end() for match in breaks)]
        self._ends = [*(match.start() for match in breaks), len(source)]
        self._anchors = {_letters(unquote(anchor)) for anchor in _ANCHOR.findall(source)}
        self._draft = Draft()
        self._html = html.Reader(self._draft, templates=True)
        self._cursor = 0
        """How far a table's row has been read."""

    def read(self) -> Draft:
        draft, tokens = self._draft, parser().parse(self._source[self._start :])
        items, column, last = 0, 0, ""
        for index, token in enumerate(tokens):
            if token.level >= DEEPEST:
                cause = f"its lists and quotes are nested more than {DEEPEST} deep"
                raise InputError(cause, "Flatten them.")
            if token.type in ("list_item_open", "list_item_close"):
                items += token.nesting
            elif token.type == "tr_open" and token.map:
                draft.begin_row()
                column, self._cursor = 0, self._starts[token.map[0]]
            elif token.type in ("fence", "code_block"):
                draft.skip_code()
                nested = token.type == "code_block" and _NESTING.match(last)
                if nested or _PROSE_FENCE.match(token.info):
                    draft.leave_out("admonitions and notes that are set as code", token.content)
            elif token.type == "unread_block":
                draft.begin()
                draft.leave_out("comments or TeX", token.content)
            elif token.type == "html_block":
                content = self._lines(token)
                draft.begin()
                draft.in_tags = True
                self._html.read_part(content.text, content.place)
                draft.in_tags = False
            elif token.type == "inline":
                self._block(token, tokens[index - 1], "item" if items else "paragraph", column)
                column, last = column + 1, token.content
        self._html.close_to(0, len(self._source))
        return draft

    def _block(self, token: Token, opening: Token, kind: BlockKind, column: int) -> None:
        draft = self._draft
        if not token.content:
            return
        if opening.tag in ("td", "th"):
            draft.begin("cell", column=column)
            content = self._cell(token)
        else:
            kind = "note" if _FOOTNOTE.match(token.content) else kind
            heading = opening.type == "heading_open"
            draft.begin("heading" if heading else kind, int(opening.tag[1]) if heading else 0)
            # Rewording a heading would break the links to it.
            draft.fixed = heading and _letters(token.content) in self._anchors
            content = self._lines(token, opening.markup if opening.markup[:1] == "#" else "")
        self._inline(token.children or [], content)
        draft.fixed = False

    def _lines(self, token: Token, hashes: str = "") -> _Content:
        assert token.map
        content, offset = _Content(token.content), 0
        number = token.map[0]
        for line in token.content.split("\n"):
            words = line.lstrip()
            while words and number < token.map[1]:
                start, end = self._starts[number], self._ends[number]
                if hashes:
                    at = self._source.find(
                        words, self._source.find(hashes, start) + len(hashes), end
                    )
                else:
                    at = self._source.rfind(words, start, end)
                if at >= 0:
                    content.anchor(offset, at - (len(line) - len(words)))
                    break
                number += 1  # A first line of no-break spaces is not in the content.
            else:
                content.anchor(offset, self._ends[min(number, token.map[1] - 1)] - len(line))
            offset += len(line) + 1
            number += 1
        return content

    def _cell(self, token: Token) -> _Content:
        content, offset = _Content(token.content), 0
        # The content has lost the backslash before each bar.
        for part in filter(None, re.split(r"(?=\|)", token.content)):
            at = self._source.index(part, self._cursor)
            content.anchor(offset, at)
            offset, self._cursor = offset + len(part), at + len(part)
        return content

    def _inline(self, tokens: list[Token], content: _Content) -> None:
        draft, text, depth = self._draft, content.text, self._html.depth
        tags = [_TAG.match(t.content) if t.type == "html_inline" else None for t in tokens]
        last = {tag[2].lower(): index for index, tag in enumerate(tags) if tag and tag[1]}
        at = struck = 0
        for index, token in enumerate(tokens):
            kind, tag = token.type, tags[index]
            start, at = _span(tokens, index, text, at)
            struck += token.nesting * (token.tag == "s")
            if struck:
                draft.leave_out(STRUCK, token.content * (kind == "text"))
            elif tag:
                name = tag[2].lower()
                # A tag that would swallow the rest of the paragraph is more likely a placeholder.
                if tag[1] or name not in _ENCLOSING or last.get(name, 0) > index:
                    self._html.read_part(token.content, content.placer(start), inline=True)
                    depth = min(depth, self._html.depth)
            elif kind in _UNSHOWN or self._html.takes(_shown(token, text[start:at])):
                continue
            elif kind == "text":
                content.copy(draft, start, at)
            elif kind == "text_special":
                draft.add(token.content, content.span(start, at))
            elif kind == "code_inline":
                draft.add_code(token.content, content.span(start, at))
            elif kind == "extension":
                self._extension(token.meta["match"], start, content)
            elif kind == "link_close" and token.markup == "autolink":
                self._copy_fixed(content, start + 1, at - 1)
            elif kind == "link_close" and _SHORTCUT.fullmatch(text, start, at):
                draft.fix(content.place(start))
            elif kind == "softbreak":
                draft.space("\n" if _LABEL.match(text, at) else " ")
            elif kind == "hardbreak":
                draft.space("\n")
        self._html.close_to(depth, content.place(at))

    def _extension(self, match: re.Match[str], start: int, content: _Content) -> None:
        draft, group = self._draft, match.lastgroup or ""
        if group in _UNREAD:
            draft.leave_out(_UNREAD[group], match[0])
        elif group in ("fixed", "tag", "raised"):
            draft.marking = "raised" if group == "raised" else draft.marking
            first, end = (start + offset - match.start() for offset in match.span(group))
            self._copy_fixed(content, first, end)

    def _copy_fixed(self, content: _Content, start: int, end: int) -> None:
        fixed, self._draft.fixed = self._draft.fixed, True
        content.copy(self._draft, start, end)
        self._draft.fixed = fixed


def _span(tokens: list[Token], index: int, text: str, at: int) -> Span:
    """Where the content `text` has an inline token, which is no sooner than `at`."""
    token = tokens[index]
    if "span" in token.meta:
        span: Span = token.meta["span"]
        return span
    written = token.content if token.type in ("text", "html_inline") else token.markup
    written = "\n" if token.type.endswith("break") else written
    written = "" if token.markup == "autolink" or _is_address(tokens, index) else written
    start = text.index(written, at) + (token.type == "link_open" and not token.markup)
    return start, start + len(written)


def _shown(token: Token, written: str) -> str:
    """What a token adds to the text of an element around it."""
    if token.type in ("text_special", "code_inline"):
        return token.content
    return "" if token.type == "link_close" and token.markup != "autolink" else written


def _is_address(tokens: list[Token], index: int) -> bool:
    """Whether a token is the text of an autolink, which the parser has respelt."""
    return index > 0 and tokens[index - 1].markup == "autolink" and tokens[index - 1].nesting == 1


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
