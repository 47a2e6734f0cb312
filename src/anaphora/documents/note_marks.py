"""Raised characters: the marks of notes, which are not read, and exponents, which are."""

import re
from typing import Literal

Marking = Literal["", "raised", "label"]
"""`raised` for a superscript, and `label` for what its markup calls a note's mark or a folio."""

ROMAN = r"(?=[ivxlc])c{0,3}(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,3})(?<=[ivxlc])"
PAGE = r"p(?:[aá]?g\w{0,3})?"
"""*Page* and its kin, however they are cut short."""

_ONE = r"(?:\d{1,4}[a-z]?|[*†‡§¶]{1,4})"
_MARKS = re.compile(rf"\(?{_ONE}\)?(?:\s?[,;–—-]?\s?\(?{_ONE}\)?){{0,12}}+[,.]?")
_BRACKETED = re.compile(r"(?:\[[^\[\]]{1,40}\][\s,;:–\d-]*)+")
_LETTERS = re.compile(r"\(?(?:[a-z]|[ivx]{2,5})\)?(?:,\s?[a-z\d])*")
_LABEL = re.compile(
    rf"(?i)[\W_]*(?:(?:{PAGE}|pp|[sn]|fn|note)\b\W*|p(?=\d))?(?:\d+[a-z]?|[a-z]|{ROMAN})?[\W_]*"
)
# What an exponent follows: a number that is no year, a variable, a unit or a function.
_BASE = re.compile(
    r"(?:(?<!\d)\d{1,3}|\d{5}|(?<![^\W\d])(?:[^\W\d]|[kcdmµμn]m|ft|yd|mi|mc|sec|mol|sin|cos|log)"
    r"|\d\s?in)\)*$"
)
_WORD_END = re.compile(r"(?:[a-zà-ÿ]{3}|[.,;:!?”’\"])$")
_ISOTOPE = re.compile(r"[A-Z][a-z]?(?![\w'’])(?<!In)(?<!He)(?<!As)(?<!At)(?<!No)(?<![AI])|[/⁄]")
_RAISED = str.maketrans("0123456789+-−()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾")
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
SUPERSCRIPTS = re.compile("((?<![⁺⁻⁰¹²³⁴-⁹])[⁰¹²³⁴⁵⁶⁷⁸⁹]++(?![⁺⁻]))")
_EXPONENT = re.compile(r"[\d+−()-]+")


def is_note_mark(text: str, marking: Marking, before: str, after: str) -> bool:
    """Whether `text` only points to a note or numbers a page, given the text on either side."""
    if len(text := text.strip().translate(_LOWERED)) > 100:
        return False
    if _BRACKETED.fullmatch(text) or (marking == "label" and _LABEL.fullmatch(text)):
        return True
    if _MARKS.fullmatch(text):
        if not before or before[-1].isspace():
            return not (text.isdigit() and _ISOTOPE.match(after))
        return not (text[0] not in "*†‡§¶" and _BASE.search(before))
    # Not the endings of 1st, XIXe and Mme.
    return bool(_LETTERS.fullmatch(text) and _WORD_END.search(before)) or text in ("TM", "SM")


def as_exponent(text: str) -> str:
    """Raised digits as the characters that are so by nature, lest 10⁶ be read as 106."""
    return text.translate(_RAISED) if _EXPONENT.fullmatch(text) else text
