"""A sweep's tasks: try a rule on one case, shrink a case that it fails, and find its opposite."""

import itertools
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from physics_lab.core.answer import AGREES, NOT_COMPARED, Answer, Json
from physics_lab.core.case import Case
from physics_lab.core.comparison import contradicts, unchecked
from physics_lab.core.errors import InputError, RuleFailed
from physics_lab.core.judgement import AnyJudgement
from physics_lab.core.kind import Kind
from physics_lab.core.own_rules import Flaw
from physics_lab.core.rule import Rule
from physics_lab.core.space import Space
from physics_lab.kinds.registry import kind_named, space_of
from physics_lab.scenario.cases import with_keys
from physics_lab.work.checker import Checker
from physics_lab.work.conclusion import MOST_SAMPLES
from physics_lab.work.failures import Evidence, reason
from physics_lab.work.sweeping.source import Source
from physics_lab.work.workers import mark_activity

# The rule differs from the exact rule, but the engine does not bear that out.
UNCONFIRMED = "unconfirmed"

_SEARCHED = 200  # Generated cases among which an opposite is sought, if there is none nearby.

Test = Callable[[Case], bool]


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
        kind, case = self.kind, self.source.case(index)
        answer, screen = self._screened(case)
        evidence, (comparison, *others) = self._confirmed(answer, screen)
        gaps = {}
        if comparison in NOT_COMPARED:
            gaps = evidence.gaps({self.rule.name: answer}, {self.rule.name: comparison})
        sampled = self.rule.own and not answer.does_not_apply and index < MOST_SAMPLES
        extras = {
            "also": others,
            "not_checked": [kind.checks[field] for field in unchecked(kind, answer, screen.exact)],
            "why": next(iter(gaps.values()), ""),
            "sample": sampled and kind.own_rules.sample(case, answer),
        }
        return {"index": index, "comparison": comparison} | {k: v for k, v in extras.items() if v}

    def shrink(self, catch: tuple[int, str], unseen: Collection[str]) -> list[Json]:
        """Return the smallest case, to be saved, to which one case comes down with one fault.

        A fault that no generated case has shown may show on the way. It gets an example of its own.
        """
        met: dict[str, Case] = {}
        found = [self._shrunk(self.source.case(catch[0]), catch[1], met)]
        found += [self._shrunk(met[fault], fault, {}) for fault in unseen if fault in met]
        return list(filter(None, found))

    def unshrunk(self, catch: tuple[int, str]) -> list[Json]:
        return list(filter(None, [self._example(self.source.case(catch[0]), catch[1])]))

    def exemplify(self, flaw: Flaw[Any]) -> Json | None:
        """Return the plainest case, to be saved, in which a flaw makes the rule fail."""
        rule = self.rule.name
        for judged in map(self.checker, flaw.examples):
            if rule in judged.wrong_rules:
                why = reason(judged, rule, self.checker.wording_of(self.kind.name))
                found = {"fault": flaw.fault, "why": f"{flaw.why} {why}", "clear": True}
                return {"case": self._pinned(judged)} | found
        return None

    def opposite(self, example: tuple[Case, str]) -> Json | None:
        """Return the nearest case with the other answer, so that no constant rule passes both."""
        kind, (case, fault) = self.kind, example
        exact, field = kind.exact.screen(case), kind.pinned[0]
        faulty = [name for name, each in kind.checks.items() if each == fault]

        def opposed(candidate: Case) -> bool:
            other = kind.exact.screen(candidate)
            same = kind.pin(exact).get(field)
            return (
                contradicts(kind, other, exact)
                and kind.pin(other).get(field, same) != same
                and all(other.json_of(name) != exact.json_of(name) for name in faulty)
            )

        fit = partial(self._fit, opposed, case, self.grounded)
        generated = map(self.source.case, range(self.source.available(_SEARCHED)))
        distant = (each for each in generated if self._fit(opposed, each, self.grounded, each))
        unaided = replace(self.checker, rules=())
        for found in itertools.chain(
            filter(fit, self.space.nearby(case)), (self._minimal(c, opposed) for c in distant)
        ):
            lenient = {"allow_conventions": True} if case.allow_conventions else {}
            judged = unaided(found.model_copy(update=lenient))
            if judged.comparisons[kind.exact_rule] == AGREES and not kind.objection(found):
                return self._pinned(judged)
        return None

    def settings(self, index: int) -> list[str]:
        """Return the keys under which the rule would be right about a case."""
        case = self.source.case(index)
        return list(dict.fromkeys(self.kind.own_rules.settings(case, self._screened(case)[0])))

    def _screened(self, case: Case) -> tuple[Answer, Evidence[Case, Answer]]:
        """Return what the rule says, and what the exact rule says without an engine."""
        mark_activity(self.kind.exact_rule)
        screen = Evidence(self.kind, case, self.kind.exact.screen(case), {})
        if self.rule.name == self.kind.exact_rule:
            return screen.exact, screen
        mark_activity(self.rule.name)
        return self.rule.screen(case), screen

    def _confirmed(
        self, answer: Answer, screen: Evidence[Case, Answer]
    ) -> tuple[Evidence[Case, Answer], list[str]]:
        """Put a case to the engines if need be. Return all the evidence, and the comparisons."""
        kind, case = self.kind, screen.case
        found = list(self._comparisons(answer, screen))
        if answer.does_not_apply or (found[0] not in kind.faults and not self.simulate_all):
            return screen, found
        evidence = Evidence(kind, case, screen.exact, self.checker.simulations(kind, case))
        found = list(self._comparisons(answer, evidence))
        return evidence, found if found[0] in kind.faults or self.simulate_all else [UNCONFIRMED]

    def _comparisons(self, answer: Answer, evidence: Evidence[Case, Answer]) -> dict[str, Answer]:
        """Return the comparison, then each fault that it hides, with the answer that shows it."""
        kind, own = self.kind, self.rule.own
        sides = {kind.checks[field]: field for field in kind.own_rules.side_fields}
        found = {(last := evidence.comparison(answer, own)): answer}
        while last in kind.faults and last in sides:
            answer = answer.without(sides.pop(last))
            if (last := evidence.comparison(answer, own)) in kind.faults:
                found.setdefault(last, answer)
        return found

    def _shrunk(self, case: Case, fault: str, met: dict[str, Case]) -> Json | None:
        """`met` gains a case for each other fault that a smaller case has."""

        def screened(case: Case) -> bool:
            faults = self._comparisons(*self._screened(case)).keys() & self.kind.faults
            if (others := faults - {fault, *met}) and self.space.clear_cut(case):
                met.update(dict.fromkeys(others, case))
            return fault in faults

        def confirmed(case: Case) -> bool:
            return fault in self._confirmed(*self._screened(case))[1]

        # The exact rule is a thousand times cheaper than the engine, so it leads where it can.
        if screened(case) and (pinned := self._example(self._minimal(case, screened), fault)):
            return pinned
        return self._example(self._minimal(case, confirmed), fault) if confirmed(case) else None

    def _minimal(self, case: Case, test: Test) -> Case:
        """Take the first simpler case that passes the test, until there is none."""

        def first(grounded: bool) -> Case | None:
            simpler = itertools.chain(self.space.smaller(case), self.space.rounder(case))
            return next(filter(partial(self._fit, test, case, grounded), simpler), None)

        while True:
            found = first(self.grounded)
            if found is None and self.grounded and self.space.in_mid_air(case):
                found = first(False)
            if found is None:
                return case
            case = found

    def _fit(self, test: Test, origin: Case, grounded: bool, candidate: Case) -> bool:
        """Tell whether a case that was made from another passes a test, and is fit to be saved."""
        space = self.space
        try:
            candidate.prepare()
            if not space.keeps_to(candidate, origin, self.source.game):
                return False
            if grounded and space.in_mid_air(candidate):
                return False
            return test(candidate) and space.clear_cut(candidate)
        except (InputError, RuleFailed):  # It cannot be judged, or the rule has another fault.
            return False

    def _example(self, case: Case, fault: str) -> Json | None:
        """Confirm a fault in the engine, and explain it."""
        kind, space, rule = self.kind, self.space, self.rule.name
        judged = self.checker(case)
        if rule not in judged.answers:
            return None
        evidence = Evidence(kind, case, judged.exact, judged.simulations)
        if (answer := self._comparisons(judged.answers[rule], evidence).get(fault)) is None:
            return None
        alone = replace(
            judged,
            answers={**judged.answers, rule: answer},
            comparisons={**judged.comparisons, rule: fault},
        )
        if self.rule.own and kind.own_rules.conventions:  # So that a mended rule passes it.
            lenient = case.model_copy(update={"allow_conventions": True})
            if fault in self._comparisons(*self._screened(lenient)):
                judged = replace(judged, case=lenient)
        return {
            "case": self._pinned(judged),
            "fault": fault,
            "why": reason(alone, rule, self.checker.wording_of(kind.name)),
            "clear": space.clear_cut(case) and not (self.grounded and space.in_mid_air(case)),
        }

    def _pinned(self, judged: AnyJudgement) -> Json:
        """Write the physical truth under `expect`, and a name that says nothing of any rule."""
        kind, truth = self.kind, judged.exact
        expect = kind.pin(truth)
        if not judged.agrees(kind.exact_rule):
            pin = {} if self.rule.name == kind.exact_rule else {"rules": {kind.exact_rule: expect}}
            expect, truth = kind.pin(truth | judged.truth) | pin, judged.truth
        verdict = self.checker.wording_of(kind.name).verdict(truth)
        name = f"{self.space.sized(judged.case)}: {verdict}"
        return with_keys(judged.case, {"name": name, "expect": expect}).as_data()
