"""Words and punctuation, cut as the treebanks of each language cut them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from string import Template

from anaphora.lang import COLOUR, table
from anaphora.model import Language, Span, Token
from anaphora.text.initials import is_initial

MARKS = (
    r"\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe0f\ufe20-\ufe2f\u00ad\u200c"
    r"\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670\u0900-\u0963\u0971-\u0df3"
)
"""What words hold and `\\w` leaves out, as a character class: combining marks, the vowel signs of
Hebrew, Arabic and the Indic scripts, the soft hyphen and the non-joiner."""

_PARTS = {
    "marks": MARKS,
    "letters": rf"[^\W_](?:[^\W_]|[{MARKS}])*+",
    "end": rf"(?![^\W_]|[{MARKS}])",
    "apostrophe": "['’ʼ]",
}
"""What a language's patterns may refer to, as `$letters`."""
_CODE = [
    # Old books open quotations with a backtick, but close them otherwise.
    r"(?<![\w`])`(?![\s`])[^`\r\n]{1,80}+(?<!\s)`(?![\w`])",
    r"(?<![\w.])[A-Za-z_][\w.]{0,80}+\(\)",
    r"(?<!\w)(?:[A-Za-z]\w{0,40}\.){0,8}[A-Za-z][A-Za-z0-9]{0,40}+(?:__?[A-Za-z0-9]{1,40}+)++"
    r"(?:\.[a-z]\w{0,40}+)*+(?!\w)",
    r"(?<![\w.])[A-Za-z][\w-]{0,80}+(?:\.[a-z]\w{0,40}){0,4}\.(?:py|js|ts|rs|rb|sh|md|txt|json"
    r"|ya?ml|toml|ini|cfg|conf|xml|html?|css|csv|pdf|docx|log|lock|exe|zip|gz|png|jpg)(?!\w)",
    r"(?<![^\s(])(?:~|\.\.?)?(?:/\.?\w[\w-]{0,80}+(?:\.\w++)*+){2,40}+/?",
]
"""Code in backticks, a call, a name with underscores, a file's name, and a path."""
_IS_CODE = re.compile("|".join(["`.+`", *_CODE]))
_NEUTRAL_WORDS = ["$letters(?:(?:-|$apostrophe)$letters)*+"]


@cache
def _pattern(language: Language) -> re.Pattern[str]:
    rules = table(language, "tokens")
    patterns = [
        # Most tokens are plain words before a space, or commas; settle those first.
        rules.get("plain", r"[A-Za-z]++(?=,?\s)"),
        r"[,;](?=\s)",
        f"(?P<colour>{COLOUR})",
        r"(?:[a-z][a-z0-9]{1,9}://|www\.)[^\s<>\"]{0,2000}[\w/]",
        r"(?<![\w.-])(?:[a-z0-9-]{1,63}+\.){1,5}[a-z]{2,6}/[^\s<>\"]{0,2000}[\w/]",
        r"\w[\w.+-]{0,63}+@\w[\w-]{0,63}+(?:\.\w[\w-]{0,63}+)+",
        *_CODE,
        *(re.escape(f"{short}.") for short in rules.get("abbreviations", "").split()),
        r"(?:[A-Za-z]\.){2,8}+",
        r"(?P<capital>[A-ZÀ-ÖØ-Þ]\.(?!\.))",
        r"\d++(?:[.,:/]\d++)++$end",
        *rules.get("words", _NEUTRAL_WORDS),
        r"\.{2,}|-{2,}|[!?]{2,}|``|''|_+|\*+|=+|#+",
        r"[^\s\u200b\ufeff](?:[$marks\U0001f3fb-\U0001f3ff]|\u200d\S)*+",
    ]
    # Without the lookahead, every pattern would be tried at each space.
    return re.compile(
        Template(rf"(?=\S)(?:{'|'.join(patterns)})").substitute(_PARTS, **rules.get("parts", {}))
    )


def tokenise(text: str, language: Language, code: Iterable[Span] = ()) -> list[Token]:
    """Every token of a raw text, cut by the language's `tokens.toml` or else by neutral rules.

    Each span of `code` is one token, and a terminal's colour code is none.
    """
    tokens, done = [], 0
    for start, end in code:
        tokens += [*_tokens(text, language, done, start), Token(text[start:end], start, end)]
        done = end
    return tokens + _tokens(text, language, done, len(text))


def is_code(form: str) -> bool:
    """Whether a token is inline code or an identifier, whose spelling must never change."""
    return not form.isalpha() and _IS_CODE.fullmatch(form) is not None


def as_read(form: str) -> str:
    """A token as a model reads it: `flush()` as *FlushDB*, which it takes for a thing's name."""
    if form[-1] not in "`)" or not is_code(form):
        return form
    return "".join(word[:20].capitalize() for word in re.findall(r"[^\W_]+", form)[:3]) + "DB"


def _tokens(text: str, language: Language, first: int, stop: int) -> list[Token]:
    tokens = []
    # One string for each distinct word, which spares a novel some tens of megabytes.
    forms: dict[str, str] = {}
    for match in _pattern(language).finditer(text, first, stop):
        form, (start, end), kind = match[0], match.span(), match.lastgroup
        if kind == "capital" and not is_initial(text, start, language):
            tokens += [Token(text[start], start, start + 1), Token(".", start + 1, end)]
        elif kind != "colour":
            tokens.append(Token(forms.setdefault(form, form), start, end))
    return tokens


def is_picture(form: str) -> bool:
    """Whether a token is an emoji or a like symbol, which no engine reads."""
    return form > "\u2100" and unicodedata.category(form[0]) in ("So", "Sk", "Cn", "Co", "Mn")
