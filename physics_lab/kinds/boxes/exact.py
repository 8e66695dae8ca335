"""What the exact rule, `equilibrium`, says about a stack."""

from collections.abc import Iterable, Sequence
from itertools import chain

from physics_lab.kinds.boxes import naming, road, sampling
from physics_lab.kinds.boxes.answer import (
    NO_TO_YES,
    WORST_FIRST,
    Assumed,
    BoxAnswer,
    ContactForce,
    rounded,
)
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.steps import (
    Step,
    balances,
    doubtful_steps,
    failing_step,
    forces_on,
    standing_part,
    until_a_fall,
)
from rules.stack import critical_angle
from rules.stack.block import block_width

# Degrees from the angle of friction inside which the engine may miss a slide, or imagine one.
SLIDE_RESOLUTION = 1.0

# Share of the least margin so far that a step of a long build must be proved to have. At the very
# margin, the patches that are left have no area, and nothing can be proved on them.
_NEARLY = 0.99


def screened(case: BoxCase) -> BoxAnswer:
    """Return the verdicts alone."""
    return _verdicts([step for each in case.each_way() for step in until_a_fall(each)])


def from_equilibrium(case: BoxCase) -> BoxAnswer:
    each = {name: _under_one_gravity(one) for name, one in case.directions().items()}
    answer = road.combined(each) if each else _under_one_gravity(case)
    if case.noise is not None:
        answer |= sampling.by_rule(case, case.noise, paired=True)
        answer |= BoxAnswer(collapse_probability=rounded(answer.collapse_probability))
    if case.expect is not None and "critical_angle" in case.expect.model_fields_set:
        answer |= critical(case, standing_part(case, answer))
    return answer


def _under_one_gravity(case: BoxCase) -> BoxAnswer:
    """Give what moves and the margin at the weakest step, and the forces and loads at the last."""
    blocks, steps = case.to_blocks(), until_a_fall(case)
    (present, last), (weak, weakest) = steps[-1], _weakest(case, steps)
    gives_way = tuple(weak[i] for i in weakest.gives_way)
    loads = _loads(steps[-1], len(blocks))
    answer = _verdicts(steps) | BoxAnswer(
        settles_by=_most(step.found.settles_by for step in reversed(steps)),
        movements=tuple(
            naming.movement(case, (weak[i] for i in each.blocks), each.how)
            for each in weakest.movements
        ),
        doubt=weakest.doubt,
        friction_needed=_most(step.found.friction_needed for step in reversed(steps)),
        margin=weakest.margin,
        gives_way=gives_way,
        height=min((blocks[i].bottom for i in gives_way), default=None),
        forces=tuple(
            ContactForce(
                lower=None if force.lower is None else present[force.lower],
                upper=present[force.upper],
                point=force.point,
                magnitude=force.magnitude,
                vector=force.vector,
            )
            for force in last.forces
        ),
        loads=None if loads is None else tuple(float(f"{load:.7g}") + 0.0 for load in loads),
    )
    weighed = ((len(step.present), _loads(step, len(blocks))) for step in steps)
    answer |= naming.overloads(case, ((count, each) for count, each in weighed if each))
    answer |= failing_step(case, present if answer.falls is True else None)
    if (seating := case.seating) is not None:
        assumed = Assumed(blocks=seating.moved, shift=seating.shift, turn=seating.turn)
        answer |= BoxAnswer(assumed=assumed)
    if case.leans:
        answer |= BoxAnswer(slides=last.slides)
    return answer


def critical(case: BoxCase, part: Sequence[int]) -> BoxAnswer:
    """Return the least tilt at which a part gives way, whatever the case's own."""
    blocks = case.to_blocks()
    found = critical_angle(
        [blocks[i] for i in part],
        case.step_tolerance(),
        friction=case.friction,
        forces=forces_on(case, part),
        deck=case.deck,
        container=case.container,
    )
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
    steps = (
        balances(one, blocks, doubtful_steps(one, blocks, distance)) for one in case.each_way()
    )
    for _, found in chain.from_iterable(steps):
        if not found.clears(distance, SLIDE_RESOLUTION):
            if not found.clears(-distance, SLIDE_RESOLUTION):
                return False
            near = True
    return near


def _verdicts(steps: list[Step]) -> BoxAnswer:
    """Return the worst that happens at any step."""
    return BoxAnswer(
        stands=min((found.stands for _, found in steps), key=NO_TO_YES.index),
        falls=max((found.falls for _, found in steps), key=NO_TO_YES.index),
        fate=min((found.fate for _, found in steps), key=WORST_FIRST.index),
    )


def _most(figures: Iterable[float | None]) -> float | None:
    """Return the largest, or None as soon as there is a step for which no figure would do."""
    most = 0.0
    for figure in figures:
        if figure is None:
            return None
        most = max(most, figure)
    return most


def _loads(step: Step, count: int) -> list[float] | None:
    if step.found.loads is None:
        return None
    on = dict(zip(step.present, step.found.loads, strict=True))
    return [on.get(i, 0.0) for i in range(count)]


def _weakest(case: BoxCase, steps: list[Step]) -> Step:
    """Return the step with the worst fate and the least margin, computing few margins."""
    fate = _verdicts(steps).fate
    weakest, *others = (step for step in reversed(steps) if step.found.fate == fate)
    if fate == "settles":
        return max([weakest, *others], key=lambda step: step.found.settles_by or 0)
    for step in others:
        weakest = _weaker(weakest, step)
    if fate != "stands" or len(steps) == len(case.steps(len(blocks := case.to_blocks()))):
        return weakest
    # Steps of a long build were only proved to stand. Each new least margin rules out more.
    seen = {len(step.present) for step in steps}
    while True:
        before = weakest
        doubtful = doubtful_steps(case, blocks, _NEARLY * (weakest.found.margin or 0.0))
        for step in balances(case, blocks, (each for each in doubtful if len(each) not in seen)):
            seen.add(len(step.present))
            if (weakest := _weaker(weakest, step)) is not before:
                break
        else:
            return weakest


def _weaker(weakest: Step, step: Step) -> Step:
    least = weakest.found.margin
    return step if least is None or not step.found.clears(least - 1e-5 * abs(least)) else weakest
