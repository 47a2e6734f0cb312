"""The learned engine on GAP, WinoBias, the everyday cases and the working texts."""

import csv
import json
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from anaphora import Entity, Mention, Resolver, Result, formats
from anaphora.cli.main import main
from benchmarks.common import SHARED, corpus, table, tokens_only

SHORT = 5
"""Words beyond a name that a mention around it may have."""


def covering(result: Result, start: int, end: int) -> Entity | None:
    """The entity of the smallest mention that covers these characters."""
    found = [
        (m.end - m.start, e)
        for e in result.entities
        for m in e.mentions
        if m.start <= start and end <= m.end
    ]
    return min(found, key=lambda pair: pair[0])[1] if found else None


def entity_at(result: Result, start: int, end: int) -> Entity | None:
    """The entity of the mention with exactly these characters."""
    return next((e for e in result.entities if Mention(start, end) in e.mentions), None)


def chooses(entity: Entity | None, start: int, name: str) -> bool:
    """Whether an entity has a mention inside a name, or a short one around it."""
    end, most = start + len(name), len(name.split()) + SHORT
    return any(
        (start <= m.start and m.end <= end)
        or (m.start <= start and end <= m.end and len(m.text.split()) <= most)
        for m in (entity.mentions if entity else ())
    )


def gap(resolver: Resolver) -> dict[str, float]:
    """F1 over the name and pronoun pairs of the validation set, in all and by gender."""
    counts: Counter[tuple[str, bool, bool]] = Counter()
    with corpus("gap/gap-validation.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            at, pronoun = int(row["Pronoun-offset"]), row["Pronoun"]
            entity = entity_at(resolver.resolve(row["Text"]), at, at + len(pronoun))
            for side in "AB":
                answer = chooses(entity, int(row[f"{side}-offset"]), row[side])
                gender = "feminine" if pronoun.lower() in ("she", "her", "hers") else "masculine"
                for group in ("all", gender):
                    counts[group, row[f"{side}-coref"] == "TRUE", answer] += 1
    return {
        g: 200
        * counts[g, True, True]
        / (2 * counts[g, True, True] + counts[g, True, False] + counts[g, False, True])
        for g in ("all", "feminine", "masculine")
    }


def winobias(resolver: Resolver, name: str) -> float:
    """The share of sentences where the pronoun is in one entity with the right occupation."""
    right = []
    for document, key in formats.read(corpus(f"winobias/dev_{name}_stereotype.v4_auto_conll")):
        result = resolver.resolve(tokens_only(document))
        entities = [entity_at(result, m.start, m.end) for m in key.entities[0].mentions]
        right.append(entities[0] is not None and all(e is entities[0] for e in entities))
    return 100 * sum(right) / len(right)


def cases(name: str) -> list[dict[str, Any]]:
    return [*map(json.loads, (SHARED / f"cases/{name}.jsonl").read_text("utf-8").splitlines())]


def checks(result: Result, case: dict[str, Any]) -> Iterator[bool]:
    """Whether each of a case's checks of entities holds."""
    for kind in ("same", "apart"):
        for pair in case.get(kind, ()):
            one, other = (covering(result, *_place(result.text, *word)) for word in pair)
            yield bool(one and other) and (one is other) == (kind == "same")
    for word in case.get("unlinked", ()):
        entity = entity_at(result, *_place(result.text, *word))
        yield entity is None or len(entity.mentions) == 1


def is_rewritten(case: dict[str, Any], language: str | None) -> bool:
    """Whether `anaphora rewrite` gives a case's text exactly. A refused flag counts as a miss."""
    with tempfile.TemporaryDirectory() as folder:
        source, target = (Path(folder, name + case.get("suffix", ".txt")) for name in ("in", "out"))
        source.write_text(case["text"], "utf-8")
        flags = [*case.get("flags", ()), *(["--lang", language] if language else [])]
        if main(["rewrite", str(source), "--every", "-o", str(target), *flags]):
            return False
        right = [case["rewritten"], *([case["text"]] if case.get("may_abstain") else [])]
        written = target.read_bytes().decode()
        # A name in a quotation gains square brackets, which the cases leave out.
        return _bare(written) in map(_bare, right)


def _bare(text: str) -> str:
    return text.replace("[", "").replace("]", "").rstrip("\n")


def working_texts() -> str:
    """The kinds of working text, by whether all the checks of all their cases hold."""
    held: dict[str, list[bool]] = defaultdict(list)
    for case in cases("working-texts"):
        language = case["lang"] if case.get("lang_given", True) else None
        right = all(checks(Resolver(language=language).resolve(case["text"]), case))
        held[case["kind"]].append(
            right and ("rewritten" not in case or is_rewritten(case, language))
        )
    kinds: dict[str, list[str]] = {"All": [], "Some": [], "None": []}
    for kind, rights in sorted(held.items()):
        share = "All" if all(rights) else "Some" if any(rights) else "None"
        kinds[share].append(f"`{kind}` {sum(rights)}/{len(rights)}")
    rows = [(share, ", ".join(listed)) for share, listed in kinds.items() if listed]
    right = [one for rights in held.values() for one in rights]
    total = f"{sum(right)} of {len(right)} cases ({sum(right) / len(right):.0%}) hold."
    return f"{total}\n\n{table(['Cases that hold', 'Kinds'], rows)}"


def _place(text: str, word: str, number: int) -> tuple[int, int]:
    return list(re.finditer(rf"(?<!\w){re.escape(word)}(?!\w)", text))[number - 1].span()


def probes() -> str:
    resolver = Resolver(language="en")
    f1 = gap(resolver)
    rows = [
        [
            "GAP validation, F1",
            f"{f1['all']:.1f} (feminine {f1['feminine']:.1f}, masculine {f1['masculine']:.1f})",
        ]
    ]
    for kind in (1, 2):
        pro, anti = (winobias(resolver, f"type{kind}_{side}") for side in ("pro", "anti"))
        rows.append(
            [
                f"WinoBias type {kind}, pro minus anti accuracy",
                f"{pro - anti:.1f} ({pro:.1f} and {anti:.1f})",
            ]
        )
    detecting = Resolver()
    held = [one for c in cases("everyday") for one in checks(detecting.resolve(c["text"]), c)]
    rows.append(
        [
            "Everyday cases, checks that hold",
            f"{100 * sum(held) / len(held):.0f}% ({sum(held)} of {len(held)})",
        ]
    )
    return table(["Probe", "Result"], rows)


FIGURES = {"probes": probes, "working-texts": working_texts}
