"""Entities across documents."""

from collections.abc import Iterable, Sequence

from anaphora import lang
from anaphora.collection.described import Described, link_described
from anaphora.collection.rules import Groups, Rules
from anaphora.model import ENTITY_TYPES, InputError

LONGEST_NAME = 1000
LONGEST_DESCRIPTION = 100_000
"""Characters."""
_TYPES = {
    **{type: type for type in ENTITY_TYPES},
    **dict.fromkeys(("per", "people"), "person"),
    **dict.fromkeys(("org", "organisation", "company"), "organization"),
    **dict.fromkeys(("geo", "gpe", "loc", "location", "city", "country"), "place"),
}
"""What other tools call our types."""


def link_names(
    entries: Iterable[str | Sequence[str | None]],
    *,
    language: str | None = None,
    same: Groups = (),
    different: Groups = (),
) -> list[str]:
    """Give one id to the names that stand for one entity. No network is run.

    Args:
        entries: Each is a name, `(name, description)` or `(name, description, type)`. A type such
            as `person`, `organization` or `geo` helps, in any case; another is ignored.
        language: The ISO 639 code by which people's names are taken apart; English by default.
        same: Groups of names that are one entity's, whatever their descriptions.
        different: Groups of names of which no two are one entity's.

    Returns:
        An id for each entry, in order. The ids do not depend on that order.

    Raises:
        InputError: If an entry has another shape, or its name is empty or too long.

    Example:
        >>> one, other = link_names([("Norvik Corporation", "A miner"), ("NORVIK CORP.", "")])
        >>> one == other
        True
    """
    if isinstance(entries, str):
        raise InputError("this is one name, not several", "Give a list.")
    described = [_described(entry, number) for number, entry in enumerate(entries, 1)]
    return link_described(described, lang.checked(language or lang.DEFAULT), Rules(same, different))


def _described(entry: object, number: int) -> Described:
    parts = list(entry) if isinstance(entry, Sequence) and not isinstance(entry, str) else [entry]
    # A data frame has NaN in an empty cell.
    parts = ["" if part is None or part != part else part for part in parts]
    if not (0 < len(parts) < 4 and all(isinstance(part, str) for part in parts)):
        remedy = "Give a name, (name, description) or (name, description, type), as strings."
        raise InputError(f"entry {number} is no name with a description", remedy)
    name, description, type = (*(" ".join(str(part).split()) for part in parts), "", "")[:3]
    if not name:
        raise InputError(f"entry {number} has no name", "Leave it out.")
    if len(name) > LONGEST_NAME or len(description) > LONGEST_DESCRIPTION:
        limits = f"{LONGEST_NAME:,} characters, and a description {LONGEST_DESCRIPTION:,}"
        raise InputError(f"entry {number} is too long", f"A name may have {limits}.")
    return Described(name.strip('"') or name, description, _TYPES.get(type.strip('"').lower()))
