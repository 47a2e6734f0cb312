"""The personal names of a whole text, and what the text tells of each."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from anaphora.lang import table, word_lists
from anaphora.model import Annotated, Entity, Language, Mention
from anaphora.people.names.frequencies import lower_share
from anaphora.people.names.given_names import has_first_names
from anaphora.people.names.listed import Listed
from anaphora.people.names.name import Name, parse_name
from anaphora.people.names.namesakes import age_of, implied_name, in_context
from anaphora.people.names.titles import titles
from anaphora.people.speech.voices import Voices
from anaphora.text.naming import bare, guess_form, name_words
from anaphora.text.pronouns import pronoun, pronouns
from anaphora.text.spelling import folded

BEINGS = (None, "person", "animal")
LONG = 60_000
"""Characters from which a text is too long for one pass to keep track of its people."""
_TITLE = 16
_REACH = 300
"""Characters within which a pronoun tells the gender of the name before it."""


@dataclass(eq=False)
class Alias:
    """The uses of one name: *Mr. Darcy*, however it is spelled or wrapped."""

    name: Name
    gender: str | None = None
    spellings: Counter[str] = field(default_factory=Counter)
    offsets: list[int] = field(default_factory=list)
    entities: Counter[str] = field(default_factory=Counter)
    """The engine's entities that hold it."""
    pronouns: Counter[str] = field(default_factory=Counter)
    """The genders of the pronouns that take it up, and `Plur`."""
    followers: Counter[str] = field(default_factory=Counter)
    """The genders of the pronouns that come next in its sentence, wherever the engine put them."""
    uses: Counter[str] = field(default_factory=Counter)
    """How often it is `spoken`, is `called`, `says` something, and so on: see `usage.py`."""
    ties: dict["Alias", dict[str, float]] = field(default_factory=dict, repr=False)
    """For other aliases, how often the two are `linked`, `together`, `kin` and so on."""
    answerers: Counter["Alias"] = field(default_factory=Counter, repr=False)
    """Who speaks before or after a speech that calls it."""
    beings: int = 0
    """How many of its mentions the engine took for a person or an animal."""
    given: str | None = None
    surname: str | None = None
    """With `given`, its parts as the whole text has them."""
    by_husband: bool = False
    """Whether its given name is a husband's: *Mrs. John Hale*."""
    implied: Name | None = None
    """The full name that a given name probably has, as *Colin* has in *Colin and Ruth Ashby*."""

    @property
    def count(self) -> int:
        """Its mentions."""
        return len(self.offsets)


def gender_of(mention: Mention, language: str) -> str | None:
    """`Masc`, `Fem` or `Plur`, if the mention is a third-person pronoun that shows it."""
    entry = pronoun(mention.text, language) if mention.form not in ("name", "nominal") else None
    if entry is None or entry.person != 3 or len(entry.numbers) > 1:
        return None
    if "Plur" in entry.numbers:
        return "Plur"
    return next(iter(entry.genders)) if entry.genders in ({"Masc"}, {"Fem"}) else None


