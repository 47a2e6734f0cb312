"""The pronouns of a question, and the features by which each chooses its referent."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from anaphora.fitted import Feature
from anaphora.followups.chat import Chat
from anaphora.followups.features import Features, alternatives, choice_task, subject_features
from anaphora.followups.subjects import Subject, Subjects
from anaphora.lang.passage import Phrase
from anaphora.lang.pronouns import Pronoun
from anaphora.model import Decision, Entity, Mention, Span
from anaphora.people.names.name import parse_name
from anaphora.rewriting.chance import FRAMES
from anaphora.rewriting.links import Agreement
from anaphora.rewriting.proposals import Proposal

_BY_PRONOUN = """asked last, asked first, introduced, in the last answer, bold, heads an item, name,
abstract, owned, recommended""".replace("\n", " ").split(", ")
"""These count otherwise for *he* or *she*, and for *they*, than for *it*."""
PRONOUNS = choice_task(
    "follow-up-pronouns",
    """no mention, is a mention, engine leaves it, linked in the question, circular, possessive,
    fitting noun before, other clause before, clause follows, object follows, own subject, asks
    nothing, same type, person for he, no person for he, person for it, plural for it, singular for
    they, body for they, several for they, several for both, other sex, same sex""",
    *("one person for they", "new noun before", "new person before", "human", "plural"),
    Feature("engine's choice", sign=1),
    Feature("rewrite's chance", sign=1),
    *(f"frame {frame}" for frame in FRAMES),
    *(f"{sort}: {name}" for sort in ("human", "plural") for name in _BY_PRONOUN),
)


class Anaphor(NamedTuple):
    """A third-person pronoun of the question, with what the engine and `rewrite` made of it."""

    phrase: Phrase
    entry: Pronoun
    decision: Decision | None
    proposal: Proposal | None


def anaphors(
    chat: Chat, decisions: Mapping[Span, Decision], proposals: Sequence[Proposal]
) -> Iterator[Anaphor]:
    """The question's first *it*, *he*, *she* and *they*, unless `rewrite` would always leave it."""
    passage, grammar, seen = chat.passage, chat.grammar, set()
    for index in chat.question:
        entry, token = passage.pronoun(index), passage.tokens[index]
        if not entry or entry.person < 3 or not entry.kinds & {"personal", "possessive"}:
            continue
        # "IT", and the "It" of a title, are no pronouns.
        titled = passage.is_capital(index) and not passage.opens(index)
        if titled or entry[2:] in seen or grammar.is_empty(index):
            continue
        phrase = passage.phrase_at(index, index + 1)
        if phrase is None or not phrase.is_pronoun:
            if passage.word(index) in grammar.determiners | grammar.prepositions:
                continue
            mention = Mention(token.start, token.end, token.form)
            phrase = Phrase(index, index + 1, "pronoun", mention, Entity("", (mention,)))
        seen.add(entry[2:])
        if not _is_told(chat, phrase) or Agreement(grammar).is_circular(phrase):
            decision = decisions.get((phrase.mention.start, phrase.mention.end))
            proposal = next((p for p in proposals if p.phrase == phrase), None)
            yield Anaphor(phrase, entry, decision, proposal)


def _is_told(chat: Chat, pronoun: Phrase) -> bool:
    """Whether the engine links a pronoun to a name of the question, or to a noun that is new.

    The noun must own it, or stand in the clause before: *What is pumice and why does it float?*
    """
    passage, index = chat.passage, pronoun.first

    def is_subject(noun: Phrase) -> bool:
        joined = chat.grammar.conjunctions.intersection(map(passage.word, range(noun.stop, index)))
        near = noun.first >= passage.sentence_start(index)
        new = not chat.content(*noun[:2]) <= chat.known
        return near and new and (pronoun.form == "possessive" or bool(joined))

    before = (p for p in passage.starting(chat.question.start, index) if p.entity is pronoun.entity)
    return any(p.form == "name" or is_subject(p) for p in before)


