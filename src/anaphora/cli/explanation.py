"""A result's decisions and registers, as text for people and as JSON for programs."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import Any

from anaphora.api.result import Result
from anaphora.engines.reasons import in_words, winner
from anaphora.model import Candidate, Decision, Mention, Step
from anaphora.text.terminal import one_line

FORMAT_VERSION = 1
_WIDTH = 32
_ZERO = "∅"


def as_lines(result: Result, decisions: Sequence[Decision], top: int) -> Iterator[str]:
    """Each decision with its `top` best candidates (0 for all), and each step where it ends."""
    breaks = [0, *(found.end() for found in re.finditer(r"\r\n?|\n", result.text))]
    names = {entity.id: entity.name or "" for entity in result.entities}
    steps = result.steps if len(decisions) == len(result.decisions) else ()
    events: list[tuple[int, int, Decision | Step]] = [
        *((decision.mention.start, 1, decision) for decision in decisions),
        *((step.end, 0, step) for step in steps),
    ]
    yield one_line(f"# {result.id}  {result.signature}")
    if not decisions:
        yield "No mentions to explain."
    for offset, _, event in sorted(events, key=lambda event: event[:2]):
        yield ""
        if isinstance(event, Step):
            yield from _step(event, result.text)
        else:
            line = bisect_right(breaks, offset)
            yield f"{line}:{offset - breaks[line - 1] + 1}  {_verdict(event, names)}"
            yield from wrap(
                in_words(event, names),
                100,
                initial_indent=" " * 4,
                subsequent_indent=" " * 4,
                break_on_hyphens=False,
            )
            yield from _candidates(event, top)


def as_dict(result: Result, decisions: Sequence[Decision]) -> dict[str, Any]:
    """All the candidates of each decision, and all the steps."""
    names = {entity.id: entity.name for entity in result.entities}
    return {
        "format_version": FORMAT_VERSION,
        "id": result.id,
        "signature": result.signature,
        "decisions": [
            {
                "mention": _place(decision.mention),
                "entity": decision.entity,
                "created": decision.created,
                "rule": decision.rule,
                "why": in_words(decision, names),
                "measure": decision.measure,
                "score": decision.score,
                "candidates": [
                    {
                        "entity": candidate.entity or None,
                        "antecedent": _place(candidate.antecedent),
                        "score": candidate.score,
                        "veto": candidate.veto,
                    }
                    for candidate in decision.candidates
                ],
            }
            for decision in decisions
        ],
        "steps": [
            {
                "label": step.label,
                "start": step.start,
                "end": step.end,
                "registers": {name: [*map(_place, held)] for name, held in step.registers},
            }
            for step in result.steps
        ],
    }


def _place(mention: Mention) -> dict[str, Any]:
    return {"start": mention.start, "end": mention.end, "text": mention.text}


def _verdict(decision: Decision, names: dict[str, str]) -> str:
    outcome = f"opens {decision.entity}"
    if not decision.created:
        outcome = f"joins {decision.entity} ({one_line(names.get(decision.entity, ''), _WIDTH)})"
    verdict = f'"{one_line(decision.mention.text, 2 * _WIDTH) or _ZERO}" {outcome}: {decision.rule}'
    if decision.score is None:
        return verdict
    return f"{verdict}; {decision.measure} {_score(decision.score, decision.measure)}"


def _candidates(decision: Decision, top: int) -> Iterator[str]:
    won = winner(decision)
    shown = [c for n, c in enumerate(decision.candidates) if not top or n < top or c is won]
    for candidate in shown:
        yield _candidate(candidate, decision.measure, candidate is won)
    if hidden := len(decision.candidates) - len(shown):
        yield f"    and {hidden} more; --top 0 shows all"


def _candidate(candidate: Candidate, measure: str, won: bool) -> str:
    score = "" if candidate.score is None else _score(candidate.score, measure)
    fate = f"rejected by {one_line(candidate.veto)}" if candidate.veto else "winner" * won
    text = one_line(candidate.antecedent.text, _WIDTH) or _ZERO
    mark = ">" if won else " "
    return f"  {mark} {candidate.entity or '-':<5} {text:<{_WIDTH}} {score:>6}  {fate}".rstrip()


def _score(score: float, measure: str) -> str:
    return f"{score:.3f}" if measure == "probability" else f"{round(score, 2):g}"


def _step(step: Step, text: str) -> Iterator[str]:
    yield f"{step.label}: {one_line(text[step.start : step.end], 3 * _WIDTH)}"
    width = max((len(name) for name, _ in step.registers), default=0)
    for name, held in step.registers:
        members = ", ".join(one_line(mention.text, _WIDTH) for mention in held)
        yield f"    {name:<{width}} = {members or '-'}"
