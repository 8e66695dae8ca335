"""The two tasks of a sweep: try a rule on one case, and shrink a case that it fails."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from physics_lab.core.case import Case
from physics_lab.core.errors import RuleFailed
from physics_lab.core.kind import Answer, Kind
from physics_lab.kinds import kind_named
from physics_lab.scenario.cases import with_keys
from physics_lab.work.checker import NO_FAULT, Judge, compare
from physics_lab.work.journal import Record
from physics_lab.work.judge import Panel
from physics_lab.work.sweeping.source import Source
from physics_lab.work.workers import doing

# The rule differs from the exact rule, but the engine does not bear that out.
UNCONFIRMED = "unconfirmed"


@dataclass(frozen=True)
class Trial:
    source: Source
    panel: Panel
    rule: str
    simulate_all: bool
    grounded: bool

    @property
    def kind(self) -> Kind[Any]:
        return kind_named(self.source.kind)

    def examine(self, index: int) -> str:
        """Return how the rule compares with physics on one generated case."""
        return self._comparison(self.source.case(index))

    def shrink(self, index: int) -> Record | None:
        """Return the smallest case, to be saved, that a disagreement comes down to."""
        case = self.source.case(index)
        # The exact rule is a thousand times cheaper than the engine, so it leads where it can.
        if self._fails_screen(case):
            pinned = self._pinned(self._minimal(case, self._fails_screen))
            if pinned is not None:
                return pinned
        return self._pinned(self._minimal(case, self._fails_engine))

    def unshrunk(self, index: int) -> Record | None:
        return self._pinned(self.source.case(index))

    def _answers(self, case: Case) -> tuple[Answer, Answer]:
        """Return what the rule says, and what the exact rule says."""
        exact = self.panel.answer(self.kind, self.kind.exact_rule, case, brief=True)
        if self.rule == self.kind.exact_rule:
            return exact, exact
        return self.panel.answer(self.kind, self.rule, case, brief=True), exact

    def _comparison(self, case: Case) -> str:
        answer, exact = self._answers(case)
        if not self.simulate_all and (screened := self.kind.compare(answer, exact)) in NO_FAULT:
            return screened
        doing("the simulation")
        comparison = compare(self.kind, case, answer, exact, self.kind.simulate(case).answer)
        return UNCONFIRMED if comparison in NO_FAULT and not self.simulate_all else comparison

    def _fails_screen(self, case: Case) -> bool:
        return self.kind.compare(*self._answers(case)) not in NO_FAULT

    def _fails_engine(self, case: Case) -> bool:
        return self._comparison(case) in self.kind.faults

    def _minimal(self, case: Case, fails: Callable[[Case], bool]) -> Case:
        """Take the first simpler case that still fails, until there is none."""
        grounded = self.grounded and not self.kind.in_mid_air(case)

        def still_fails(candidate: Case) -> bool:
            if grounded and self.kind.in_mid_air(candidate):
                return False
            try:
                return fails(candidate) and self.kind.clear_cut(candidate)
            except RuleFailed:  # Another fault than the one being shrunk.
                return False

        while True:
            simpler = itertools.chain(self.kind.smaller(case), self.kind.rounder(case))
            if (found := next(filter(still_fails, simpler), None)) is None:
                return case
            case = found

    def _pinned(self, case: Case) -> Record | None:
        """Confirm a case in the engine, and write the physical truth under `expect`."""
        kind = self.kind
        result = Judge(self.panel)(case)
        answer = result.rules.get(self.rule)
        if answer is None or answer["agrees"]:
            return None
        expect = kind.pin(result.exact)
        if not result.exact["agrees"]:
            truth = kind.pin(result.exact | result.truth)
            pin = {} if self.rule == kind.exact_rule else {"rules": {kind.exact_rule: expect}}
            expect = truth | pin
        name = f"{self.rule.rpartition(':')[2]}: {answer['comparison']}"
        return {
            "case": with_keys(case, {"name": name, "expect": expect}).as_data(),
            "fault": answer["comparison"],
            "why": kind.explain(case, self.rule, result),
            "clear": kind.clear_cut(case) and not (self.grounded and kind.in_mid_air(case)),
        }
