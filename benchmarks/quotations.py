"""Speakers, *I* and *you*, and the cast against PDNC; speakers on LitBank and fr-litbank.

Set ANAPHORA_MODEL to a folder to measure another English model.
"""

import json
import os
import re
import tempfile
import time
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from anaphora import Character, Quotation, Resolver, Result, formats
from anaphora.api.options import Options
from anaphora.api.pipeline import Pipeline
from anaphora.engines import registry
from anaphora.engines.protocol import Hints
from anaphora.model import Annotated, Document, Entity
from anaphora.people.speech.voices import role_of
from anaphora.store.cache import DiskCache
from anaphora.text.naming import bare
from anaphora.text.pronouns import pronoun
from anaphora.text.spelling import folded
from benchmarks.common import SHARED, corpus, table, tokens_only
from labels.speeches import Person
from recipes.speaker_labels import RAW, Excerpts, dev_excerpts, litbank_quotations

MODEL = os.environ.get("ANAPHORA_MODEL")
TOP, SURE = 30, 0.9
_I = re.compile(r"\b(?:I|[Mm]e|[Mm]y|[Mm]ine|[Mm]yself)\b")
_YOU = re.compile(r"(?i)you|your|yours|yourself")


def covering(quotations: Sequence[Quotation], start: int, end: int) -> Quotation | None:
    """The outer quotation that shares most characters with a span."""
    stop = bisect_right(quotations, end, key=lambda quotation: quotation.start)
    near = [q for q in quotations[max(0, stop - 30) : stop] if q.end > start and not q.nested]
    return max(near, key=lambda q: min(q.end, end) - max(q.start, start), default=None)


def _key(name: str) -> str:
    return folded(bare(name)).replace(".", "").removeprefix("the ")


def _owners(novel: dict[str, Any]) -> dict[str, str]:
    """PDNC's character for each name that only one of them bears."""
    pairs = {(_key(a), c["name"]) for c in novel["characters"] for a in (c["name"], *c["aliases"])}
    bearers = Counter(alias for alias, _ in pairs)
    return {alias: name for alias, name in pairs if bearers[alias] == 1}


def judged(novel: dict[str, Any], result: Result) -> Counter[str]:
    """Counts of what is right and of all there is, as `speaker` and `speaker of`.

    Characters are matched one to one by how often ours is called by one of their names.
    """
    roles, owners = result.cast(), _owners(novel)
    names = [character["name"] for character in novel["characters"]]
    shared = np.zeros((len(roles), len(names)))
    for row, role in enumerate(roles):
        for text in (role.name, *(m.text for m in role.mentions if not m.pronominal)):
            if name := owners.get(_key(text)):
                shared[row, names.index(name)] += 1
    pairs = zip(*linear_sum_assignment(shared, maximize=True), strict=True)
    theirs = {roles[row].name: names[column] for row, column in pairs if shared[row, column]}
    holder = {m.start: theirs.get(r.name) for r in roles for m in r.mentions if m.pronominal}
    counts: Counter[str] = Counter()

    def named(name: str) -> str:
        """PDNC's quotations call some characters by an alias: *Lucy* for *Miss Honeychurch*."""
        return name if name in names else owners.get(_key(name), name)

    def count(measure: str, right: bool) -> None:
        counts.update({measure: right, f"{measure} of": 1})

    for gold in novel["quotations"]:
        ours = covering(result.quotations, *max(gold["spans"], key=lambda s: s[1] - s[0]))
        speaker, addressees = named(gold["speaker"]), map(named, gold["addressees"])
        count("found", ours is not None)
        for measure in ("speaker", gold["kind"]):
            count(measure, bool(ours) and theirs.get(ours.speaker) == speaker)
        if ours and (ours.confidence or 0) >= SURE:
            count("sure", theirs.get(ours.speaker) == speaker)
        count("given as sure", bool(ours) and (ours.confidence or 0) >= SURE)
        count("addressee", bool(ours) and theirs.get(ours.addressee) in addressees)
        for match in (m for span in gold["spans"] for m in _I.finditer(novel["text"], *span)):
            count("persons", holder.get(match.start()) == speaker)
        for mention in gold["mentions"]:
            you = _YOU.fullmatch(novel["text"], mention["start"], mention["end"])
            if you and len(mention["characters"]) == 1:
                count("persons", holder.get(mention["start"]) == named(mention["characters"][0]))
    borne = [{owners.get(_key(a)) for a in (r.name, *r.aliases)} - {None} for r in roles[:TOP]]
    for character in novel["characters"]:
        if character["rank"] != "minor":
            own = character["name"]
            count("cast", [entry for entry in borne if own in entry] == [{own}])
    return counts