class Census:
    """The names in a segmented document's entities that may be a person's.

    `aliases` lists them, and `of` gives the alias of each mention that has one. `mentions` are
    all of the entities', in text order.
    """

    def __init__(
        self,
        annotated: Annotated,
        mentions: Sequence[Mention],
        language: Language,
        listed: Listed,
    ) -> None:
        document = annotated.document
        self.voices = Voices(document)
        self.text, self.language = document.text, language
        self._definite = word_lists(language, "cast")["definite"]
        self._plural = word_lists(language, "cast")["plural"]
        self._listed = listed
        self._by_form = table(language, "language").get("capitalised_nouns", not pronouns(language))
        """Whether only the engine can tell a name, as any noun may have a capital."""
        self._sentences = [document.tokens[first].start for first, _ in document.sentences]
        self._common = Counter(token.form for token in document.tokens)
        self._by_name: dict[Name, Alias] = {}
        self._capitalised = {
            token.form
            for before, token in pairwise(document.tokens)
            if token.form[:1].isupper() and (before.form[-1:].isalpha() or before.form == ",")
        }
        """The words that have a capital where not every word would."""
        self._counts, self._two_ages = self._tally(mentions)
        found = [pair for entity in annotated.annotation for pair in self._read(entity)]
        self._take_in_relatives()
        for name, alias in self._by_name.items():
            if name.age and (plain := self._by_name.get(replace(name, age=None))):
                plain.uses[name.age] += alias.count
        self._openings = {name.words[0] for name in self._by_name if len(name.words) > 1}
        self._parts = {word for name in self._by_name if name.words[1:] for word in name.words}
        self.aliases = [alias for alias in self._by_name.values() if self._is_personal(alias)]
        surnames = {alias.name.words[-1] for alias in self.aliases if len(alias.name.words) > 1}
        personal = set(self.aliases)
        self.of = {mention: alias for mention, alias in found if alias in personal}
        self._count_followers(mentions)
        for alias in self.aliases:
            alias.offsets.sort()
            alias.gender = alias.name.gender or _gender(alias, surnames)

    def sentence(self, offset: int) -> int:
        """The number of the sentence at an offset, from 1."""
        return bisect_right(self._sentences, offset)

    def keep(self, is_personal: Callable[[Alias], bool]) -> None:
        """Forget the names that are no person's, unless the user lists them."""
        self.aliases = [a for a in self.aliases if a.name in self._listed.all or is_personal(a)]
        kept = set(self.aliases)
        self.of = {mention: alias for mention, alias in self.of.items() if alias in kept}

    def _tally(self, mentions: Iterable[Mention]) -> tuple[Counter[Name], set[Name]]:
        """How often each name is used, and those used both for someone old and someone young."""
        counts: Counter[Name] = Counter()
        ages: dict[str, set[Name]] = defaultdict(set)
        for mention in mentions:
            if mention.pronominal or mention.text.islower():
                continue
            if (name := parse_name(mention.text, self.language)) and name not in self._listed.all:
                counts[name] += 1
                if age := age_of(name, mention, self.text, self.language):
                    ages[age[0]].add(name)
        return counts, ages["old"] & ages["young"]

    def _less_opener(self, name: Name) -> Name:
        """*Ada* for *Quietly Ada*, whose first word has its capital from opening a sentence."""
        first, _, rest = name.text.partition(" ")
        if not rest or name.titles or name.usual_gender or first in self._capitalised:
            return name
        shorter = parse_name(rest, self.language)
        if not shorter or name in self._listed.all or not first.isalpha():
            return name
        stray = len(self.text) >= LONG and 10 * self._counts[name] < self._counts[shorter]
        ordinary = self._counts[shorter] and lower_share(first, self.language) == 1
        return shorter if stray or ordinary else name

    def _with_title(self, name: Name, mention: Mention) -> Name:
        """*Mrs. Hale*, where the engine has left her title out of the mention."""
        before = self.text[max(0, mention.start - _TITLE) : mention.start]
        word = before.split()[-1].lstrip('"“‘«—-(') if before.strip() else ""
        short = word.endswith(".") and len(word) <= len("Mrs.")
        titled = word.istitle() and folded(word[:-1] if short else word) in titles()
        if name.titles or not titled or not mention.text.startswith(name.words[0][:1].upper()):
            return name
        return (name.text and parse_name(f"{word} {name.text}", self.language)) or name

    def _take_in_relatives(self) -> None:
        """A first name with a person's surname is a person, whatever type the engine gave it."""
        full = [a for a in self._by_name.values() if a.name.usual_gender and a.name.words[1:]]
        surnames = {alias.name.words[-1] for alias in full if alias.beings == alias.count}
        for alias in full:
            if alias.name.words[-1] in surnames:
                alias.beings = alias.count

    def _count_followers(self, mentions: Iterable[Mention]) -> None:
        """*Ada shook her head*: the first person in a sentence is most often its first pronoun."""
        sentence, first = -1, None
        for mention in mentions:
            gender, alias = gender_of(mention, self.language), self.of.get(mention)
            if not gender and not alias:
                continue
            if (own := self.sentence(mention.start)) != sentence:
                sentence, first = own, alias
                continue
            if first and gender:
                first.followers[gender] += 1
            first = None

    def _read(self, entity: Entity) -> Iterator[tuple[Mention, Alias]]:
        last: tuple[Mention, Alias] | None = None
        for mention in entity.mentions:
            if alias := self._alias(mention):
                alias.offsets.append(mention.start)
                alias.entities[entity.id] += 1
                alias.beings += entity.type in BEINGS
                last = mention, alias
                yield last
            elif last and (gender := gender_of(mention, self.language)):
                last[1].pronouns[gender] += mention.start - last[0].end < _REACH
                last = None

    def _alias(self, mention: Mention) -> Alias | None:
        form = mention.form or guess_form(mention.text, self.language)
        if form in ("pronoun", "possessive", "zero"):
            return None
        if mention.text.islower() and not self._listed.all:
            return None
        text, name = bare(mention.text), self._listed.name_in(mention.text)
        name = in_context(name, mention, self.text) if name.text and not name.namesake else name
        article, _, rest = text.partition(" ")
        definite = article.lower() in self._definite
        # An engine may take "the Hatter", "the Queen" or "le père Roux" for a description.
        title = definite and rest.istitle() and folded(rest) in titles()
        age = age_of(name, mention, self.text, self.language) if name.text else None
        whole = name.text in (text, rest) or (age and folded(text).endswith(folded(age[1])))
        named = title or (name.text and (whole or form == "name" or name.namesake))
        named = named and (form == "name" or not self._by_form)
        if name not in self._listed.all and (not named or name.words[-1] in name_words("honours")):
            return None
        if article.lower() in self._plural and article not in self._capitalised:
            return None
        name = name if name.namesake else self._with_title(self._less_opener(name), mention)
        spelling = f"{article.lower()} {rest}" if definite and name.text in (rest, "") else None
        if age and name in self._two_ages:
            name, spelling = replace(name, age=age[0]), age[1]
        alias = self._by_name.get(name) or self._by_name.setdefault(name, Alias(name))
        if not alias.offsets and name.text:
            alias.implied = implied_name(name, mention, self.text, self.language)
        alias.uses.update(age[:1] if age else ())
        alias.spellings[spelling or name.text or text] += 1
        return alias

    def _is_personal(self, alias: Alias) -> bool:
        name = alias.name
        if name in self._listed.all:
            return True
        if not alias.beings or name in self._listed.excluded:
            return False
        last = name.words[-1]
        singular = alias.pronouns["Masc"] + alias.pronouns["Fem"]
        # The Bennets are a family, wherever one of them is a Bennet.
        family = last.endswith("s") and any(
            self._common[stem.title()] >= self._common[last.title()]
            for stem in map(last.removesuffix, name_words("family_endings"))
            if stem != last
        )
        if alias.pronouns["Plur"] > max(singular, alias.count / 4) or (family and not singular):
            return False
        if self._is_stray_word(alias):
            return False
        # A common word that opens a sentence or calls to someone: Mamma, Heaven.
        common = self._common[last] > self._common[last.title()] + self._common[last.upper()]
        described = all(text.split()[0] in self._definite for text in alias.spellings)
        common |= last in name_words("deities") or (described and self._common[last] >= alias.count)
        if not common or name.titles or len(name.words) > 1 or singular > alias.count / 5:
            return True
        return last in self._openings

    def _is_stray_word(self, alias: Alias) -> bool:
        """Whether a lone word has its capital only where any word has one, and seems no name."""
        name = alias.name
        word = name.words[0]
        if name.titles or len(name.words) > 1 or word in self._parts:
            return False
        if alias.spellings.keys() != {name.text} or name.text in self._capitalised:
            return False
        if word in word_lists(self.language, "cast")["interjections"]:
            return True
        taken_up = alias.pronouns["Masc"] + alias.pronouns["Fem"]
        ordinary = not taken_up and lower_share(word, self.language) == 1
        if name.usual_gender:
            # The worldwide list, which some languages borrow, has many of their verbs.
            return ordinary and not has_first_names(self.language)
        return ordinary or (len(self.text) >= LONG and alias.count <= 2)


def _gender(alias: Alias, surnames: set[str]) -> str | None:
    name = alias.name
    (most, many), (_, few) = sorted(
        ((gender, alias.pronouns[gender]) for gender in ("Masc", "Fem")), key=lambda p: -p[1]
    )
    # An engine that mistakes a name's gender links hardly any pronoun to it.
    after = sorted((alias.followers[gender], gender) for gender in ("Masc", "Fem"))
    if after[1][0] >= max(many, 2 * after[0][0]) + 5:
        return after[1][1]
    known = None if len(name.words) == 1 and name.words[0] in surnames else name.usual_gender
    # Pronouns need more weight to overrule a known first name than to fill a gap.
    clear = many >= 6 * (few + 1) if known else many >= 2 * (few + 1)
    return most if clear else known
