"""The knowledge sources of the stage, which are set beside those of any engine."""

from typing import NamedTuple

from anaphora.settings import Settings, switch

_STRICT = 0.9
"""Someone who sets an engine's `threshold` this high wants no link from a weaker guess."""
_HELP = {
    "whole_text": "People are settled from the names of the whole text.",
    "people.answers": "A form of address is a name of whoever answers to it.",
    "people.descriptions": "In a book, a title or a usual description is its bearer's.",
    "people.pronouns": "In a book, a he or she with no noun nearby is the last named.",
    "people.narrator": "Every I outside quotations is one narrator.",
    "quotations": "In a quotation, I and you follow its speaker and its addressee.",
    "people.vocatives": "So does a call such as my dear.",
    "people.tags": "So does the pronoun or description in a speech tag.",
}
SOURCES = tuple(switch(name, text, group="people") for name, text in _HELP.items())


class Rules(NamedTuple):
    """Which of the `SOURCES` apply. The parts of `whole_text` and `quotations` need their whole."""

    whole_text: bool = True
    answers: bool = True
    descriptions: bool = True
    pronouns: bool = True
    narrator: bool = True
    quotations: bool = True
    vocatives: bool = True
    tags: bool = True

    @classmethod
    def of(cls, settings: Settings) -> "Rules":
        """The rules under some settings. One that they do not name is off."""
        rules = cls(**{name.removeprefix("people."): bool(settings.get(name)) for name in _HELP})
        strict = float(settings.get("threshold", 0)) >= _STRICT
        return rules._replace(whole_text=False, quotations=False) if strict else rules
