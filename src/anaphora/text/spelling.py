"""One spelling for words that people type in several ways."""

import unicodedata

_PLAIN = str.maketrans(
    {"’": "'", "ʼ": "'", "‘": "'", "“": '"', "”": '"', "„": '"', "\u00ad": None, "\u2011": "-"}
)


def plain(text: str) -> str:
    """The text with composed accents and straight quotes."""
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(_PLAIN)


def folded(text: str) -> str:
    """The plain text in lower case and with single spaces, for looking up and comparing."""
    return " ".join(plain(text).lower().split())
