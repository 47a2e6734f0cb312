"""The `.tokens`, `.entities`, `.quotes` and `.book` files of BookNLP (Bamman 2021)."""

import json
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from anaphora.analysis.parser import Parser
from anaphora.analysis.words import Row
from anaphora.cast.parsing import Batch, Unparsed, parsed
from anaphora.cast.profile import Profile
from anaphora.cast.profiling import with_profiles
from anaphora.cast.roles import Cast, Role
from anaphora.formats import file_stem
from anaphora.model import Document, Entity, Mention, Quotation, Span
from anaphora.people.names.census import gender_of
from anaphora.people.names.given_names import GENDERS
from anaphora.store.files import write_folder
from anaphora.store.guard import Guard
from anaphora.text.naming import guess_form

_TOKENS = (
    "paragraph_ID sentence_ID token_ID_within_sentence token_ID_within_document word lemma "
    "byte_onset byte_offset POS_tag fine_POS_tag dependency_relation syntactic_head_ID event"
)
_ENTITIES = "COREF start_token end_token prop cat text"
_QUOTES = "quote_start quote_end mention_start mention_end mention_phrase char_id quote"
_CATEGORIES = {"person": "PER", "place": "LOC", "organization": "ORG"}
_FORMS = {"name": "PROP", "nominal": "NOM"} | dict.fromkeys(
    ("pronoun", "possessive", "zero"), "PRON"
)
_MENTION_LISTS = {"proper": "PROP", "common": "NOM", "pronoun": "PRON"}
_TERM_LISTS = {"agent": "agent", "patient": "patient", "modifiers": "mod", "possessions": "poss"}
_GENDERS = {"Masc": "he/him/his", "Fem": "she/her", "Plur": "they/them/their"}
_OTHER_GENDERS = ("xe/xem/xyr/xir", "ze/zem/zir/hir")


class _Mention(NamedTuple):
    """A row of `.entities`. Its last token is included."""

    coref: int
    first: int
    last: int
    prop: str
    cat: str
    text: str


def booknlp_files(
    cast: Cast, entities: Iterable[Entity], parser: Parser | Unparsed | None
) -> dict[str, str]:
    """The four files by suffix, for a cast and all the entities of its book."""
    document = cast.book.document
    batches = list(parsed(document, document.sentences, parser))
    rows = list(_joined(batches))
    others = list(_other_entities(cast, entities))
    roles = [*cast.roles, *(role for role, _ in others)]
    categories = ["PER"] * len(cast.roles) + [category for _, category in others]
    mentions = [
        {mention: _row(document, rows, mention, coref, category) for mention in role.mentions}
        for coref, role, category in zip(count(1), roles, categories)
    ]
    trees = [] if isinstance(parser, Unparsed) else batches
    profiled = with_profiles(replace(cast, roles=tuple(roles)), trees, convert=bool(parser))
    people = (
        _character(document, role, list(own.values()))
        for role, own, category in zip(profiled.roles, mentions, categories, strict=True)
        if category == "PER" and len(own) > 1
    )
    listed = sorted((row for own in mentions for row in own.values()), key=lambda row: row[1:3])
    by_entity = {role.entity: own for role, own in zip(roles, mentions, strict=True)}
    return {
        ".tokens": _tsv(_TOKENS, _tokens(cast, rows)),
        ".entities": _tsv(_ENTITIES, listed),
        ".quotes": _tsv(_QUOTES, _quotes(document, cast.quotations, by_entity)),
        ".book": json.dumps({"characters": sorted(people, key=lambda person: -person["count"])}),
    }


def write_booknlp(
    folder: Path,
    id: str,
    cast: Cast,
    entities: Iterable[Entity],
    parser: Parser | Unparsed | None,
    guard: Guard | None = None,
) -> None:
    """Write the four files, named after the document's `id`. They appear together or not at all."""
    files = booknlp_files(cast, entities, parser).items()
    write_folder(folder, ((file_stem(id) + suffix, content) for suffix, content in files), guard)


def _joined(batches: Iterable[Batch]) -> Iterator[Row]:
    """The batches' rows, with heads counted through the whole document."""
    shift = 0
    for _, rows in batches:
        yield from (r if r.head is None else r._replace(head=r.head + shift) for r in rows)
        shift += len(rows)


def _other_entities(cast: Cast, entities: Iterable[Entity]) -> Iterator[tuple[Role, str]]:
    """Places, organisations, and the people who are too slight for the cast."""
    taken = {mention for role in cast.roles for mention in role.mentions}
    for entity in entities:
        own = tuple(m for m in entity.mentions if m not in taken and cast.book.in_story(m.start))
        if own and entity.type in _CATEGORIES:
            yield Role("", (), None, (), own, own[0], entity.id), _CATEGORIES[entity.type]


