"""The speeches whose speaker the user's list of characters gives."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from anaphora.lang import table
from anaphora.model import Character, Document, warn
from anaphora.people.identities import Identity
from anaphora.people.speech.script import Script
from anaphora.text.spelling import folded

_WORD = re.compile(r"[^\W_]+")


def assigned(
    characters: Sequence[Character], scripts: Sequence[Script], everyone: Iterable[Identity]
) -> list[dict[int, Identity]]:
    """For each script, the speaker of some of its speeches. What cannot be placed is warned of.

    Args:
        characters: The user's list.
        scripts: The outer speeches of a text, then those within them.
        everyone: The text's identities.
    """
    found: list[dict[int, Identity]] = [{} for _ in scripts]
    if not any(character.says for character in characters):
        return found
    document = scripts[0].tokens.document
    narrator = folded(str(table(document.language or "", "cast").get("narrator", "")))
    identities = list(dict.fromkeys(everyone))
    bearers = {i.person.listed: i for i in reversed(identities) if i.person and i.person.listed}
    text = _Words(document)
    for character in characters:
        speaker = bearers.get(character)
        if narrator in map(folded, character.spellings):
            speaker = next((identity for identity in identities if identity.narrates), speaker)
        for words in character.says:
            places = [place for at in text.find(words) if (place := _speech_at(scripts, at))]
            line = f'"{character.name} says: {words}" is not used in {document.id}'
            if not places:
                warn(f"{line}: no quotation has these words. Copy them from `anaphora quotes`.")
            elif len(set(places)) > 1:
                warn(f"{line}: {len(set(places))} quotations have these words. Add what follows.")
            elif not speaker:
                warn(f"{line}: the text never names them. List a name that it uses.")
            else:
                found[places[0][0]][places[0][1]] = speaker
    return found


class _Words:
    """A text without its case, spacing and punctuation, in which people copy it unreliably."""

    def __init__(self, document: Document) -> None:
        self._starts, length, parts = [], 0, []
        for token in document.tokens:
            self._starts.append(length)
            parts.append(_letters(token.form))
            length += len(parts[-1])
        self._text = "".join(parts)
        self._edges = {*self._starts, length}

    def find(self, words: str) -> Iterator[int]:
        """The tokens at which these whole words begin."""
        letters = _letters(words)
        for match in re.finditer(re.escape(letters), self._text) if letters else ():
            if self._edges.issuperset(match.span()):
                yield bisect_right(self._starts, match.start()) - 1


def _letters(text: str) -> str:
    return "".join(_WORD.findall(folded(text)))


def _speech_at(scripts: Sequence[Script], token: int) -> tuple[int, int] | None:
    """The innermost script that has a speech at a token, and the number of that speech."""
    for depth, script in reversed(list(enumerate(scripts))):
        if script.spoken[token]:
            return depth, bisect_right(script.speeches, token, key=lambda s: s.first) - 1
    return None
