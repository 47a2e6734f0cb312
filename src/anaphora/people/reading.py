"""The second pass over a whole text: first who is who, then who speaks, and so who *I* is."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from anaphora.model import Annotated, Character, Mention
from anaphora.people.identities import identify, unchanged
from anaphora.people.names.aliases import group_aliases
from anaphora.people.names.calls import joined_by_answers
from anaphora.people.names.census import BEINGS, LONG, Census
from anaphora.people.names.usage import note_speeches
from anaphora.people.speech.narrator import narrating_pronouns, narrator
from anaphora.people.speech.ranker import Odds, Verdict, decode
from anaphora.people.speech.script import Part, Script, Speech
from anaphora.people.speech.tags import Clauses
from anaphora.people.speech.utterances import nested, utterances
from anaphora.people.speech.wording import Wording
from anaphora.people.strays import strays

SPEAKER, ADDRESSEE, TAG = 0.3, 0.4, 0.6
"""The probabilities from which *I*, *you* and the subject of a tag follow the verdict."""


class Move(NamedTuple):
    """Why a mention is its identity's, where the first pass did not decide that."""

    rule: str
    odds: Odds


class Reading:
    """The people of a segmented document that an engine has resolved.

    `who` gives each mention's identity. Unless `regroup` is set, those are the engine's chains.
    """

    def __init__(
        self, annotated: Annotated, listed: Sequence[Character] = (), regroup: bool = True
    ) -> None:
        self.document, self.chains = annotated.document, annotated.annotation.entities
        wording = Wording(self.document)
        self._beings = {m for chain in self.chains if chain.type in BEINGS for m in chain.mentions}
        clauses = Clauses(wording, annotated.annotation.mentions(), self._beings)
        self.script = Script(wording, clauses, utterances(wording), self._beings)
        self.census = Census(annotated, wording.language, listed)
        note_speeches(self.script, self.census)
        self.people = group_aliases(self.census.aliases, listed, wording.language)
        long = len(self.document.text) >= LONG
        self.who = identify(self.chains, self.census, self.people, wording.language, long)
        people = joined_by_answers(self.people, self.script, self.census, self.who)
        if len(people) < len(self.people):
            self.people = people
            self.who = identify(self.chains, self.census, people, wording.language, long)
        self.moves: dict[Mention, Move] = {}
        self.verdicts: list[tuple[Speech, Verdict, bool]] = []
        """Each with whether its speech is within another."""
        if not regroup:
            self.who = unchanged(self.chains, self.who)
            return
        if long:
            beings = {m: identity for m, identity in self.who.items() if m in self._beings}
            for mention, (identity, rule) in strays(beings, self.census, wording.language).items():
                self.who[mention], self.moves[mention] = identity, Move(rule, [])
        if pronouns := narrating_pronouns(self.script, self.census):
            teller = narrator(pronouns, self.script, self.census, self.who)
            self.who |= dict.fromkeys(pronouns, teller)
            self.moves |= dict.fromkeys(pronouns, Move("narrator", []))

    def attribute(self, fixed: Collection[Mention] = (), rebind: bool = True) -> None:
        """Find each speaker and addressee, and with `rebind` give them their *I* and *you*.

        A `fixed` mention stays where it is, and as *I* or *you* settles the verdict instead.
        """
        outer = self.script
        inner = Script(
            outer.wording, outer.clauses, nested(outer.wording, outer.utterances), self._beings
        )
        for script in (outer, inner):
            within = script is inner
            own = [
                [cue for cue in speech.cues if within or not inner.is_spoken(cue.mention)]
                for speech in script.speeches
            ]
            known = {
                (number, cue.part - Part.FIRST_PERSON): self.who[cue.mention]
                for number, cues in enumerate(own)
                for cue in cues
                if cue.part >= Part.FIRST_PERSON and cue.mention in fixed
            }
            verdicts = decode(script, self.who, known)
            for number, (speech, verdict) in enumerate(zip(script.speeches, verdicts, strict=True)):
                near = script.speeches[max(0, number - 2) : number + 3]
                if within and not any(o.tag and abs(o.first - speech.first) < 300 for o in near):
                    # A saying or a verse, as likely as anyone's words.
                    verdict = Verdict([(None, 1.0)], [(None, 1.0)])
                self.verdicts.append((speech, verdict, within))
                for cue in own[number] if rebind else ():
                    if cue.mention not in fixed:
                        self._follow(cue.mention, cue.part, speech, verdict)

    def _follow(self, mention: Mention, part: Part, speech: Speech, verdict: Verdict) -> None:
        if part == Part.FIRST_PERSON:
            rule = "speaker by tag" if speech.tag else "speaker by turns"
            self._move(mention, Move(rule, verdict.speakers), SPEAKER)
        elif part == Part.SECOND_PERSON and self.who[mention].gender != "Plur":
            rule = "addressee by name" if speech.mentions(Part.NAMED_CALL) else "addressee by turns"
            self._move(mention, Move(rule, verdict.addressees), ADDRESSEE)
        elif part == Part.OTHER_CALL and self.who[mention].gender != "Plur":
            self._move(mention, Move("call", verdict.addressees), ADDRESSEE)
        elif part in (Part.PRONOUN_TAG, Part.OTHER_TAG) and speech.tag and speech.tag.verb:
            own = self.who[mention]
            if verdict.speakers[0][0] is not own and not own.narrates:
                self._move(mention, Move("subject of tag", verdict.speakers), TAG)

    def _move(self, mention: Mention, move: Move, least: float) -> None:
        identity, probability = move.odds[0]
        if identity and probability >= least:
            self.who[mention], self.moves[mention] = identity, move
