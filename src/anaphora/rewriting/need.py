"""Which edits a reader needs: those that name what a sentence or a chunk has not yet named."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from anaphora.lang.passage import Passage, Phrase
from anaphora.model import Span


class Context:
    """What a reader has seen of an entity before one of its mentions. Positions are tokens."""

    def __init__(self, passage: Passage, chunks: Iterable[Span] = ()) -> None:
        """`chunks` are in characters, and may overlap."""
        self._passage = passage
        self._starts = sorted(passage.document.token_span(*chunk)[0] for chunk in chunks)

    def start(self, index: int) -> int:
        """The first token of a token's sentence, or of its chunk if that cuts the sentence."""
        number = bisect_right(self._starts, index)
        return max(self._passage.sentence_start(index), self._starts[number - 1] if number else 0)

    def since(self, first: int, phrase: Phrase) -> Sequence[Phrase]:
        """The mentions of a phrase's entity that begin between a token and that phrase."""
        chain = self._passage.chains[phrase.entity.id]
        start, stop = (
            bisect_left(chain, at, key=lambda p: p.first) for at in (first, phrase.first)
        )
        return chain[start:stop]

    def is_repeat(self, phrase: Phrase) -> bool:
        """Whether its sentence has the entity already, so that a name would add nothing.

        An earlier *she* counts even if it stays, since *she loves Ada's work* names two people.
        """
        earlier = self.since(self.start(phrase.first), phrase)
        if not phrase.is_pronoun:
            return any(other.form == "name" for other in earlier)
        return any(not other.is_pronoun or self._is_third_person(other) for other in earlier)

    def has_named(self, first: int, phrase: Phrase, proper: bool) -> bool:
        """Whether a name, or unless `proper` a description, stands between a token and a phrase."""
        forms = ("name",) if proper else ("name", "nominal")
        return any(other.form in forms for other in self.since(first, phrase))

    def _is_third_person(self, phrase: Phrase) -> bool:
        entry = self._passage.pronoun(phrase.first)
        return phrase.form != "possessive" and (entry is None or entry.person == 3)