def listed(novel: dict[str, Any]) -> list[Character]:
    """PDNC's list of characters, as a user would give it."""
    genders = {"F": "female", "M": "male"}
    return [
        Character(c["name"], tuple(c["aliases"]), genders.get(c["gender"]))
        for c in novel["characters"]
    ]


def pdnc_table(rows: dict[str, Counter[str]]) -> str:
    """The table of all the novels' sums. The rows of each novel and half are only printed."""
    counts = list(rows.values())
    groups = {"First three": counts[:3], "Other three": counts[3:], "All": counts}
    columns = {
        "Found": "found",
        "Speaker": "speaker",
        "Explicit": "explicit",
        "Anaphoric": "anaphoric",
        "Implicit": "implicit",
        "Sure": "given as sure",
        "Right if sure": "sure",
        "Speaker, list given": "listed",
        "Addressee": "addressee",
        "*I* and *you*": "persons",
    }
    lines = [
        (
            title,
            *(f"{c[key] / max(1, c[f'{key} of']):.1%}" for key in columns.values()),
            f"{c['cast']} of {c['cast of']}",
        )
        for title, c in (rows | {name: sum(own, Counter()) for name, own in groups.items()}).items()
    ]
    header = ["Novel", *columns, "Own entry"]
    print(table(header, lines), end="\n\n")
    right = [c["speaker"] / c["speaker of"] for c in counts]
    spread = f"By novel, {min(right):.1%} to {max(right):.1%} of the speakers are right."
    return f"{table(header, lines[-1:])}\n\n{spread}"


def pdnc(model: str | None = MODEL) -> str:
    pipeline, rows = Pipeline(Options(language="en", model=model and Path(model))), {}
    for path in sorted(corpus("pdnc").glob("*.json")):
        novel = json.loads(path.read_text("utf-8"))
        with tempfile.TemporaryDirectory() as folder:
            read = partial(pipeline.resolve, novel["text"], cache=DiskCache(Path(folder)))
            counts = judged(novel, read(None))
            given = judged(novel, read(Hints(characters=tuple(listed(novel)))))
        counts.update({"listed": given["speaker"], "listed of": given["speaker of"]})
        rows[re.sub(r"(?<=.)(?=[A-Z])", " ", path.stem)] = counts
    return pdnc_table(rows)


def b_cubed(pairs: Sequence[tuple[object, object]]) -> float:
    """B³ F1 of the clusters that the second of each pair makes, against those of the first."""
    both, keys, ours = Counter(pairs), Counter(p[0] for p in pairs), Counter(p[1] for p in pairs)
    precision = sum(n * n / ours[pair[1]] for pair, n in both.items()) / len(pairs)
    recall = sum(n * n / keys[pair[0]] for pair, n in both.items()) / len(pairs)
    return 2 * precision * recall / (precision + recall)


def litbank_pairs(key: Annotated, result: Result) -> list[tuple[object, object]]:
    """LitBank's speaker and ours for each quotation. One that we miss is a speaker of its own."""
    document, pairs = key.document, []
    for first, stop, speaker in litbank_quotations(document):
        ours = covering(result.quotations, *document.char_span(first, stop))
        pairs.append(
            ((document.id, speaker), (document.id, (ours and ours.speaker_entity) or first))
        )
    return pairs


def french_outcomes(key: Annotated, result: Result) -> list[bool]:
    """For each quotation whose speaker fr-litbank marks, whether ours is in that entity."""
    path = SHARED / f"corpora/fr-litbank/quotations/dev/{key.document.id}.ann"
    if not path.exists():
        return []
    text, lines = path.with_suffix(".txt").read_text("utf-8"), path.read_text("utf-8")
    # The two annotations have the same letters, and not the same spaces.
    letters = [m.start() for m in re.finditer(r"\w", key.document.text)]
    theirs = [m.start() for m in re.finditer(r"\w", text)]
    spans = {
        id: [
            letters[min(bisect_right(theirs, at), len(letters) - 1)]
            for at in (int(a) - 1, int(b) - 2)
        ]
        for id, a, b in re.findall(r"^(T\d+)\t\w+ (\d+) (\d+)", lines, re.MULTILINE)
    }
    gold = {m.start: e.id for e in key.annotation for m in reversed(e.mentions)}
    ours = {}
    for entity in result.entities:
        votes = Counter(gold[m.start] for m in entity.mentions if m.start in gold)
        ours[entity.id] = max(votes, key=votes.__getitem__, default=None)
    outcomes = []
    for source, said in re.findall(r"Source Arg1:(T\d+) Arg2:(T\d+)", lines):
        if speaker := gold.get(spans[source][0]) or gold.get(spans[source][0] - 1):
            found = covering(result.quotations, *spans[said])
            outcomes.append(bool(found) and ours.get(found.speaker_entity) == speaker)
    return outcomes


