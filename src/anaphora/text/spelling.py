"""One spelling for words that people type in several ways."""

import re
import unicodedata

_PLAIN = {"’": "'", "ʼ": "'", "‘": "'", "“": '"', "”": '"', "„": '"', "\u00ad": "", "\u2011": "-"}
_FANCY = re.compile(f"[{''.join(_PLAIN)}]")


def plain(text: str) -> str:
    """The text with composed accents and straight quotes."""
    if text.isascii():
        return text
    # `str.translate` would look up every character.
    return _FANCY.sub(lambda found: _PLAIN[found[0]], unicodedata.normalize("NFC", text))


def folded(text: str) -> str:
    """The plain text in lower case and with single spaces, for looking up and comparing."""
    return " ".join(plain(text).lower().split())
