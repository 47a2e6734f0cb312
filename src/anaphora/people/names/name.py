"""A proper name taken apart: *my dear Miss Eliza Bennet* has one title and two words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from anaphora.lang import table, word_lists
from anaphora.model import Language
from anaphora.people.names.given_names import first_name_gender, main_forms
from anaphora.people.names.titles import of_kind, title_gender, titles
from anaphora.text.naming import bare, name_entries, name_words
from anaphora.text.spelling import folded

_ASIDE = re.compile(r"[,;:(\[!?—]|--")
_WORD = re.compile(r"[dDlL]['’]|[^\s\"“”«»_*)\]]+")
_NUMERAL = re.compile(r"[IVX]{1,5}\.?")


@dataclass(frozen=True, slots=True)
class Name:
    """A name less the way it was typed, so that *Mme Roux* equals *madame Roux*."""

    titles: tuple[str, ...]
    """Their main forms."""
    words: tuple[str, ...]
    """Given names, initials and surnames: folded, and without particles."""
    suffix: str | None = None
    """`jr`, `sr` or a numeral."""
    text: str = field(default="", compare=False)
    """As written, from its first title or word to its end."""
    gender: str | None = field(default=None, compare=False)
    """`Masc` or `Fem`, where a title tells."""
    usual_gender: str | None = field(default=None, compare=False)
    """That of most bearers of its given name."""
    given: str | None = field(default=None, compare=False)
    surname: str | None = field(default=None, compare=False)
    """A lone word that is no known first name is neither this nor `given`."""
    initial: str | None = field(default=None, compare=False)
    """Its opening letter, if that may be an initial: *M.* is a title only in some languages."""
    namesake: int = 0
    """For *another John Smith*, its place in the text from 1, which makes it unlike any other."""
    acronym: bool = field(default=False, compare=False)
    """Whether it is one short word in capitals."""
    second_surname: str | None = None
    """*márquez* in *García Márquez*, where people have two. It is not among `words`."""
    age: str | None = None
    """`old` or `young`, in a text that has the name with both."""

    @property
    def all_words(self) -> tuple[str, ...]:
        """Its words, with any second surname."""
        return (*self.words, self.second_surname) if self.second_surname else self.words

    @property
    def forenames(self) -> list[str]:
        """The words before the last, with *J.R.* as two."""
        return [part for word in self.words[:-1] for part in re.split(r"\.-?", word) if part]

    @property
    def keys(self) -> tuple[str, ...]:
        """Keys for an index: its words, and those by which *Lizzy* finds *Elizabeth*."""
        return (*self.all_words, *sorted(main_forms(self.words[0])))


@lru_cache(maxsize=8192)
def parse_name(phrase: str, language: Language) -> Name | None:
    """The name of the one person that a phrase names, less the words that describe them.

    It is *Keane* for *the young poet Keane*, and None for *Ada and Bo* or *the mother of Bo*.
    """
    phrase = _less_asides(phrase)
    pieces = list(_WORD.finditer(phrase))
    keys = [_key(piece[0]) for piece in pieces]
    short = table(language, "names").get("short_titles", {})
    letters = word_lists(language, "names")["one_letter_conjunctions"]
    if not name_words("conjunctions").isdisjoint(keys) or any(p[0] in letters for p in pieces):
        return None
    particles, articles = name_words("particles"), name_words("articles")
    held: list[str] = []
    words: list[str] = []
    start = end = None
    for index, (piece, key) in enumerate(zip(pieces, keys, strict=True)):
        last = index + 1 == len(pieces)
        capital = piece[0][0].isupper() or bool(words and last and key in _generations())
        if words and not capital and key not in particles:
            break
        if not words and key in short and not last and len(keys[index + 1]) > 1:
            held.append(short[key])
        elif not words and key in titles() and not (last and held and capital):
            held.append(key)
        elif key in particles and not last:
            if start is None and index and key not in articles and not capital:
                return None
            kin = held and not words and of_kind("kin", [titles()[held[-1]].main])
            if kin and key in name_words("of"):
                return None
            # Le Goff keeps its article; The White Rabbit and Le père Roux do not.
            own = capital and key in name_words("articles_in_names")
            own = own and not (pieces[index + 1][0].islower() and keys[index + 1] not in particles)
            if start is None and key in articles and (not own or keys[index + 1] in titles()):
                continue
        elif key in name_words("epithets") and not words and not last and piece[0][-1] != ".":
            continue
        elif capital and bare(piece[0]) == piece[0]:
            words.append(piece[0].rstrip(","))
            end = piece.end()
        else:
            held, words, start = [], [], None
            continue
        start = piece.start() if start is None else start
    return name_from_words([*held, *words], phrase[start:end], language) if words else None


def name_from_words(forms: Sequence[str], text: str, language: Language) -> Name:
    """The name made of these titles, words and suffixes, which is written as `text`."""
    words = [_key(form) or form for form in forms]
    while len(words) > 1 and words[-1] in name_words("degrees") | name_words("legal_forms"):
        words.pop()
    suffix = None
    if len(words) > 1 and (len(words) > 2 or words[0] not in titles()):
        numeral = _NUMERAL.fullmatch(forms[len(words) - 1])
        if suffix := words[-1] if numeral else _generations().get(words[-1]):
            words.pop()
    own = word_lists(language, "names")
    initial = words[0] if len(words[0]) == 1 and words[0] not in own["one_letter_titles"] else None
    held = []
    while len(words) > 1 and words[0] in titles() and not (initial and len(words[1]) == 1):
        held.append(titles()[words.pop(0)].main)
    letters = forms[len(held)].replace(".", "")
    if acronym := len(words) == 1 and 1 < len(letters) < 8 and letters.isupper():
        words = [letters.lower()]
    second = words.pop() if _ends_in_two_surnames(words, language) else None
    gender = next(filter(None, map(title_gender, held)), None)
    usual = first_name_gender(words[0], language) if len(words[0]) > 1 else None
    given, surname = words[0] if usual or words[1:] else None, words[-1] if words[1:] else None
    usual = next((sex for sex in ("Fem", "Masc") if words[0] in own[sex]), usual)
    # Miss Jane and Sir John are given names, but Mr. John is a surname.
    familiar = usual and (usual == gender == "Fem" or of_kind("before_given_names", held[-1:]))
    if not surname and (second or (held and not familiar)):
        given, surname, usual = None, words[0], None
    usual = None if words[0] in own["unisex"] else usual
    parts = tuple(held), tuple(words), suffix, text, gender, usual, given, surname, initial
    return Name(*parts, acronym=acronym, second_surname=second)


def _ends_in_two_surnames(words: list[str], language: Language) -> bool:
    if len(words) < 2 or not table(language, "names").get("two_surnames"):
        return False
    own, word = word_lists(language, "names"), words[-2]
    if word in own["surnames"] or word.endswith(tuple(own["surname_endings"])):
        return True
    initial = len(word) == 1 or "." in word
    return len(words) > 2 and not initial and not first_name_gender(word, language)


def _key(form: str) -> str:
    return folded(form).rstrip(".,")


def _less_asides(phrase: str) -> str:
    """A phrase up to its first comma or bracket, but the whole of *King, Jr.*"""
    head, *asides = _ASIDE.split(phrase, maxsplit=2)
    if asides and phrase[len(head)] == "," and _key(bare(asides[0])) in _generations():
        head += f",{asides[0]}"
    return bare(head)


@cache
def _generations() -> dict[str, str]:
    entries = map(str.split, name_entries("generations"))
    return {form: entry[0] for entry in entries for form in entry}
