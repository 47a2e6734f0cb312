"""The learned engine's knowledge sources."""

from typing import NamedTuple

from anaphora.model import Language
from anaphora.settings import Catalogue, KnowledgeSource, Settings, switch

_SOURCES = (
    KnowledgeSource(
        name="threshold",
        help="The probability of belonging to a known entity above which a mention is linked.",
        baseline=1.0,
        best=0.55,
        range=(0.0, 1.0),
        behaviours=(0.3, 0.4, 0.5, 0.55, 0.6, 0.7),
        importance=3,
    ),
    KnowledgeSource(
        name="memory",
        help="How many entities working memory holds.",
        baseline=1,
        best=200,
        range=(1, 2000),
        behaviours=(10, 20, 50, 100, 200, 400),
        importance=2,
    ),
    KnowledgeSource(
        name="shortlist",
        help="In a long text, how many of the latest entities in memory are scored. Older ones "
        "need a word in common with the passage.",
        baseline=1,
        best=10,
        range=(1, 2000),
        behaviours=(10, 50, 2000),
        importance=1,
    ),
    switch("recall", "Entities return from the long-term store by name or wording.", importance=1),
    switch("names", "A person's name returns to its bearer, and shuns conflicting names."),
    switch("gender", "A gendered pronoun or title shuns an entity of the other gender."),
    switch("person", "In one quotation or sentence, I and you are two people."),
    switch("binding", "An object pronoun before its verb is not that verb's subject."),
    switch("speakers", "Where the input says who speaks, I, you and their names are theirs."),
    switch("properties", "Descriptions with opposite modifiers or other numbers stay apart."),
)
_SPANS = {
    "pooling": "Spans that share an edge pool their odds of being a mention.",
    "joiners": "No mention begins with a hyphen or the like.",
    "genitives": "Of a span with and without its genitive ending, the weaker goes.",
    "generations": "A full name with Jr. or Sr. is a mention.",
    "doubles": "Of two nouns that begin together and would corefer, the weaker goes.",
    "pronouns": "A personal pronoun is no name or description.",
    "zeros": "A verb with a subject pronoun, or one that is impersonal, has no dropped subject.",
}
_SPAN_SOURCES = tuple(switch(f"span.{name}", text, group="span") for name, text in _SPANS.items())


class SpanRules(NamedTuple):
    """Which rules change the mentions that the network finds. To vary one is to encode again."""

    pooling: bool = True
    joiners: bool = True
    genitives: bool = True
    generations: bool = True
    doubles: bool = True
    pronouns: bool = True
    zeros: bool = True

    @classmethod
    def of(cls, settings: Settings) -> "SpanRules":
        """The rules under some settings. One that they do not name applies."""
        return cls(**{name: bool(settings.get(f"span.{name}", True)) for name in _SPANS})


def catalogue(language: Language) -> Catalogue:
    """The same sources serve every language."""
    return Catalogue((*_SOURCES, *_SPAN_SOURCES), {"default": {}})
