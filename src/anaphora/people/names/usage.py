"""How a text uses its names: each alone, and beside one another. This is counted, not judged."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import pairwise

from anaphora.lang import table, word_lists
from anaphora.model import Entity, Language, Mention, Span
from anaphora.people.names.census import Alias, Census
from anaphora.people.speech.script import Part, Script
from anaphora.text.naming import is_genitive, name_words
from anaphora.text.spelling import folded

SCENE = 1500
"""Characters within which two names are in the same scene."""
_CLAUSE = 80
"""Characters between two mentions that may say what they are to each other."""
_RELATIVES = ("father", "mother", "husband", "offspring")
_PREPOSITION = 20
_NEXT = 3
"""How many of the names that follow it in an utterance a name is tied to."""
_STOP = re.compile(r"[.!?;]")
_WORD = re.compile(r"[^\W\d_]+")


def note_usage(census: Census, script: Script, chains: Sequence[Entity]) -> None:
    """Fill in the `uses` and `ties` of each alias."""
    bearers = _note_chains(census, chains)
    _note_utterances(census)
    _note_kin(census, bearers)
    _note_speeches(census, script, bearers)


def _tie(one: Alias | None, other: Alias | None, kind: str, amount: float = 1) -> None:
    if one and other and one is not other:
        if other not in one.ties:
            one.ties[other] = other.ties[one] = {}
        ties = one.ties[other]
        ties[kind] = ties.get(kind, 0) + amount


def _note_chains(census: Census, chains: Iterable[Entity]) -> dict[Mention, Alias]:
    """Note the engine's links, and return the name that each mention's chain had last."""
    bearers: dict[Mention, Alias] = {}
    for chain in chains:
        last, named, unnamed = None, 0, list[Mention]()
        spans: dict[Span, Alias] = {}
        for mention in chain.mentions:
            if alias := census.of.get(mention):
                if mention.start - named < SCENE:
                    _tie(alias, last, "linked")
                # A name that was met before goes to its bearer by rule, so only its first use
                # shows what the network made of it.
                if mention.support and mention.start == alias.offsets[0]:
                    alias.uses["heard"] = 1
                    for start, end, pull in mention.support.pulls:
                        _tie(alias, spans.get((start, end)), "pull", min(max(pull, 0), 8))
                if not last:
                    bearers |= {m: alias for m in unnamed if mention.start - m.end < _CLAUSE}
                last, named = alias, mention.start
                spans[mention.start, mention.end] = alias
            if not last:
                unnamed.append(mention)
            elif mention.start - named < SCENE:
                bearers[mention] = last
    return bearers


def _note_utterances(census: Census) -> None:
    """Note the names that share a sentence and a voice, and the words that join two."""
    text, naming = census.text, _naming(census.language)
    lists = word_lists(census.language, "cast")
    named = sorted(census.of, key=lambda mention: mention.start)
    places = [(census.sentence(m.start), census.voices.quotation(m.start)) for m in named]
    for at, mention in enumerate(named):
        alias = census.of[mention]
        alias.uses["spoken"] += places[at][1] is not None
        before = text[max(0, mention.start - _PREPOSITION) : mention.start].lower().split()[-1:]
        alias.uses.update(kind for kind in ("within", "toward") if lists[kind].intersection(before))
        end = mention.start + max(0, mention.text.find(alias.name.text)) + len(alias.name.text)
        for later in range(at + 1, min(at + 1 + _NEXT, len(named))):
            other = named[later]
            if places[later][0] != places[at][0] or other.start < end:
                continue
            gap = " ".join(folded(text[end : min(other.start, end + _CLAUSE)]).split())
            if later == at + 1 and naming and naming.fullmatch(gap):
                _tie(alias, census.of[other], "renamed")
            elif gap.strip(", ") in name_words("conjunctions"):
                _tie(alias, census.of[other], "paired")
            elif places[later] == places[at]:
                _tie(alias, census.of[other], "together")


def _note_kin(census: Census, bearers: dict[Mention, Alias]) -> None:
    """Note two people with a word of kinship between them, and those who are called children."""
    text, lists = census.text, word_lists(census.language, "cast")

    def holds(words: Collection[str], start: int, end: int) -> bool:
        return any(word in words for word in _WORD.findall(text[start:end].lower()))

    young = lists["offspring"] | lists["children"]
    for mention, alias in census.of.items():
        clause = _STOP.split(text[mention.end : mention.end + _CLAUSE])[0]
        alias.uses["before a child"] += holds(young, mention.end, mention.end + len(clause))
    owners = {m.start: a for m, a in bearers.items() if m.form == "possessive" or m in census.of}
    for mention, alias in bearers.items():
        if mention.form == "possessive" or is_genitive(mention.text):
            words = _WORD.findall(text[mention.end : mention.end + _PREPOSITION].lower())[:2]
            alias.uses.update(kind for kind in _RELATIVES if not lists[kind].isdisjoint(words))
        if mention.form == "nominal" and mention.text.count(" ") < 4:
            if mention not in census.of and holds(lists["kin"], mention.start, mention.end):
                _tie(alias, owners.get(mention.start), "relative")
            alias.uses["described"] += 1
            alias.uses["child"] += holds(lists["children"], mention.start, mention.end)
    # A description is passed over, since the word of kinship is within it.
    known = sorted((m for m in bearers if m.pronominal or m in census.of), key=lambda m: m.end)
    for one, other in pairwise(known):
        near = bearers[one] is not bearers[other] and other.end - one.end < _CLAUSE
        if near and census.sentence(one.start) == census.sentence(other.start):
            name = bearers[other].name.text if other in census.of else ""
            if holds(lists["kin"], one.end, other.start + max(0, other.text.find(name))):
                _tie(bearers[one], bearers[other], "kin")


def _note_speeches(census: Census, script: Script, bearers: dict[Mention, Alias]) -> None:
    """Note who speaks next to whom, who says whose name, and who answers to one."""
    speeches = script.speeches
    subjects = [speech.tag.subject if speech.tag else None for speech in speeches]
    speakers = [bearers.get(subject) if subject else None for subject in subjects]
    tags = [census.of.get(subject) if subject else None for subject in subjects]
    # What follows a paragraph of narration answers nobody.
    follows = [
        sum(map(script.tokens.opens_paragraph, range(before.stop, speech.first + 1))) < 2
        for before, speech in pairwise(speeches)
    ]
    for number, speech in enumerate(speeches):
        tag = tags[number]
        if tag and speech.tag and speech.tag.verb:
            tag.uses["says"] += 1
        if number and follows[number - 1]:
            _tie(tag, tags[number - 1], "talk")
        for mention in speech.mentions(Part.NAMED_VOCATIVE, Part.SPOKEN_NAME):
            _tie(speakers[number], census.of.get(mention), "talk" if tag else "hearsay")
        beside = [speakers[n] for n in (number - 1, number + 1) if _follows(n, number, follows)]
        others = [
            other for other in dict.fromkeys(beside) if other and other is not speakers[number]
        ]
        for called in dict.fromkeys(map(census.of.get, speech.mentions(Part.NAMED_VOCATIVE))):
            if called:
                called.uses["called"] += 1
                called.answerers.update(others)


def _follows(one: int, other: int, follows: Sequence[bool]) -> bool:
    return 0 <= (earlier := min(one, other)) < len(follows) and follows[earlier]


@cache
def _naming(language: Language) -> re.Pattern[str] | None:
    """What stands between two names where the text says that they are one person's."""
    phrases = "|".join(table(language, "cast").get("renaming", ()))
    return re.compile(rf"[\W_]*(?:\w+\W+){{0,4}}(?:{phrases})[\W_]*") if phrases else None
