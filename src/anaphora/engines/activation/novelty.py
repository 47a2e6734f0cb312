"""Further rules for noun phrases that no direct link has placed: most are new."""

from anaphora.language.markables import Markable


def novelty_rules(markable: Markable) -> tuple[str, ...]:
    """The rules that would open an entity for a mention without searching working memory."""
    if markable.pronominal:
        return ()
    if markable.form == "name":
        return ("open.name",)
    short = not markable.modifiers and markable.stop - markable.first <= 2
    anaphoric = markable.definiteness in ("definite", "demonstrative") and not markable.possessor
    return () if short and anaphoric else ("open.description",)
