"""The words of a mention that may be copied: all of a short one, or what precedes its aside.

Word classes only find the head noun, which gives the number, and rule a mention out. They never
decide where a copy ends.
"""

from typing import NamedTuple

from anaphora.lang.passage import Phrase
from anaphora.lang.rewriting import Phrasing
from anaphora.people.names.titles import titles

LONGEST_CORE = 8
"""Words. What is longer than this, after every cut, is no short description."""
_MOST_MEMBERS = 4
_INNER_MARKS = frozenset("- ‐ – / & + @ . '".split())
_FRONT_MARKS = frozenset("\" ' « _ * `` `".split())
_ASIDES = frozenset("( [ : ; — – --".split())
_UNNAMED_TYPES = ("event", "abstract")


class Core(NamedTuple):
    """The tokens `first:stop`, of which `first:head_stop` end on the head noun."""

    first: int
    head_stop: int
    stop: int
    whole: bool
    """Whether it opens as the mention did, no amount having been taken off."""


def cores(grammar: Phrasing, phrase: Phrase, plural: bool, terse: bool = False) -> list[Core]:
    """One core, or one for each member of a coordination. Empty for a clause or a quantifier.

    A `terse` one is for a search, and may lose a phrase after its noun: *a tent | for two*.
    """
    passage = grammar.passage
    found: list[Core] = []
    index = phrase.first
    while core := _core(grammar, phrase, index, plural, terse):
        found.append(core)
        index = core.stop
        listed = plural and passage.word(index) == "," and _is_member(grammar, phrase, core)
        index += listed
        joined = passage.word(index) in grammar.conjunctions
        index += joined
        if index >= phrase.stop or not (listed or joined):
            closed = passage.word(found[-1].first - 1) != ","
            return found if closed else found[:1]
        if len(found) == _MOST_MEMBERS:
            break
    return []


def is_coordinated(grammar: Phrasing, phrase: Phrase) -> bool:
    """Whether *and* occurs anywhere in a mention."""
    words = map(grammar.passage.word, range(phrase.first, phrase.stop))
    return not grammar.conjunctions.isdisjoint(words)


def is_predicate(grammar: Phrasing, phrase: Phrase) -> bool:
    """Whether a mention says what its entity is, as *a nurse* does in *she is a nurse*."""
    passage = grammar.passage
    adverbs = tuple(grammar.words["adverb_endings"])
    before = phrase.first - 1 - passage.word(phrase.first - 1).endswith(adverbs)
    if passage.word(before) not in grammar.words["copulas"]:
        return False
    earlier = passage.starting(passage.sentence_start(phrase.first), phrase.first)
    return any(other.entity is phrase.entity for other in earlier)


def _is_member(grammar: Phrasing, phrase: Phrase, core: Core) -> bool:
    """Whether the comma after a core goes on with a list, rather than with an apposition."""
    passage = grammar.passage
    inner = passage.phrase_at(core.first, core.stop)
    other = inner.entity is not phrase.entity if inner else passage.is_capital(core.stop - 1)
    return other and is_coordinated(grammar, phrase)


def _core(grammar: Phrasing, phrase: Phrase, start: int, plural: bool, terse: bool) -> Core | None:
    passage, word = grammar.passage, grammar.passage.word
    while start < phrase.stop - 1 and word(start) in _FRONT_MARKS:
        start += 1
    first = start
    while first < phrase.stop - 1 and _is_amount(grammar, phrase, first):
        first += 1
    titled = phrase.form == "name" and passage.is_capital(first) and first + 1 < phrase.stop
    closed = (
        grammar.words["quantifiers"] | grammar.prepositions | grammar.subordinators | grammar.of
    )
    opening = word(first) in grammar.determiners or not (word(first) in closed and not titled)
    if not opening or not passage.is_word(first):
        return None
    head_stop = _head_stop(grammar, phrase, first)
    if head_stop is None:
        return None
    stop = head_stop
    if word(stop) in grammar.of and stop + 1 < phrase.stop:
        if plural and word(stop - 1) in grammar.words["measures"]:
            counted = _core(grammar, phrase, stop + 1, plural, terse)
            part = word(stop + 1) in grammar.determiners
            return counted._replace(whole=False) if counted and not part else None
        stop = _complement_stop(grammar, phrase, first, stop)
    noun = first + (word(first) in grammar.determiners)
    broken_off = word(stop) == "-" and passage.is_attached(stop) and stop < phrase.stop
    # One word before a stop that ends no sentence is the start of something: "Dept. of Works".
    broken_off |= stop == first + 1 and word(stop) == "." and passage.form(stop + 1).islower()
    bare = broken_off or noun == head_stop or word(noun) in grammar.words["relatives"]
    if bare or _length(grammar, first, stop) > LONGEST_CORE:
        return None
    core = Core(first, head_stop, stop, first == start)
    if _is_edge(grammar, phrase, stop) or passage.phrase_at(first, stop):
        return core
    if passage.is_capital(stop - 1) and phrase.form == "name" and phrase.entity.type == "person":
        return core
    nominal = _ends_on_noun(grammar, phrase, core)
    if nominal and _is_named_before_phrase(grammar, phrase, core, terse):
        return core
    stop = next(at for at in range(stop + 1, phrase.stop + 1) if _is_edge(grammar, phrase, at))
    fits = (nominal or phrase.form == "name") and _length(grammar, first, stop) <= LONGEST_CORE
    return core._replace(stop=stop) if fits and _is_plain(grammar, head_stop, stop) else None


