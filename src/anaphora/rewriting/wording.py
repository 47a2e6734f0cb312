"""The label that one mention gives: its core, made definite and fit to stand in a sentence."""

from collections.abc import Callable

from anaphora.lang.passage import Phrase
from anaphora.lang.rewriting import Label, Phrasing
from anaphora.people.names.name import parse_name
from anaphora.people.names.titles import titles
from anaphora.rewriting.cutting import Core, cores, is_coordinated
from anaphora.text.naming import name_words
from anaphora.text.pronouns import Pronoun, pronoun

_LONGEST_OWNER = 4


class Wording:
    """Words labels, which are for a search if `terse`."""

    def __init__(
        self, grammar: Phrasing, referent: Callable[[Phrase], Label | None], terse: bool = False
    ) -> None:
        """`referent` gives the label of a pronoun inside a description, if it has one."""
        self._grammar, self._terse = grammar, terse
        self._passage = grammar.passage
        self._referent = referent
        self._particles = name_words("particles")

    def label(self, phrase: Phrase, wanted: Pronoun) -> Label | None:
        """What a mention offers in the place of this pronoun; None for a clause or a quantifier."""
        plural = wanted.numbers == {"Plur"}
        found = cores(self._grammar, phrase, plural, self._terse)
        if len(found) > 1:
            return self._coordination(phrase, found, wanted)
        label = self._single(phrase, found[0], wanted) if found else None
        if label is None or (label.plural and "Plur" not in wanted.numbers):
            return None
        # The first member of a coordination must not pass for the whole.
        partial = plural and not label.plural and is_coordinated(self._grammar, phrase)
        return None if partial else label

    def _coordination(self, phrase: Phrase, members: list[Core], wanted: Pronoun) -> Label | None:
        passage = self._passage
        words = members[0].first, members[-1].stop
        if "Plur" not in wanted.numbers:
            firm = phrase.form == "name" and phrase.entity.type not in (None, "person")
            return Label(passage.spell(*words), False, phrase, words) if firm else None
        text = ""
        for number, core in enumerate(members):
            member = self._member(phrase, core, wanted, bool(number))
            if member is None:
                return None
            joint = passage.spell(members[number - 1].stop, core.first) if number else ""
            text += f"{'' if joint[:1] in ',' else ' '}{joint} {member}"
        return Label(text.strip(), True, phrase, words, coordinated=True)

    def _member(self, phrase: Phrase, core: Core, wanted: Pronoun, later: bool) -> str | None:
        passage, grammar = self._passage, self._grammar
        inner = passage.phrase_at(core.first, core.stop)
        if inner and inner.form == "pronoun":
            label = self._referent(inner)
            return label.text if label else None
        opening = passage.word(core.first)
        if opening not in grammar.determiners and not passage.pronoun(core.first):
            named = inner.form == "name" if inner else passage.is_capital(core.stop - 1)
            if later or named:
                return passage.spell(core.first, core.stop)
        return self._description(inner or phrase, core, wanted)[0]

    def _single(self, phrase: Phrase, core: Core, wanted: Pronoun) -> Label | None:
        grammar, passage = self._grammar, self._passage
        if pronoun(passage.spell(core.first, core.stop), passage.language):
            return None
        named = phrase.form == "name"
        plural = grammar.is_plural(core.first, core.head_stop, phrase)
        if plural is None:
            plural = wanted.numbers == {"Plur"}
        human = phrase.entity.type == "person" or (
            phrase.entity.type is None and "Neut" not in wanted.genders
        )
        if (
            human
            and not plural
            and (named or self._ends_in_name(core))
            and (label := self._person(phrase, core))
        ):
            return label
        text, spoken = self._description(phrase, core, wanted)
        gender = None if named else grammar.gender(core.first)
        label = Label(text, plural, phrase, (core.first, core.stop), gender, spoken=spoken)
        trailing = core.head_stop < core.stop and passage.word(core.head_stop) not in grammar.of
        return label._replace(modified=trailing and not named)

    def _ends_in_name(self, core: Core) -> bool:
        """Whether a description closes on a full name: *former senator Gideon Marsh*."""
        passage, last = self._passage, core.head_stop - 1
        full = last - 1 > core.first and passage.is_capital(last) and passage.is_capital(last - 1)
        return full and passage.word(last - 2) not in self._grammar.determiners

    def _person(self, phrase: Phrase, core: Core) -> Label | None:
        """*Keane* for *the English poet Keane*, but the whole of *Mrs. Keane*."""
        passage = self._passage
        # Joan of Arc keeps her place, but not Ada Stone of the Observer.
        full = passage.word(core.head_stop) in self._grammar.words["name_complements"]
        full = full and core.head_stop - core.first > 1
        full = full and passage.word(core.head_stop - 1) not in titles()
        stop = core.head_stop if full else core.stop
        while not full and stop < phrase.stop and passage.word(stop) in self._particles:
            stop += 1
            while stop < phrase.stop and passage.is_capital(stop):
                stop += 1
        if not passage.is_capital(stop - 1):
            stop = core.head_stop
        first = stop
        while first > core.first and self._is_in_name(first - 1):
            # What stands before a title in lower case describes the person: "Former senator".
            titled = first < stop and passage.form(first) in titles()
            before = passage.word(first - 1)
            if titled and before not in titles() and before not in self._particles:
                break
            first -= 1
        name = parse_name(passage.spell(first, stop), passage.language)
        if name is None:
            return None
        while first + 1 < stop and not passage.spell(first, stop).startswith(name.text):
            first += 1
        text = self._grammar.personal_name(name.text, passage.word(first - 1))
        return Label(text, False, phrase, (first, stop), name.gender)

    def _is_in_name(self, index: int) -> bool:
        passage = self._passage
        word = passage.word(index)
        if not passage.is_word(index):
            return word in ("-", ".")
        return passage.is_capital(index) or word in titles() or word in self._particles

    def _description(self, phrase: Phrase, core: Core, wanted: Pronoun) -> tuple[str, str | None]:
        """The description that stands alone, and the one for its own speaker if they differ."""
        grammar, passage = self._grammar, self._passage
        first, _, stop, whole = core
        opening = passage.pronoun(first)
        if opening is None or "possessive" not in opening.kinds:
            if phrase.form == "name" and passage.word(first) not in grammar.determiners:
                return grammar.proper_name(first, stop), None
            return grammar.definite(first, stop, wanted, whole=whole), None
        spoken = None
        if opening.person < 3:
            spoken = f"{passage.word(first)} {passage.spell(first + 1, stop)}"
        possessive = passage.phrase_at(first, first + 1)
        owner = self._referent(possessive) if possessive else None
        if owner and not owner.modified and owner.text.count(" ") < _LONGEST_OWNER:
            return grammar.owned(first, stop, owner, wanted), spoken
        return grammar.definite(first, stop, wanted, whole=whole), spoken
