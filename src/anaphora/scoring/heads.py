"""The head word of a mention whose file states none."""

from collections.abc import Sequence

from anaphora.model import Token
from anaphora.scoring.words import Position, Words, is_zero
from anaphora.text.spelling import folded

_AFTER_HEAD = {
    "en": frozenset(
        "about above across after against along among and around as at before behind below "
        "between beyond but by during for from in inside into like near nor of on or over since "
        "than that through to toward towards under upon when where which who whom whose with "
        "within without , ; : ( & — --".split()
    ),
    "fr": frozenset(
        "à au aux avec d' dans de des dont du en et ou où par pour qu' que qui sur ,".split()
    ),
}
_BEFORE_FRENCH_HEAD = frozenset(
    "le la les l' un une de des du d' à au aux ce cet cette ces mon ma mes ton ta tes son sa ses "
    "notre nos votre vos leur leurs tout toute tous toutes chaque quelque quelques plusieurs "
    "aucun aucune certain certaine certains certaines autre autres même mêmes tel telle tels "
    "telles deux trois quatre cinq six sept huit neuf dix cent mille plus très si beau bel belle "
    "beaux belles bon bonne bons bonnes cher chère chers grand grande grands grandes gros grosse "
    "petit petite petits petites jeune jeunes vieux vieil vieille vieilles nouveau nouvel "
    "nouvelle nouveaux nouvelles premier première premiers premières dernier dernière derniers "
    "dernières pauvre pauvres joli jolie long longue mauvais mauvaise seul seule "
    "vrai vraie nombreux nombreuses divers diverses différents différentes".split()
)
_MOST_DEPTH = 200
"""A damaged tree can have a cycle."""


def derived_head(positions: Sequence[Position], words: Words) -> Position:
    """The topmost word in the key's tree, or without a tree the one that word order suggests."""
    overt = [p for p in positions if not is_zero(p) and p in words.indices]
    if len(overt) < 2:
        return (overt or positions)[0]
    tokens = words.document.tokens
    indices = [words.indices[position] for position in overt]
    if any((syntax := tokens[index].syntax) and syntax.head is not None for index in indices):
        return words.positions[_topmost(indices, tokens)]
    return overt[_by_word_order([folded(tokens[index].form) for index in indices], words.language)]


def _topmost(indices: Sequence[int], tokens: Sequence[Token]) -> int:
    inside = set(indices)

    def parent(index: int) -> int | None:
        syntax = tokens[index].syntax
        return syntax.head if syntax else None

    def rank(index: int) -> tuple[bool, int]:
        depth, above = 0, parent(index)
        while above is not None and depth < _MOST_DEPTH:
            depth, above = depth + 1, parent(above)
        return not any(map(str.isalnum, tokens[index].form)), depth

    return min([index for index in indices if parent(index) not in inside] or indices, key=rank)


def _by_word_order(forms: Sequence[str], language: str) -> int:
    """In English the last word before any postmodifier; in French the first full word."""
    lexical = [k for k, form in enumerate(forms) if form != "'s" and any(map(str.isalnum, form))]
    if not lexical:
        return 0
    # What follows a preposition, a conjunction or a comma modifies the head.
    ends = (
        k
        for k in range(lexical[0] + 1, len(forms))
        if forms[k] in _AFTER_HEAD[language] and forms[k - 1] != "-"
    )
    end = next(ends, len(forms))
    core = [k for k in lexical if k < end]
    if language == "en":
        return core[-1]
    full = (k for k in core if forms[k] not in _BEFORE_FRENCH_HEAD and not forms[k].isdigit())
    return next(full, core[-1])
