"""What the words around a dropped subject show, by a language's `zeros.toml`.

All words are given in lower case.
"""

import re
from collections.abc import Sequence

from anaphora.lang import table
from anaphora.lang.pronouns import Pronoun, pronouns
from anaphora.model import Language


def dropped_subject(verb: str, language: Language) -> Pronoun | None:
    """The person and number that a finite verb shows."""
    subjects = table(language, "zeros").get("subjects", ())
    return next((pronouns(language)[p] for form, p in subjects if re.fullmatch(form, verb)), None)


def auxiliaries(words: Sequence[str], language: Language) -> int:
    """How many of these words come before their main verb: two in *ha podido venir*."""
    periphrases = table(language, "zeros").get("periphrases", ())
    count = 0
    while count + 1 < len(words) and any(
        re.fullmatch(auxiliary, words[count]) and re.fullmatch(verb, words[count + 1])
        for auxiliary, verb in periphrases
    ):
        count += 1
    return count


def takes_no_zero(before: Sequence[str], words: Sequence[str], language: Language) -> bool:
    """Whether the verb that opens `words` has no subject at all (*llueve*), or a spoken one."""
    line = " ".join([*before, f"<{words[0]}>", *words[1:]])
    rules = table(language, "zeros")
    patterns = [*rules.get("impersonal", ()), *rules.get("overt", ())]
    return any(re.search(rf"(?<!\S)(?:{pattern})(?!\S)", line) for pattern in patterns)