def pronoun_features(chat: Chat, subjects: Subjects, anaphor: Anaphor) -> list[Features]:
    """The alternatives for a pronoun."""
    phrase, entry, decision, proposal = anaphor
    rows = []
    for subject, row in zip(subjects.all, subject_features(chat, subjects), strict=True):
        row |= _agreement(chat, subject, entry)
        if entry.numbers == {"Plur"} or row.get("person for he"):
            sort = "plural" if entry.numbers == {"Plur"} else "human"
            row |= {f"{sort}: {name}": row[name] for name in _BY_PRONOUN if name in row}
        row["engine's choice"] = phrase.entity.id in subject.entities
        row["same type"] = subject.label.source.entity.type == phrase.entity.type
        if proposal and subject.is_like(chat.content(*proposal.label.words)):
            row["rewrite's chance"] = 1.0 if proposal.confidence is None else proposal.confidence
        rows.append(row)
    return alternatives(_left(chat, anaphor), rows, subjects, decision)


def _agreement(chat: Chat, subject: Subject, entry: Pronoun) -> Features:
    label, grammar = subject.label, chat.grammar
    kind, named = label.source.entity.type, label.source.form == "name"
    person = any(each.source.entity.type == "person" for each in subject.labels)
    plurals = [each.plural for each in subject.labels]
    plural = any(plurals) if entry.numbers == {"Plur"} else all(plurals)
    name = parse_name(label.text, chat.passage.language) if named and person else None
    gender = label.gender or (name and (name.gender or name.usual_gender))
    if entry.numbers == {"Plur"}:
        body = named and kind in ("organization", "person", "place")
        return {
            "several for they": bool(plural),
            "several for both": label.coordinated and chat.has("together"),
            "one person for they": not plural and named and bool(gender),
            "body for they": not plural and body,
            "singular for they": not plural and not body,
        }
    features: Features = {"plural for it": bool(plural) and "Plur" not in entry.numbers}
    if grammar.grammatical_gender or "Neut" not in entry.genders:
        features["same sex" if gender in entry.genders else "other sex"] = bool(gender)
    if grammar.grammatical_gender:
        return features
    if "Neut" in entry.genders:
        return features | {"person for it": person and kind == "person"}
    return features | {"person for he" if person or kind == "animal" else "no person for he": 1}


def _left(chat: Chat, anaphor: Anaphor) -> Features:
    """That a pronoun is empty, or means something in the question itself."""
    passage, grammar, (phrase, entry, _, _) = chat.passage, chat.grammar, anaphor
    index, support = phrase.first, phrase.mention.support
    start, stop = chat.question.start, passage.sentence(index)[1]
    before = [p for p in passage.starting(start, index) if not p.is_pronoun and p.stop <= index]
    before = [p for p in before if passage.word(p.first) not in chat.lists["interrogatives"]]
    plural = entry.numbers == {"Plur"}
    fitting = [p for p in before if grammar.is_plural(p.first, p.stop, p) in (None, plural)]
    between = map(passage.word, range(fitting[0].stop, index)) if fitting else ()
    breaks = grammar.conjunctions | grammar.subordinators | set(",;.?!")
    circular = Agreement(grammar).is_circular(phrase)
    subject = "Neut" in entry.genders or grammar.grammatical_gender
    openers = (i for i in range(index + 2, stop) if passage.word(i) in chat.lists["extraposing"])
    clause = next(openers, None) if subject and not plural else None
    after = [p for p in passage.starting(clause or stop, stop) if not p.is_pronoun]
    new = [p for p in before if not chat.content(*p[:2]) <= chat.known]
    human = not plural and "Neut" not in entry.genders and not grammar.grammatical_gender
    linking = grammar.prepositions | grammar.of
    return {
        "asks nothing": not chat.asks,
        "no mention": not phrase.entity.id,
        "is a mention": min(max(support.evidence, -2), 8) / 3 if support else 0,
        "engine leaves it": phrase.entity.mentions[0] == phrase.mention,
        "linked in the question": not circular and any(p.entity is phrase.entity for p in before),
        "circular": circular,
        "possessive": phrase.form == "possessive" and bool(fitting),
        "fitting noun before": bool(fitting),
        "new noun before": any(p in new for p in fitting),
        "new person before": human and any(p.entity.type == "person" for p in new),
        "human": human,
        "plural": plural,
        "other clause before": not breaks.isdisjoint(between),
        "clause follows": clause is not None,
        "object follows": any(
            passage.word(p.first - 1) not in linking - chat.lists["extraposing"] for p in after
        ),
        "own subject": any(
            p.form == "name" and not chat.content(*p[:2]) <= chat.known for p in (*before, *after)
        ),
        **{f"frame {name}": 1.0 for name in grammar.frames(index) if name in FRAMES},
    }
