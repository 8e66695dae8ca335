"""Other ways to read a table of boxes, and which of them its user must be asked about."""

import itertools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from physics_lab.core.errors import InputError
from physics_lab.kinds.stack.case import StackCase
from physics_lab.scenario.importers.doubt import Reading, holds
from physics_lab.scenario.importers.sheets.columns import AXES, FAR, SIZE, axes_of, side_named
from physics_lab.scenario.importers.sheets.layout import ORIGINS, Fit, Keys, Layout, Values, fit_of
from physics_lab.scenario.importers.sheets.table import Heading

_NAMES_A_STACK = re.compile(
    "(bin|pallet|palette|container|uld|truck|vehicle|trailer|skid|carrier)"
    "(id|no|nr|num|number|idx|index|name|location|code)?"
)
_FIRST, _ENOUGH = 24, 1000  # Boxes. Most readings overlap within the first few.
_MOST_OFFERED = 4


class Way(NamedTuple):
    layout: Layout
    split: str | None  # The column that tells stacks apart.


@dataclass(frozen=True)
class Open:
    """What neither the options nor the headings have settled."""

    origins: Sequence[str]
    sizes: Mapping[str, tuple[str, ...]]  # The columns of the sizes, for each axis that may be up.
    movable: Sequence[str]  # Those whose headings name a side, and no axis.
    either: bool  # They could be sizes or the opposite corner.
    splits: Sequence[str]


class Rivals:
    """Compares the way in which a table is read by default with every other that is open."""

    def __init__(
        self,
        taken: Way,
        open_: Open,
        stacks: Callable[[str | None], Sequence[Sequence[Values]]],
        case: Callable[[list[Keys]], StackCase],
        keys: Mapping[str, Any],
    ) -> None:
        """`stacks` parts the boxes by a column. `case` raises InputError for boxes that overlap."""
        self._taken, self._open, self._case = taken, open_, case
        self._stacks = cache(lambda split: _sample(stacks(split)))
        self._tolerance = keys["tolerance"] if isinstance(keys.get("tolerance"), int | float) else 0
        self._anchored = bool(keys.keys() & {"deck", "container"})
        self._blocks, self.fit = cache(self._placed), cache(self._fit)
        self._cases = cache(self._checked)

    def better(self, refused: bool) -> list[Way]:
        """Return the ways to ask about, best first. `refused` says that the default is no stack."""
        ways = [way for way in self._ways(refused) if not self.fit(way).overlapping]
        if refused:
            ways = [way for way in ways if 2 * self.fit(way).stranded <= self._count(way.split)]
            least = min((self.fit(way).stranded for way in ways), default=0)
            ways = [way for way in ways if self.fit(way).stranded == least or not self._odd(way)]
        else:
            ways = [way for way in ways if self._rivals(way)]
        kept: list[Way] = []
        for way in sorted(ways, key=lambda way: (self._odd(way), len(self.changes(way)))):
            known = kept if refused else [self._taken, *kept]
            if any(self._outdoes(other, way) for other in kept):
                continue
            if not any(self._same(way, other) for other in known) and self._cases(way):
                kept.append(way)
        return sorted(kept, key=self._rank)[:_MOST_OFFERED]

    def exchanged(self) -> Way | None:
        """Return the way with length and width exchanged, if the boxes fit as well like that."""
        (a, b, c), split = self._taken.layout.sizes, self._taken.split
        way = Way(replace(self._taken.layout, sizes=(b, a, c)), split)
        if not {a, b} <= {*self._open.movable} or self._same(way, self._taken):
            return None
        fit = self.fit(way)
        return None if fit.overlapping or fit.stranded > self.fit(self._taken).stranded else way

    def changes(self, way: Way) -> set[str]:
        one, other = way.layout, self._taken.layout
        moved = one.sizes != self._open.sizes[one.up] or one.opposite != other.opposite
        differs = {"origin": one.origin != other.origin, "up": one.up != other.up, "sizes": moved}
        return {name for name in differs if differs[name]} | (
            {"split"} if way.split != self._taken.split else set()
        )

    def readings(self, ways: Sequence[Way], headings: Mapping[str, Heading]) -> list[Reading]:
        """Give each way all the options in which any of them differs, so that they settle it."""
        asked = set().union(*map(self.changes, ways))
        splits = {way.split for way in ways} - {None, self._taken.split}
        return [_reading(way, asked, sorted(map(str, splits)), headings) for way in ways]

    def _ways(self, refused: bool) -> Iterator[Way]:
        taken, open_ = self._taken, self._open
        splits = [key for key in open_.splits if _NAMES_A_STACK.fullmatch(key)]
        if refused:  # Any column may part the boxes, unless it leaves most of them alone.
            others = (key for key in open_.splits if key not in splits)
            splits += [key for key in others if self._count(key) >= 2 * len(self._stacks(key))]
        for split, up in itertools.product([taken.split, *splits[:_MOST_OFFERED]], open_.sizes):
            usual = open_.sizes[up]
            for sizes in itertools.permutations(usual):
                if any(
                    a != b and a not in open_.movable for a, b in zip(sizes, usual, strict=True)
                ):
                    continue
                layouts = [Layout(origin, up, sizes) for origin in open_.origins]
                opposite = [Layout("corner", up, sizes, opposite=True)]
                if open_.either:
                    layouts += opposite
                elif taken.layout.opposite:
                    layouts = opposite
                yield from (Way(each, split) for each in layouts if (each, split) != taken)

    def _rivals(self, way: Way) -> bool:
        """Tell whether a way fits better than the default, or as well and with another verdict."""
        fit, own, changes = self.fit(way), self.fit(self._taken), self.changes(way)
        if self._odd(way):
            return fit.floating == 0 < min(own.stranded, fit.stacked)
        if fit.floating < own.stranded:
            return True
        as_well = fit.floating <= own.floating and fit.touching >= own.touching
        if changes == {"up"} or (changes == {"up", "sizes"} and not own.stacked):
            if fit.stacked <= fit.floating:
                return False
            if fit.touching > own.touching:
                return True
            tied = changes == {"up"} and (as_well or not own.stacked)
        elif changes == {"sizes"}:  # Length along x is the custom, so a mere tie is not enough.
            exchanged = side_named(way.layout.sizes[2]) == "height"
            tied = as_well and (fit.touching > own.touching or not exchanged)
        else:
            tied = changes == {"split"}
        return tied and self._holds(way) not in (None, self._holds(self._taken))

    def _outdoes(self, one: Way, other: Way) -> bool:
        """Tell whether one way is plainer than another, and fits at least as well."""
        plainer = self.changes(one) < self.changes(other) or self._odd(one) < self._odd(other)
        return plainer and self._rank(one) <= self._rank(other)

    def _odd(self, way: Way) -> bool:
        """Few programs have x up, or a level "height" unless "depth" is up."""
        layout = way.layout
        *level, upright = map(side_named, layout.sizes)
        toppled = "height" in level and upright != "depth"
        return (layout.up == "x" and layout.up != self._taken.layout.up) or toppled

    def _count(self, split: str | None) -> int:
        return sum(map(len, self._stacks(split)))

    def _rank(self, way: Way) -> tuple[int, int]:
        return self.fit(way).floating, -self.fit(way).touching

    def _placed(self, way: Way) -> list[list[Keys]]:
        return [[*map(way.layout.block, stack)] for stack in self._stacks(way.split)]

    def _fit(self, way: Way) -> Fit:
        first = [*map(way.layout.block, self._stacks(way.split)[0][:_FIRST])]
        if way != self._taken and (early := fit_of(first, self._tolerance)).overlapping:
            return early
        fits = (fit_of(blocks, self._tolerance) for blocks in self._blocks(way))
        return Fit(*map(sum, zip(*fits, strict=True)))

    def _same(self, one: Way, other: Way) -> bool:
        """Tell whether two ways give the same stacks, or ones that are only moved or mirrored."""

        def shape(way: Way, axes: list[int]) -> Any:
            blocks = [block for stack in self._blocks(way) for block in stack]
            at, sizes = (
                np.array([b[key] for b in blocks])[:, axes] for key in ("position", "size")
            )
            return np.c_[at if self._anchored else at - at[0] * (1, 1, 0), sizes]

        if one.split != other.split:
            return False
        ways_round = [[0, 1, 2]] if self._anchored else [[0, 1, 2], [1, 0, 2]]
        return any(np.allclose(shape(one, [0, 1, 2]), shape(other, axes)) for axes in ways_round)

    def _checked(self, way: Way) -> list[StackCase]:
        try:
            return [*map(self._case, self._blocks(way))]
        except InputError:
            return []

    def _holds(self, way: Way) -> bool | None:
        return all(map(holds, cases)) if (cases := self._cases(way)) else None


