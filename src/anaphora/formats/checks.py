"""What is readable but doubtful in annotated documents."""

from collections.abc import Iterable, Iterator

from anaphora.formats.source import quoted
from anaphora.model import Annotated, Mention, warn

_SHOWN = 3


def checked(documents: Iterable[Annotated]) -> Iterator[Annotated]:
    """The documents unchanged, with a warning for each repeated id and for duplicate spans."""
    ids = set()
    for annotated in documents:
        id = annotated.document.id
        if id in ids:
            warn(f"{id}: an earlier document has the same id.")
        ids.add(id)
        if found := list(_duplicates(annotated)):
            more = f"; and {len(found) - _SHOWN} more" if len(found) > _SHOWN else ""
            warn(f"{id}: duplicate spans: {'; '.join(found[:_SHOWN])}{more}.")
        yield annotated


def _duplicates(annotated: Annotated) -> Iterator[str]:
    owners: dict[Mention, str] = {}
    for entity in annotated.annotation:
        for mention in entity.mentions:
            if mention not in owners:
                owners[mention] = entity.id
                continue
            place = f"{quoted(mention.text)} at {mention.start}-{mention.end}"
            if owners[mention] == entity.id:
                yield f"{place} is twice in entity {entity.id}"
            else:
                yield f"{place} is in two entities, {owners[mention]} and {entity.id}"
