"""What the rules say about a stack of boxes, as answers."""

import reprlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from physics_lab.core.kind import Answer, BadAnswer
from physics_lab.kinds.boxes import sampling
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.steps import Stage, balances, failing_step, through_stages
from rules.stack import Block, Verdict, area, critical_angle
from rules.stack.area import REQUIRED_SHARE
from rules.stack.block import block_width

Rule = Callable[[Sequence[Block], float | None], Verdict]

# Degrees from the angle of friction inside which the engine may miss a slide, or imagine one.
SLIDE_RESOLUTION = 1.0


def from_verdict(rule: Rule, case: BoxCase) -> Answer:
    return tidy(through_stages(partial(_verdict, rule), case))


def from_area(case: BoxCase) -> Answer:
    answer = from_verdict(area, case)
    share = None if answer["margin"] is None else answer["margin"] + REQUIRED_SHARE
    return answer | tidy({"supported": share})


def from_learned(case: BoxCase) -> Answer:
    from physics_lab.kinds.boxes.weights import chosen_network
    from rules.stack.learned import learned

    def guess(blocks: list[Block], tolerance: float | None) -> Answer:
        found = learned(blocks, tolerance, chosen_network())
        return {"stands": found.stands, "probability": round(found.probability, 4)}

    return through_stages(guess, case)


def from_function(function: Callable[..., object], case: BoxCase) -> Answer:
    return through_stages(lambda blocks, _: _returned(function(blocks)), case)


def screened(case: BoxCase) -> Answer:
    """Return the exact rule's verdict alone."""
    stands: object = True
    for _, found in balances(case, case.to_blocks()):
        if found.stands is False:
            return {"stands": False}
        stands = found.stands if stands is True else stands
    return {"stands": stands}


def from_equilibrium(case: BoxCase) -> Answer:
    """Give the margin of the weakest stage, and the forces and loads of the last."""
    blocks = case.to_blocks()
    stages = []
    for stage in balances(case, blocks):
        stages.append(stage)
        if stage.found.stands is False:
            break
    (present, last), (weak, weakest) = stages[-1], _weakest(stages)
    gives_way = [weak[i] for i in weakest.gives_way]
    on = None if last.loads is None else dict(zip(present, last.loads, strict=True))
    loads = None if on is None else [on.get(i, 0.0) for i in range(len(blocks))]
    answer: Answer = {
        "stands": weakest.stands,
        "margin": weakest.margin,
        "gives_way": gives_way,
        "height": min((blocks[i].bottom for i in gives_way), default=None),
        "forces": [
            vars(force)
            | {"lower": None if force.lower is None else present[force.lower]}
            | {"upper": present[force.upper]}
            for force in last.forces
        ],
        "loads": loads and [float(f"{load:.7g}") for load in loads],
        "overloaded": case.overloaded(loads or []),
    }
    answer |= failing_step(case, present if last.stands is False else None)
    if case.leans:
        answer["slides"] = last.slides
    if case.noise is not None:
        answer |= sampling.by_rule(case, case.noise)
    if case.expect is not None and "critical_angle" in case.expect.model_fields_set:
        answer |= critical(case, answer)
    return tidy(answer)


def standing_part(case: BoxCase, exact: Answer) -> Sequence[int]:
    """Return the blocks that are left in the end, or those placed before a build fails."""
    if exact.get("dragged"):
        return []
    step = exact.get("failing_step")
    return range(step - 1) if step else case.stages(len(case.to_blocks()))[-1]


def critical(case: BoxCase, exact: Answer) -> Answer:
    """Return the least tilt at which the standing part gives way, whatever the case's own."""
    blocks = case.to_blocks()
    part = [blocks[i] for i in standing_part(case, exact)]
    found = critical_angle(part, case.stage_tolerance(), friction=case.friction)
    return {
        "critical_angle": found and round(found.angle, 3),
        "critical_direction": found and found.direction,
        "critical_mode": found and found.mode,
    }


def near_edge(case: BoxCase, widths: float) -> bool:
    """Tell whether |margin| is under so many block widths, or the stack is about to slide."""
    blocks = case.to_blocks()
    distance, near = widths * block_width(blocks), False
    for _, found in balances(case, blocks):
        if not found.clears(distance, SLIDE_RESOLUTION):
            if not found.clears(-distance, SLIDE_RESOLUTION):
                return False
            near = True
    return near


def tidy(answer: Answer) -> Answer:
    """Return an answer with lists for tuples, and without the last digits of rounding error."""

    def plain(value: Any) -> Any:
        if isinstance(value, float):
            return float(f"{value:.10g}") + 0.0
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items()}
        return [plain(item) for item in value] if isinstance(value, list | tuple) else value

    return {key: plain(value) for key, value in answer.items()}


def _weakest(stages: list[Stage]) -> Stage:
    """Return the stage with the least margin, computing as few margins as it can."""
    weakest = stages[-1]
    if weakest.found.stands is not False:
        for stage in reversed(stages[:-1]):
            least = weakest.found.margin
            if least is None or not stage.found.clears(least - 1e-5 * abs(least)):
                weakest = stage
    return weakest


def _verdict(rule: Rule, blocks: list[Block], tolerance: float | None) -> Answer:
    verdict = rule(blocks, tolerance)
    answer: Answer = {
        "stands": verdict.stands,
        "margin": verdict.margin,
        "gives_way": verdict.gives_way,
    }
    if verdict.centre is not None:
        answer |= {"centre": verdict.centre, "polygon": verdict.polygon, "height": verdict.height}
    return answer


def _returned(returned: object) -> Answer:
    stands = getattr(returned, "stands", returned)  # A rule may hand on a built-in's verdict.
    if type(stands).__module__ == "numpy" and getattr(stands, "shape", None) == ():
        stands = stands.item()  # type: ignore[attr-defined]
    if isinstance(stands, bool) or (isinstance(stands, str) and stands == "marginal"):
        return {"stands": stands}
    found = f"{type(returned).__name__} {reprlib.repr(returned)}"
    raise BadAnswer(f"returned the wrong type: {found}. It must return a bool, True or False.")
