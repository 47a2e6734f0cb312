"""The state or country after a town's name: *Portland, Maine* is not *Portland, Oregon*."""

import re
from functools import cache
from itertools import product

from anaphora.people.names.proper import ProperName, alias_entries, proper_name

MARK = "@"
"""Opens a region among the terms of a profile's description."""
_REGION = re.compile(
    r", ((?:[A-Z]\.){2,}|[A-Z]\w+(?: [A-Z]\w+)?)(?![\w'’-])(?!,? (?:\w{1,3} )?[A-Z])"
)
_NONE: frozenset[str] = frozenset()
_IN_LIST = re.compile(r"[A-Z]\w+, $")


def region_at(text: str, start: int, name: ProperName, language: str) -> str | None:
    """The term for the region that follows the name at `start`, if it tells towns apart."""
    found = _REGION.match(text, start + len(name.text))
    region = found and proper_name(found[1], language, False).place
    if not region or _IN_LIST.search(text, max(0, start - 30), start):
        return None
    # A well-known place needs no region: Paris, France is Paris, but Paris, Texas is not.
    if name.place and _countries().get(_term(region)) in (None, _country(_term(name.place))):
        return None
    return _term(region)


def regions_in(description: str) -> frozenset[str]:
    """The regions among a description's terms."""
    if MARK not in description:
        return _NONE
    return frozenset(term for term in description.split() if term[0] == MARK)


def are_apart(ours: frozenset[str], theirs: frozenset[str], well_known: bool) -> bool:
    """Whether two places of one name lie in different regions."""
    if not (ours and theirs):
        return well_known and ours != theirs
    return all(
        a != b and ({a, b} <= _states() or _country(a) != _country(b))
        for a, b in product(ours, theirs)
    )


def _term(place: str) -> str:
    return MARK + place.lower().replace(" ", "")


def _country(term: str) -> str:
    return _countries().get(term, term)


@cache
def _states() -> frozenset[str]:
    return frozenset(_term(entry.partition("/")[0]) for entry in alias_entries("states"))


@cache
def _countries() -> dict[str, str]:
    rows = (entry.split("/") for entry in alias_entries("within"))
    listed = {_term(place): _term(country) for country, *places in rows for place in places}
    return listed | dict.fromkeys(_states(), _term("United States"))
