"""What the exact rule, `equilibrium`, says about a stack."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain

from physics_lab.core.rule import Rule
from physics_lab.kinds.boxes import naming, road, sampling
from physics_lab.kinds.boxes.answer import Assumed, BoxAnswer, ContactForce, rounded
from physics_lab.kinds.boxes.case import B, BoxCase
from physics_lab.kinds.boxes.steps import (
    Step,
    balances,
    doubtful_steps,
    failing_step,
    scene_of,
    standing_part,
    until_a_fall,
)
from rules.stack import Equilibrium
from rules.stack.block import block_width
from rules.stack.critical import weakest_pile
from rules.stack.verdict import largest, worst_of

# Degrees from the angle of friction inside which the engine may miss a slide, or imagine one.
SLIDE_RESOLUTION = 1.0

# Share of the least margin so far that a step of a long build must be proved to have. At the very
# margin, the patches that are left have no area, and nothing can be proved on them.
_NEARLY = 0.99


@dataclass(frozen=True)
class Exact(Rule[B, BoxAnswer]):
    name = "equilibrium"
    kinds: tuple[str, ...]
    with_hand: Callable[[B, BoxAnswer], BoxAnswer]  # Adds what the kind knows of a pull or a probe.

    def answer(self, case: B) -> BoxAnswer:
        return self.with_hand(case, from_equilibrium(case))

    def screen(self, case: B, explained: bool = False) -> BoxAnswer:
        return self.with_hand(case, _explained(case) if explained else screened(case))


def screened(case: BoxCase) -> BoxAnswer:
    """Return the verdicts alone."""
    steps: list[Step] = []
    for each in case.each_way():
        if not steps or steps[-1].found.falls is not True:
            steps += until_a_fall(each)
    return _verdicts(steps)


def from_equilibrium(case: BoxCase) -> BoxAnswer:
    each = {name: _under_one_gravity(one) for name, one in case.directions().items()}
    answer = road.combined(each) if each else _under_one_gravity(case)
    if case.noise is not None:
        answer |= sampling.by_rule(case, case.noise, paired=True)
        answer |= BoxAnswer(collapse_probability=rounded(answer.collapse_probability))
    if case.expect is not None and "critical_angle" in case.expect.model_fields_set:
        answer |= critical(case, standing_part(case, answer))
    return answer


def _explained(case: BoxCase) -> BoxAnswer:
    """Leave out the margin, the forces and the loads, unless the case has some use for them."""
    asked = case.expected().keys() - {"stands", "falls"}
    if asked or case.leans or case.build or case.noise or case.load_limits() or case.pull_path():
        return from_equilibrium(case)
    steps = until_a_fall(case)
    found = steps[-1].found
    answer = _events(case, steps, found)
    if found.stands is False and not any(each.how == "slides" for each in answer.movements):
        return answer
    return answer | BoxAnswer(friction_needed=found.friction_needed)


def _under_one_gravity(case: BoxCase) -> BoxAnswer:
    """Give what moves and the margin at the weakest step, and the forces and loads at the last."""
    steps = until_a_fall(case)
    last, weakest = steps[-1].found, _weakest(case, steps).found
    weighed = ((len(present), found.loads) for present, found in steps if found.loads)
    answer = _events(case, steps, weakest) | BoxAnswer(
        friction_needed=largest(step.found.friction_needed for step in reversed(steps)),
        margin=weakest.margin,
        forces=tuple(ContactForce.model_validate(f, from_attributes=True) for f in last.forces),
        loads=_figures(last.loads),
        side_loads=_figures(last.side_loads),
    )
    answer |= naming.overloads(case, weighed)
    return answer | BoxAnswer(slides=last.slides) if case.leans else answer


def _events(case: BoxCase, steps: list[Step], weakest: Equilibrium) -> BoxAnswer:
    """Return the verdicts, and what moves."""
    blocks = case.to_blocks()
    answer = _verdicts(steps) | BoxAnswer(
        settles_by=largest(step.found.settles_by for step in reversed(steps)),
        movements=tuple(naming.movement(case, each.blocks, each.how) for each in weakest.movements),
        doubt=weakest.doubt,
        gives_way=weakest.gives_way,
        height=min((blocks[i].bottom for i in weakest.gives_way), default=None),
    )
    if weakest.fate != "stands":
        answer |= BoxAnswer(settle_limit=weakest.settle_limit, shifts_by=weakest.shifts_by)
    if (snapping := case.snapping) is not None:
        assumed = Assumed(blocks=snapping.moved, shift=snapping.shift, turn=snapping.turn)
        answer |= BoxAnswer(assumed=assumed)
    return failing_step(case, answer, steps[-1].present if answer.falls is True else None)


def critical(case: BoxCase, part: Sequence[int]) -> BoxAnswer:
    """Return the least tilt at which a part gives way, whatever the case's own."""
    found = weakest_pile(scene_of(case, case.to_blocks()), set(part))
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
    verdict = worst_of([found.verdict for _, found in steps])
    return BoxAnswer(stands=verdict.stands, falls=verdict.falls, fate=verdict.fate)


def _figures(loads: Sequence[float] | None) -> tuple[float, ...] | None:
    return None if loads is None else tuple(float(f"{load:.7g}") + 0.0 for load in loads)


def _weakest(case: BoxCase, steps: list[Step]) -> Step:
    """Return the step with the worst fate and the least margin, computing few margins."""
    fate = _verdicts(steps).fate  # Some step has it.
    weakest, *others = (step for step in reversed(steps) if step.found.fate == fate)
    if fate == "settles":
        return max([weakest, *others], key=lambda step: step.found.settles_by or 0)
    for step in others:
        weakest = _weaker(weakest, step)
    if fate != "stands" or len(steps) >= len(case.steps(len(blocks := case.to_blocks()))):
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
