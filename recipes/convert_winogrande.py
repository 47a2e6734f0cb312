"""Write WinoGrande's training set (Sakaguchi and colleagues 2020) as a partially annotated corpus.

    python -m recipes.convert_winogrande

Run it beside corpora/; it writes text/winogrande.json. Only blanks that a subject pronoun can fill
are kept.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from anaphora import formats
from anaphora.model import Annotated, Annotation, Document, Entity, Mention
from anaphora.training.wording import first_names
from labels.texts import read_lines

_SUBJECT = re.compile(
    r"(?i)(?:\b(?:because|so|since|as|but|although|though),?|[.;]) ((the )?_) (\w+)"
)
_THINGS = {"is": "it", "was": "it", "has": "it", "are": "they", "were": "they", "have": "they"}
_PEOPLE = {"female": "she", "male": "he"}


def pairs() -> Iterator[Annotated]:
    """Each sentence with a pronoun in its blank, which both options before it agree with."""
    for row in read_lines(Path("corpora/winogrande/train.jsonl")):
        options = [row["option1"], row["option2"]][:: 1 if row["answer"] == "1" else -1]
        if not (blank := _SUBJECT.search(row["sentence"])):
            continue
        before, after = row["sentence"][: blank.start(1)], row["sentence"][blank.end(1) :]
        word = _pronoun(options, blank[3]) if blank[2] else _name_pronoun(options)
        right, wrong = (_mentions(option, before, bool(blank[2])) for option in options)
        if word and right and wrong:
            word = word.capitalize() if before.endswith(". ") else word
            right.append(Mention(len(before), len(before) + len(word), word))
            entities = Entity("e1", tuple(right)), Entity("e2", tuple(wrong))
            yield Annotated(Document(before + word + after, row["qID"], "en"), Annotation(entities))


def _pronoun(things: list[str], verb: str) -> str | None:
    plural = {thing.endswith("s") and not thing.endswith("ss") for thing in things}
    word = _THINGS.get(verb)
    return word if plural == {word == "they"} else None


def _name_pronoun(names: list[str]) -> str | None:
    one, other = (first_names("en").get(name) for name in names)
    return _PEOPLE[one] if one and one == other else None


def _mentions(option: str, text: str, common: bool) -> list[Mention]:
    article = "(?i:the|an?|his|her|my|their) " if common else ""
    found = re.finditer(rf"\b{article}{re.escape(option)}\b(?:'s)?", text)
    return [Mention(*match.span(), match[0]) for match in found]


if __name__ == "__main__":
    formats.write(list(pairs()), "json", Path("text/winogrande.json"))
