"""Put one case to the rules and the engine, and decide whether it passes."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from physics_lab.core.case import Case
from physics_lab.core.errors import RuleFailed
from physics_lab.core.kind import AGREES, MARGINAL, TOO_CLOSE, Answer, Kind, Simulated
from physics_lab.core.result import Result
from physics_lab.kinds import kind_named
from physics_lab.work.judge import Panel
from physics_lab.work.workers import doing

NO_FAULT = (AGREES, MARGINAL, TOO_CLOSE)


@dataclass(frozen=True)
class Judge:
    """A task for a worker.

    With `record`, results carry the frames of a replay, and with `study`, the costly evidence.
    """

    panel: Panel = field(default_factory=Panel)
    simulate: bool = True
    record: bool = False
    study: bool = False

    def __call__(self, case: Case) -> Result:
        kind = kind_named(case.kind)
        pins = self._pins(case)
        named = self.panel.named.get(kind.name, ())
        shown = [rule for rule in kind.rules if rule not in kind.on_request or rule in pins]
        answers, broken = {}, []
        for rule in dict.fromkeys([*shown, *named]):
            try:
                answers[rule] = self.panel.answer(kind, rule, case)
            except RuleFailed as error:
                broken.append(str(error))
        exact = answers[kind.exact_rule]
        simulated = witness(kind, case, exact, self.record) if self.simulate else None
        simulation, recording = (
            (simulated.answer, simulated.recording) if simulated else (None, None)
        )
        if self.study:
            doing("the study in depth")
            reasoned, measured = kind.study(case, exact, simulation)
            answers[kind.exact_rule] = exact | reasoned
            simulation = simulation and simulation | measured
        rules = {}
        for rule, answer in answers.items():
            comparison = compare(kind, case, answer, exact, simulation)
            rules[rule] = answer | {"agrees": comparison in NO_FAULT, "comparison": comparison}
        result = Result(case, "pass", "", rules, simulation, recording)
        if broken:
            return replace(result, status="error", message=" ".join(broken))
        if failures := list(_failures(kind, result, named, pins)):
            return replace(result, status="fail", message=" ".join(failures))
        close = [
            rule for rule in (kind.exact_rule, *named) if rules[rule]["comparison"] == TOO_CLOSE
        ]
        if close and close[0] not in pins:
            note = "differs from the simulation inside the engine's resolution"
            return replace(result, message=f"Too close to call: {close[0]} {note}.")
        return result

    def _pins(self, case: Case) -> dict[str, Answer]:
        pins: dict[str, Answer] = case.expected().get("rules") or {}
        own = self.panel.own.items()
        return pins | {
            name: pins[pin]
            for name, rule in own
            for pin in pins
            if ":" in pin and rule.answers_to(pin)
        }


def witness(kind: Kind[Any], case: Case, exact: Answer, record: bool = False) -> Simulated:
    """Simulate a case. Only afterwards, if the exact rule differs, look for the reason."""
    doing("the simulation")
    simulated = kind.simulate(case, record)
    if kind.compare(exact, simulated.answer) in NO_FAULT:
        return simulated
    return replace(simulated, answer=simulated.answer | kind.diagnose(case, simulated.answer))


def compare(
    kind: Kind[Any], case: Case, answer: Answer, exact: Answer, simulation: Answer | None
) -> str:
    """Compare an answer with the simulation, or without one, with the exact rule."""
    if simulation is None:
        return kind.compare(answer, exact)
    comparison = kind.compare(answer, simulation)
    if comparison not in NO_FAULT and kind.too_close(case, exact, simulation):
        return TOO_CLOSE
    return comparison


def _failures(
    kind: Kind[Any], result: Result, named: tuple[str, ...], pins: dict[str, Answer]
) -> Iterator[str]:
    case, simulation = result.case, result.simulation
    expect = case.expected()
    expect.pop("rules", None)
    simulation_pin = expect.pop("simulation", None)

    def unmet(who: str, claim: Answer, answer: Answer) -> Iterator[str]:
        for key, value in claim.items():
            if not kind.meets(case, key, value, answer):
                found = json.dumps(answer.get(key))
                yield f"Expected {key}: {json.dumps(value)}, but {who} says {found}."

    for rule, pin in pins.items():
        if rule in result.rules and pin:
            yield from unmet(f"{rule} (pinned)", pin, result.rules[rule])
    if not pins.get(kind.exact_rule):
        yield from unmet(kind.exact_rule, expect, result.exact)
    if simulation is not None and simulation_pin:
        yield from unmet("the simulation (pinned)", simulation_pin, simulation)
    elif simulation is not None and pins.get(kind.exact_rule):
        # The exact rule is known to be wrong here, so `expect` speaks of the simulation.
        claim = {key: value for key, value in expect.items() if key in simulation}
        if compare(kind, case, result.exact | claim, result.exact, simulation) not in NO_FAULT:
            yield from unmet("the simulation", claim, simulation)

    for rule in dict.fromkeys([kind.exact_rule, *named]):
        answer = result.rules[rule]
        if answer["agrees"] or pins.get(rule):
            continue
        # Where the engine is known to part from the exact rule, a rule may side with either.
        if simulation_pin and kind.compare(answer, result.exact) in NO_FAULT:
            continue
        judge = kind.exact_rule if simulation is None else "the simulation"
        verdicts = f'{rule} says "{kind.verdict(answer)}", {judge} "{kind.verdict(result.truth)}".'
        yield f"{verdicts} {kind.explain(case, rule, result)}"
