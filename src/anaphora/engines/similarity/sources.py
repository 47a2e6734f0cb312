"""The knowledge sources of `similarity`, and the levels of Azzam, Humphreys and Gaizauskas."""

from anaphora.model import Language
from anaphora.settings import Catalogue, KnowledgeSource, Settings, switch

MECHANISMS = {
    "pronouns": "Resolve pronouns at all; the paper's Table 2 turns this off.",
    "verbs": "Verbs restrict their arguments: the subject of think is animate.",
    "cataphora": "A pronoun may point forward, to a quotation's speaker or across a copula.",
    "coordinations": "A coordination is a plural set of its members' lowest common class.",
    "copulas": "A predicate is its subject.",
    "appositions": "An apposition is the phrase that it follows.",
    "learning": "An unknown noun takes the class of the other side of a copula.",
}
GENERAL = {
    "indefinites": "An indefinite noun phrase does not point back.",
    "pleonastic": "A pronoun that refers to nothing is left out.",
    "unresolved": "A pronoun with no antecedent is no antecedent.",
}
MUC = {
    "qualifiers": "A noun that qualifies another corefers only with the same words.",
    "embedded_names": "A name within a longer name corefers only with the same name.",
    "bare_nouns": "A bare noun needs the same head and, if it has any, the same modifiers.",
    "dates": "No pronoun refers to a date.",
}
FURTHER = {
    "binding": "No link that syntax forbids; a reflexive is its clause's subject.",
    "speakers": "I and you join those whom a speech tag, a call or a label names.",
    "heads": "Common nouns need the same head, unless a plain definite takes up a recent one.",
    "modifiers": "A description brings no modifier that sets it apart.",
    "possessors": "Two descriptions with different possessors differ.",
    "recency": "A description that is not repeated word for word looks back 15 sentences.",
    "fronting": "A pronoun before its sentence's subject, with no antecedent, is that subject.",
    "generics": "An indefinite that repeats a phrase word for word is the same kind or thing.",
    "demonstratives": "This and that point to what was said, and not to a noun phrase.",
    "salience": "A pronoun prefers subjects, topics and near mentions to similar classes.",
}

WINDOW = KnowledgeSource(
    name="window",
    help="Paragraphs searched for a pronoun or bare noun, its own included; LaSIE-I had 2.",
    baseline=2,
    best="all",
    behaviours=(1, 2, 3, 5, 10, "all"),
    range=(1, 1000),
    importance=1,
)
SOURCES = (
    *(switch(name, text, importance=4, group="mechanisms") for name, text in MECHANISMS.items()),
    *(switch(name, text, importance=5, group="general") for name, text in GENERAL.items()),
    *(switch(name, text, importance=3, group="muc") for name, text in MUC.items()),
    *(switch(name, text, importance=2, group="further") for name, text in FURTHER.items()),
    WINDOW,
)
PRESETS: dict[str, Settings] = {
    "default": {},
    "level0": dict.fromkeys([*GENERAL, *MUC, *FURTHER], False),
    "level1": dict.fromkeys([*MUC, *FURTHER], False),
    "level2": dict.fromkeys(FURTHER, False),
}
LEVELS = ("level0", "level1", "level2")


def catalogue(language: Language) -> Catalogue:
    """The sources and presets, which are the same in every language."""
    return Catalogue(SOURCES, PRESETS, papers=LEVELS)
