"""What a quotation's own words and tag tell a rule engine of who *I* and *you* are.

Who speaks where there is no tag is left to the stage after the engine.
"""

from bisect import bisect_left
from collections.abc import Sequence

from anaphora.analysis.markables import Analysis, Markable, Quotation
from anaphora.model import Document
from anaphora.people.names.census import BEINGS
from anaphora.people.speech.script import Part, Script
from anaphora.people.speech.tags import Clauses
from anaphora.people.speech.tokens import Tokens
from anaphora.people.speech.utterances import utterances
from anaphora.people.speech.voices import role_of


def participant(analysis: Analysis, markable: Markable) -> Markable | str | None:
    """Who a first or second person pronoun is; None for any other markable.

    That is the markable of the speaker or addressee where the text names one, and otherwise a
    key: pronouns with equal keys corefer.
    """
    role = role_of(markable.pronoun) if markable.person < 3 else None
    if role is None:
        return None
    if markable.quotation is None:
        return analysis.voices.participant(role, markable.mention.start)
    quotation = analysis.quotations[markable.quotation]
    if role == "speakers":
        speaker = quotation.speaker
        return f"{role} with {speaker.key if speaker and speaker.name else quotation.turn}"
    found = quotation.speaker if role == "speaker" else quotation.addressee
    return found or f"{role} in turn {quotation.turn}"


def tagged_quotations(document: Document, markables: Sequence[Markable]) -> list[Quotation]:
    """The quotations in text order. Each markable within one is told so."""
    tokens, of = Tokens(document), {markable.mention: markable for markable in markables}
    beings = {mention for mention, m in of.items() if m.type in BEINGS}
    script = Script(tokens, Clauses(tokens, of, beings), utterances(tokens), beings)
    starts = [markable.first for markable in markables]
    found: list[Quotation] = []
    for turn, speech in enumerate(script.speeches):
        speaker = of[speech.tag.subject] if speech.tag else None
        heard = speech.mentions(Part.LISTENER) or speech.mentions(Part.NAMED_VOCATIVE)
        for first, stop, _ in speech.utterances:
            for markable in markables[bisect_left(starts, first) : bisect_left(starts, stop)]:
                markable.quotation = len(found)
            found.append(Quotation(first, stop, speaker, of[heard[0]] if heard else None, turn))
    return found
