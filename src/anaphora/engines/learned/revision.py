"""The second pass within the engine: its entities, held to the user's wishes, with decisions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from anaphora.engines.protocol import Hints, Resolution, Setup
from anaphora.lang.pronouns import pronouns
from anaphora.model import Annotated, Annotation, Candidate, Decision, Document, Entity, Mention
from anaphora.people.identities import Identity
from anaphora.people.names.census import LONG
from anaphora.people.reading import Move, Reading
from anaphora.people.story import entities_of, story_of
from anaphora.settings import Settings

_STRICT = 0.9
"""From this threshold on, no mention moves."""
_BY_NAME = 0.5
"""The confidence of a link made from names alone, which in the dev sets is often wrong."""


def revised(
    first: Resolution,
    document: Document,
    hints: Hints,
    setup: Setup,
    settings: Settings,
    singletons: bool,
) -> Resolution:
    """The first pass's answer, once the whole text has been read for its people and speakers."""
    linking = float(settings["threshold"]) < _STRICT
    regroup = linking and bool(settings["whole_text"]) and not _is_conversation(document)
    # Without a list of pronouns, a capitalised one would pass for another person's name.
    regroup = regroup and bool(pronouns(setup.language))
    reading = Reading(Annotated(document, first.annotation), hints.characters, regroup)
    guard = _Guard(reading, hints, setup, settings)
    guard.enforce()
    reading.attribute(guard.fixed, linking and bool(settings["quotations"]))
    guard.enforce()
    entities, count = {}, 0
    for identity, entity in entities_of(reading).items():
        kept = singletons or len(entity.mentions) > 1
        count += kept
        mentions = tuple(_reweighed(entity, reading.moves))
        entities[identity] = replace(entity, id=f"e{count}" if kept else "", mentions=mentions)
    annotation = Annotation(tuple(entity for entity in entities.values() if entity.id))
    decisions = tuple(_decisions(first.decisions, reading, entities))
    return Resolution(annotation, decisions, story=story_of(reading, entities))


def _is_conversation(document: Document) -> bool:
    """Whether labels say who is who. A book that holds a letter or a scene of a play is none."""
    labelled = sum(turn.end - turn.start for turn in document.turns)
    return labelled > (len(document.text) / 2 if len(document.text) >= LONG else 0)


class _Guard:
    """Undoes what the second pass did against the user's pairs and knowledge sources."""

    def __init__(self, reading: Reading, hints: Hints, setup: Setup, settings: Settings) -> None:
        self._reading, self._setup, self._settings = reading, setup, settings
        self._chains = {m: chain.id for chain in reading.chains for m in chain.mentions}
        at = {(m.start, m.end): m for m in self._chains} if hints != Hints() else {}
        self._together = [(at[a], at[b]) for a, b in hints.must_link if a in at and b in at]
        self._apart: dict[Mention, set[Mention]] = defaultdict(set)
        for a, b in hints.cannot_link:
            if a in at and b in at:
                self._apart[at[a]].add(at[b])
                self._apart[at[b]].add(at[a])
        self.fixed = {mention for pair in self._together for mention in pair}

    def enforce(self) -> None:
        """Join what must be linked, then part from each entity what may not be in it."""
        who, moves = self._reading.who, self._reading.moves
        for group in self._groups():
            named = [who[m] for m in group if m in self._reading.census.of]
            target = (named or [who[group[0]]])[0]
            if others := set(named) - {target}:
                who |= {mention: target for mention, own in who.items() if own in others}
            who |= dict.fromkeys(group, target)
            for mention in group:
                moves.pop(mention, None)
        if not self._apart and not self._setup.sources:
            return
        for identity, entity in entities_of(self._reading).items():
            pieces: dict[str, list[Mention]] = defaultdict(list)
            for mention in entity.mentions:
                pieces[self._chains[mention]].append(mention)
            kept, *others_ = sorted(pieces.values(), key=len, reverse=True)
            for piece in others_:
                if self._forbids(piece, kept):
                    who |= dict.fromkeys(piece, replace(identity, narrates=False))
                    for mention in piece:
                        moves.pop(mention, None)
                else:
                    kept += piece

    def _groups(self) -> list[list[Mention]]:
        groups: dict[Mention, list[Mention]] = {}
        for pair in self._together:
            small, large = sorted((groups.setdefault(m, [m]) for m in pair), key=len)
            if small is not large:
                large += small
                groups |= dict.fromkeys(small, large)
        return [group for mention, group in groups.items() if group[0] == mention]

    def _forbids(self, piece: list[Mention], kept: list[Mention]) -> bool:
        apart = {other for mention in piece for other in self._apart.get(mention, ())}
        if apart and not apart.isdisjoint(kept):
            return True
        if not self._setup.sources:
            return False
        # A source is asked as in the first pass: of a mention, and an entity's earlier ones.
        early, late = sorted((piece, kept), key=lambda ms: min(m.start for m in ms))
        document, first = self._reading.document, min(late, key=lambda m: m.start)
        before = sorted((m for m in early if m.start <= first.start), key=lambda m: m.start)
        return self._setup.veto(self._settings, document, first, before) is not None


def _reweighed(entity: Entity, moves: Mapping[Mention, Move]) -> Iterator[Mention]:
    """An entity's mentions. The first has no link, and so no confidence; every other has."""
    for number, mention in enumerate(entity.mentions):
        confidence = mention.confidence
        if (move := moves.get(mention)) and move.odds:
            confidence = move.odds[0][1]
        confidence = None if not number else _BY_NAME if confidence is None else confidence
        yield (
            mention if confidence == mention.confidence else replace(mention, confidence=confidence)
        )


def _decisions(
    first: Sequence[Decision], reading: Reading, entities: Mapping[Identity, Entity]
) -> Iterator[Decision]:
    """The first pass's decisions under the final ids, and new ones where it was overruled."""
    who = reading.who
    final = {m: m for entity in entities.values() for m in entity.mentions} if first else {}
    latest: dict[Identity, Mention] = {}

    def candidate(identity: Identity, score: float | None) -> Candidate:
        entity = entities[identity]
        named = latest.get(identity, entity.mentions[0])
        return Candidate(entity.id or "singleton", named, score)

    for decision in first:
        mention = final[decision.mention]
        identity, move = who[mention], reading.moves.get(mention)
        created, rule, score = identity not in latest, decision.rule, decision.score
        rivals = tuple(
            replace(rival, entity=entities[who[rival.antecedent]].id or "singleton")
            for rival in decision.candidates
        )
        drawn = [r for r in decision.candidates if r.entity == decision.entity and not r.veto]
        if move and move.odds:
            rule, score = move.rule, move.odds[0][1]
            rivals = tuple(candidate(i, p) for i, p in move.odds if i and p and i in entities)
        elif created and not decision.created:
            rule, score, rivals = "parted", None, ()
        elif not created and (
            decision.created or any(who[r.antecedent] is not identity for r in drawn)
        ):
            rule, score = move.rule if move else "same character", 1.0
            rivals = (candidate(identity, None),)
        if created or not mention.pronominal:
            latest[identity] = mention
        if entities[identity].id:
            yield Decision(
                mention, entities[identity].id, created, rule, rivals, "probability", score
            )
