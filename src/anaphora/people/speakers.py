"""The speakers and speeches of a play or a transcript, which its labels give."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from anaphora.model import Document, Quotation, Turn
from anaphora.people.figures import Figure
from anaphora.people.identities import Identity
from anaphora.people.speech.address import key
from anaphora.people.speech.directions import words_in
from anaphora.people.speech.turns import name_spans
from anaphora.people.speech.voices import role_of
from anaphora.people.steps import People, is_conversation
from anaphora.text.naming import name_words
from anaphora.text.pronouns import pronoun_of


def speeches(document: Document) -> list[Turn]:
    """The turns that are speeches: none in a novel or in mail, or where there is no label."""
    text, turns = document.text, document.turns
    written = any("\n" in text[turn.start : turn.body].strip() for turn in turns)
    if written or not any(turn.body for turn in turns) or not is_conversation(document):
        return []
    found: list[Turn] = []
    for turn in turns:
        # A speech is cut where it turns to another listener.
        if found and not turn.body and found[-1][1:3] == (turn.start, turn.speaker):
            found[-1] = found[-1]._replace(end=turn.end)
        elif turn.speaker:
            found.append(turn)
    return found


def speakers(people: People, turns: Sequence[Turn]) -> dict[Identity, str]:
    """Who most often is each speaker's label or *I*, with what to call them."""
    if not turns:
        return {}
    document, voices = people.document, people.census.voices
    labels = {span[0]: name for turn in turns for span, name in name_spans(turn, document.text)}
    names = {key(turn.speaker): _spelled(turn.speaker) for turn in reversed(turns)}
    votes: Counter[tuple[str, Identity]] = Counter()
    for mention, identity in people.who.items():
        if mention.start in labels:
            votes[key(labels[mention.start]), identity] += 2
        elif role_of(pronoun_of(mention, document.text, document.language or "")) == "speaker":
            voice = voices.at(mention.start)
            votes[voice.speaker, identity] += voice.quotation is None
    found: dict[Identity, str] = {}
    for (label, identity), _ in (+votes).most_common():
        if label in names and identity not in found:
            found[identity] = names.pop(label)
    return found


def with_speeches(
    quoted: Sequence[Quotation],
    people: People,
    turns: Sequence[Turn],
    cast: Mapping[str, Figure],
) -> Iterator[Quotation]:
    """A quotation for each of the `turns`, and those in marks, which are nested if within one.

    `cast` has the speakers by the `key` of their labels.
    """
    text = people.document.text

    def known(label: str | None) -> tuple[str | None, str | None]:
        if label and key(label) in cast:
            figure = cast[key(label)]
            return figure.name, figure.entity.id or None
        return _spelled(label) if label else None, None

    spans = set()
    for turn in turns:
        (speaker, ours), (addressee, theirs) = known(turn.speaker), known(turn.addressee)
        for start, end in words_in(text, max(turn.start, turn.body), turn.end):
            spans.add((start, end))
            yield Quotation(start, end, text[start:end], speaker, addressee, 1.0, ours, theirs)
    for quotation in quoted:
        if (quotation.start, quotation.end) not in spans:
            within = people.census.voices.turn(quotation.start) is not None
            yield replace(quotation, nested=quotation.nested or within)


def _spelled(label: str) -> str:
    """*Lady Macbeth* for *LADY MACBETH*. Initials stay as they are."""
    if not label.isupper() or len(label) < 3:
        return label
    first, *rest = label.split()
    small = name_words("particles")
    return " ".join(
        [first.title(), *(w.lower() if w.lower() in small else w.title() for w in rest)]
    )
