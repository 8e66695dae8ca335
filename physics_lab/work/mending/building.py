"""Build a plan block by block, and see what would fall."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from physics_lab.work.mending.bench import Bench
from physics_lab.work.mending.places import Plan
from rules.stack.block import Solid

_FAULT = 2.5  # How many shifts a fault is reckoned to cost, unless fewer boxes rest on it.
_WORTH_A_PROP = 2  # Boxes on one that has lost its support. With fewer, it is just set aside.
_ASIDE = 1.001  # The cost of setting a box aside: just enough that a shift is preferred.


class Build(NamedTuple):
    plan: Plan  # Without the boxes that are set aside.
    faults: tuple[int, ...]  # The boxes that would fall, or bring others down, as they are placed.
    moved: frozenset[int]  # Those that are set aside included.
    cost: float  # In shifts.
    outlook: float  # The cost, with a guess at that of mending the faults.


def build(bench: Bench, wanted: Plan, pin: bool = True) -> Build:
    """Place the blocks in order. One that would fall waits, in case later ones balance it.

    If they do not, it is a fault, and is pinned so that the faults still to come can be counted.
    Unless `pin`, it is set aside.
    """
    layout = bench.layout(wanted)
    below, supports, waiting = layout.below(), layout.supports(bench.drop), dict(wanted)
    loads = loads_on(wanted, supports)
    placed: dict[int, Solid] = {}
    faults, held = [], bench.placer()
    while waiting:
        count = len(waiting)
        for i in list(waiting):
            if not waiting.keys().isdisjoint(below[i]):
                continue
            raised = waiting[i].bottom > bench.tolerance + bench.drop
            loose = raised and placed.keys().isdisjoint(supports[i]) and bench.movable(i)
            if loose and not (pin and len(loads[i]) >= _WORTH_A_PROP):
                del waiting[i]
            elif held(placed, i, waiting[i]):
                placed[i] = waiting.pop(i)
        if len(waiting) == count:
            first = min(waiting, key=lambda i: not waiting.keys().isdisjoint(below[i]))
            block = waiting.pop(first)
            if pin or not bench.movable(first):
                faults.append(first)
                held(placed, first, pinned := replace(block, fixed=True))
                placed[first] = pinned
    plan = {i: wanted[i] for i in placed}
    moved = frozenset(i for i, b in enumerate(bench.blocks) if plan.get(i) is not b)
    cost = len(moved) + (_ASIDE - 1) * (len(bench.blocks) - len(plan))
    ahead = sum(min(_FAULT, len({i, *loads[i]} - moved)) for i in faults)
    return Build(plan, tuple(faults), moved, cost, cost + ahead)


def loads_on(plan: Plan, supports: Mapping[int, Sequence[int]]) -> dict[int, set[int]]:
    """Return for each block those that rest on it, however indirectly."""
    loads: dict[int, set[int]] = {i: set() for i in plan}
    for i in sorted(plan, key=lambda i: -plan[i].bottom):
        for lower in plan.keys() & supports[i]:
            loads[lower] |= {i, *loads[i]}
    return loads


def without(plan: Plan, *indices: int) -> dict[int, Solid]:
    return {i: block for i, block in plan.items() if i not in indices}
