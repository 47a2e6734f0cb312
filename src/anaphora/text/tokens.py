"""Words and punctuation, cut as the treebanks of each language cut them."""

import re
import unicodedata

from anaphora.model import Language, Token

MARKS = r"\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe0f\ufe20-\ufe2f\u00ad"
"""Combining marks and the soft hyphen, which `\\w` leaves out, as a character class."""

_LETTERS = rf"[^\W_](?:[^\W_]|[{MARKS}])*+"
_END = rf"(?![^\W_]|[{MARKS}])"
_APOSTROPHE = "['’ʼ]"

TITLES = {
    "en": "Mr Mrs Ms Mx Dr Prof St Messrs Mme Mlle Rev Hon Capt Col Gen Lt Sgt Maj Gov Sen Rep Mt",
    "fr": "MM Mr Mrs Dr Pr St Ste Mgr Mme Mlle Mmes",
}
_SHORT_FORMS = {
    "en": "Jr Sr Inc Ltd Co Corp Bros Esq vs etc cf viz al approx Fig Figs Vol vol pp Ph.D "
    "Jan Feb Apr Aug Sept Sep Oct Nov Dec",
    "fr": "etc cf av apr env vol pp chap janv févr juill oct nov déc",
}
_FRENCH_ELIDED = "jusqu|lorsqu|puisqu|quoiqu|qu|[cçdjlmnst]"
_FRENCH_INVERTED = "je|tu|ils?|elles?|on|nous|vous|ce|moi|toi|lui|leur|les?|la|en|y"


def _pattern(language: Language) -> re.Pattern[str]:
    short = "|".join(map(re.escape, f"{TITLES[language]} {_SHORT_FORMS[language]}".split()))
    if language == "en":
        negation = rf"(?i:n{_APOSTROPHE}t){_END}"
        clitic = rf"(?i:s|d|m|re|ve|ll){_END}"
        words = [
            negation,
            rf"(?<=[\w.{MARKS}]){_APOSTROPHE}{clitic}",
            rf"[A-Za-z]{{1,6}}?(?={negation})",
            rf"(?i:can(?=not{_END}))",
            rf"{_LETTERS}(?:(?:&|{_APOSTROPHE}(?!{clitic})){_LETTERS})*+",
        ]
    else:
        inverted = rf"(?i:(?:t-)?(?:{_FRENCH_INVERTED})){_END}(?!-(?!{_FRENCH_INVERTED}){_LETTERS})"
        words = [
            rf"(?i:(?:rendez-vous|chez-moi|(?:celui|celle|ceux|celles)-l[aà])){_END}",
            rf"(?i:(?:{_FRENCH_ELIDED}|c\u0327){_APOSTROPHE})",
            r"-t-(?=(?i:il|elle|on))",
            rf"{_LETTERS}(?:(?:-(?!{inverted})|{_APOSTROPHE}){_LETTERS})*+",
        ]
    return re.compile(
        "|".join(
            [
                # Most tokens are plain words before a space; settle those first.
                r"[A-Za-z]++(?= )(?<!annot)",
                r"(?:https?://|www\.)[^\s<>\"]{0,2000}[\w/]",
                r"\w[\w.+-]{0,63}+@\w[\w-]{0,63}+(?:\.\w[\w-]{0,63}+)+",
                rf"(?:{short})\.",
                r"(?:[A-Za-z]\.){2,8}+",
                r"[A-HJ-Z]\.(?=\s{1,3}[A-ZÀ-ÖØ-Þ]|-[A-Z])|M\.",
                rf"\d++(?:[.,:/]\d++)++{_END}",
                *words,
                r"\.{2,}|-{2,}|[!?]{2,}|``|''|_+|\*+|=+|#+",
                rf"[^\s\u200b\ufeff](?:[{MARKS}\U0001f3fb-\U0001f3ff]|\u200d\S)*+",
            ]
        )
    )


_PATTERNS: dict[Language, re.Pattern[str]] = {}


def tokenise(text: str, language: Language) -> list[Token]:
    """Every token of a raw text. French *du* and *au* stay whole."""
    if language not in _PATTERNS:
        _PATTERNS[language] = _pattern(language)
    return [Token(match[0], *match.span()) for match in _PATTERNS[language].finditer(text)]


def is_picture(form: str) -> bool:
    """Whether a token is an emoji or a like symbol, which no engine reads."""
    return form > "\u2100" and unicodedata.category(form[0]) in ("So", "Sk", "Cn", "Co", "Mn")
