"""A knowledge source for the harbour's log, in which boats have women's names."""

from anaphora import KnowledgeSource

FLEET = {"Clara Bell", "Lucy Gray", "Mary Jane"}


def is_a_boat(behaviour, document, mention, entity):
    """Forbid the link when *she* or *her* would stand for one of the boats."""
    return mention.text.lower() in ("she", "her") and any(m.text in FLEET for m in entity)


fleet = KnowledgeSource(
    name="fleet",
    help="The log never calls a boat she.",
    behaviours=(False, True),
    baseline=False,
    best=True,
    veto=is_a_boat,
)