def _is_edge(grammar: Phrasing, phrase: Phrase, index: int) -> bool:
    """Whether a mention ends here, but for a genitive, an aside, a relative clause or a member."""
    passage, here = grammar.passage, grammar.passage.word(index)
    if not any(map(passage.is_word, range(index, phrase.stop))) or here in _ASIDES:
        return True
    if here in grammar.words["genitive"] or here in grammar.conjunctions:
        return index + 1 == phrase.stop or _opens_member(grammar, phrase, index + 1)
    if here != ",":
        return here in grammar.words["relative_pronouns"]
    # A comma may also stand between adjectives.
    opening = grammar.words["relative_pronouns"] | grammar.prepositions | grammar.determiners
    following = passage.word(index + 1) in opening or any(passage.starting(index + 1, index + 2))
    return following or passage.is_capital(index - 1)


def _ends_on_noun(grammar: Phrasing, phrase: Phrase, core: Core) -> bool:
    """False for *a tool quite similar | to Make* and *the 40m | by 25m pool*."""
    passage, words, last = grammar.passage, grammar.words, core.stop - 1
    if phrase.form == "name" and passage.is_capital(last):
        return True
    closed = words["quantifiers"] | words["adverbs"] | words["governing_adjectives"]
    measure = passage.word(last)[:1].isdigit() and last - core.first < 2
    return not (
        measure or passage.word(last) in closed or passage.word(last - 1) in words["degrees"]
    )


def _is_named_before_phrase(grammar: Phrasing, phrase: Phrase, core: Core, terse: bool) -> bool:
    """Whether a core holds a name, and a preposition leads from it to another of the mentions."""
    passage = grammar.passage
    if passage.word(core.stop) not in grammar.prepositions:
        return False
    governed = list(passage.starting(core.stop, min(core.stop + 3, phrase.stop)))
    if phrase.form == "name" and passage.is_capital(core.stop - 1):
        # A title is whole or nothing: "the Freedom from Hunger Campaign".
        return any(p.entity.type in ("place", "time", "person") for p in governed)
    inner = passage.starting(core.first, core.stop)
    return bool(governed) and (
        terse or any(p.form == "name" and p.stop <= core.stop for p in inner)
    )


def _is_plain(grammar: Phrasing, first: int, stop: int) -> bool:
    """Whether the words after a head noun can be copied: no pronoun, no clause, and no mark."""
    passage = grammar.passage
    closed = grammar.auxiliaries | grammar.words["modals"] | grammar.words["deictics"]
    open_ended = passage.word(stop - 1) in grammar.prepositions | grammar.of | grammar.determiners
    return not open_ended and not any(
        passage.word(index) in closed
        or (_is_personal(grammar, index) and passage.word(index) not in grammar.determiners)
        or not (passage.is_word(index) or passage.word(index) in _INNER_MARKS | {"'s"})
        for index in range(first, stop)
    )


def _is_amount(grammar: Phrasing, phrase: Phrase, index: int) -> bool:
    passage = grammar.passage
    spelling = passage.form(index) if phrase.form == "name" else passage.word(index)
    always = passage.word(index) in grammar.words["name_amounts"]
    return (always or spelling in grammar.words["amounts"]) and passage.word(index + 1) != "-"