def dev_sets() -> str:
    english = Resolver(language="en", scheme="characters", model=MODEL)
    french = Resolver(language="fr", scheme="characters")
    pairs = [
        pair
        for key in formats.read(corpus("litbank/dev"))
        for pair in litbank_pairs(key, english.resolve(tokens_only(key.document)))
    ]
    outcomes = [
        outcome
        for key in formats.read(corpus("fr-litbank/dev"))
        for outcome in french_outcomes(key, french.resolve(Document(key.document.text)))
    ]
    rows = [
        ("litbank/dev", len(pairs), f"B³ {100 * b_cubed(pairs):.1f}"),
        ("fr-litbank/dev", len(outcomes), f"{sum(outcomes) / len(outcomes):.1%} right"),
    ]
    return table(["Set", "Quotations", "Speakers"], rows)


def scene_outcomes(excerpts: Excerpts, result: Result) -> Iterator[tuple[bool, float]]:
    """For each labelled speech, whether our speaker is right, and its confidence.

    A speaker is who most of their names are, or else whoever one of their mentions is. The
    narrator is the entity with most *I* outside quotations.
    """
    assert excerpts.book
    main = {_key(name): c.name for c in excerpts.book.characters for name in c.names}
    entities = {entity.id: entity for entity in result.entities}

    def is_person(quotation: Quotation, person: Person) -> bool:
        mentions = entities[quotation.speaker_entity or ""].mentions
        names = Counter(main[key] for m in mentions if (key := _key(m.text)) in main)
        if person.narrates and quotation.speaker_entity == narrator:
            return True
        if names:
            return names.most_common(1)[0][0] == person.name
        return not {m.end for m in mentions}.isdisjoint(end for _, end in person.mentions)

    def narrating(entity: Entity) -> int:
        own = (m for m in entity.mentions if role_of(pronoun(m.text, result.language)) == "speaker")
        return sum(not covering(result.quotations, m.start, m.end) for m in own)

    narrator = max(result.entities, key=narrating).id
    for offset, (speaker, _) in excerpts.said.items():
        if speaker:
            ours = covering(result.quotations, offset, offset + 1)
            known = ours and ours.speaker_entity
            yield (is_person(ours, speaker), ours.confidence) if known else (False, 0)


def scenes(model: str | None = None) -> str:
    rows = []
    for language in RAW:
        resolver = Resolver(language=language, model=model)
        read = ((e, resolver.resolve(Document(e.text))) for e in dev_excerpts(language))
        right, confidence = np.array([o for pair in read for o in scene_outcomes(*pair)]).T
        shares = right.mean(), (confidence >= SURE).mean(), right[confidence >= SURE].mean()
        rows.append((language, len(right), *(f"{share:.1%}" for share in shares)))
    return table(["Language", "Speeches", "Speaker", "Sure", "Right if sure"], rows)


def second_run(model: str = "small") -> str:
    """The processor time of `read_novel` with a list, as a share of the first run's without."""
    resolver, path = Resolver(language="en", model=model), corpus("raw/en/24_o_pioneers.txt")
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        for characters in ([], [Character("Alexandra Bergson", ("Alexandra",), "female")]):
            start = time.process_time()
            resolver.read_novel(path, characters=characters, cache=folder).cast()
            seconds.append(time.process_time() - start)
        size = sum(entry.stat().st_size for entry in Path(folder).glob("*/*"))
    row = f"`{model}`", f"{seconds[1] / seconds[0]:.0%}", f"{size / 1e6:.1f} MB"
    return table(["Model", "Second run", "Cache"], [row])


def agreement() -> str:
    """Under each engine, how many *I* of attributed quotations are in their speaker's entity."""
    rows = []
    for engine in registry.ENGINES:
        shares = []
        for name, language in (("litbank/dev", "en"), ("fr-litbank/dev", "fr")):
            resolver = Resolver(engine, language=language)
            results = (resolver.resolve(key.document) for key in formats.read(corpus(name)))
            held = [own for result in results for own in _own_first_persons(result)]
            shares.append(f"{sum(held)} of {len(held)}")
        rows.append((f"`{engine}`", *shares))
    return table(["Engine", "litbank/dev", "fr-litbank/dev"], rows)


def _own_first_persons(result: Result) -> Iterator[bool]:
    for entity in result.entities:
        for m in entity.mentions:
            if m.pronominal and role_of(pronoun(m.text, result.language)) == "speaker":
                around = [q for q in result.quotations if q.start <= m.start < q.end]
                if around and around[-1].speaker_entity:
                    yield around[-1].speaker_entity == entity.id


FIGURES = {
    "speakers-agree": agreement,
    "pdnc": pdnc,
    "pdnc-large": partial(pdnc, "large"),
    "speakers": dev_sets,
    "speakers-scenes": scenes,
    "second-run": second_run,
}
