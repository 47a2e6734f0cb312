"""What a sentence says of one mention, read from its Universal Dependencies tree."""

from collections.abc import Iterator, Mapping
from typing import Literal

from anaphora.lang.words import Word

Relation = Literal["agent", "patient", "possessions", "modifiers"]
Found = Iterator[tuple[Relation, Word]]
Lists = Mapping[str, frozenset[str]]
"""A language's `profile.toml`."""


def said_of(head: Word, words: Lists, *, possessive: bool = False) -> Found:
    """The verbs, things and descriptions that the tree ties to the mention with this `head`."""
    if not possessive:
        yield from _described(head, words)
        yield from _relative_clauses(head, words)
    # *Bo* has the place of *Ada* in *Ada and Bo left*, and of *friend* in *her friend Bo left*.
    while head.parent and head.relation in ("conj", "appos", "flat") and not possessive:
        if head.parent.upos not in ("NOUN", "PROPN", "PRON") or head.child("cop", "nsubj"):
            return
        head = head.parent
    yield from _governed(head, words, possessive)


def is_negated(relation: Relation, word: Word, words: Lists) -> bool:
    """Whether a word, or the verb whose complement it is, bears a negation."""
    if relation == "possessions" and word.child("cop"):
        return False  # *It was not her coat* says nothing against her having one.
    if any(w.lower in words["negations"] for w in word.dependents("advmod", "det", "cc")):
        return True
    above = word.parent
    below = word.relation == "xcomp" or (above and word.relation == "obj" and _owns(above, words))
    return bool(above and below and is_negated("agent", above, words))


def done_by_subject(verb: Word, words: Lists) -> Found:
    """What a predicate, and those that share its subject, say of that subject."""
    yield from _predicated(verb, words)
    has_object = verb.child("obj", "iobj") and verb.lemma not in words["linking"]
    for other in verb.children:
        if other.child("nsubj", "csubj", "expl:subj"):
            continue
        if other.relation == "conj" and other.upos == "VERB":
            yield from done_by_subject(other, words)
        elif other.relation == "conj" and verb.upos != "VERB":
            yield from _description(other, words)
        elif other.relation == "conj" and other.child("cop"):
            yield from done_by_subject(other, words)
        elif other.relation == "xcomp" and not has_object and verb.lemma not in words["causing"]:
            if other.upos == "VERB" or other.child("cop"):
                yield from done_by_subject(other, words)
            elif verb.lemma in words["linking"]:
                yield from _descriptions(other, words)
        elif other.relation == "advcl" and _is_present_participle(other):
            yield from done_by_subject(other, words)


def _governed(head: Word, words: Lists, possessive: bool) -> Found:
    parent = head.parent
    if parent is None:
        return
    marks = {word.lower for word in head.dependents("case")}
    genitive = head.relation == "nmod" and head.upos != "PRON" and marks & words["genitive"]
    if possessive or head.deprel == "nmod:poss" or genitive:
        things = [parent, *(w for w in parent.dependents("conj") if not _has_determiner(w))]
        yield from (("possessions", thing) for thing in things if thing.upos == "NOUN")
    elif head.relation == "nsubj":
        yield from done_by_subject(parent, words)
    elif parent.upos == "VERB" and (
        head.deprel == "obl:agent" or (marks & words["agentive"] and _is_passive(parent, words))
    ):
        yield "agent", parent
    elif head.relation == "obj" and parent.upos == "VERB" and marks <= words["accusative"]:
        yield "patient", parent
        for complement in parent.dependents("xcomp"):
            if complement.upos == "ADJ" and not complement.child("cop"):
                yield from _descriptions(complement, words)


def _predicated(predicate: Word, words: Lists) -> Found:
    if predicate.child("cop") or predicate.upos != "VERB":
        if predicate.child("cop"):
            yield from _description(predicate, words)
    elif _is_passive(predicate, words) and predicate.lemma not in words["intransitive"]:
        yield "patient", predicate
    elif predicate.lemma not in words["linking"] or not _complements(predicate):
        if predicate.lemma not in words["copulas"]:
            yield "agent", predicate
        thing = predicate.child("obj")
        if thing and _owns(predicate, words) and thing.upos == "NOUN" and _has_determiner(thing):
            yield "possessions", thing


def _described(head: Word, words: Lists) -> Found:
    """Adjectives and appositions: *poor Ada*, *Ada, a nurse*."""
    for word in head.dependents("amod", "appos"):
        if word.upos == ("ADJ" if word.relation == "amod" else "NOUN"):
            yield from _descriptions(word, words)
    if head.relation == "appos" and head.upos == "PROPN" and head.parent:
        yield from _description(head.parent, words)


def _relative_clauses(head: Word, words: Lists) -> Found:
    """The relative pronoun stands for the mention: *Ada, who rowed*."""
    for clause in head.dependents("acl"):
        for word in clause.children:
            if word.relative and not head.child("cop"):
                yield from _governed(word, words, False)


def _descriptions(word: Word, words: Lists) -> Found:
    for each in (word, *word.dependents("conj")):
        if each is word or not each.child("nsubj", "cop"):
            yield from _description(each, words)


def _description(word: Word, words: Lists) -> Found:
    """An adjective, or a noun with its adjectives. *In the garden* describes nobody."""
    participle = word.feats.get("Tense") == "Past" and word.child("cop")
    if (
        (participle or word.upos in ("ADJ", "NOUN"))
        and not word.child("case")
        and word.form.islower()
    ):
        adjectives = word.dependents("amod") if word.upos == "NOUN" else []
        for each in (word, *(adjective for adjective in adjectives if adjective.upos == "ADJ")):
            if each.lemma not in words["empty"]:
                yield "modifiers", each


def _complements(verb: Word) -> bool:
    return any(w.upos in ("ADJ", "NOUN") or w.child("cop") for w in verb.dependents("xcomp"))


def _is_passive(verb: Word, words: Lists) -> bool:
    unmarked = any(word.lemma in words["passive"] for word in verb.dependents("aux"))
    if unmarked or verb.child("aux:pass", "nsubj:pass"):
        return not any(
            word.feats.get("Reflex") and word.index < verb.index for word in verb.children
        )
    # *Ada was seized and bound.*
    first = verb.parent if verb.relation == "conj" else None
    bare = verb.feats.get("VerbForm") == "Part" and not verb.child("aux", "obj")
    return bool(first and bare and not _is_present_participle(verb) and _is_passive(first, words))


def _is_present_participle(verb: Word) -> bool:
    return verb.upos == "VERB" and (verb.feats.get("VerbForm"), verb.feats.get("Tense")) == (
        "Part",
        "Pres",
    )


def _owns(verb: Word, words: Lists) -> bool:
    return verb.lemma in words["owning"]


def _has_determiner(noun: Word) -> bool:
    return noun.child("det", "nummod", "nmod:poss") is not None
