"""Why a case fails: an expectation is not met, or a rule that must agree does not."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Generic

from physics_lab.core.answer import (
    AGREES,
    DOES_NOT_APPLY,
    ENGINES_DIFFER,
    NOT_CHECKED,
    WRONGLY_MARGINAL,
    Json,
)
from physics_lab.core.comparison import between, compare, contradicts, decisive, reviewed, sure
from physics_lab.core.judgement import Judgement
from physics_lab.core.kind import Kind
from physics_lab.core.rule import A, C
from physics_lab.core.wording import Wording
from physics_lab.kinds.registry import witness_named


class Evidence(Generic[C, A]):
    """What the exact rule and the engines say of one case, against which answers are held."""

    def __init__(self, kind: Kind[C, A], case: C, exact: A, simulations: Mapping[str, A]) -> None:
        self.kind, self.case, self.exact, self.simulations = kind, case, exact, simulations
        self._close: dict[str, bool] = {}
        self._clear: bool | None = None

    def comparison(self, answer: A, own: bool = False) -> str:
        """`own` tells that a user's rule gave the answer."""
        kind, simulations = self.kind, self.simulations
        found = compare(kind, answer, self.exact, simulations, self._too_close, self._is_clear)
        if not own:
            return found
        engine = decisive(kind, simulations)
        decided = engine is not None and sure(kind, simulations[engine])
        truth = simulations[engine] if engine and decided else self.exact
        return reviewed(kind, self.case, answer, truth, found)

    def gaps(self, answers: Mapping[str, A], comparisons: Mapping[str, str]) -> dict[str, str]:
        """Say why each of these rules was not checked, and why each engine checked nothing."""
        kind, found = self.kind, {}
        for rule, answer in answers.items():
            if comparisons[rule] == DOES_NOT_APPLY:
                found[rule] = answer.does_not_apply or ""
            elif comparisons[rule] == ENGINES_DIFFER:
                found["the engines"] = "They differ."
            elif comparisons[rule] == NOT_CHECKED and between(kind, answer, self.exact) != AGREES:
                unverified = kind.own_rules.unverified(self.case, answer)
                found[rule] = unverified or "Its answer has nothing that can be compared."
        for engine, seen in self.simulations.items():
            if why := seen.does_not_apply or kind.unsimulated(seen):
                found[engine] = why
            elif not sure(kind, seen) and self._is_clear():
                found[engine] = "It cannot decide this case."
        if not self.simulations and _speaks_of_the_engine(kind, self.case):
            found["the simulation"] = "What is expected of it was skipped."
        return found

    def _too_close(self, engine: str) -> bool:
        if engine not in self._close:
            seen, witness = self.simulations[engine], witness_named(engine, self.kind.name)
            near = self.kind.too_close(self.case, self.exact, seen, witness.resolution(seen))
            self._close[engine] = near and witness.wavers(self.case, seen)
        return self._close[engine]

    def _is_clear(self) -> bool:
        if self._clear is None:
            self._clear = sure(self.kind, self.exact) and self.kind.clear_cut(self.case)
        return self._clear


def _speaks_of_the_engine(kind: Kind[C, A], case: C) -> bool:
    """Where the exact rule is pinned, the rest of `expect` is about the simulation."""
    expect = case.expected()
    pinned = (expect.pop("rules", None) or {}).get(kind.exact_rule)
    return bool(expect if pinned else expect.get("simulation"))


def failures(
    judged: Judgement[C, A],
    evidence: Evidence[C, A],
    required: Sequence[str],
    pins: Mapping[str, Json],
    wording: Wording[C, A],
) -> Iterator[str]:
    """Yield a sentence for each. `required` names the rules that must agree."""
    kind, case, exact, simulation = judged.kind, judged.case, judged.exact, judged.simulation
    expect = case.expected()
    expect.pop("rules", None)
    simulation_pin = expect.pop("simulation", None)

    def unmet(who: str, claim: Json, answer: A) -> Iterator[str]:
        if answer.does_not_apply:
            yield f"Expected an answer, but {who} gives none: {answer.does_not_apply}"
            return
        for key, value in claim.items():
            if not kind.meets(case, key, value, answer):
                found = json.dumps(answer.json_of(key))
                yield f"Expected {key}: {json.dumps(value)}, but {who} says {found}."

    if case.expect is None and (objection := kind.objection(case)):
        yield objection
    for rule, pin in pins.items():
        if rule not in judged.answers:
            yield f"{rule} is pinned, but did not run. Name it as a rule, or delete the pin."
        elif pin:
            yield from unmet(f"{rule} (pinned)", pin, judged.answers[rule])
    if expect and not pins.get(kind.exact_rule):
        yield from unmet(kind.exact_rule, expect, exact)
    yield from kind.breaches(case, exact, simulation)
    if simulation is not None and simulation_pin and not simulation.does_not_apply:
        yield from unmet("the simulation (pinned)", simulation_pin, simulation)
    elif simulation is not None and pins.get(kind.exact_rule):
        # The exact rule is known to be wrong here, so `expect` speaks of the simulation.
        claim = {k: v for k, v in expect.items() if v is not None and simulation.gives(k)}
        if claim and evidence.comparison(kind.answer_type.model_validate(claim)) in kind.faults:
            yield from unmet("the simulation", claim, simulation)

    for rule in required:
        answer = judged.answers[rule]
        convention = judged.comparisons[rule] in kind.own_rules.conventions
        if convention and not case.allow_conventions and not pins.get(rule):
            stated = {key: value for key, value in expect.items() if answer.gives(key)}
            if sentences := list(unmet(rule, stated, answer)):
                remedy = "To accept it, add 'allow_conventions: true' to the case."
                yield f"{sentences[0]} That is a convention ({judged.comparisons[rule]}). {remedy}"
        if judged.agrees(rule) or pins.get(rule):
            continue
        # Where the engine is known to part from the exact rule, a rule may side with either.
        audited = judged.comparisons[rule] in kind.rare_faults
        if simulation_pin and not audited and not contradicts(kind, answer, exact):
            continue
        other, truth = "the simulation", judged.truth
        if simulation is None or not sure(kind, simulation):
            other, truth = kind.exact_rule, exact
        said, seen = wording.verdict(answer), wording.verdict(truth)
        verdicts = f"{rule}:" if said == seen else f'{rule} says "{said}", {other} "{seen}".'
        yield f"{verdicts} {reason(judged, rule, wording)}"

    for figure, grave in judged.differences.items():
        if (grave or figure in expect) and not simulation_pin and not pins.get(kind.exact_rule):
            yield wording.difference(judged, figure)


def reason(judged: Judgement[C, A], rule: str, wording: Wording[C, A]) -> str:
    """Say in a sentence or two why a rule is wrong."""
    if judged.comparisons[rule] == WRONGLY_MARGINAL:
        return f'It gives no verdict, though "{wording.verdict(judged.exact)}" is clear here.'
    return judged.reasons.get(rule) or wording.explain(judged, rule)
