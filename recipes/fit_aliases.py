"""Fit which names are people's, and which are one person's: python -m recipes.fit_aliases

It resolves the `train` books and the passages of labels/characters with the small models, which
takes about seven minutes, and writes `fitted/persons.json` and `aliases.json` in the default
language's model. One set of weights serves every language and model. Run it again when a small
model changes, and before anything that resolves a text: nothing else has these weights.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from anaphora import fitted, lang
from anaphora.api.options import Options
from anaphora.api.pipeline import Pipeline
from anaphora.fitted import Scorer
from anaphora.model import Annotated
from anaphora.people.names.aliases import Candidates, Grouper
from anaphora.people.names.census import Alias, Census
from anaphora.people.names.features import ALIASES, UNLIKE
from anaphora.people.names.listed import Listed
from anaphora.people.names.person import Person
from anaphora.people.names.personhood import PERSONS, keep_people, personhood
from anaphora.people.survey import survey
from anaphora.training.regression import fit_choice, fit_logistic
from labels.characters import LONGEST, NOBODY, Book, Key, load, passages, up_to

OPENINGS = (10_000, 40_000)
EXCERPT, EXCERPTS = 2500, 8
"""Characters, and how many a book gives. They stand for the short texts that most users bring."""
ROUNDS, PENALTY = 2, 5.0


class Text(NamedTuple):
    """The names of a book or a part of it, with the book's labels."""

    census: Census
    key: Key


class Choice(NamedTuple):
    """The evidence for each candidate, whether each is right, and what the choice counts."""

    rows: list[dict[str, float]]
    right: list[bool]
    share: float


def parts(book: Book) -> Iterator[str]:
    """A book, its openings, and excerpts from all over it."""
    text = book.text
    yield up_to(text, LONGEST)
    yield from (up_to(text, size) for size in OPENINGS if size < len(text))
    for number in range(EXCERPTS):
        start = len(up_to(text, len(text) * (number + 1) // (EXCERPTS + 1)))
        yield up_to(text[start:].lstrip(), EXCERPT)


@cache
def pipeline(language: str) -> Pipeline:
    return Pipeline(Options(language=language))


def first_pass(text: str, language: str) -> Annotated:
    prepared = pipeline(language).prepare(text)
    engine, settings = prepared.loaded.engine, prepared.loaded.settings
    return Annotated(prepared.document, engine.resolve(prepared.analysis, settings).annotation)


def texts(book: Book) -> Iterator[Text]:
    key, listed = Key(book), Listed((), book.language)
    for text in parts(book):
        yield Text(survey(first_pass(text, book.language), listed).census, key)


def passage(book: Book) -> Text:
    census = survey(first_pass(book.text, book.language), Listed((), book.language)).census
    return Text(census, Key(book))


def bearers(alias: Alias, key: Key) -> frozenset[str]:
    return key.bearers(alias.spellings.most_common(1)[0][0])


def fit_persons(found: list[Text]) -> Scorer:
    rows, right = [], []
    for census, key in found:
        for alias in census.aliases:
            if known := bearers(alias, key):
                rows.append(personhood(alias, census.language))
                right.append(known != NOBODY)
    return fit_logistic(PERSONS, PERSONS.table(rows), right)


class Recorder(Grouper):
    """Groups a text's names as a scorer would, and keeps the `choices` that the labels settle."""

    def __init__(self, text: Text, scorer: Scorer) -> None:
        self.choices: list[Choice] = []
        self._key = text.key
        super().__init__(text.census, Listed((), text.census.language), scorer)

    def chances(self, person: Person, options: Candidates) -> list[float]:
        ours = self._who(person)
        theirs = {other: self._who(other) for other in options}
        known = [
            other
            for other, values in options.items()
            if (ours and theirs[other]) or ((ours or theirs[other]) and _is_unlikely(values))
        ]
        if known and ours != NOBODY:
            right = [bool(ours & theirs[other]) for other in known]
            # A name that is often used matters more.
            share = person.count**0.3
            rows = [options[other] for other in known]
            self.choices.append(Choice([{}, *rows], [not any(right), *right], share))
        return super().chances(person, options)

    def _who(self, person: Person) -> frozenset[str]:
        """The bearers of a person's most used name, if possible of one that only one bears."""
        votes: Counter[frozenset[str]] = Counter()
        for alias in person.aliases:
            if known := bearers(alias, self._key):
                votes[known] += alias.count
        return max(votes, key=lambda known: (len(known) == 1, votes[known]), default=frozenset())


def _is_unlikely(values: dict[str, float]) -> bool:
    """Whether a name that the labels leave out, as they do some rare ones, is someone else's."""
    return any(map(values.get, [*UNLIKE, "other surname", "never near"])) and not values["renamed"]


def fit_aliases(found: list[Text]) -> Scorer:
    """Each round learns from the people that the last one made (Ross and colleagues 2011)."""
    scorer = Scorer.linear(ALIASES, {feature.name: feature.prior for feature in ALIASES.features})
    choices: list[Choice] = []
    for number in range(1, ROUNDS + 1):
        choices += [choice for text in found for choice in Recorder(text, scorer).choices]
        scorer = fit_choice(
            ALIASES,
            ALIASES.table(row for choice in choices for row in choice.rows),
            [right for choice in choices for right in choice.right],
            [len(choice.rows) for choice in choices],
            penalty=PENALTY,
            shares=[choice.share / number for choice in choices],
        )
    return scorer


def fit(found: list[Text]) -> None:
    model, persons = lang.model_folder(lang.DEFAULT), fit_persons(found)
    fitted.save(persons, model, lang.DEFAULT)
    for text in found:
        keep_people(text.census, persons)
    fitted.save(fit_aliases(found), model, lang.DEFAULT)


if __name__ == "__main__":
    fit([*(text for book in load("train") for text in texts(book)), *map(passage, passages())])
