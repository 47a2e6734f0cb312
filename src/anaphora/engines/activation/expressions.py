"""All that the resolver needs of a document and that no setting changes."""

from collections.abc import Sequence
from dataclasses import dataclass

from anaphora.engines.activation import (
    aliases,
    compatibility,
    creation,
    filters,
    novelty,
    repeats,
    salience,
    semantics,
    speakers,
    syntax,
)
from anaphora.engines.activation.structures import Expression
from anaphora.language.lexicon import Lexicon
from anaphora.language.markables import Analysis
from anaphora.text.spelling import folded


@dataclass(frozen=True)
class Prepared:
    """A document, ready to be resolved under any settings."""

    analysis: Analysis
    expressions: Sequence[Expression]
    masks: dict[str, int]
    """The bits of `Expression.traits` that belong to each rule of agreement."""


def prepare(analysis: Analysis, lexicon: Lexicon) -> Prepared:
    """Ask each knowledge source what it will need of each mention."""
    expressions = [
        Expression(
            markable.index,
            markable,
            folded(markable.mention.text),
            markable.pronominal,
            factors=salience.factors(markable),
            creation=creation.creation_rules(markable),
            novelty=novelty.novelty_rules(markable),
            definite=creation.is_definite(markable),
            disjoint=filters.bound_apart(markable, analysis.markables),
        )
        for markable in analysis.markables
    ]
    semantics.describe(expressions, lexicon)
    for finder in (syntax.links, speakers.links, aliases.links, repeats.links):
        for index, link in finder(analysis):
            expressions[index].links += (link,)
    masks = compatibility.encode(expressions, (*compatibility.RULES, *filters.RULES))
    return Prepared(analysis, expressions, masks)
