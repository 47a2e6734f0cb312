"""The inline markup of reStructuredText and Sphinx."""

import re

from anaphora.documents.draft import STRUCK, Draft

_OPENS = r"(?<![^\s\-:/'\"<(\[{“‘«¿¡—–])"
_CLOSES = r"(?![^\s\-.,:;!?\\/'\")\]}>”’»…—–])"
_NAME = r"[^\W_]++(?:[-_.:+][^\W_]++)*+"
_ROLE = r"[^\W_]+(?:[-_.:+][^\W_]+){0,5}"
_INSIDE = r"(?=\S)(?:\\.|[^\\]){1,2000}?(?<=\S)"
_INLINE = re.compile(
    rf"\\(?P<escaped>.)|{_OPENS}(?:``(?P<literal>\S.{{0,2000}}?)(?<=\S)``"
    rf"|\*\*(?P<strong>{_INSIDE})\*\*|\*(?![*)\]'\"])(?P<emphasis>{_INSIDE})\*"
    rf"|_`(?P<target>{_INSIDE})`"
    rf"|(?::(?P<role>{_ROLE}):)?`(?P<quoted>{_INSIDE})`(?:(?P<link>__?)|:(?P<later>{_ROLE}):)?"
    r"|\[STRIKEOUT:(?P<struck>[^\[\]]{1,2000})\]"  # As Pandoc writes it.
    rf"|(?P<substitution>\|(?=\S)[^|]{{1,100}}(?<=\S)\|)_{{0,2}}"
    rf"|\[(?:[#*]|#?{_NAME})\]_|(?P<word>{_NAME})__?){_CLOSES}",
    re.DOTALL,
)
_ESCAPE = re.compile(r"(?s)\\(?P<escaped>.)")
_TARGET = re.compile(r"\s*(?:<[^<>]*>|\([^()]*\))\Z")
_WORDS = frozenset(
    "emphasis strong title-reference title t subscript sub abbr dfn term ref doc numref "
    "download guilabel menuselection index".split()
)
"""The roles whose text is words."""
_RAISED = ("sup", "superscript")
_STRIKING = ("del", "strike", "strikethrough")


def read_inline(draft: Draft, source: str, start: int, end: int) -> None:
    """Add the text `source[start:end]`. What names a link's target is read, but takes no edit."""
    text, done = source[start:end], 0
    for match in _INLINE.finditer(text):
        draft.copy(text[done : match.start()], start + done)
        done = match.end()
        role = (match["role"] or match["later"] or "").lower()
        group = next((name for name in match.re.groupindex if match[name] and name != "role"), "")
        if group == "escaped":
            _add_escaped(draft, match, start)
        elif group in ("strong", "emphasis"):
            _copy(draft, match[group], start + match.start(group))
        elif role in _STRIKING or group == "struck":
            draft.leave_out(STRUCK, match[group])
        elif group in ("target", "word") or match["link"] or role in (*_WORDS, *_RAISED):
            fixed, draft.fixed = draft.fixed, True
            draft.marking = "raised" if role in _RAISED else ""
            _copy(draft, _TARGET.sub("", match[group]), start + match.start(group))
            draft.fixed, draft.marking = fixed, ""
        elif group:
            first, last = match.span(group if group == "substitution" else 0)
            code = match[group].partition(" <")[0].lstrip("~!") if role else match[group]
            draft.add_code(code, (start + first, start + last))
    draft.copy(text[done:], start + done)


def _copy(draft: Draft, text: str, at: int) -> None:
    done = 0
    for match in _ESCAPE.finditer(text):
        draft.copy(text[done : match.start()], at + done)
        _add_escaped(draft, match, at)
        done = match.end()
    draft.copy(text[done:], at + done)


def _add_escaped(draft: Draft, match: re.Match[str], at: int) -> None:
    """An escaped space is nothing at all."""
    draft.add(match["escaped"].strip(), (at + match.start(), at + match.end()))
