"""Pronoun resolution by focus, one elementary event at a time."""

from collections.abc import Sequence

from anaphora.analysis.markables import Markable
from anaphora.engines.focus.events import Event
from anaphora.engines.focus.registers import PronounClass, Registers
from anaphora.engines.similarity.discourse import Discourse, Verdict
from anaphora.engines.similarity.search import Search
from anaphora.model import Step


class Focusing:
    """The registers of one document, and the trace of their states."""

    def __init__(self, discourse: Discourse, search: Search) -> None:
        self._discourse = discourse
        self._search = search
        self._registers = Registers(discourse.instance)
        self._antecedents: dict[int, Markable] = {}
        self._count = 0
        self.steps: list[Step] = []

    def sentence(self, events: Sequence[Event]) -> None:
        """Resolve the pronouns of each event, then update the registers."""
        for number, event in enumerate(events):
            self._event(event, opens_sentence=not number)
            self._count += 1
            if self._discourse.explain:
                self.steps.append(self._step(event))

    def _event(self, event: Event, opens_sentence: bool) -> None:
        registers = self._registers
        if not self._count:
            registers.cf = self._expected_focus(event)
        registers.intra_afl = list(event.candidates)
        understood = event.subject not in (*event.candidates, *event.pronouns)
        if understood and (subject := self._referent(event.subject)):
            registers.note(subject)
        confirmed = False
        for pronoun in event.pronouns:
            antecedent = self._resolve(pronoun)
            if antecedent is not None:
                self._antecedents[pronoun.index] = antecedent
                registers.note(antecedent)
                personal = pronoun.kind in ("personal", "demonstrative")
                if personal and pronoun is not self._agent(event):
                    confirmed |= registers.same(antecedent, registers.cf)
        focus = None if confirmed else self._referent(self._theme(event))
        before = registers.af
        registers.update(focus, self._referent(self._agent(event)), opens_sentence)
        if self._discourse.settings["main_clause"]:
            if event.subordinate:
                # The clause's own agent is then on top of the stack.
                registers.act(before)
            elif event.subject and event.subject.type == "organization":
                registers.act(self._referent(event.subject))

    def _referent(self, markable: Markable | None) -> Markable | None:
        """What stands in the registers for a mention: for a pronoun, its antecedent."""
        if markable is not None and markable.pronominal:
            return self._antecedents.get(markable.index)
        return markable

    def _may_be_animate(self, markable: Markable) -> bool:
        return self._discourse.instance(markable).animate is not False

    def _wants_animate(self, subject: Markable) -> bool:
        discourse = self._discourse
        return bool(discourse.settings["verbs"]) and discourse.domain.wants_animate(subject)

    def _agent(self, event: Event) -> Markable | None:
        """The subject if it is animate; where that is unknown, its verb decides."""
        subject = event.subject
        if subject is None:
            return None
        animate = self._discourse.instance(subject).animate
        return subject if animate or (animate is None and self._wants_animate(subject)) else None

    def _theme(self, event: Event) -> Markable | None:
        return event.object or (None if self._agent(event) else event.subject)

    def _expected_focus(self, event: Event) -> Markable | None:
        """The theme; else the first goal, instrument or location; the agent last."""
        circumstances = [
            markable
            for markable in event.candidates
            if markable.function in ("indirect", "oblique") and markable.type != "time"
        ]
        choices = (self._theme(event), *circumstances, self._agent(event))
        return next((m for m in choices if m is not None and not m.pronominal), None)

    def _classes(self, pronoun: Markable) -> tuple[PronounClass, ...]:
        if pronoun.kind in ("possessive", "reflexive", "reciprocal"):
            return ("possessive",)
        if pronoun.function != "subject" or pronoun.animate is False:
            return ("non-agent",)
        if pronoun.animate:
            return ("agent",)
        # *They* and *il* do not show whether they are animate, so both rules are tried.
        return ("agent", "non-agent") if self._wants_animate(pronoun) else ("non-agent", "agent")

    def _resolve(self, pronoun: Markable) -> Markable | None:
        """Merge a pronoun with the first proposal that the similarity tests accept."""
        discourse = self._discourse
        if self._search.settles(pronoun):
            return self._representative(pronoun)
        verdicts: list[Verdict] = []
        for kind in self._classes(pronoun):
            for register, old in self._registers.proposals(kind, self._may_be_animate):
                if any(discourse.same(old, tried.old) for tried in verdicts):
                    continue
                verdicts.append(discourse.judge(pronoun, old))
                if verdicts[-1].veto is None:
                    discourse.settle(pronoun, f"{register}, {kind} rule", verdicts[-1], verdicts)
                    return old
        discourse.settle(pronoun, "no register offers an antecedent", None, verdicts)
        if discourse.settings["fallback"] and self._search.pronoun(pronoun, "fallback"):
            return self._representative(pronoun)
        return None

    def _representative(self, pronoun: Markable) -> Markable | None:
        """The mention that opened a pronoun's entity, if it is a noun phrase."""
        first = self._discourse.instance(pronoun).markables[0]
        return None if first.pronominal else first

    def _step(self, event: Event) -> Step:
        start, end = self._discourse.analysis.document.char_span(event.first, event.stop)
        contents = self._registers.contents()
        return Step(
            f"EE-{self._count}",
            start,
            end,
            tuple((name, tuple(m.mention for m in held)) for name, held in contents.items()),
        )
