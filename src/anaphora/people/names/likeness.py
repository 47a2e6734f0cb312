"""How the names of two people are alike in spelling."""

from itertools import product

from anaphora.people.names.acronyms import abbreviates
from anaphora.people.names.comparison import conflict
from anaphora.people.names.given_names import same_given_name, unaccented
from anaphora.people.names.name import Name
from anaphora.people.names.namesakes import is_another
from anaphora.people.names.side import Side
from anaphora.text.naming import name_words


def likeness(ours: Side, theirs: Side) -> str:
    """The closest way in which two sides are alike, as a feature of `ALIASES`."""
    family = not ours.surnames.keys().isdisjoint(theirs.surnames)
    # An initial says little without a surname.
    givens = [p for p in product(ours.givens, theirs.givens) if family or min(map(len, p)) > 1]
    named_alike = any(same_given_name(*pair) or is_pet_form(*pair) for pair in givens)
    if named_alike and family:
        return "full name"
    pairs = [(a.name, b.name) for a, b in product(ours.aliases, theirs.aliases)]
    words = (sorted((set(a.all_words), set(b.all_words)), key=len) for a, b in pairs)
    if any(len(few) > 1 and few < many for few, many in words):
        return "shorter name"
    if named_alike:
        return "other surname" if ours.surnames and theirs.surnames else "given name"
    if family and not (ours.usual_givens and theirs.usual_givens):
        formal = (side.titles for side in (ours, theirs) if not side.usual_givens)
        return "titled surname" if all(formal) else "surname"
    if any(a.acronym != b.acronym and _spells_out(a, b) for a, b in pairs):
        return "initials"
    if any(are_alike(*pair) for pair in givens):
        return "like full name" if family else "like given name"
    lone = {name.words[0] for pair in pairs for name in pair if len(name.words) == 1}
    if not family and lone & ours.words & theirs.words:
        return (
            "titled word" if any(s.titles and not s.givens for s in (ours, theirs)) else "some word"
        )
    both = ours.usual_surnames and theirs.usual_surnames
    named = all(any(len(given) > 1 for given in side.usual_givens) for side in (ours, theirs))
    return "unrelated" if both or named else "given name or surname"


def _spells_out(one: Name, other: Name) -> bool:
    return abbreviates(one.text, other.text) or abbreviates(other.text, one.text)


def is_pet_form(one: str, other: str) -> bool:
    """*Juanita* and *Juana*."""
    short, full = sorted((unaccented(one), unaccented(other)), key=len)
    stem = short.rstrip("aeo")
    return full.startswith(stem) and full[len(stem) :].lstrip("e") in name_words("diminutives")


def are_alike(one: str, other: str) -> bool:
    """Whether two given names open or end alike, as other spellings and nicknames do."""
    short, full = sorted((unaccented(one), unaccented(other)), key=len)
    return full.startswith(short[: max(3, len(short) - 2)]) or short[-4:] in full[1:]


def are_namesakes(ours: Side, theirs: Side, slip: bool) -> bool:
    """Whether a middle name, a suffix or the text tells two bearers of one name apart."""
    for a, b in product(ours.aliases, theirs.aliases):
        one, other = a.name, b.name
        if (one.suffix and other.suffix) or min(len(one.words), len(other.words)) > 1:
            same_family = one.words[-1] == other.words[-1] and a.by_husband == b.by_husband
            # A rare name that opens with no known one may have an epithet or a misspelling.
            known = all(name.usual_gender for name in (one, other))
            sure = not slip or known or one.words[0] == other.words[0]
            if same_family and sure and conflict(one, other, (a.gender, b.gender)):
                return True
        marked = is_another(one, other) or is_another(other, one)
        if marked and a.entities.keys().isdisjoint(b.entities):
            return True
    return False
