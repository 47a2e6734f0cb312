"""Names that share no word, joined by who answers: *Mr. Roe* in speech, *Tom* in narration."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from anaphora.model import Mention
from anaphora.people.identities import Identity
from anaphora.people.names.aliases import FEW, Person
from anaphora.people.names.census import Census
from anaphora.people.names.usage import in_one_breath, talk_together
from anaphora.people.speech.script import Part, Script

_SPOKEN = 0.6
"""The share of its uses in speech from which a name is a form of address."""
_MOST = 0.6
"""The share of the answers that one person must give."""


def joined_by_answers(
    people: Sequence[Person], script: Script, census: Census, who: Mapping[Mention, Identity]
) -> list[Person]:
    """The people, less each who is only a form of address for another, who takes those names."""
    answers: dict[Person, Counter[Person]] = defaultdict(Counter)
    for called, answering in _answers(script, census, who):
        if {called.gender, answering.gender} != {"Masc", "Fem"}:
            answers[called][answering] += 1
    for called, counts in answers.items():
        answering, count = counts.most_common(1)[0]
        # Each has a given name or a title of their own, so it takes more to be sure.
        alike = _is_formal(called) == _is_formal(answering)
        enough = count >= (3 * FEW if alike else FEW) and count >= _MOST * counts.total()
        if enough and answering is not called and _may_address(called, answering, census):
            answering.aliases += called.aliases
            answering.shared += called.shared
            called.aliases = []
    return [person for person in people if person.aliases or person.listed]


def _answers(
    script: Script, census: Census, who: Mapping[Mention, Identity]
) -> Iterator[tuple[Person, Person]]:
    """Who is called in a speech, with the tagged speaker of one beside it."""
    speakers = [who[s.tag.subject].person if s.tag else None for s in script.speeches]
    for number, speech in enumerate(script.speeches):
        calls = (who[m].person for m in speech.mentions(Part.NAMED_VOCATIVE) if m in census.of)
        for called in dict.fromkeys(filter(None, calls)):
            for other in filter(None, speakers[max(0, number - 1) : number + 2]):
                if other is not speakers[number]:
                    yield called, other


def _is_formal(person: Person) -> bool:
    """Whether they go by a title and no given name."""
    return not any(alias.name.given for alias in person.aliases if alias.count >= FEW)


def _may_address(called: Person, answering: Person, census: Census) -> bool:
    ours, theirs = called.aliases, answering.aliases
    if called.listed or not ours or not theirs:
        return False
    surnames = [
        {a.name.surname for a in side if a.count >= FEW} - {None} for side in (ours, theirs)
    ]
    if all(surnames) and surnames[0].isdisjoint(surnames[1]):
        return False
    places = [offset for alias in ours for offset in alias.offsets]
    spoken = sum(census.voices.quotation(offset) is not None for offset in places)
    apart = in_one_breath(ours, theirs) or talk_together(ours, theirs)
    return spoken >= _SPOKEN * len(places) and not apart
