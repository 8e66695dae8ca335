"""Why a case fails: an expectation is not met, or a rule that must agree does not."""

import json
from collections.abc import Iterator, Mapping, Sequence

from physics_lab.core.answer import Json
from physics_lab.core.comparison import compare, contradicts, decisive, reviewed
from physics_lab.core.judgement import Judgement
from physics_lab.core.kind import Kind
from physics_lab.core.rule import A, C
from physics_lab.core.wording import Wording
from physics_lab.kinds.registry import witness_named


def comparison(
    kind: Kind[C, A], case: C, answer: A, exact: A, simulations: Mapping[str, A], own: bool = False
) -> str:
    """Compare an answer with the simulations, allowing for each engine's resolution.

    `own` tells that a user's rule gave it.
    """

    def too_close(engine: str) -> bool:
        seen = simulations[engine]
        return kind.too_close(case, exact, seen, witness_named(engine, kind.name).resolution(seen))

    found = compare(kind, answer, exact, simulations, too_close)
    if not own:
        return found
    engine = decisive(kind, simulations)
    return reviewed(kind, case, answer, exact if engine is None else simulations[engine], found)


def failures(
    judged: Judgement[C, A],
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
        for key, value in claim.items():
            if not kind.meets(case, key, value, answer):
                found = json.dumps(answer.json_of(key))
                yield f"Expected {key}: {json.dumps(value)}, but {who} says {found}."

    if case.expect is None and (objection := kind.objection(case)):
        yield objection
    for rule, pin in pins.items():
        if rule in judged.answers and pin:
            yield from unmet(f"{rule} (pinned)", pin, judged.answers[rule])
    if not pins.get(kind.exact_rule):
        yield from unmet(kind.exact_rule, expect, exact)
    if simulation is not None and simulation_pin:
        yield from unmet("the simulation (pinned)", simulation_pin, simulation)
    elif simulation is not None and pins.get(kind.exact_rule):
        # The exact rule is known to be wrong here, so `expect` speaks of the simulation.
        claim = {k: v for k, v in expect.items() if v is not None and simulation.gives(k)}
        claimed = kind.answer_type.model_validate(claim)
        if comparison(kind, case, claimed, exact, judged.simulations) in kind.faults:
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
        other = kind.exact_rule if simulation is None else "the simulation"
        said, seen = wording.verdict(answer), wording.verdict(judged.truth)
        verdicts = f"{rule}:" if said == seen else f'{rule} says "{said}", {other} "{seen}".'
        yield f"{verdicts} {wording.explain(judged, rule)}"

    for figure, grave in judged.differences.items():
        if grave and not simulation_pin and not pins.get(kind.exact_rule):
            yield wording.difference(judged, figure)
