"""What can be told of a mention without the network, and the links that this rules out."""

from functools import lru_cache

from anaphora.engines.learned.constraints import Constraints
from anaphora.engines.learned.referent import Referent, Traits
from anaphora.engines.learned.words import QUOTATION, SENTENCE, SPEAKER
from anaphora.model import Form, Language, Mention
from anaphora.people.names.acronyms import abbreviates
from anaphora.people.names.comparison import conflict, related
from anaphora.people.names.name import Name, parse_name
from anaphora.people.names.namesakes import implied_name, in_context, is_another
from anaphora.settings import Settings
from anaphora.text.naming import bare
from anaphora.text.pronouns import pronoun, pronoun_of
from anaphora.text.spelling import folded

_NARRATOR = "<narrator>"
_CLUSTER = 3
"""How many of an entity's mentions can stand from a subject up to its clitic."""


def traits_of(
    mention: Mention,
    text: str,
    language: Language,
    human: bool,
    marks: list[int],
    constraints: Constraints,
) -> Traits:
    """`human` is the network's view of its type, and `marks` are those of its first word."""
    quotation = marks[QUOTATION]
    wording, name, gender, person = _spelled(mention.text, mention.form, language, human)
    if mention.form == "zero" and (subject := pronoun_of(mention, text, language)):
        person = subject.person if "Sing" in subject.numbers else 3
    if name:
        name = in_context(name, mention, text)
        # A description is a name only with a title, as in "le père Goriot".
        if mention.form != "name" and not name.titles and not name.namesake:
            name = None
    cues: tuple[str, ...] = name.keys if name else (wording,)
    if mention.pronominal:
        cues = (_NARRATOR,) if person == 1 and not quotation else ()
    voice = (quotation or -marks[SENTENCE], person) if person < 3 else None
    speaker = 0 if quotation else marks[SPEAKER]
    group = constraints.group(mention, name, speaker)
    excluded = constraints.conversation.excluded(mention, speaker)
    implied = implied_name(name, mention, text, language) if name else None
    return Traits(wording, name, gender, voice, cues, group, implied, excluded)


@lru_cache(maxsize=8192)
def _spelled(
    text: str, form: Form | None, language: Language, human: bool
) -> tuple[str, Name | None, str | None, int]:
    """Wording, name, gender, and grammatical person, which is 3 for a plural."""
    wording = folded(bare(text))
    if form in ("pronoun", "possessive"):
        found = pronoun(text, language)
        if not found or "Sing" not in found.numbers:
            return wording, None, None, 3
        gendered = human and found.genders in ({"Masc"}, {"Fem"})
        return wording, None, min(found.genders) if gendered else None, found.person
    name = parse_name(text, language) if human and not text.islower() else None
    return wording, name, name.gender if name else None, 3


def veto(traits: Traits, referent: Referent, settings: Settings, text: str) -> str | None:
    """The knowledge source that keeps a mention from an entity."""
    name, voice, genders = traits.name, traits.voice, referent.genders
    if name in referent.names:
        return None
    if voice and settings["person"] and referent.voice == (voice[0], 3 - voice[1]):
        return "person"
    if settings["binding"] and traits.subject in referent.mentions[-_CLUSTER:]:
        return "binding"
    if traits.gender and settings["gender"] and 3 * genders[traits.gender] < genders.total():
        return "gender"
    if name and settings["names"]:
        # Names that it shares a word with decide, so that one stray name does not shut an entity.
        kin = [other for other in referent.names if related(name, other)] or referent.names
        if name.acronym and any(abbreviates(name.text, other.text) for other in kin):
            return None
        if any(conflict(name, other, (None, referent.gender)) for other in kin):
            return "names"
        if any(is_another(name, other) for other in kin) and not _is_heading(referent, text):
            return "names"
    return None


def is_implied(name: Name, referent: Referent) -> bool:
    """Whether a name is that of someone known only as *Colin*, from *Colin and Ruth Ashby*."""
    implied = referent.implied
    if implied is None or implied.surname != name.surname or len(referent.names) > 1:
        return False
    return bool(name.gender or name.given) and not conflict(name, implied, (None, referent.gender))


def _is_heading(referent: Referent, text: str) -> bool:
    """Whether an entity is so far a name on a line of its own, which the text may give in full."""
    first = referent.mentions[0]
    before, after = text[first.start - 1 : first.start], text[first.end : first.end + 1]
    return len(referent.mentions) == 1 and before in "\r\n" and after in "\r\n"
