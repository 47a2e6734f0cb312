"""Profiles for a cast: terms from the parses of its sentences, and speech from its quotations."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from operator import itemgetter

from anaphora.analysis.grammar import grammar_of
from anaphora.analysis.parser import Parser
from anaphora.analysis.words import link
from anaphora.cast.parsing import Batch, parsed
from anaphora.cast.predicates import Found, Lists, Relation, done_by_subject, is_negated, said_of
from anaphora.cast.profile import RELATIONS, Place, Profile, Speech, Term
from anaphora.cast.roles import Cast
from anaphora.lang import module, word_lists
from anaphora.lang.words import Word
from anaphora.model import Document, Mention, Quotation
from anaphora.text.pronouns import pronoun
from anaphora.text.spelling import folded
from anaphora.text.zeros import verb_of

_Uses = dict[int, tuple[str, bool, Place]]
"""By their start, places with their lemma and whether they are negated."""


def profiled(cast: Cast, parser: Parser | None) -> Cast:
    """The cast with profiles. Only the sentences that mention a character are parsed."""
    document = cast.book.document
    starts = [document.tokens[first].start for first, _ in document.sentences]
    numbers = {bisect_right(starts, m.start) - 1 for role in cast.roles for m in role.mentions}
    sentences = [document.sentences[number] for number in sorted(numbers) if number >= 0]
    return with_profiles(cast, parsed(document, sentences, parser), convert=parser is not None)


def with_profiles(cast: Cast, batches: Iterable[Batch], *, convert: bool) -> Cast:
    """The cast with a profile for each role, from parses of its sentences.

    `convert` says that the trees are a parser's, and not yet Universal Dependencies.
    """
    mentions = sorted(
        ((m.start, rank, m) for rank, role in enumerate(cast.roles) for m in role.mentions),
        key=itemgetter(0),
    )
    tags = {quotation.tag for quotation in cast.quotations}
    uses: dict[tuple[int, Relation], _Uses] = defaultdict(dict)
    verbs: Counter[tuple[str, str]] = Counter()
    for document, rows in batches:
        language = document.language or ""
        words, lists = link(document, rows), word_lists(language, "profile")
        verbs.update((word.lower, word.lemma) for word in words if word.upos == "VERB")
        if convert and module(language, "grammar"):
            grammar_of(language).normalise(words)
        edges = document.char_span(0, len(words)) if words else (0, 0)
        first, stop = (bisect_left(mentions, edge, key=itemgetter(0)) for edge in edges)
        for _, rank, mention in mentions[first:stop]:
            for relation, word in _found(mention, document, words, lists, tags):
                _, start, end, *_ = document.tokens[word.index]
                participle = relation == "modifiers" and word.upos == "VERB"
                # The lemma of a verb may go on with those of its enclitics: "abrazar él".
                lemma = word.lower if participle else word.lemma.partition(" ")[0]
                place = Place(start, end, document.text[start:end], mention)
                negated = is_negated(relation, word, lists)
                uses[rank, relation].setdefault(start, (lemma, negated, place))
    speech = speech_by_speaker(cast)
    usual = dict(pair for pair, _ in reversed(verbs.most_common()))
    roles = []
    for rank, role in enumerate(cast.roles):
        agent, patient = (_terms(uses[rank, relation], usual) for relation in RELATIONS[:2])
        things, modifiers = (_terms(uses[rank, relation], {}) for relation in RELATIONS[2:])
        profile = Profile(agent, patient, things, modifiers, tuple(speech[role.name]))
        roles.append(replace(role, profile=profile))
    return replace(cast, roles=tuple(roles))


def speech_by_speaker(cast: Cast) -> dict[str | None, list[Speech]]:
    """What each character says to each other one, the most words first."""
    pairs: dict[tuple[str | None, str | None], list[Quotation]] = defaultdict(list)
    for quotation in cast.quotations:
        if not quotation.nested:
            pairs[quotation.speaker, quotation.addressee].append(quotation)
    speech: dict[str | None, list[Speech]] = defaultdict(list)
    for (speaker, addressee), said in pairs.items():
        words = sum(map(_word_count, said))
        speech[speaker].append(Speech(addressee, words, tuple(said)))
    for each in speech.values():
        each.sort(key=lambda speech: (speech.addressee is None, -speech.words))
    return speech


def words_between(cast: Cast) -> Counter[tuple[int, int]]:
    """How many words each character says to each other one, by their ranks in the cast."""
    ranks: dict[str | None, int] = {role.name: rank for rank, role in enumerate(cast.roles)}
    words: Counter[tuple[int, int]] = Counter()
    for speaker, speeches in speech_by_speaker(cast).items():
        for speech in speeches:
            if speaker != speech.addressee and speaker in ranks and speech.addressee in ranks:
                words[ranks[speaker], ranks[speech.addressee]] = speech.words
    return +words


def _word_count(quotation: Quotation) -> int:
    return sum(any(map(str.isalnum, word)) for word in quotation.text.split())


def _found(
    mention: Mention,
    document: Document,
    words: Sequence[Word],
    lists: Lists,
    tags: Container[Mention | None],
) -> Found:
    if mention.start == mention.end:
        yield from _of_dropped_subject(mention, document, words, lists)
        return
    first, stop = document.token_span(mention.start, mention.end)
    within = [word for word in words[first:stop] if word.upos != "PUNCT"]
    if not within:
        return
    head = min(within, key=lambda word: sum(1 for _ in word.ancestors()))
    before = words[first - 1] if first and words[first - 1].sentence == head.sentence else None
    found: Iterator[tuple[Relation, Word]]
    if mention in tags and before and before.form.isalpha() and _is_inverted(before, head):
        # Parsers take the subject of *said Ada* for an object, or its verb for a noun.
        before.upos = "VERB"
        found = done_by_subject(before, lists)
    else:
        entry = pronoun(mention.text, document.language or "")
        uses = entry.kinds if entry else frozenset()
        possessive = "possessive" in uses and (len(uses) == 1 or head.relation in ("det", "nmod"))
        found = said_of(head, lists, possessive=possessive)
    for relation, word in found:
        is_name = word.form[0].isupper() and first <= word.index < stop
        if word.lemma[:1].isalpha() and not is_name and not _is_reflexive(relation, head, word):
            yield relation, word


def _of_dropped_subject(
    zero: Mention, document: Document, words: Sequence[Word], lists: Lists
) -> Found:
    if (index := verb_of(zero, document)) is not None:
        verb = words[index]
        if verb.parent and verb.relation in ("aux", "cop"):
            verb = verb.parent
        yield from done_by_subject(verb, lists)


def _is_inverted(before: Word, subject: Word) -> bool:
    """Whether the word before a speech tag's subject is the tag's verb."""
    follows = subject.parent and subject.parent.index > subject.index
    return before.upos == "VERB" or not (follows or before.upos in ("ADV", "CCONJ", "SCONJ"))


def _is_reflexive(relation: Relation, head: Word, verb: Word) -> bool:
    """Whether an object is the clitic of a pronominal verb, which does nothing to anyone."""
    if relation != "patient" or head.relation != "obj" or head.index > verb.index:
        return False
    subject = verb.child("nsubj")
    person = head.feats.get("Person")
    same = subject and person in ("1", "2") and subject.feats.get("Person") == person
    return bool(same or head.feats.get("Reflex"))


def _terms(uses: _Uses, usual: dict[str, str]) -> tuple[Term, ...]:
    """The commonest first. A word that the parser left inflected takes its `usual` lemma."""
    places: dict[tuple[str, bool], list[Place]] = defaultdict(list)
    for start in sorted(uses):
        lemma, negated, place = uses[start]
        bare = lemma == folded(place.text)
        places[usual.get(lemma, lemma) if bare else lemma, negated].append(place)
    terms = (Term(*key, tuple(found)) for key, found in places.items())
    return tuple(sorted(terms, key=lambda term: -term.count))