def _sample(stacks: Sequence[Sequence[Values]]) -> list[Sequence[Values]]:
    before = itertools.accumulate(map(len, stacks), initial=0)
    return [stack for stack, count in zip(stacks, before, strict=False) if count < _ENOUGH]


def sizes_in_words(layout: Layout, headings: Mapping[str, Heading]) -> str:
    titles = dict(
        zip(axes_of(layout.up), (headings[key].text for key in layout.sizes), strict=True)
    )
    if layout.opposite:
        return f"{', '.join(titles[axis] for axis in AXES)} are the opposite corner"
    return ", ".join(f"{titles[axis]} along {axis}" for axis in AXES)


def _reading(
    way: Way, asked: set[str], splits: list[str], headings: Mapping[str, Heading]
) -> Reading:
    layout, words = way.layout, []
    options: dict[str, Any] = {}
    if "origin" in asked:
        words.append(f"x, y and z are each box's {ORIGINS[layout.origin]}")
        options["origin"] = layout.origin
    if "up" in asked:
        words.append(f"{layout.up} is up")
        options["up"] = layout.up
    if "sizes" in asked:
        words.append(sizes_in_words(layout, headings))
        fields = [FAR[AXES.index(a)] for a in axes_of(layout.up)] if layout.opposite else SIZE
        options["columns"] = [f"{a}={b}" for a, b in zip(fields, layout.sizes, strict=True)]
    if way.split in splits:
        words.append(f"each {headings[way.split].text} is a stack")
        options["split"] = way.split
    elif splits:
        words.append("all the boxes are one stack")
        options.setdefault("columns", []).extend(f"ignore={key}" for key in splits)
    return Reading("; ".join(words), options)
