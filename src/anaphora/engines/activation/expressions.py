"""All that the resolver needs of a document and that no setting changes."""

from collections.abc import Sequence
from dataclasses import dataclass

from anaphora.analysis.lexicon import Lexicon
from anaphora.analysis.markables import Analysis, Markable
from anaphora.engines.activation import compatibility, creation, filters, novelty, salience
from anaphora.engines.activation.evidence import Evidence
from anaphora.engines.activation.links import add_links
from anaphora.engines.activation.preferences import Preferences, is_epithet
from anaphora.engines.activation.semantics import describe
from anaphora.engines.activation.structures import Expression
from anaphora.text.spelling import folded


@dataclass(frozen=True)
class Expressions:
    """A document, ready to be resolved under any settings."""

    analysis: Analysis
    expressions: Sequence[Expression]
    """One for each markable, at the same index."""
    order: Sequence[Expression]
    """The same as they are read: by their heads, so *her* comes before *her coat*."""
    masks: dict[str, int]
    """The bits of `Expression.traits` that belong to each rule of agreement."""
    evidence: Evidence
    preferences: Preferences


def prepare(analysis: Analysis, lexicon: Lexicon) -> Expressions:
    """Ask each knowledge source what it will need of each mention."""
    expressions = [_expression(markable) for markable in analysis.markables]
    order = sorted(expressions, key=lambda expression: (expression.position, -expression.index))
    describe(expressions, lexicon)
    masks = compatibility.encode(expressions, (*compatibility.RULES, *filters.RULES))
    filters.mark_disjoint(order)
    evidence = Evidence(analysis, expressions)
    add_links(analysis, expressions, order, evidence)
    preferences = Preferences(analysis.language, expressions)
    return Expressions(analysis, expressions, order, masks, evidence, preferences)


def _expression(markable: Markable) -> Expression:
    last = markable.conjuncts[-1] if markable.conjuncts else markable
    return Expression(
        markable.index,
        markable,
        position=last.head.index,
        text=folded(markable.mention.text),
        pronominal=markable.pronominal,
        definite=creation.is_definite(markable),
        epithet=is_epithet(markable),
        factors=salience.factors(markable),
        creation=creation.creation_rules(markable),
        novelty=novelty.novelty_rule(markable),
    )
