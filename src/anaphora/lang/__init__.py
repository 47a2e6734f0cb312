"""Each language is a folder here, mostly of data. No code outside it names a language.

A language without a folder, or without some file, gets the neutral default of whoever asks.
A folder is named by its ISO 639-1 code, and needs only `__init__.py` and `language.toml`, which has
its name, tags, pipeline, and the model that it `shares`. The other files, and what happens without:

- `tokens.toml`: abbreviations and patterns of words. Else words keep hyphens and apostrophes.
- `pronouns.tsv`: uses, person, number and gender. Else no pronoun is known.
- `scoring.toml`, `contractions.toml`: articles, head rules and contractions. Else the first word is
  the head.
- `zeros.toml`: verb endings and auxiliaries. Else no dropped subject is *I* or *you*.
- `clitics.toml`: object pronouns. Else only the network keeps them from their subject.
- `grammar.py`, `words.toml`: the rule engines' `Grammar`. Else they refuse the language. Rules read
  `Word` and `Markable`, never a parser's labels.
- `profile.toml`: words for characters' profiles. Else negations and some descriptions are missed.
- `nouns.tsv.gz`, `proper.tsv.gz`: the lexicon. Else nouns have no concepts.
- `aliases.toml`, `places.tsv`, `frequencies.tsv.gz`: legal forms, places and the rarity of words,
  for `link`; the last two from `recipes.list_places` and `recipes.count_words`. Else the other
  languages' serve.
- `cues.tsv`, `tuned.toml`: the activation engine's fitted points. Else `tuned` is `default`.
- `rewriting.py`, `rewriting.toml`: the `Phrasing` of `rewrite`. Else only `--style brackets` works.

To ship a language:

1. Make its folder, and take its code out of `names.toml` here. Add `tokens.toml`, `pronouns.tsv`
   and `speech.toml`, which training reads too, and `zeros.toml` if it drops subjects.
2. Convert a corpus in a recipe, such as `recipes/convert_ancora.py`. Compare its counts and the
   edges of its mentions with those of the dev set before you train.
3. Train. To share a small model, follow `recipes/multilingual-small.toml`: it starts from the
   shipped weights, restores the pieces that pruning cut, and learns from the large model. Under
   `shares`, name the language whose `model/` holds it. Until then it needs `--model large`, which
   is `mul/large/`.
4. Add `names.toml`, `cast.toml`, `book.toml` and `conversation.toml`. Most of their lists are
   pooled with every language's, so leave out what is a name or an initial elsewhere.
5. For `rewrite`, add `rewriting.py` and `rewriting.toml`, and for `standalone` also
   `followups.toml`. For the rule engines, add a grammar, word lists and a lexicon, and name a spaCy
   pipeline.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from anaphora.model import Language, SettingsError

_ROOT = Path(__file__).parent
_CODE = re.compile("[a-z]{2,3}")

LANGUAGES: tuple[Language, ...] = tuple(
    sorted(path.parent.name for path in _ROOT.glob("*/__init__.py"))
)
"""The codes of the languages that have a folder."""
DEFAULT: Language = "en"
"""The language of a text that gives no clue."""
UNSPACED = frozenset("bo ja km lo my th wuu yue zh".split())
"""The languages that put no spaces between words, so that their raw text cannot be tokenised."""
COLOUR = r"\x1b\[[\d;]{0,40}+m"
"""A terminal's colour code, which is no part of a word in any language."""


def checked(code: str) -> Language:
    """Return `code` if it has the form of an ISO 639 code, whether or not it has a folder."""
    if not _CODE.fullmatch(code):
        raise SettingsError(
            f"unknown language {code!r}", f"Give its ISO 639 code, such as {', '.join(LANGUAGES)}."
        )
    return code


def code_of(tag: str) -> Language | None:
    """The code for a file's language tag, such as `fr` for `fr-CA` or `fra`; None if it is none."""
    word = re.split("[-_]", tag.strip().lower())[0]
    known = (code for code in LANGUAGES if word in word_lists(code, "language")["tags"])
    return next(known, word if _CODE.fullmatch(word) and word != "und" else None)


def resource(language: Language, name: str) -> Path | None:
    """The path of a file or folder of a language, or None if it has no such thing."""
    path = _ROOT / language / name
    return path if language in LANGUAGES and path.exists() else None


def model_folder(language: Language, name: str = "model") -> Path | None:
    """A language's shipped model: its own, that of the language that it `shares` one with, or
    the one in `mul/` for all languages."""
    partner = table(language, "language").get("shares", language)
    common = _ROOT / "mul" / name
    found = resource(language, name) or resource(partner, name)
    return found or (common if common.exists() else None)


@cache
def served() -> tuple[Language, ...]:
    """The languages that the package has a small model for, the default first."""
    return tuple(sorted(filter(model_folder, LANGUAGES), key=lambda code: code != DEFAULT))


@cache
def table(language: Language, name: str) -> dict[str, Any]:
    """The content of a language's `<name>.toml`, or an empty dictionary. Do not change it."""
    path = resource(language, f"{name}.toml")
    return tomllib.loads(path.read_text("utf-8")) if path else {}


@cache
def word_lists(language: Language, name: str) -> Mapping[str, frozenset[str]]:
    """The strings of a language's `<name>.toml` as sets of words. A list that it lacks is empty.

    An underscore joins the words of a phrase: `"each_other"` holds *each other*.
    """
    lists: dict[str, frozenset[str]] = defaultdict(frozenset)
    for key, words in table(language, name).items():
        if isinstance(words, str):
            lists[key] = frozenset(word.replace("_", " ") for word in words.split())
    return lists


@cache
def names() -> dict[Language, str]:
    """The name, for messages, of each language that has a folder or that detection can tell."""
    others = tomllib.loads((_ROOT / "names.toml").read_text("utf-8"))
    return others | {code: table(code, "language")["name"] for code in LANGUAGES}


def name(code: Language) -> str:
    """A language's name for messages, such as "French". An unknown code stands for itself."""
    return names().get(code, code)


def listed(conjunction: str = "and", codes: Iterable[Language] = LANGUAGES) -> str:
    """The names of some languages in a phrase, by default those with a folder: "A, B and C"."""
    *first, last = map(name, codes)
    return f"{', '.join(first)} {conjunction} {last}" if first else last


@cache
def module(language: Language, name: str) -> ModuleType | None:
    """A language's `<name>.py`, imported, or None if it has none."""
    found = resource(language, f"{name}.py")
    return import_module(f"{__name__}.{language}.{name}") if found else None


def required(language: Language, name: str, user: str, otherwise: str) -> ModuleType:
    """A language's `<name>.py`, or a `SettingsError` that says where `user` does work."""
    if found := module(language, name):
        return found
    served = [code for code in LANGUAGES if resource(code, f"{name}.py")]
    raise SettingsError(
        f"there is no grammar of {listed(codes=[language])} for {user}",
        f"Give a text in {listed('or', served)}, or {otherwise}.",
    )
