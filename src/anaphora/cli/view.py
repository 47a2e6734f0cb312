"""A result for people to read: the text with its chains marked, then a list of them."""

import os
import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from anaphora.api.result import Result
from anaphora.lang import COLOUR
from anaphora.model import Entity, Mention, text_order
from anaphora.text.terminal import one_line, printable

WORDINGS = 8
"""How many of an entity's wordings the list shows."""

# The terminal's own six hues, which its theme keeps legible, and then the same in bold.
_STYLES = [f"\x1b[0;{weight}{hue}m" for weight in ("", "1;") for hue in (36, 35, 32, 33, 34, 31)]
_RESET = "\x1b[0m"
_ESCAPE = re.compile(COLOUR)
_LINE_END = re.compile(r"\r\n?|[\f\x85\u2028\u2029]")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class View:
    """Brackets and numbers tell the chains apart; colour only repeats what they say."""

    colour: bool = False
    width: int | None = None
    """Wrap lines between words at this column."""

    @classmethod
    def of_standard_output(cls) -> Self:
        """The view that suits it, given the conventions `NO_COLOR` and `FORCE_COLOR`."""
        terminal = sys.stdout.isatty()
        able = terminal and os.environ.get("TERM") != "dumb"
        forced = os.environ.get("FORCE_COLOR", "") not in ("", "0")
        colour = (able or forced) and not os.environ.get("NO_COLOR")
        return cls(colour, shutil.get_terminal_size().columns if terminal else None)

    def show(self, result: Result) -> str:
        """The whole view of one document."""
        chains = result.chains
        text = "".join(self._marked(result.text, chains)).strip("\n").rstrip()
        lines = [line.rstrip() for line in text.split("\n")] + [""] if text else []
        lines.append(_summary(result))
        wrapped = [part for line in lines for part in self._wrapped(line, "")]
        margin = max((len(entity.id) for entity in chains), default=0) + 2
        for rank, entity in enumerate(chains):
            label = f"{entity.id:{margin}}{one_line(entity.name or '', 60)}"
            line = f"{self._style(rank)}{label}{self._style(None)} {_description(entity)}"
            wrapped += self._wrapped(line, " " * margin)
        return "\n".join(wrapped) + "\n"

    def _style(self, rank: int | None) -> str:
        if not self.colour:
            return ""
        return _RESET if rank is None else _STYLES[rank % len(_STYLES)]

    def _marked(self, text: str, chains: Sequence[Entity]) -> Iterator[str]:
        spans = [
            (Mention(*span), rank)
            for rank, entity in enumerate(chains)
            for mention in entity.mentions
            for span in mention.parts or ((mention.start, mention.end),)
        ]
        spans.sort(key=lambda span: text_order(span[0]))
        # At one offset, inner mentions close first, then zeros stand, then outer ones open.
        marks = []
        for index, (span, rank) in enumerate(spans):
            if span.start == span.end:
                marks.append((span.start, 1, index, rank))
            else:
                marks += [(span.start, 2, index, rank), (span.end, 0, -index, rank)]
        inside: dict[int, int] = {}
        position = 0
        for offset, kind, index, rank in sorted(marks):
            yield printable(_LINE_END.sub("\n", text[position:offset]))
            position = offset
            yield self._style(rank)
            if kind == 2:
                inside[index] = rank
                yield "["
                continue
            if kind == 0:
                del inside[-index]
            number = chains[rank].id.removeprefix("e").translate(_SUBSCRIPTS)
            yield f"{'[∅' * kind}]{number}{self._style(next(reversed(inside.values()), None))}"
        yield printable(_LINE_END.sub("\n", text[position:]))

    def _wrapped(self, line: str, indent: str) -> Iterator[str]:
        if self.width is None:
            yield line
            return
        words: list[str] = []
        column = 0
        for word in line.split(" "):
            length = len(_ESCAPE.sub("", word))
            if words and column + length > self.width:
                yield " ".join(words)
                words, column = [indent + word], len(indent) + length + 1
            else:
                words.append(word)
                column += length + 1
        yield " ".join(words)


def _summary(result: Result) -> str:
    chains = len(result.chains)
    single = len(result.entities) - chains
    if not result.entities:
        found = "no entities"
    else:
        found = f"{chains or 'no'} {'entity' if chains < 2 else 'entities'} with several mentions"
        found += f" ({single:,} with one not shown)" if single else ""
    return f"{one_line(result.id)} ({result.language}): {found}"


def _description(entity: Entity) -> str:
    counts = Counter(one_line(mention.text, 40) or "∅" for mention in entity.mentions)
    common = {text for text, _ in counts.most_common(WORDINGS)}
    wordings = [f"{text} ×{n}" if n > 1 else text for text, n in counts.items() if text in common]
    kind = f"{entity.type}, " if entity.type else ""
    more = " | …" if len(counts) > WORDINGS else ""
    return f"({kind}{len(entity.mentions):,} mentions): {' | '.join(wordings)}{more}"
