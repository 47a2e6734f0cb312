"""Proper names: their parts, and when two of them may name the same thing."""

from collections.abc import Sequence

from anaphora.language.grammar import Grammar
from anaphora.language.markables import Markable, Name
from anaphora.language.words import Word

_UNMARRIED = frozenset(["miss", "mlle", "mademoiselle"])
_MARRIED = frozenset(["mrs", "mme", "madame", "lady"])


def read_name(span: Sequence[Word], head: Word, grammar: Grammar) -> Name:
    """The name in a phrase: the run of capitalised words around its head."""
    lists = grammar.words
    particles = lists["name_particles"]
    first = last = head.index - span[0].index
    while first and _continues(span[first - 1], lists) and span[first - 1].deprel != "nmod:poss":
        first -= 1
    for index in range(last + 1, len(span)):
        word = span[index]
        if word.form[:1].isupper() or (word.form[:1].isdigit() and index == last + 1):
            last = index
        elif word.lower not in particles or word.lower in ",":
            break
    kept = [w for w in span[first : last + 1] if w is head or w.lower not in particles]
    parts = [word.lower.rstrip(".") or word.lower for word in kept]
    count = 0
    while count < len(parts) - 1 and is_title(parts[count], grammar):
        count += 1
    words = parts[count:]
    while len(words) > 1 and words[-1] in lists["name_suffixes"]:
        words.pop()
    letters = kept[count].form.replace(".", "")
    acronym = len(words) == 1 and 1 < len(letters) < 8 and letters.isupper()
    initials = "".join(word[0] for word in parts[count:]) if len(parts) - count > 1 else ""
    return Name(
        tuple(parts[:count]), (letters.lower(),) if acronym else tuple(words), initials, acronym
    )


def _continues(word: Word, lists: dict[str, frozenset[str]]) -> bool:
    if word.lower.rstrip(".") in lists["masculine_titles"] | lists["feminine_titles"]:
        return True
    return word.form == "-" or (word.form[:1].isupper() and word.upos not in ("DET", "PRON", "ADP"))


def is_title(word: str, grammar: Grammar) -> bool:
    """Whether a folded word, less its full stop, can stand before a person's name."""
    lists = grammar.words
    return word in lists["titles"] or title_gender(word, grammar) is not None


def title_gender(word: str, grammar: Grammar) -> str | None:
    """`Masc` for *Sir*, `Fem` for *Mme*, None for *Dr*."""
    if word in grammar.words["masculine_titles"]:
        return "Masc"
    return "Fem" if word in grammar.words["feminine_titles"] else None


def name_keys(markable: Markable) -> set[str]:
    """Keys for an index: two names that `same_name` accepts share at least one."""
    name = markable.name
    return {name.words[0], name.words[-1], name.initials} - {""} if name else set()


def same_name(one: Markable, other: Markable) -> bool:
    """Whether two names are equal, or one is a short form or an acronym of the other."""
    a, b = one.name, other.name
    if a is None or b is None or not _titles_agree(one, other):
        return False
    if a.words == b.words:
        return True
    if (a.acronym and a.words[0] == b.initials) or (b.acronym and b.words[0] == a.initials):
        return True
    short, full = (one, other) if len(a.words) <= len(b.words) else (other, one)
    return _shortens(short, full)


def _titles_agree(one: Markable, other: Markable) -> bool:
    assert one.name and other.name
    a, b = set(one.name.titles), set(other.name.titles)
    if (a or b) and one.type == other.type == "person":
        if not one.genders & other.genders or not one.numbers & other.numbers:
            return False
    return not ((a & _MARRIED and b & _UNMARRIED) or (a & _UNMARRIED and b & _MARRIED))


def _shortens(short: Markable, full: Markable) -> bool:
    assert short.name and full.name
    few, many = short.name.words, full.name.words
    if full.type == "person":
        if len(few) == 1:
            return few[0] in (many[0], many[-1]) and short.numbers == full.numbers
        # John Smith, J. Smith and John Paul Smith.
        initial = min(len(few[0]), len(many[0])) == 1 and few[0][0] == many[0][0]
        middle = len(few) < len(many) or initial
        ends = few[-1] == many[-1] and (initial or few[0] == many[0]) and middle
        return ends or few == many[-len(few) :] or few == many[: len(few)]
    if len(few) == len(many) or short.type in ("place", "time") or full.type == "time":
        return False
    # Ford for Ford Motor, and the Court for the Supreme Court; but not York for New York.
    determined = short.head.child("det") is not None
    return few == many[-len(few) :] if determined else few == many[: len(few)]