def _complement_stop(grammar: Phrasing, phrase: Phrase, first: int, index: int) -> int:
    """The end of *of Leeds* in *the mayor of Leeds*, if it is short and needs no context."""
    passage = grammar.passage
    stop = _head_stop(grammar, phrase, index + 1)
    if stop is None or _length(grammar, first, stop) > LONGEST_CORE:
        return index
    inner = passage.starting(index + 1, stop)
    leaning = any(p.form in ("pronoun", "possessive") for p in inner)
    open_ended = (
        stop < phrase.stop and passage.word(stop) in grammar.of | grammar.words["disjunctions"]
    )
    if leaning or passage.word(stop - 1) in grammar.determiners | grammar.subordinators:
        return index
    return index if open_ended and not passage.is_capital(stop - 1) else stop


def _head_stop(grammar: Phrasing, phrase: Phrase, first: int) -> int | None:
    """Where the words up to the head noun end; None if they turn out to open a clause."""
    passage, word = grammar.passage, grammar.passage.word
    determined = word(first) in grammar.determiners or passage.is_possessive(first)
    if not determined and passage.phrase_at(first, first + 1) and _is_personal(grammar, first):
        following = word(first + 1)
        ends = first + 1 == phrase.stop or following in grammar.conjunctions or following == ","
        return first + 1 if ends else None
    index = first + 1
    while index < phrase.stop and index - first <= 3 * LONGEST_CORE:
        here = word(index)
        if (here in _INNER_MARKS or here in grammar.words["genitive"]) and _joins(
            grammar, phrase, index
        ):
            index += 2
            continue
        if not passage.is_word(index):
            if (
                here == ","
                and index - first == determined + 1
                and _lists_adjectives(grammar, index)
            ):
                index += 1
                continue
            break
        named = phrase.form == "name" and passage.is_capital(
            index + (here in grammar.words["name_articles"])
        )
        if not named and index > first + determined:
            if here in grammar.auxiliaries:
                return None
            if _ends_head(grammar, phrase, index):
                break
            if here in grammar.determiners or _is_personal(grammar, index):
                # Either a relative clause without its pronoun, or a verb and its object.
                if not determined or phrase.entity.type in _UNNAMED_TYPES:
                    return index if determined and here in grammar.words["subjects"] else None
                break
        index += 1
    index = min(index, phrase.stop)
    return index - (word(index - 1) == ",")


def _ends_head(grammar: Phrasing, phrase: Phrase, index: int) -> bool:
    here = grammar.passage.word(index)
    if here in grammar.conjunctions:
        return _opens_member(grammar, phrase, index + 1)
    closed = here in grammar.of or here in grammar.prepositions or here in grammar.subordinators
    return closed or grammar.opens_modifier(index, phrase)


def _opens_member(grammar: Phrasing, phrase: Phrase, index: int) -> bool:
    """Whether *and* joins phrases, as in *the cat and a dog*, not words, as in *black and tan*."""
    passage = grammar.passage
    if passage.is_capital(index) and passage.is_capital(index - 2):
        return True
    return passage.word(index) in grammar.determiners or any(
        inner.entity is not phrase.entity for inner in passage.starting(index, index + 1)
    )


def _joins(grammar: Phrasing, phrase: Phrase, index: int) -> bool:
    """Whether a mark stands inside a word or after an owner: *rock-pool*, *Ada's coat*."""
    passage = grammar.passage
    if index + 1 >= phrase.stop or not passage.is_word(index + 1):
        return False
    if passage.word(index) == "-" and passage.is_attached(index) != passage.is_attached(index + 1):
        return False
    if passage.word(index) == "." and passage.word(index - 1) in titles():
        return True
    return passage.word(index) in grammar.words["genitive"] | {
        "'",
        "&",
        "-",
    } or passage.is_attached(index + 1)


def _lists_adjectives(grammar: Phrasing, index: int) -> bool:
    """Whether a comma stands between adjectives, as in *a tall, thin man*."""
    passage = grammar.passage
    after = passage.word(index + 1)
    closed = grammar.determiners | grammar.prepositions | grammar.subordinators
    inner = next(passage.starting(index + 1, index + 2), None)
    plain = passage.form(index + 1).islower() and after not in closed and not inner
    return plain and grammar.may_precede_noun(after)


def _is_personal(grammar: Phrasing, index: int) -> bool:
    entry = grammar.passage.pronoun(index)
    shouted = len(grammar.passage.form(index)) > 1 and grammar.passage.form(index).isupper()
    return entry is not None and not shouted and "relative" not in entry.kinds


def _length(grammar: Phrasing, first: int, stop: int) -> int:
    return grammar.passage.spell(first, stop).count(" ") + 1
