"""What the exact rule adds for a stack or a tower from which a block is pulled."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from physics_lab.core.answer import MARGINAL
from physics_lab.core.phrases import number
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase, PullPath
from physics_lab.kinds.boxes.fields import MAX_FRICTION
from physics_lab.kinds.boxes.naming import movement
from physics_lab.kinds.boxes.steps import balances
from rules.bodies import SteadyForce
from rules.stack import equilibrium
from rules.stack.block import Block, Solid, block_width, friction_between, rigid_parts
from rules.stack.verdict import Force

# Share by which the friction on the block may differ from its estimate, since the load shifts as
# the rest leans. A fate or a distance that hangs on that is marginal.
DOUBT = 0.2

DRAGGED = 0.1  # Block widths, from which a block has been dragged along.
ALIKE = 0.3  # Share by which two figures for that distance may differ.

# Block widths. Blocks that are dragged farther may meet their neighbours' sides, or tilt off an
# edge, and the rule follows neither.
_FOLLOWED = 0.5

_FALLS = BoxAnswer(
    stands=False,
    falls=True,
    fate="falls",
    dragged=True,
    settles_by=None,
    forces=(),
    loads=None,
    overloaded=(),
    overloads=(),
)

# Given the hand's force in weights of the block, returns what that tips, if anything.
Tipping = Callable[[float], BoxAnswer | None]


def with_pull(case: BoxCase, answer: BoxAnswer) -> BoxAnswer:
    """Add the pull itself to an answer on a stack before and after."""
    if (path := case.pull_path()) is None:
        return answer
    blocks = case.to_blocks()
    boxes = [block for block in blocks if isinstance(block, Block) and not block.group]
    found = len(boxes) == len(blocks) and drawn_out(case, answer, boxes, case.touch(blocks))
    return unless_tipped(found or _estimate(case, answer, path), lambda f: _tips(case, path, f))


def drawn_out(
    case: BoxCase, answer: BoxAnswer, blocks: Sequence[Block], reach: float
) -> BoxAnswer | None:
    """Follow the pull among upright boxes. Return None if upright forces do not hold them."""
    from rules.jenga.dragging import Drawn, Pull, Puller  # SciPy is slow to import.
    from rules.jenga.resting import rest_of

    path, width = case.pull_path(), block_width(blocks)
    if path is None or (rest := rest_of(blocks, reach, case.deck)) is None:
        return None
    pull, hand = Pull(*path), Puller(case.friction, reach, case.deck)
    answer |= BoxAnswer(pull_force=float(f"{hand.slip(rest, pull).force:.5g}"), dragged=False)
    rough = replace(hand, grip=1 + DOUBT).draw(rest, pull)
    if rough.moved < DRAGGED * width and not rough.fell:
        return answer | BoxAnswer(drags=False, moved=_length(rough.moved))
    runs = [replace(hand, grip=1 - DOUBT).draw(rest, pull), hand.draw(rest, pull), rough]
    least, most = min(run.moved for run in runs), max(run.moved for run in runs)
    if most < DRAGGED * width:
        answer |= BoxAnswer(drags=False)
    elif least >= DRAGGED * width and math.isclose(least, most, rel_tol=ALIKE):
        answer |= BoxAnswer(drags=True)
    else:
        answer |= BoxAnswer(drags=MARGINAL)
    followed = not any(run.jostles(pull.block, DRAGGED * width) for run in runs)
    if answer.drags is True and not followed:
        answer |= BoxAnswer(drags=MARGINAL)
    if answer.drags != MARGINAL and not any(run.fell for run in runs):
        answer |= BoxAnswer(moved=_length(runs[1].moved))
    if answer.falls is True:
        return answer

    def falls(run: Drawn) -> bool:
        left = [block for i, block in enumerate(run.blocks) if i != pull.block]
        return run.fell or (bool(left) and rest_of(left, reach, case.deck) is None)

    if answer.stands is True and followed and all(map(falls, runs)) and least >= DRAGGED * width:
        pairs = enumerate(zip(blocks, runs[1].blocks, strict=True))
        gone = [i for i, (a, b) in pairs if a is not b and i != pull.block]
        low = min(blocks[i].bottom for i in gone)
        lowest = movement(case, (i for i in gone if blocks[i].bottom <= low + reach), "slides")
        told = BoxAnswer(gives_way=tuple(gone), height=low, movements=(lowest,), margin=None)
        return answer | told | _FALLS
    if any(map(falls, runs[:2])) or runs[1].moved > _FOLLOWED * width:
        far = number(runs[1].moved, 2)
        return unsure(answer, f"the block drags others by about {far}, which may bring them down")
    return answer


def unless_tipped(answer: BoxAnswer, tipping: Tipping) -> BoxAnswer:
    force = answer.pull_force
    if not force or answer.falls is True or (rough := tipping(force * (1 + DOUBT))) is None:
        return answer
    answer |= (tipping(force) or rough) | BoxAnswer(settles_by=None)
    if tipping(force * (1 - DOUBT)) is None:
        return unsure(answer, "a little more force than the estimate would tip it")
    return answer | _FALLS | BoxAnswer(doubt=None)


def _estimate(case: BoxCase, answer: BoxAnswer, path: PullPath) -> BoxAnswer:
    """Among other shapes, add up the friction on the block's faces, and follow nothing."""
    blocks, pulled = case.to_blocks(), path[0]
    before = next(balances(case, blocks, [range(len(blocks))])).found
    if before.falls is True:
        return answer | BoxAnswer(pull_force=None, dragged=False)
    own = [force for force in before.forces if pulled in (force.lower, force.upper)]
    riders = _riders(before.forces, pulled, blocks)
    total = math.fsum(
        math.hypot(*force.vector)
        * friction_between(
            None if force.lower is None else blocks[force.lower], blocks[force.upper], case.friction
        )
        for force in own
        if force.upper not in riders
    )
    answer |= BoxAnswer(pull_force=float(f"{total / blocks[pulled].mass:.5g}"), dragged=False)
    others = {force.lower if force.upper == pulled else force.upper for force in own}
    if all(other is None or blocks[other].fixed for other in others):
        return answer | BoxAnswer(drags=False, moved=0.0)
    answer |= BoxAnswer(drags=MARGINAL)
    doubt = "what a pull drags along is worked out only for separate, upright boxes"
    return answer if answer.falls is True else unsure(answer, doubt)


