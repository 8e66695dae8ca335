"""What the exact rule, `equilibrium`, says about a stack."""

from collections.abc import Sequence

from physics_lab.kinds.boxes import sampling
from physics_lab.kinds.boxes.answer import BoxAnswer, ContactForce, rounded
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.steps import Step, balances, failing_step, standing_part
from rules.stack import critical_angle
from rules.stack.block import block_width
from rules.stack.verdict import Stands

# Degrees from the angle of friction inside which the engine may miss a slide, or imagine one.
SLIDE_RESOLUTION = 1.0


def screened(case: BoxCase) -> BoxAnswer:
    """Return the verdict alone."""
    stands: Stands = True
    for _, found in balances(case, case.to_blocks()):
        if found.stands is False:
            return BoxAnswer(stands=False)
        stands = found.stands if stands is True else stands
    return BoxAnswer(stands=stands)


def from_equilibrium(case: BoxCase) -> BoxAnswer:
    """Give the margin of the weakest step, and the forces and loads of the last."""
    blocks = case.to_blocks()
    steps = []
    for step in balances(case, blocks):
        steps.append(step)
        if step.found.stands is False:
            break
    (present, last), (weak, weakest) = steps[-1], _weakest(steps)
    gives_way = tuple(weak[i] for i in weakest.gives_way)
    on = None if last.loads is None else dict(zip(present, last.loads, strict=True))
    loads = None if on is None else [on.get(i, 0.0) for i in range(len(blocks))]
    answer = BoxAnswer(
        stands=weakest.stands,
        margin=weakest.margin,
        gives_way=gives_way,
        height=min((blocks[i].bottom for i in gives_way), default=None),
        forces=tuple(
            ContactForce(
                lower=None if force.lower is None else present[force.lower],
                upper=present[force.upper],
                point=force.point,
                magnitude=force.magnitude,
            )
            for force in last.forces
        ),
        loads=None if loads is None else tuple(float(f"{load:.7g}") + 0.0 for load in loads),
        overloaded=case.overloaded(loads or []),
    )
    answer |= failing_step(case, present if last.stands is False else None)
    if case.leans:
        answer |= BoxAnswer(slides=last.slides)
    if case.noise is not None:
        answer |= sampling.by_rule(case, case.noise)
        answer |= BoxAnswer(collapse_probability=rounded(answer.collapse_probability))
    if case.expect is not None and "critical_angle" in case.expect.model_fields_set:
        answer |= critical(case, standing_part(case, answer))
    return answer


def critical(case: BoxCase, part: Sequence[int]) -> BoxAnswer:
    """Return the least tilt at which a part gives way, whatever the case's own."""
    blocks = case.to_blocks()
    found = critical_angle([blocks[i] for i in part], case.step_tolerance(), friction=case.friction)
    if found is None:
        return BoxAnswer(critical_angle=None, critical_direction=None, critical_mode=None)
    return BoxAnswer(
        critical_angle=round(found.angle, 3),
        critical_direction=found.direction,
        critical_mode=found.mode,
    )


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


def _weakest(steps: list[Step]) -> Step:
    """Return the step with the least margin, computing as few margins as it can."""
    weakest = steps[-1]
    if weakest.found.stands is not False:
        for step in reversed(steps[:-1]):
            least = weakest.found.margin
            if least is None or not step.found.clears(least - 1e-5 * abs(least)):
                weakest = step
    return weakest
