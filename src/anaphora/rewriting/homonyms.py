"""Names that two people in a text share, and so say nothing out of their context."""

from collections import defaultdict

from anaphora.lang.passage import Passage
from anaphora.lang.rewriting import Label
from anaphora.people.names.comparison import conflict
from anaphora.people.names.name import Name, parse_name
from anaphora.people.names.namesakes import in_context

_MOST_BEARERS = 24
"""Of one word. Comparing with more would make a register of namesakes quadratic."""


class Homonyms:
    """The personal names of a passage, by their last word."""

    def __init__(self, passage: Passage) -> None:
        self._language = passage.language
        self._names: dict[str, dict[Name, None]] = defaultdict(dict)
        self._bearers: dict[str, dict[tuple[str, Name], None]] = defaultdict(dict)
        for phrase in passage.phrases:
            if phrase.form != "name" or phrase.entity.type not in (None, "person"):
                continue
            if name := parse_name(phrase.mention.text, passage.language):
                name = in_context(name, phrase.mention, passage.text)
                self._names[phrase.entity.id][name] = None
                for word in {name.words[0], name.words[-1]}:
                    if len(self._bearers[word]) < _MOST_BEARERS:
                        self._bearers[word][phrase.entity.id, name] = None

    def is_shared(self, label: Label) -> bool:
        """Whether a name would also fit someone whom the text tells apart from its bearer.

        *Ashby* is shared where there are *Colin Ashby* and *Ruth Ashby*, and *Mr Ashby* is not.
        """
        entity = label.source.entity.id
        name = parse_name(label.text, self._language) if entity in self._names else None
        if name is None:
            return False
        own = self._names[entity]
        return any(
            other.namesake or any(ours.namesake or conflict(ours, other) for ours in own)
            for bearer, other in self._bearers[name.words[-1]]
            if bearer != entity and set(name.words) <= set(other.words)
            if not conflict(name, other)
        )
