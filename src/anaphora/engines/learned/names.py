"""What people's names say about identity, which matters most over the length of a book."""

from anaphora.engines.learned.referent import Referent
from anaphora.text.titles import PersonName, same_given_name


def spelling(name: PersonName) -> PersonName:
    """A name less the way it was typed, so that *Mme Roux* equals *madame Roux*."""
    return name._replace(text="")


def related(one: PersonName, other: PersonName) -> bool:
    """Whether two names share a word, or forms of one given name."""
    return any(same_given_name(a, b) for a in one.words for b in other.words)


def conflict(one: PersonName, other: PersonName) -> bool:
    """Whether two names cannot be one person's: *Mr.* and *Mrs. Roux*, *Ada* and *Bea Roux*."""
    if one.gender and other.gender and one.gender != other.gender:
        return True
    if one.words[-1] != other.words[-1]:
        return False
    if any({a, b} <= {*one.titles, *other.titles} for a, b in _GENERATIONS):
        return True
    givens = one.words[:-1], other.words[:-1]
    return all(givens) and not any(_same_given(a, b) for a in givens[0] for b in givens[1])


_GENERATIONS = (("mrs", "miss"), ("madame", "mademoiselle"))


def _same_given(one: str, other: str) -> bool:
    return same_given_name(one, other) or one.startswith(other) or other.startswith(one)


def veto(name: PersonName, referent: Referent) -> bool:
    """Whether an entity's names rule out this one."""
    if name in referent.names:
        return False
    if any(conflict(name, other) for other in referent.names):
        return True
    return referent.names.total() >= ESTABLISHED and not any(
        related(name, other) for other in referent.names
    )


ESTABLISHED = 3
