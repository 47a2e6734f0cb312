"""What can be told of a mention without the network."""

from anaphora.engines.learned.constraints import Constraints
from anaphora.engines.learned.names import spelling
from anaphora.engines.learned.referent import Traits
from anaphora.model import Language, Mention
from anaphora.text.naming import bare
from anaphora.text.pronouns import pronoun
from anaphora.text.spelling import folded
from anaphora.text.titles import parse_name

_NARRATOR = "<narrator>"


def traits_of(
    mention: Mention, language: Language, person: bool, quoted: bool, constraints: Constraints
) -> Traits:
    """`person` is the network's view of its type, and `quoted` whether it is in direct speech."""
    wording = folded(bare(mention.text))
    name = gender = None
    cues: tuple[str, ...] = (wording,)
    if mention.pronominal:
        found = pronoun(mention.text, language)
        narrator = found and found.person == 1 and found.numbers == {"Sing"} and not quoted
        cues = (_NARRATOR,) if narrator else ()
        if found and len(found.genders) == 1:
            (gender,) = found.genders
    elif mention.form == "name" and person and (parsed := parse_name(mention.text)).words:
        name, gender, cues = spelling(parsed), parsed.gender, parsed.words
    return Traits(wording, name, gender, cues, constraints.group(mention, name))
