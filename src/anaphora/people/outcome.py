"""The stage's answer in a result's terms: numbered entities, confidences and decisions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from anaphora.model import Candidate, Decision, Entity, Mention
from anaphora.people.identities import Identity
from anaphora.people.partition import Move
from anaphora.people.steps import PARTED, People

_BY_NAME = 0.5
"""The confidence of a link made from names alone, which in the dev sets is often wrong."""


def numbered(people: People, singletons: bool, confident: bool) -> dict[Identity, Entity]:
    """The entities as `e1`, `e2`, ...

    Args:
        people: The finished stage.
        singletons: Whether an entity of one mention counts. If not, its id is empty.
        confident: Whether the engine gives confidences, so that the stage's links need them too.
    """
    entities, count, moves = {}, 0, people.partition.moves
    for identity, entity in people.entities().items():
        mentions = entity.mentions
        count += (kept := singletons or len(mentions) > 1)
        if confident:
            mentions = (unlinked(mentions[0]), *[linked(m, moves.get(m)) for m in mentions[1:]])
        entities[identity] = Entity(f"e{count}" if kept else "", mentions, entity.name, entity.type)
    return entities


def linked(mention: Mention, move: Move | None) -> Mention:
    """A mention that is not its entity's first, with the confidence of its link."""
    if move and move.odds:
        return replace(mention, confidence=move.odds[0][1])
    return replace(mention, confidence=_BY_NAME) if mention.confidence is None else mention


def unlinked(mention: Mention) -> Mention:
    """An entity's first mention, which has no link and so no confidence."""
    return mention if mention.confidence is None else replace(mention, confidence=None)


def decisions(
    earlier: Sequence[Decision], people: People, entities: Mapping[Identity, Entity]
) -> Iterator[Decision]:
    """The engine's decisions under the final ids, and the stage's where it made one."""
    who, moves = people.who, people.partition.moves
    final = {m: m for entity in entities.values() for m in entity.mentions}
    # An entity is opened by the mention that opened its chain, or else by its first.
    openers = {identity: entity.mentions[0] for identity, entity in entities.items()}
    opening = {d.mention for d in earlier if d.created and d.mention not in moves}
    opening |= {mention for mention, move in moves.items() if move == PARTED}
    openers |= {who[m]: m for m in reversed(final) if m in opening}
    latest: dict[Identity, Mention] = {}

    def id_of(identity: Identity) -> str:
        return entities[identity].id or "singleton"

    def candidate(identity: Identity, score: float | None) -> Candidate:
        nouns = (m for m in entities[identity].mentions if not m.pronominal)
        shown = latest.get(identity) or next(nouns, openers[identity])
        return Candidate(id_of(identity), shown, score)

    def relabelled(rival: Candidate, decision: Decision) -> Candidate:
        owner = who.get(decision.mention if rival.entity == decision.entity else rival.antecedent)
        return replace(rival, entity=id_of(owner)) if owner else rival

    for decision in earlier:
        mention = final[decision.mention]
        identity, move = who[mention], moves.get(mention)
        opens = openers[identity] == mention
        if move and move.odds:
            rivals = tuple(candidate(i, p) for i, p in move.odds if i and p and i in entities)
            told = Decision(mention, "", opens, move.rule, rivals, "probability", move.odds[0][1])
        elif opens and not decision.created:
            told = Decision(mention, "", True, PARTED.rule, (), "probability")
        elif move and not opens:
            rivals = (candidate(identity, None),)
            told = Decision(mention, "", False, move.rule, rivals, "probability")
        else:
            rivals = tuple(relabelled(rival, decision) for rival in decision.candidates)
            told = replace(decision, mention=mention, candidates=rivals)
        if not mention.pronominal:
            latest[identity] = mention
        if entities[identity].id:
            yield replace(told, entity=entities[identity].id)
