"""Find a plan that holds at every step, with few boxes moved.

Taking a box away costs all that rests on it, so it pays to mend a fault where it is. A beam search
takes the faults in the order of the build. To count those still to come, it pins each box that
would fall and builds on.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np

from physics_lab.work.mending.bench import Bench
from physics_lab.work.mending.places import Plan
from rules.stack.block import Solid

T = TypeVar("T")

_FAULT = 2.0  # How many shifts a fault still to come is reckoned to cost.
_ASIDE = 1.001  # The cost of setting a box aside: just enough that a shift is preferred.
_BEAM = 6
_PLACES_TRIED = 30  # For each box that could mend a fault,
_PLACES_FOLLOWED = 3  # and of those that do, how many are followed to the end of the build.
_PLACES_ON_TOP = 200  # Tried for a box that has been set aside.


class Build(NamedTuple):
    plan: Plan  # Without the boxes that are set aside.
    faults: tuple[int, ...]  # The boxes that would fall, or bring others down, as they are placed.
    cost: float  # In shifts.

    @property
    def outlook(self) -> float:
        return self.cost + _FAULT * len(self.faults)


def search(bench: Bench, effort: int, most: float) -> Iterator[Plan]:
    """Yield whole plans that hold, with the fewest moves first, and at most `most`.

    After `effort` trials, each fault that is left is mended by setting its box aside.
    """
    beam, sound = [_build(bench, dict(enumerate(bench.blocks)))], dict[bytes, Build]()
    seen = set[bytes]()
    while beam:
        for build in (_build(bench, each.plan, pin=False) for each in beam):
            sound[bench.key(build.plan)] = build
        least = min((each.cost for each in sound.values() if not each.faults), default=math.inf)
        mended = {}
        for build in (each for each in beam if each.faults and each.cost + 1 < least):
            for each in _mended(bench, build, effort):
                if each.cost + bool(each.faults) < least:
                    mended[bench.key(each.plan)] = each
                if not each.faults and each.cost <= build.cost + 1:  # It could do no better.
                    break
        fresh = (build for key, build in mended.items() if key not in seen)
        beam = sorted(fresh, key=lambda build: (build.outlook, -build.cost))[:_BEAM]
        seen.update(bench.key(build.plan) for build in beam)
    for build in sorted(sound.values(), key=lambda build: build.cost):
        if not build.faults and round(build.cost) <= most and (plan := _stowed(bench, build.plan)):
            yield plan


def _build(bench: Bench, wanted: Plan, pin: bool = True) -> Build:
    """Place the blocks in order. One that would fall waits, in case later ones balance it.

    If they do not, it is a fault, or unless `pin`, it is set aside.
    """
    layout = bench.layout(wanted)
    below, supports, waiting = layout.below(), layout.supports(bench.drop), dict(wanted)
    placed: dict[int, Solid] = {}
    faults = []
    while waiting:
        count = len(waiting)
        for i in list(waiting):
            if not waiting.keys().isdisjoint(below[i]):
                continue
            raised = waiting[i].bottom > bench.tolerance + bench.drop
            if raised and placed.keys().isdisjoint(supports[i]) and bench.movable(i):
                del waiting[i]
            elif bench.holds(placed | {i: waiting[i]}):
                placed[i] = waiting.pop(i)
        if len(waiting) == count:
            first = min(waiting, key=lambda i: not waiting.keys().isdisjoint(below[i]))
            block = waiting.pop(first)
            if pin or not bench.movable(first):
                faults.append(first)
                placed[first] = replace(block, fixed=True)
    cost = sum(wanted[i] != bench.blocks[i] for i in placed) + _ASIDE * (
        len(bench.blocks) - len(placed)
    )
    return Build({i: wanted[i] for i in placed}, tuple(faults), cost)


def _mended(bench: Bench, build: Build, effort: int) -> Iterator[Build]:
    """Yield builds without the first fault."""
    plan, fault = build.plan, build.faults[0]
    if bench.trials > effort:
        return
    then = dict(itertools.islice(plan.items(), list(plan).index(fault) + 1))
    supports = bench.layout(plan).supports(bench.drop)
    laden = {i for under in supports.values() for i in under}
    spare = [i for i in range(len(bench.blocks)) if i not in laden and bench.movable(i)]
    for i in (fault, *(i for i in spare if i in then and i != fault)):
        if bench.movable(i) and (i == fault or bench.holds(_without(then, i))):
            yield _build(bench, _without(plan, i))
    moving = bench.gives_way(then) or {fault}
    feet = [i for i in then if i in moving and not (supports[i] and moving.issuperset(supports[i]))]
    # A box is moved at its own height, or a spare one is put under those that tip as a prop.
    suspects = dict.fromkeys([fault, *feet, *(i for foot in feet for i in supports[foot])])
    tries = [(i, plan[i].top, plan[i].bounds) for i in suspects if bench.movable(i)]
    props = {
        bench.box(i).size: i
        for i in sorted(spare, key=lambda i: i not in plan)
        if i not in suspects
    }
    for i, foot in itertools.product(props.values(), feet):
        top, height = plan[foot].bottom, bench.box(i).size[2]
        tries.append((i, top, (*plan[foot].bounds[:4], top - height, top)))
    for i, top, near in tries:
        if bench.trials > effort:
            return
        places = bench.layout(_without(plan, i)).propping(bench.box(i), top, near)
        helping = [
            (box, out)
            for box, out in _some(places, _PLACES_TRIED)
            if all(map(bench.movable, out))
            and fault not in out
            and bench.holds(_without(then, *out) | {i: box})
        ]
        for box, out in _some(helping, _PLACES_FOLLOWED):
            yield _build(bench, _without(plan, *out) | {i: box})


def _stowed(bench: Bench, kept: Plan) -> Plan | None:
    """Lower the boxes that were set aside onto the rest."""
    plan = dict(kept)
    for i in (i for i in range(len(bench.blocks)) if i not in kept):
        places = itertools.islice(bench.layout(plan).lowered(bench.box(i)), _PLACES_ON_TOP)
        if (box := next((box for box in places if bench.holds(plan | {i: box})), None)) is None:
            return None
        plan[i] = box
    return plan


def _without(plan: Plan, *indices: int) -> dict[int, Solid]:
    return {i: block for i, block in plan.items() if i not in indices}


def _some(items: list[T], most: int) -> list[T]:
    """Take an even spread, from the first to the last."""
    return [items[k] for k in np.linspace(0, len(items) - 1, min(most, len(items)), dtype=int)]