def _row(
    document: Document, rows: Sequence[Row], mention: Mention, coref: int, cat: str
) -> _Mention:
    first, stop = document.token_span(mention.start, mention.end)
    if first == stop:  # A dropped subject stands on its verb.
        first = min(first, len(rows) - 1)
        stop = first + 1
    if stop - first > 1 and rows[stop - 1].upos == "PART" and rows[stop - 1].deprel == "case":
        stop -= 1  # BookNLP leaves a possessor's ending out of the mention.
    form = mention.form or guess_form(mention.text, document.language or "")
    last = max(first, stop - 1)
    return _Mention(coref, first, last, _FORMS[form], cat, _words(document, (first, stop)))


def _tokens(cast: Cast, rows: Sequence[Row]) -> Iterator[Sequence[object]]:
    book = cast.book
    document = book.document
    for paragraph, sentences in enumerate(document.paragraphs or [(0, len(document.sentences))]):
        for sentence in range(*sentences):
            first, stop = document.sentences[sentence]
            for index in range(first, stop):
                token, row = document.tokens[index], rows[index]
                word = _words(document, (index, index + 1)) or "_"
                lemma = row.lemma if any(map(str.isalnum, word)) and row.lemma else word
                yield (
                    *(paragraph, sentence, index - first, index, word, " ".join(lemma.split())),
                    *book.in_file(token.start, token.end),
                    *(row.upos, row.tag or row.upos, row.deprel.replace("root", "ROOT")),
                    *(index if row.head is None else row.head, "O"),
                )


def _quotes(
    document: Document,
    quotations: Iterable[Quotation],
    by_entity: dict[str, dict[Mention, _Mention]],
) -> Iterator[Sequence[object]]:
    """A quotation's mention is its tag's subject, or else its speaker's last one before it."""
    ordered = {entity: list(own.values()) for entity, own in by_entity.items()}
    for quotation in quotations:
        first, stop = span = document.token_span(quotation.start, quotation.end)
        if quotation.nested or first == stop:
            continue
        speaker: Sequence[object] = [None] * 4
        if (entity := quotation.speaker_entity or "") in by_entity:
            before = bisect_left(ordered[entity], first, key=lambda row: row.first)
            tag = quotation.tag and by_entity[entity].get(quotation.tag)
            row = tag or ordered[entity][max(0, before - 1)]
            speaker = row.first, row.last, row.text, row.coref
        yield first, stop - 1, *speaker, _words(document, span)


def _character(document: Document, role: Role, rows: list[_Mention]) -> dict[str, Any]:
    character: dict[str, Any] = {}
    for relation, terms in (role.profile or Profile()).terms().items():
        indices = sorted(document.token_span(*p[:2])[0] for term in terms for p in term.places)
        character[_TERM_LISTS[relation]] = [{"w": document.tokens[i].form, "i": i} for i in indices]
    counts = Counter((row.prop, row.text) for row in rows).most_common()
    return character | {
        "id": rows[0].coref,
        "g": _gender(role, document.language or ""),
        "count": len(rows),
        "mentions": {
            key: [{"c": n, "n": text} for (form, text), n in counts if form == prop]
            for key, prop in _MENTION_LISTS.items()
        },
    }


def _gender(role: Role, language: str) -> dict[str, Any] | None:
    """The shares of a character's pronouns. The gender in the cast counts as one more."""
    shown = [GENDERS.get(role.gender or ""), *(gender_of(m, language) for m in role.mentions)]
    votes = Counter(_GENDERS[gender] for gender in shown if gender in _GENDERS)
    if not votes:
        return None
    total = votes.total()
    shares = {key: round(votes[key] / total, 3) for key in (*_GENDERS.values(), *_OTHER_GENDERS)}
    best = votes.most_common(1)[0][0]
    return {"inference": shares, "argmax": best, "max": shares[best], "total": total}


def _words(document: Document, span: Span) -> str:
    """Tokens with spaces between them."""
    words = " ".join(" ".join(token.form for token in document.tokens[slice(*span)]).split())
    # A reader of CSV would take all that follows a mark which never closes for one cell.
    unclosed = len(words) > 1 and words.rfind('"') == 0
    return "“" + words[1:] if unclosed else words


def _tsv(header: str, rows: Iterable[Sequence[object]]) -> str:
    """As BookNLP writes them: nothing is quoted."""
    return "".join("\t".join(map(str, row)) + "\n" for row in (header.split(), *rows))
