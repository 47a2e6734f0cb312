"""The rules beside the network that change a link's odds or forbid it. Each has a source."""

from collections.abc import Callable

from anaphora.engines.learned.candidates import NEGLIGIBLE
from anaphora.engines.learned.constraints import Constraints
from anaphora.engines.learned.contrasts import are_opposed, contrasts
from anaphora.engines.learned.referent import Referent, Traits
from anaphora.engines.protocol import Setup
from anaphora.model import Document, Mention
from anaphora.people.names.acronyms import Acronyms, abbreviates
from anaphora.people.names.comparison import conflict, related
from anaphora.people.names.name import Name
from anaphora.people.names.namesakes import is_another
from anaphora.settings import Settings

Odds = dict[Referent, float]

_SAME_NAME = 20.0
"""A name's bearer has at least these odds against all the alternatives together."""
_RELATED_NAME, _OTHER_NAME = 10.0, 0.1
"""How a new name changes the odds of an entity that has names already."""
_OTHER_GENDER = (0.2, 0.05)
"""How a given name that is usual for the other gender changes the odds for *he* or *she*: by
itself, and when someone who is known to have that gender is likely too."""
_CLUSTER = 3
"""How many of an entity's mentions can stand from a subject up to its clitic."""


class Bearers:
    """Follows a text, to tell whose a name or an acronym has been."""

    def __init__(self) -> None:
        self._first: dict[Name, Referent] = {}
        self._namesakes: dict[tuple[str, ...], Referent] = {}
        self._implied: dict[str | None, Referent] = {}
        self._acronyms: Acronyms[Referent] = Acronyms()

    def of(
        self, mention: Mention, name: Name | None, is_about: Callable[[Referent], bool]
    ) -> Referent | None:
        """The entity that has had this name, unless a namesake of theirs is about."""
        if name is None:
            return self._acronyms.bearer(mention)
        if (namesake := self._namesakes.get(name.words)) and is_about(namesake):
            return None
        if found := self._first.get(name) or self._acronyms.bearer(mention):
            return found
        partner = self._implied.get(name.surname)
        return partner if partner and _is_implied(name, partner) else None

    def note(self, mention: Mention, traits: Traits, referent: Referent) -> None:
        """Take in a name or a description, and its entity."""
        if name := traits.name:
            self._first.setdefault(name, referent)
            if name.namesake:
                self._namesakes[name.words] = referent
            if referent.implied:
                self._implied[referent.implied.surname] = referent
        self._acronyms.note(mention, referent)


def weigh_name(odds: Odds, rest: float, name: Name | None, bearer: Referent | None) -> None:
    """The source `names`. `bearer` is among the odds, and `rest` is the sum of those left out."""
    if bearer:
        others = sum(odds.values()) + rest - odds[bearer]
        odds[bearer] = max(odds[bearer], _SAME_NAME * (1 + others))
    elif name:
        for referent in odds:
            if referent.names:
                kin = any(related(name, other) for other in referent.names)
                odds[referent] *= _RELATED_NAME if kin else _OTHER_NAME


def weigh_gender(odds: Odds, gender: str) -> None:
    """Until the text shows someone's gender, that of their given name is a guess at it."""
    for referent in [referent for referent in odds if referent.names and not referent.genders]:
        usual = {name.usual_gender for name in referent.names} - {None}
        if usual and gender not in usual:
            fitting = any(gender in other.genders for other, own in odds.items() if own > 1)
            odds[referent] *= _OTHER_GENDER[fitting]


class Vetoes:
    """Finds the constraint or the knowledge source that keeps a mention from an entity."""

    def __init__(self, setup: Setup, settings: Settings, constraints: Constraints) -> None:
        self._setup, self._settings, self._constraints = setup, settings, constraints
        self._person, self._binding, self._gender, self._names, self._properties = (
            settings[name] for name in ("person", "binding", "gender", "names", "properties")
        )

    def apply(
        self, odds: Odds, mention: Mention, traits: Traits, document: Document
    ) -> dict[Referent, str] | None:
        """Take the forbidden entities out of the odds, and return the rule for each.

        Returns None if nothing is known of the mention that could forbid any entity. Otherwise
        those with negligible odds go too, so that one that was not checked cannot win by default.
        """
        setup, wording = self._setup, traits.wording
        contrasted = self._properties and contrasts(wording, setup.language)
        constrained = traits.group or traits.excluded
        known = traits.name or traits.gender or traits.voice or traits.subject
        if not (known or constrained or contrasted or setup.sources):
            return None
        vetoes = {}
        for referent, own in list(odds.items()):
            if own <= NEGLIGIBLE:
                del odds[referent]
                continue
            rule = (referent.groups or constrained) and self._constraints.veto(traits, referent)
            rule = rule or (known and self._veto(traits, referent, document.text))
            if contrasted and are_opposed(wording, referent.descriptions, setup.language):
                rule = rule or "properties"
            if setup.sources:
                rule = rule or setup.veto(self._settings, document, mention, referent.mentions)
            if isinstance(rule, str):
                vetoes[referent] = rule
                del odds[referent]
        return vetoes

    def _veto(self, traits: Traits, referent: Referent, text: str) -> str | None:
        name, voice, gender, genders = traits.name, traits.voice, traits.gender, referent.genders
        if name and name in referent.names:
            return None
        if voice and self._person and referent.voice == (voice[0], 3 - voice[1]):
            return "person"
        if traits.subject and self._binding and traits.subject in referent.mentions[-_CLUSTER:]:
            return "binding"
        if gender and self._gender and 3 * genders.get(gender, 0) < sum(genders.values()):
            return "gender"
        if name and self._names and referent.names:
            return "names" if _shuns(name, referent, text) else None
        return None


def _shuns(name: Name, referent: Referent, text: str) -> bool:
    key = name, referent.gender
    if (known := referent.shunned.get(key)) is None:
        # Names that it shares a word with decide, so that one stray name does not shut an entity.
        kin = [other for other in referent.names if related(name, other)] or referent.names
        if name.acronym and any(abbreviates(name.text, other.text) for other in kin):
            return False
        known = any(conflict(name, other, (None, key[1])) for other in kin)
        if not known and any(is_another(name, other) for other in kin):
            return not _is_heading(referent, text)
        referent.shunned[key] = known
    return known


def _is_implied(name: Name, referent: Referent) -> bool:
    """Whether a name is that of someone known only as *Colin*, from *Colin and Ruth Ashby*."""
    implied = referent.implied
    if implied is None or len(referent.names) > 1:
        return False
    return bool(name.gender or name.given) and not conflict(name, implied, (None, referent.gender))


def _is_heading(referent: Referent, text: str) -> bool:
    """Whether an entity is so far a name on a line of its own, which the text may give in full."""
    first = referent.mentions[0]
    before, after = text[first.start - 1 : first.start], text[first.end : first.end + 1]
    return len(referent.mentions) == 1 and before in "\r\n" and after in "\r\n"
