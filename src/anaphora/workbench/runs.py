"""Trying an engine on a text. Nothing here is stored in the project."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

from anaphora.api.pipeline import Prepared
from anaphora.api.result import Result, annotated, in_prose
from anaphora.documents import suffix_of
from anaphora.engines.reasons import in_words, veto_in_words, winner
from anaphora.formats import file_stem
from anaphora.formats.project.layer import Missing
from anaphora.formats.project.recent import Recent
from anaphora.formats.project.rows import Row, annotation_rows, boundary_rows
from anaphora.model import Decision, InputError, Mention, Span
from anaphora.service.bodies import Given
from anaphora.service.engines import Choice, Engines
from anaphora.workbench.differences import Correspondence
from anaphora.workbench.engines import sources
from anaphora.workbench.exporting import Download
from anaphora.workbench.payloads import Json, annotation_json

KEPT_RUNS = 4
PLOTTED_ENTITIES = 6
PLOTTED_POINTS = 400
ABSENT = 5


class Run(NamedTuple):
    """A result, kept so that the page can ask about one mention or step at a time."""

    source: Result
    """With the text that was given, markup and all."""
    numbers: dict[str, int]
    """The number that the page shows for each entity."""
    rows: Sequence[Row]

    @property
    def result(self) -> Result:
        """With the prose, which the page shows."""
        return in_prose(self.source)


@dataclass
class Also:
    """What rewriting replaces besides the pronouns that a sentence needs named."""

    every: bool = False
    descriptions: bool = False
    speakers: bool = False


class Runs:
    """The last few texts stay analysed, so that changing a knowledge source resolves at once."""

    def __init__(self, engines: Engines) -> None:
        self._engines = engines
        self._prepared: Recent[tuple[object, ...], Prepared] = Recent(3)
        self._runs: Recent[str, Run] = Recent(KEPT_RUNS)

    def run(self, given: Given, choice: Choice, previous: str | None) -> Json:
        """Resolve a text.

        Args:
            given: The text or the file.
            choice: The engine and its settings.
            previous: The id of an earlier run on the same text, to compare with.

        Returns:
            The new `run`'s id, its `annotation`, the `changes` since `previous`, and the
            engine's knowledge sources with their values.
        """
        options = self._engines.options(choice)
        text = given.text, given.file, given.markup
        prepared = self._prepared.fetch(
            (text, options.engine, options.language, options.scheme, options.model),
            lambda: self._engines.prepare(given.to_resolve(), options),
        )
        if not prepared.document.tokens:
            raise InputError("there is no text here", "Give a text with some words.")
        source = prepared.resolve(options, explain=True)
        result = in_prose(source)
        document, annotation = annotated(result)
        rows = annotation_rows(annotation, document, "proposed")
        numbers = {entity.id: number for number, entity in enumerate(annotation, 1)}
        run, id = Run(source, numbers, rows), secrets.token_hex(8)
        earlier = self._runs.get(previous or "")
        self._runs.put(id, run)
        earlier = earlier if earlier and earlier.result.text == result.text else None
        return {
            "run": id,
            "signature": result.signature,
            "annotation": annotation_json(document, [*boundary_rows(document), *rows]),
            "changes": earlier and _changes(earlier, run),
            "activation": _activation(run),
            "steps": [step.start for step in result.steps],
            **sources(options, prepared.language),
        }

    def why(self, id: str, span: Span) -> Json | None:
        """The decision that the engine recorded for a mention."""
        run = self._run(id)
        for decision in run.result.decisions:
            if (decision.mention.start, decision.mention.end) == span:
                return _decision(decision, run)
        return None

    def rewritten(self, id: str, also: Also) -> Json:
        """The rewritten text in pieces, each with the words that it replaces or None."""
        result = self._run(id).source
        pieces: list[tuple[str, str | None]] = []
        done = 0
        for edit in result.rewrite(**asdict(also)).edits:
            pieces += (result.text[done : edit.start], None), (edit.replacement, edit.original)
            done = edit.end
        return {"pieces": [*pieces, (result.text[done:], None)]}

    def file(self, id: str, name: str, also: Also) -> Download:
        """The rewritten document, in a file of its own kind where there can be one."""
        result = self._run(id).source
        name = file_stem(name) + suffix_of(annotated(result).document)
        return Download(name, result.rewrite(**asdict(also)).to_bytes())

    def quotations(self, id: str) -> list[Json]:
        """The direct speech, with who speaks to whom."""
        fields = "start", "end", "speaker", "addressee", "confidence"
        return [{f: getattr(own, f) for f in fields} for own in self._run(id).result.quotations]

    def step(self, id: str, index: int) -> Json:
        """The registers after a step."""
        steps = self._run(id).result.steps
        if not 0 <= index < len(steps):
            raise Missing(f"there is no step {index}", f"This run has {len(steps)}.")
        step = steps[index]
        registers = [[name, [*map(_span, mentions)]] for name, mentions in step.registers]
        return {"label": step.label, "start": step.start, "end": step.end, "registers": registers}

    def _run(self, id: str) -> Run:
        if run := self._runs.get(id):
            return run
        raise Missing("this result is no longer kept", "Resolve the text again.")


def _span(mention: Mention) -> Span:
    return mention.start, mention.end


def _changes(earlier: Run, run: Run) -> Json:
    sides = Correspondence(earlier.rows, run.rows, run.result.language)
    return {"differences": sides.disagreements(), "partners": sides.partners}


def _decision(decision: Decision, run: Run) -> Json:
    won = winner(decision)
    candidates = [
        {
            "entity": run.numbers.get(candidate.entity),
            "antecedent": _span(candidate.antecedent),
            "score": candidate.score,
            "veto": candidate.veto,
            "reason": candidate.veto and veto_in_words(decision, candidate.veto),
            "won": candidate is won,
        }
        for candidate in decision.candidates
    ]
    return {
        "why": in_words(decision, {entity.id: entity.name for entity in run.result.entities}),
        "created": decision.created,
        "rule": decision.rule,
        "measure": decision.measure,
        "candidates": sorted(candidates, key=lambda c: (not c["won"], c["veto"] is not None)),
    }


def _activation(run: Run) -> list[Json]:
    """The activation of the largest entities, wherever a decision recorded it."""
    largest = sorted(run.result.chains, key=lambda e: -len(e.mentions))[:PLOTTED_ENTITIES]
    series = defaultdict(list)
    absences = Counter[str]()
    for decision in run.result.decisions:
        if decision.measure == "activation":
            levels = {c.entity: c.score for c in decision.candidates}
            levels[decision.entity] = decision.score
            for entity in largest:
                absences[entity.id] = 0 if entity.id in levels else absences[entity.id] + 1
                # An entity that goes unweighed for long has left working memory.
                if entity.id in levels or (entity.id in series and absences[entity.id] > ABSENT):
                    series[entity.id].append((decision.mention.start, levels.get(entity.id) or 0))
    return [
        {"entity": run.numbers[entity.id], "points": _thinned(series[entity.id])}
        for entity in largest
        if entity.id in series
    ]


def _thinned(points: list[tuple[int, float]]) -> list[tuple[int, float]]:
    """The peak of each stretch, where there are more points than a plot can show."""
    width = -(-len(points) // PLOTTED_POINTS)
    stretches = (points[first : first + width] for first in range(0, len(points), width))
    return [max(stretch, key=lambda point: point[1]) for stretch in stretches]
