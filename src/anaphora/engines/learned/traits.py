"""What can be told of a mention without the network."""

import re
from collections.abc import Sequence
from functools import lru_cache

from anaphora.engines.learned.binding import subjects
from anaphora.engines.learned.constraints import Constraints
from anaphora.engines.learned.mentions import MentionTable
from anaphora.engines.learned.pieces import MARKS
from anaphora.engines.learned.referent import Traits
from anaphora.engines.learned.words import QUOTATION, SENTENCE, SPEAKER
from anaphora.model import ENTITY_TYPES, Form, Language, Mention
from anaphora.people.names.name import Name, parse_name
from anaphora.people.names.namesakes import implied_name, in_context
from anaphora.text.naming import bare
from anaphora.text.pronouns import pronoun, pronoun_of
from anaphora.text.spelling import folded

_NARRATOR = ("<narrator>",)
_PERSON = ENTITY_TYPES.index("person")
_WORD = re.compile(r"\w{3,}")
_WORDS = 4
"""How many of a phrase's first words of three letters or more may bring an entity to mind."""
_NO_GROUPS: frozenset[object] = frozenset()


def traits_of(
    mentions: Sequence[Mention],
    table: MentionTable,
    text: str,
    language: Language,
    constraints: Constraints,
    speakers: bool,
) -> list[Traits]:
    """The traits of a table's mentions. With `speakers`, the input's turns tell who *I* is."""
    people = (table.types[:, _PERSON] > 0.5).tolist()
    rows = mentions, people, table.attributes[:, MARKS].tolist(), subjects(mentions, text, language)
    speakers = speakers and bool(constraints.speakers)
    found = []
    for mention, human, marks, subject in zip(*rows, strict=True):
        quotation = marks[QUOTATION]
        wording, words, name, gender, person = _spelled(mention.text, mention.form, language, human)
        if mention.form == "zero" and (entry := pronoun_of(mention, text, language)):
            person = entry.person if "Sing" in entry.numbers else 3
        if name:
            name = in_context(name, mention, text)
            # A description is a name only with a title, as in "le père Goriot".
            if mention.form != "name" and not name.titles and not name.namesake:
                name = None
        cues: tuple[str, ...] = name.keys if name else (wording,)
        if mention.pronominal:
            cues = _NARRATOR if person == 1 and not quotation else ()
        voice = (quotation or -marks[SENTENCE], person) if person < 3 else None
        group, excluded = constraints.group(mention, name), _NO_GROUPS
        if speakers:
            speaker = 0 if quotation else marks[SPEAKER]
            group = group or constraints.conversation.participant(mention, speaker)
            excluded = constraints.conversation.excluded(mention, speaker)
        implied = implied_name(name, mention, text, language) if name else None
        found.append(
            Traits(wording, words, name, gender, voice, cues, group, implied, excluded, subject)
        )
    return found


@lru_cache(maxsize=8192)
def _spelled(
    text: str, form: Form | None, language: Language, human: bool
) -> tuple[str, tuple[str, ...], Name | None, str | None, int]:
    """Wording, words, name, gender, and grammatical person, which is 3 for a plural."""
    wording = folded(bare(text))
    if form in ("pronoun", "possessive"):
        found = pronoun(text, language)
        if not found or "Sing" not in found.numbers:
            return wording, (wording,), None, None, 3
        gendered = human and found.genders in ({"Masc"}, {"Fem"})
        return wording, (wording,), None, min(found.genders) if gendered else None, found.person
    name = parse_name(text, language) if human and not text.islower() else None
    words = tuple(_WORD.findall(wording)[:_WORDS]) or (wording,)
    return wording, words, name, name.gender if name else None, 3