def _riders(forces: Sequence[Force], pulled: int, blocks: Sequence[Solid]) -> set[int]:
    """Return the blocks that only the pulled one holds up. They go with it, and do not rub."""
    pairs = [
        {force.lower, force.upper} for force in forces if pulled not in (force.lower, force.upper)
    ]
    pairs += [set(part) for part in rigid_parts(blocks)]
    held: set[int | None] = {None, *(i for i, block in enumerate(blocks) if block.fixed)}
    while grown := [pair for pair in pairs if pair & held and not pair <= held]:
        held.update(*grown)
    return {i for i in range(len(blocks)) if i not in held and i != pulled}


def _tips(case: BoxCase, path: PullPath, weights: float) -> BoxAnswer | None:
    """Push the block with the hand's force while nothing can slide, and see whether others go."""
    pulled, (x, y), _ = path
    blocks = [replace(block, friction=None) for block in case.to_blocks()]
    force = weights * blocks[pulled].mass
    found = equilibrium(
        blocks,
        case.tolerance,
        friction=MAX_FRICTION,
        forces=[SteadyForce(pulled, (force * x, force * y, 0.0), blocks[pulled].centre_of_mass)],
        deck=case.deck,
        container=case.container,
    )
    others = [i for i in found.gives_way if i != pulled]
    if found.falls is not True or not others:
        return None
    low = min(blocks[i].bottom for i in found.gives_way)
    lowest = movement(case, (i for i in found.gives_way if blocks[i].bottom == low), "tips")
    return BoxAnswer(
        margin=found.margin, gives_way=found.gives_way, height=low, movements=(lowest,)
    )


def unsure(answer: BoxAnswer, doubt: str) -> BoxAnswer:
    return answer | BoxAnswer(stands=MARGINAL, falls=MARGINAL, fate=MARGINAL, doubt=doubt)


def _length(moved: float) -> float:
    return float(f"{moved:.3g}")
