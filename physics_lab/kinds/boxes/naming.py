"""What moves and what is overloaded, by the user's names, as the rule and the engines report it."""

from collections.abc import Iterable, Sequence

from physics_lab.kinds.boxes.answer import BoxAnswer, Movement, Overload
from physics_lab.kinds.boxes.case import BoxCase


def movement(case: BoxCase, blocks: Iterable[int], how: str) -> Movement:
    moving = tuple(sorted(blocks))
    return Movement(blocks=moving, names=tuple(map(case.own_name, moving)), how=how)


def overloads(
    case: BoxCase, steps: Iterable[tuple[int, Sequence[float]]], precision: float = 1e-6
) -> BoxAnswer:
    """Find the blocks that are over their limit by more than a share of it, at any step.

    A step is the number of blocks that are there, and the load on each block of the case.
    """
    limits, found = case.load_limits(), dict[int, Overload]()
    for count, loads in steps if limits else ():
        least = 1e-6 * max(loads, default=0)
        for i, limit in limits.items():
            if i not in found and loads[i] > limit * (1 + precision) + least:
                step, load = count if case.build else None, float(f"{loads[i]:.7g}")
                found[i] = Overload(
                    block=i, name=case.own_name(i), load=load, limit=limit, step=step
                )
    over = tuple(sorted(found))
    return BoxAnswer(overloaded=over, overloads=tuple(found[i] for i in over))
