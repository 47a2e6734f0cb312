"""Errors in the text that people bring, by genre: see labels/README.md.

`python -m benchmarks.genres [--model MODEL] [--errors]` scores any model. `--errors` lists its
errors, and only those of the half that may be read.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from anaphora import Resolver, Result
from anaphora.model import Mention, Span
from benchmarks.common import table
from labels.items import Item, Labelled, load
from labels.passages import THIRD_PERSON, heads
from labels.texts import HALVES

_MODIFIER = re.compile(r",|\s*\(|\s+(?:of|in|at|on|from|with)\b")


class Judge:
    """The verdict of a passage's labels on a result for it."""

    def __init__(self, result: Result) -> None:
        self._text = result.text
        self._chains = {m: entity.mentions for entity in result.entities for m in entity.mentions}

    def antecedent(self, item: Item) -> Mention | None:
        """The nearest mention in the item's entity that is no pronoun, or is a labelled *this*.

        It comes before the item, unless the item is a linked pronoun and none does.
        """
        own = self._around((item.start, item.end))
        pronoun = is_pronoun(item, self._text)
        if own and own.start < item.start and self._text.endswith(("self", "selves"), 0, item.end):
            return own  # In *the process itself*, the pronoun is part of its antecedent.
        if not own or own.start != item.start or (pronoun and own.end != item.end):
            return None
        chain = self._chains[own]
        place = chain.index(own)
        later = chain[place + 1 :] if pronoun and item.label == "linked" else ()
        others = (m for m in (*chain[:place][::-1], *later) if not THIRD_PERSON.fullmatch(m.text))
        return next((m for m in others if not m.pronominal or self._is_labelled(m, item)), None)

    def link_is_right(self, item: Item) -> bool:
        """Whether it has a labelled antecedent, or has none and is not labelled `linked`."""
        found = self.antecedent(item)
        return self._is_labelled(found, item) if found else item.label != "linked"

    def name_is_right(self, item: Item, source: Span) -> bool:
        """Whether the words that an edit took from `source` name the item's entity."""
        words = self._text[slice(*source)].casefold()
        spelt = any(self._text[slice(*span)].casefold() == words for span in item.mentions)
        found = self._around(source)
        return item.label == "linked" and (spelt or bool(found and self._is_labelled(found, item)))

    def _around(self, span: Span) -> Mention | None:
        found = (m for m in self._chains if m.start <= span[0] and span[1] <= m.end)
        return min(found, key=lambda m: m.end - m.start, default=None)

    def _is_labelled(self, mention: Mention, item: Item) -> bool:
        """A labelled phrase stands for the smallest mention around it, or around its last word.

        That may have a description before it or a modifier after it: *the firm Norvik in Oslo*.
        """
        for start, end in item.mentions:
            last = end - len(self._text[start:end].split()[-1])
            if own := self._around((start, end)) or self._around((last, end)):
                before, after = (mention.start, own.start), (own.end, mention.end)
                described = mention.end == own.end and heads(self._text[slice(*before)])
                modified = mention.start == own.start and _MODIFIER.match(self._text, *after)
                if mention.start <= own.start and (described or modified):
                    return True
        return False


def is_pronoun(item: Item, text: str) -> bool:
    return bool(THIRD_PERSON.fullmatch(text, item.start, item.end))


def counts(labelled: Labelled, result: Result) -> Counter[str]:
    """One passage's items, errors and edits. Unclear items, and edits of them, are left out."""
    judge, found, text = Judge(result), Counter[str](), result.text
    edits = result.rewrite().edits
    for item in (item for item in labelled.items if item.label != "unclear"):
        kind = "pronouns" if is_pronoun(item, text) else "descriptions"
        found[kind] += 1
        found[f"wrong {kind}"] += not judge.link_is_right(item)
        if kind == "pronouns":
            edit = next((edit for edit in edits if edit.start <= item.start < edit.end), None)
            right = bool(edit and judge.name_is_right(item, edit.source))
            wanted = item.label == "linked" and not item.in_sentence
            found.update(edits=int(bool(edit)), right=int(right))
            found.update(wanted=int(wanted), made=int(wanted and right))
    return found


def results(model: str | None, half: str | None = None) -> Iterator[tuple[Labelled, Result]]:
    """Each passage, resolved by itself."""
    resolver = Resolver(language="en", model=model)
    for labelled in load(half):
        yield labelled, resolver.resolve(labelled.passage.text, markup=labelled.passage.markup)


def report(resolved: Iterator[tuple[Labelled, Result]]) -> str:
    """A table with a row for each genre, for each half and for all."""
    sums: dict[str, Counter[str]] = defaultdict(Counter)
    for labelled, result in resolved:
        found = counts(labelled, result)
        for name in (labelled.passage.genre, labelled.half, "All"):
            sums[name].update(found)
    totals = [*HALVES, "All"]
    names = {half: f"The {half} half" for half in HALVES}
    rows = ([names.get(n, n), *_row(sums[n])] for n in [*sorted({*sums} - {*totals}), *totals])
    header = ["", "Pronouns", "Wrong", "Descriptions", "Wrong", "Edits", "Right", "Coverage"]
    return table(header, rows)


def errors(model: str | None) -> Iterator[str]:
    """A line for each wrong link in the half that may be read."""
    for labelled, result in results(model, "read"):
        judge, text = Judge(result), result.text
        for item in labelled.items:
            if item.label != "unclear" and not judge.link_is_right(item):
                start, end, found = item.start, item.end, judge.antecedent(item)
                place = f"{text[max(0, start - 80) : start]}[{text[start:end]}]{text[end:][:30]}"
                key = " | ".join(dict.fromkeys(text[a:b] for a, b in item.mentions))
                line = f"{place} → {found.text if found else 'none'}; {item.label}: {key}"
                yield f"{labelled.passage.genre}: {' '.join(line.split())}"


def _row(found: Counter[str]) -> Sequence[object]:
    def share(part: str, whole: str) -> str:
        return f"{found[part] / found[whole]:.1%}" if found[whole] else ""

    links = ([found[k], share(f"wrong {k}", k)] for k in ("pronouns", "descriptions"))
    edits = [found["edits"], share("right", "edits"), share("made", "wanted")]
    return [cell for cells in (*links, edits) for cell in cells]


def totals(model: str) -> str:
    """The table of `report` without the genres."""
    lines = report(results(model)).splitlines()
    return "\n".join([*lines[:2], *lines[-1 - len(HALVES) :]])


FIGURES = {"genres-small": lambda: report(results(None)), "genres-large": lambda: totals("large")}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="`large`, or a folder that `anaphora train` wrote")
    parser.add_argument("--errors", action="store_true")
    options = parser.parse_args()
    print("\n".join(errors(options.model)) if options.errors else report(results(options.model)))
