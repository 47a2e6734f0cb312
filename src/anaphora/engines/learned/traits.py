"""What can be told of a mention without the network, and the links that this rules out."""

from anaphora.engines.learned.constraints import Constraints
from anaphora.engines.learned.names import conflict, name_in, related
from anaphora.engines.learned.referent import Referent, Traits
from anaphora.engines.learned.words import QUOTATION, SPEAKER
from anaphora.model import Language, Mention
from anaphora.settings import Settings
from anaphora.text.naming import bare
from anaphora.text.pronouns import pronoun
from anaphora.text.spelling import folded

_NARRATOR = "<narrator>"


def traits_of(
    mention: Mention, language: Language, person: bool, marks: list[int], constraints: Constraints
) -> Traits:
    """`person` is the network's view of its type, and `marks` are those of its first word."""
    quoted = marks[QUOTATION] > 0
    wording = folded(bare(mention.text))
    name = gender = None
    cues: tuple[str, ...] = (wording,)
    if mention.pronominal:
        found = pronoun(mention.text, language)
        singular = found and found.numbers == {"Sing"}
        cues = (_NARRATOR,) if found and singular and found.person == 1 and not quoted else ()
        if found and singular and person and found.genders in ({"Masc"}, {"Fem"}):
            (gender,) = found.genders
    elif person and not mention.text.islower():
        name = name_in(mention.text, language)
        # A description is a name only with a title, as in "le père Goriot".
        name = name if name and (mention.form == "name" or name.titles) else None
    if name:
        gender, cues = name.gender, name.cues
    group = constraints.group(mention, name, 0 if quoted else marks[SPEAKER])
    return Traits(wording, name, gender, cues, group)


def veto(traits: Traits, referent: Referent, settings: Settings) -> str | None:
    """The knowledge source that keeps a mention from an entity."""
    name = traits.name
    if name and name in referent.names:
        return None
    if settings["gender"] and traits.gender:
        genders = referent.genders
        if 3 * genders[traits.gender] < genders.total():
            return "gender"
    if settings["names"] and name:
        # Names that it shares a word with decide, so that one stray name does not shut an entity.
        kin = [other for other in referent.names if related(name, [other])] or referent.names
        if any(conflict(name, other) for other in kin):
            return "names"
    return None
