"""The names of markables: where one lies in its phrase, and when two name the same thing."""

from collections.abc import Sequence

from anaphora.analysis.markables import Markable
from anaphora.lang.grammar import Grammar
from anaphora.lang.words import Word
from anaphora.people.names.acronyms import abbreviates, acronyms_of
from anaphora.people.names.comparison import conflict, related
from anaphora.people.names.name import Name, name_from_words
from anaphora.people.names.titles import titles
from anaphora.text.naming import name_words


def read_name(span: Sequence[Word], head: Word, grammar: Grammar) -> Name:
    """The name in a phrase: the run of capitalised words around its head."""
    particles = grammar.words["name_particles"]
    first = last = head.index - span[0].index
    for index in range(first - 1, -1, -1):
        word = span[index]
        if (word.relation in ("det", "case") and not word.entity) or word.deprel == "nmod:poss":
            break
        if word.form[:1].isupper() or (index == first - 1 and word.lower.rstrip(".") in titles()):
            first = index if word.lower not in grammar.words["articles"] else first
        elif word.lower not in particles:
            break
    for index in range(last + 1, len(span)):
        word = span[index]
        if word.form[:1].isupper() or (word.form[:1].isdigit() and index == last + 1):
            last = index
        elif word.lower not in particles or (word.relation == "case" and _is_personal(head)):
            break
    run, dropped = span[first : last + 1], particles - name_words("conjunctions")
    forms = [word.form for word in run if word is head or word.lower not in dropped]
    return name_from_words(forms, " ".join(word.form for word in run), grammar.language)


def _is_personal(head: Word) -> bool:
    """Whether a name is complete, so that *of Acme* after *Ada Byron* is no part of it."""
    return (
        head.entity == "B-person" and head.child("flat") is not None and head.lower not in titles()
    )


def name_keys(markable: Markable) -> set[str]:
    """Keys for an index: two names that `same_name` accepts nearly always share one."""
    name = markable.name
    return {name.words[0], name.words[-1], *acronyms_of(name.text)} if name else set()


def same_name(one: Markable, other: Markable) -> bool:
    """Whether two names are equal, or one is a short form or an acronym of the other."""
    a, b = one.name, other.name
    if a is None or b is None:
        return False
    if (a.acronym or b.acronym) and abbreviates(a.text, b.text):
        return True
    short, full = (one, other) if len(a.words) <= len(b.words) else (other, one)
    if full.type != "person":
        return (a.words, a.suffix) == (b.words, b.suffix) or _shortens(short, full)
    # These engines compare two mentions at a time, so a lone Tom would join every Thomas.
    lone = min(a.words, b.words, key=len)
    if len(lone) == 1 and not all(lone[0] in (n.words[0], n.words[-1]) for n in (a, b)):
        return False
    if not related(a, b) or conflict(a, b, (_sex(one), _sex(other))):
        return False
    if (a.titles or b.titles) and short.type == "person" and one.genders.isdisjoint(other.genders):
        return False
    agree = one.numbers == other.numbers or (a.words == b.words and not (a.titles or b.titles))
    return agree and (
        a.words == b.words or name_words("conjunctions").isdisjoint(a.words + b.words)
    )


def _sex(markable: Markable) -> str | None:
    return min(markable.genders) if len(markable.genders) == 1 else None


def _shortens(short: Markable, full: Markable) -> bool:
    """Whether one name of a thing is short for another."""
    assert short.name and full.name
    few, many = short.name.words, full.name.words
    if not name_words("conjunctions").isdisjoint(many):
        return False
    if len(few) == len(many) or {short.type, full.type} & {"person", "time"}:
        return False
    # Ford for Ford Motor, and the Court for the Supreme Court; but not York for New York.
    determined = short.head.child("det") is not None
    if determined:
        return few == many[-len(few) :] or (few == many[: len(few)] and short.lemma == full.lemma)
    introduced = full.index < short.index and (full.concept or not full.head.child("det"))
    return bool(introduced) and few == many[: len(few)] and "place" not in (short.type, full.type)
