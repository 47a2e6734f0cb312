"""What the stage reads in a resolved text before it decides anything."""

from typing import NamedTuple

from anaphora.model import Annotated, Entity, Mention
from anaphora.people.names.census import BEINGS, Census
from anaphora.people.names.listed import Listed
from anaphora.people.names.usage import note_usage
from anaphora.people.speech.script import Script
from anaphora.people.speech.tags import Clauses
from anaphora.people.speech.tokens import Tokens
from anaphora.people.speech.utterances import utterances


class Survey(NamedTuple):
    """A text's speeches, its names with their usage, and the mentions that may be of people."""

    script: Script
    census: Census
    beings: set[Mention]


def survey(annotated: Annotated, listed: Listed) -> Survey:
    """Read a segmented document with an engine's chains, in which every mention has its form."""
    chains, mentions = annotated.annotation.entities, annotated.annotation.mentions()
    tokens = Tokens(annotated.document)
    kept = (chain for chain in chains if chain.type in BEINGS and not is_excluded(chain, listed))
    beings = {mention for chain in kept for mention in chain.mentions}
    script = Script(tokens, Clauses(tokens, mentions, beings), utterances(tokens), beings)
    census = Census(annotated, mentions, tokens.language, listed)
    note_usage(census, script, chains)
    return Survey(script, census, beings)


def is_excluded(entity: Entity, listed: Listed) -> bool:
    """Whether the user says that most of an entity's nouns name no character."""
    nouns = [m for m in entity.mentions if not m.pronominal] if listed.excluded else []
    return 2 * sum(listed.name_in(m.text) in listed.excluded for m in nouns) > len(nouns)
