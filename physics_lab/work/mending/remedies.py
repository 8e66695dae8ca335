"""The ways to be rid of the first fault of a build."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from physics_lab.work.mending.bench import Bench
from physics_lab.work.mending.building import Build, build, loads_on, without
from physics_lab.work.mending.places import Plan, some
from rules.bodies.body import Bounds
from rules.stack.block import Block

_PLACES_TRIED = 40  # For each box or pile that could mend a fault,
_PLACES_FOLLOWED = 3  # and of those that do, how many are followed to the end of the build.
_SPARES = 14  # The boxes that cost least to take away. Props and counterweights are made of them.
_TALLEST = 4  # Boxes in one prop.
_PILES = 3  # Tried for each gap under a box that tips,
_WEIGHTS = 2  # and boxes tried on top of it.


class _Try(NamedTuple):
    pile: tuple[int, ...]  # From the bottom.
    near: Bounds  # The pile fills this in height, and reaches into it from above.
    bare: bool = True  # Whether what rested on it is set aside. A shifted box keeps its load.


class Remedies:
    def __init__(self, bench: Bench, faulty: Build) -> None:
        self._bench, self._build, self._plan = bench, faulty, faulty.plan
        self._fault = fault = faulty.faults[0]
        self._then = dict(itertools.islice(self._plan.items(), list(self._plan).index(fault) + 1))
        self._layout = bench.layout(self._plan)
        self._supports = self._layout.supports(bench.drop)
        self._loads = loads_on(self._plan, self._supports)
        self._shaky = {j for i in faulty.faults for j in (i, *self._loads[i])}

    def builds(self, effort: float) -> Iterator[Build]:
        """Yield builds without the fault, the simplest first, until the effort is spent."""
        bench, fault, then = self._bench, self._fault, self._then
        if self._loads[fault] and all(map(bench.movable, lost := [fault, *self._loads[fault]])):
            yield build(bench, without(self._plan, *lost))
        for i in (fault, *(i for i in then if i != fault and not self._loads[i])):
            if bench.movable(i) and (i == fault or bench.helps(without(then, i), fault)):
                yield build(bench, without(self._plan, i))
        for each in itertools.chain(self._shifts(), self._props(), self._counterweights()):
            if bench.trials > effort:
                return
            for plan in some(list(self._helping(each)), _PLACES_FOLLOWED):
                yield build(bench, plan)

    @cached_property
    def _moving(self) -> list[int]:
        return sorted(self._bench.gives_way(self._then) or {self._fault})

    @cached_property
    def _suspects(self) -> list[int]:
        under = (i for upper in self._moving for i in self._supports[upper])
        return list(dict.fromkeys([self._fault, *self._moving, *under]))

    @cached_property
    def _spares(self) -> dict[int, set[int]]:
        """The boxes that are cheapest to take, each with those that would newly count as moved."""
        lost = self._build.moved.union(self._build.faults)
        prices = {}
        for i in range(len(self._bench.blocks)):
            freed = {i, *self._loads.get(i, ())}
            if all(map(self._bench.movable, freed)) and freed.isdisjoint(self._suspects):
                prices[i] = freed - lost
        return dict(sorted(prices.items(), key=lambda each: len(each[1]))[:_SPARES])

    def _shifts(self) -> Iterator[_Try]:
        for i in filter(self._bench.movable, self._suspects):
            yield _Try((i,), self._plan[i].bounds, bare=False)

    def _props(self) -> Iterator[_Try]:
        """Yield the cheapest piles that just fill a gap under a box that tips."""
        box, worth = self._bench.box, 1 + len(self._loads[self._fault])

        def price(pile: tuple[int, ...]) -> tuple[int, int, float]:
            moved = set().union(*(self._spares[i] for i in pile))
            return len(moved), len(pile), max(box(i).width for i in pile)

        piles = [
            (pile, sum(box(i).size[2] for i in pile))
            for count in range(1, _TALLEST + 1)
            for pile in itertools.combinations(self._spares, count)
        ]
        for block in (self._plan[i] for i in self._moving):
            for level in self._layout.levels_under(block):
                gap, slack = block.bottom - level, self._bench.tolerance
                fitting = (pile for pile, height in piles if abs(height - gap) <= slack)
                for pile in sorted(fitting, key=price)[:_PILES]:
                    if price(pile)[0] < worth:
                        yield _Try(pile, (*block.bounds[:4], level, block.bottom))

    def _counterweights(self) -> Iterator[_Try]:
        box = self._bench.box
        heavy = sorted(self._spares, key=lambda i: (len(self._spares[i]), -box(i).mass))
        for block in (self._plan[i] for i in self._moving if i != self._fault):
            for i in heavy[:_WEIGHTS]:
                yield _Try((i,), (*block.bounds[:4], block.top, block.top + box(i).size[2]))

    def _helping(self, each: _Try) -> Iterator[Plan]:
        """Yield the plan with a pile in each place at which it holds as far as the fault."""
        bench, fault = self._bench, self._fault
        gone = [j for i in each.pile for j in self._loads.get(i, ())] if each.bare else []
        rest = without(self._plan, *each.pile, *gone)
        # A pile may stand on a box that was to come later.
        level = each.near[4] + bench.tolerance
        early = {
            i: block
            for i, block in rest.items()
            if i in self._then or (i not in self._shaky and block.top <= level)
        }
        boxes = [bench.box(i) for i in each.pile]
        for place, out in bench.places(rest, _around(boxes), each.near, _PLACES_TRIED):
            off = [j for i in out for j in (i, *self._loads[i])]
            piled = dict(zip(each.pile, _piled(boxes, place), strict=True))
            free = fault not in off and all(map(bench.movable, out))
            if free and bench.helps(without(early, *off) | piled, fault):
                yield without(self._plan, *out, *gone) | piled


def _around(boxes: Sequence[Block]) -> Block:
    """Return the box that a pile fits in, with the long sides of all along x."""
    if len(boxes) == 1:
        return boxes[0]
    length, width = max(max(box.size[:2]) for box in boxes), max(box.width for box in boxes)
    return Block((length, width, sum(box.size[2] for box in boxes)), (0, 0, 0))


def _piled(boxes: Sequence[Block], around: Block) -> Iterator[Block]:
    if len(boxes) == 1:
        yield around
        return
    (x, y, _), bottom = around.position, around.bottom
    for box in boxes:
        yaw = (around.yaw + 90 * (box.size[0] < box.size[1])) % 180
        yield replace(box, position=(x, y, float(f"{bottom + box.size[2] / 2:.12g}")), yaw=yaw)
        bottom += box.size[2]
