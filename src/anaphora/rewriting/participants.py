"""The name that *I* or *you* has in a turn of a conversation."""

from anaphora.lang import word_lists
from anaphora.lang.passage import Passage, Phrase
from anaphora.lang.pronouns import Pronoun
from anaphora.lang.rewriting import Label, Phrasing
from anaphora.people.speech.voices import Voices, role_of
from anaphora.text.pronouns import pronoun

_SHORT_TURN = 15
"""Tokens."""
_PERSONAL, MAYBE_GENERIC = 0.85, 0.5
"""How often *you* is the addressee in GUM: in a short question or offer, and elsewhere."""


def is_participant(passage: Passage, phrase: Phrase) -> bool:
    """Whether a mention is *I* or *you*. All are replaced, or *Ines lost my key* would be left."""
    return phrase.is_pronoun and role_of(passage.pronoun(phrase.first)) is not None


def participant_of(
    grammar: Phrasing, voices: Voices, phrase: Phrase, entry: Pronoun
) -> Label | None:
    """The speaker or addressee as their turns are labelled. None inside a quotation.

    Its words are those of the label, or the pronoun's own where the text does not spell the name.
    """
    passage, start = grammar.passage, phrase.mention.start
    turn = voices.turn(start)
    if turn is None or voices.quotation(start) is not None:
        return None
    name = turn.addressee if role_of(entry) == "addressee" else turn.speaker
    if not name:
        return None
    # Exports label their owner's turns "Me" or "You", which names nobody.
    if (own := pronoun(name, passage.language)) and "personal" in own.kinds:
        return None
    place = passage.text.rfind(name, 0, start)
    place = passage.text.find(name, start) if place < 0 else place
    first, stop = passage.document.token_span(place, place + len(name))
    words = (first, stop) if place >= 0 and first < stop else (phrase.first, phrase.stop)
    return Label(grammar.speaker_name(name), False, phrase._replace(form="name"), words)


def participant_confidence(passage: Passage, voices: Voices, phrase: Phrase) -> float:
    """The chance that *I* or *you* in a turn is its speaker or addressee, and not just anyone."""
    turn = voices.turn(phrase.mention.start)
    if turn is None or role_of(passage.pronoun(phrase.first)) != "addressee":
        return 1.0
    if turn.addressee and turn.addressee in passage.text[turn.start : turn.body]:
        # A letter, however long, is written to the one whom its header names.
        return turn.confidence
    first, stop = passage.document.token_span(turn.start, turn.end)
    start, end = passage.sentence(phrase.first)
    offers = any(role_of(passage.pronoun(index)) == "speaker" for index in range(start, end))
    # "What happens when you add salt?" is asked about anyone.
    supposed = (
        passage.word(phrase.first - 1) in word_lists(passage.language, "rewriting")["supposing"]
    )
    personal = (offers or passage.word(end - 1) == "?") and not supposed
    personal = personal and stop - first <= _SHORT_TURN
    return round(turn.confidence * (_PERSONAL if personal else MAYBE_GENERIC), 4)
