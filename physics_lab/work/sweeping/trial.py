"""The two tasks of a sweep: try a rule on one case, and shrink a case that it fails."""

import itertools
import re
from collections.abc import Callable
from dataclasses import dataclass

from physics_lab.core.answer import Answer, Json
from physics_lab.core.case import Case
from physics_lab.core.comparison import between, reviewed, unchecked
from physics_lab.core.errors import RuleFailed
from physics_lab.core.kind import Kind
from physics_lab.core.rule import Rule
from physics_lab.core.space import Space
from physics_lab.kinds.registry import kind_named, space_of
from physics_lab.scenario.cases import with_keys
from physics_lab.work.checker import Checker
from physics_lab.work.failures import comparison
from physics_lab.work.programs.rule import PREFIX
from physics_lab.work.sweeping.source import Source
from physics_lab.work.workers import mark_activity

# The rule differs from the exact rule, but the engine does not bear that out.
UNCONFIRMED = "unconfirmed"


def short_name(rule: str) -> str:
    """Name a rule without its folders: by its function, or by a program's last file."""
    if not rule.startswith(PREFIX):
        return rule.rpartition(":")[2]
    words = re.findall(r"[^\s/'\"]+(?=['\"]?(?:\s|$))", rule.removeprefix(PREFIX))
    return next((word for word in reversed(words) if "." in word), " ".join(words))[:60]


@dataclass(frozen=True)
class Trial:
    source: Source
    checker: Checker  # Its one rule is on trial.
    simulate_all: bool
    grounded: bool

    @property
    def kind(self) -> Kind[Case, Answer]:
        return kind_named(self.source.kind)

    @property
    def space(self) -> Space[Case]:
        return space_of(self.source.kind)

    @property
    def rule(self) -> Rule[Case, Answer]:
        return self.checker.rules[0]

    def examine(self, index: int) -> Json:
        """Return how the rule compares with physics on one generated case, as it is journalled."""
        case = self.source.case(index)
        answer, exact = self._answers(case)
        record: Json = {"index": index, "comparison": self._comparison(case, answer, exact)}
        left_out = [self.kind.checks[field] for field in unchecked(self.kind, answer, exact)]
        return record | ({"not_checked": left_out} if left_out else {})

    def shrink(self, index: int) -> Json | None:
        """Return the smallest case, to be saved, that a disagreement comes down to."""
        case = self.source.case(index)
        # The exact rule is a thousand times cheaper than the engine, so it leads where it can.
        if self._fails_screen(case):
            pinned = self._pinned(self._minimal(case, self._fails_screen))
            if pinned is not None:
                return pinned
        return self._pinned(self._minimal(case, self._fails_engine))

    def unshrunk(self, index: int) -> Json | None:
        return self._pinned(self.source.case(index))

    def settings(self, index: int) -> list[str]:
        """Return the keys under which the rule would be right about a case."""
        case = self.source.case(index)
        return list(dict.fromkeys(self.kind.own_rules.settings(case, self._answers(case)[0])))

    def _answers(self, case: Case) -> tuple[Answer, Answer]:
        """Return what the rule says, and what the exact rule says."""
        mark_activity(self.kind.exact_rule)
        exact = self.kind.exact.screen(case)
        if self.rule.name == self.kind.exact_rule:
            return exact, exact
        mark_activity(self.rule.name)
        return self.rule.screen(case), exact

    def _screened(self, case: Case, answer: Answer, exact: Answer) -> str:
        found = between(self.kind, answer, exact)
        return reviewed(self.kind, case, answer, exact, found) if self.rule.own else found

    def _comparison(self, case: Case, answer: Answer, exact: Answer) -> str:
        kind, screened = self.kind, self._screened(case, answer, exact)
        if answer.does_not_apply or (screened not in kind.faults and not self.simulate_all):
            return screened
        simulations = self.checker.simulations(kind, case)
        found = comparison(kind, case, answer, exact, simulations, self.rule.own)
        return found if found in kind.faults or self.simulate_all else UNCONFIRMED

    def _fails_screen(self, case: Case) -> bool:
        return self._screened(case, *self._answers(case)) in self.kind.faults

    def _fails_engine(self, case: Case) -> bool:
        return self._comparison(case, *self._answers(case)) in self.kind.faults

    def _minimal(self, case: Case, fails: Callable[[Case], bool]) -> Case:
        """Take the first simpler case that still fails, until there is none."""
        grounded = self.grounded and not self.space.in_mid_air(case)

        def still_fails(candidate: Case) -> bool:
            if grounded and self.space.in_mid_air(candidate):
                return False
            try:
                return fails(candidate) and self.space.clear_cut(candidate)
            except RuleFailed:  # Another fault than the one being shrunk.
                return False

        while True:
            simpler = itertools.chain(self.space.smaller(case), self.space.rounder(case))
            if (found := next(filter(still_fails, simpler), None)) is None:
                return case
            case = found

    def _pinned(self, case: Case) -> Json | None:
        """Confirm a case in the engine, and write the physical truth under `expect`."""
        kind, space, rule = self.kind, self.space, self.rule.name
        judged = self.checker(case)
        if rule not in judged.wrong_rules:
            return None
        expect = kind.pin(judged.exact)
        if not judged.agrees(kind.exact_rule):
            pin = {} if rule == kind.exact_rule else {"rules": {kind.exact_rule: expect}}
            expect = kind.pin(judged.exact | judged.truth) | pin
        if self.rule.own and kind.own_rules.conventions:  # So that a mended rule passes it.
            lenient = case.model_copy(update={"allow_conventions": True})
            case = lenient if self._fails_screen(lenient) else case
        name = f"{short_name(rule)}: {judged.comparisons[rule]}"
        return {
            "case": with_keys(case, {"name": name, "expect": expect}).as_data(),
            "fault": judged.comparisons[rule],
            "why": self.checker.wording_of(kind.name).explain(judged, rule),
            "clear": space.clear_cut(case) and not (self.grounded and space.in_mid_air(case)),
        }
