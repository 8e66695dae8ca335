"""Other ways to read a table of boxes, and which of them its user must be asked about."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from physics_lab.core.errors import InputError
from physics_lab.kinds.stack.case import StackCase
from physics_lab.scenario.importers.doubt import Doubt, Reading, holds
from physics_lab.scenario.importers.sheets.box_rows import BoxRows
from physics_lab.scenario.importers.sheets.columns import AXES, FAR, SIZE, axes_of, side_named
from physics_lab.scenario.importers.sheets.layout import ORIGINS, Fit, Keys, Layout, Values, fit_of
from physics_lab.scenario.importers.sheets.rounding import rounded_case
from physics_lab.scenario.importers.sheets.table import Heading

_NAMES_A_STACK = re.compile(
    "(bin|pallet|palette|container|uld|truck|vehicle|trailer|skid|carrier)"
    "(id|no|nr|num|number|idx|index|name|location|code)?"
)
_FIRST, _ENOUGH = 24, 1000  # Boxes. Most readings overlap within the first few.
_MOST_OFFERED = 4


class Rivals:
    """Compares the way in which a table is read by default with every other that is open."""

    def __init__(
        self, boxes: BoxRows, taken: Layout, left: Sequence[str], keys: Mapping[str, Any]
    ) -> None:
        """`left` has the columns that are left over."""
        self._boxes, self._taken, self._left, self._keys = boxes, taken, left, keys
        self._tolerance = keys["tolerance"] if isinstance(keys.get("tolerance"), int | float) else 0
        self._anchored = bool(keys.keys() & {"deck", "container"})
        self._stacks, self._blocks = cache(self._sample), cache(self._placed)
        self.fit, self._cases = cache(self._fit), cache(self._checked)
        self._usual_sizes = cache(boxes.size_columns)
        self._free = [k for k in taken.sizes if k not in boxes.options.columns.named.values()]
        self._movable = {key for key in self._free if side_named(key)}  # They name no axis.

    def check(self, refusal: InputError | None) -> list[str]:
        """Raise Doubt if another way fits better. Else return a note on one that fits as well.

        `refusal` says why the default gives no stack, if it gives none.
        """
        taken = self._taken
        if refusal and not self.fit(taken).overlapping and "overlaps" not in str(refusal):
            return []
        if not (better := self._better(refused=refusal is not None)):
            as_well = self._readings(self._exchanged())
            return [f"If it is {reading.words}, add {reading.flags}." for reading in as_well]
        possible = not refusal or self._boxes.options.keep_overlaps
        readings = self._readings([*better, taken] if possible else better)
        if refusal:
            cause = str(refusal).partition(" Move it")[0]
            raise Doubt(f"{cause} The boxes fit if the sheet is read otherwise.", readings, None)
        question = "the boxes fit together as well or better if the sheet is read otherwise."
        raise self._boxes.doubt(None, f"{question} Which is meant?", readings)

    def _better(self, refused: bool) -> list[Layout]:
        """Return the ways to ask about, best first."""
        ways = [way for way in self._ways(refused) if not self.fit(way).overlapping]
        if refused:
            ways = [way for way in ways if 2 * self.fit(way).stranded <= self._count(way.split)]
            least = min((self.fit(way).stranded for way in ways), default=0)
            ways = [way for way in ways if self.fit(way).stranded == least or not self._odd(way)]
        else:
            ways = [way for way in ways if self._rivals(way)]
        kept: list[Layout] = []
        for way in sorted(ways, key=lambda way: (self._odd(way), len(self._changes(way)))):
            known = kept if refused else [self._taken, *kept]
            if any(self._outdoes(other, way) for other in kept):
                continue
            if not any(self._same(way, other) for other in known) and self._cases(way):
                kept.append(way)
        return sorted(kept, key=self._rank)[:_MOST_OFFERED]

    def _exchanged(self) -> list[Layout]:
        """Return the way with length and width exchanged, if the boxes fit as well like that."""
        a, b, c = self._taken.sizes
        way = replace(self._taken, sizes=(b, a, c))
        if not {a, b} <= self._movable or self._same(way, self._taken):
            return []
        fit = self.fit(way)
        return [] if fit.overlapping or fit.stranded > self.fit(self._taken).stranded else [way]

    def _changes(self, way: Layout) -> set[str]:
        taken = self._taken
        changes = {n for n in ("origin", "up", "split") if getattr(way, n) != getattr(taken, n)}
        moved = way.sizes != self._usual_sizes(way.up) or way.opposite != taken.opposite
        return changes | {"sizes"} if moved else changes

    def _readings(self, ways: Sequence[Layout]) -> list[Reading]:
        """Give each way all the options in which any of them differs, so that they settle it."""
        asked = set().union(*map(self._changes, ways))
        splits = sorted(map(str, {way.split for way in ways} - {None, self._taken.split}))
        return [_reading(way, asked, splits, self._boxes.headings) for way in ways]

    def _ways(self, refused: bool) -> Iterator[Layout]:
        """Yield those that neither the options nor the headings have ruled out."""
        taken, options = self._taken, self._boxes.options
        settled = options.origin or self._boxes.origin_named or (taken.opposite and "corner")
        frames = [(origin, False) for origin in ([settled] if settled else ORIGINS)]
        # Such headings could be those of sizes or of the opposite corner.
        either = len(self._free) == 3 and all(key[1:] in ("'", "1", "2") for key in self._free)
        if either and options.origin in (None, "corner"):
            frames.append(("corner", True))
        elif taken.opposite:
            frames = [("corner", True)]
        for split, up in itertools.product(self._splits(refused), options.up or "zyx"):
            if {*(usual := self._usual_sizes(up))} != {*taken.sizes}:
                continue
            for sizes in itertools.permutations(usual):
                if all(a == b or a in self._movable for a, b in zip(sizes, usual, strict=True)):
                    ways = (Layout(origin, up, sizes, far, split) for origin, far in frames)
                    yield from (way for way in ways if way != taken)

    def _splits(self, refused: bool) -> list[str | None]:
        if self._taken.split:
            return [self._taken.split]
        cells = {key: {row.cells.get(key) for row in self._boxes.rows} for key in self._left}
        varied = [key for key, found in cells.items() if len(found) > 1 and None not in found]
        splits = [key for key in varied if _NAMES_A_STACK.fullmatch(key)]
        if refused:  # Any column may part the boxes, unless it leaves most of them alone.
            others = (key for key in varied if key not in splits)
            splits += [key for key in others if self._count(key) >= 2 * len(self._stacks(key))]
        return [None, *splits[:_MOST_OFFERED]]

    def _rivals(self, way: Layout) -> bool:
        """Tell whether a way fits better than the default, or as well and with another verdict."""
        fit, own, changes = self.fit(way), self.fit(self._taken), self._changes(way)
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
            exchanged = side_named(way.sizes[2]) == "height"
            tied = as_well and (fit.touching > own.touching or not exchanged)
        else:
            tied = changes == {"split"}
        return tied and self._holds(way) not in (None, self._holds(self._taken))

    def _outdoes(self, one: Layout, other: Layout) -> bool:
        """Tell whether one way is plainer than another, and fits at least as well."""
        plainer = self._changes(one) < self._changes(other) or self._odd(one) < self._odd(other)
        return plainer and self._rank(one) <= self._rank(other)

    def _odd(self, way: Layout) -> bool:
        """Few programs have x up, or a level "height" unless "depth" is up."""
        *level, upright = map(side_named, way.sizes)
        toppled = "height" in level and upright != "depth"
        return (way.up == "x" and way.up != self._taken.up) or toppled

    def _count(self, split: str | None) -> int:
        return sum(map(len, self._stacks(split)))

    def _rank(self, way: Layout) -> tuple[int, int]:
        return self.fit(way).floating, -self.fit(way).touching

    def _sample(self, split: str | None) -> list[list[Values]]:
        """Return the first stacks into which a column parts the boxes."""
        try:
            stacks = list(self._boxes.stacks(split).values())
        except InputError:
            stacks = [self._boxes.rows]
        before = itertools.accumulate(map(len, stacks), initial=0)
        first = (stack for stack, count in zip(stacks, before, strict=False) if count < _ENOUGH)
        return [[self._boxes.values[row.line] for row in stack] for stack in first]

    def _placed(self, way: Layout) -> list[list[Keys]]:
        return [[*map(way.block, stack)] for stack in self._stacks(way.split)]

    def _fit(self, way: Layout) -> Fit:
        first = [*map(way.block, self._stacks(way.split)[0][:_FIRST])]
        if way != self._taken and (early := fit_of(first, self._tolerance)).overlapping:
            return early
        fits = (fit_of(blocks, self._tolerance) for blocks in self._blocks(way))
        return Fit(*map(sum, zip(*fits, strict=True)))

    def _same(self, one: Layout, other: Layout) -> bool:
        """Tell whether two ways give the same stacks, or ones that are only moved or mirrored."""

        def shape(way: Layout, axes: list[int]) -> Any:
            blocks = [block for stack in self._blocks(way) for block in stack]
            at, sizes = (
                np.array([b[key] for b in blocks])[:, axes] for key in ("position", "size")
            )
            return np.c_[at if self._anchored else at - at[0] * (1, 1, 0), sizes]

        if one.split != other.split:
            return False
        ways_round = [[0, 1, 2]] if self._anchored else [[0, 1, 2], [1, 0, 2]]
        return any(np.allclose(shape(one, [0, 1, 2]), shape(other, axes)) for axes in ways_round)

    def _checked(self, way: Layout) -> list[StackCase]:
        stacks = ({"blocks": blocks, **self._keys} for blocks in self._blocks(way))
        try:
            return [rounded_case("", keys, lambda why, _: InputError(why))[0] for keys in stacks]
        except InputError:
            return []

    def _holds(self, way: Layout) -> bool | None:
        return all(map(holds, cases)) if (cases := self._cases(way)) else None


def sizes_in_words(layout: Layout, headings: Mapping[str, Heading]) -> str:
    titles = dict(
        zip(axes_of(layout.up), (headings[key].text for key in layout.sizes), strict=True)
    )
    if layout.opposite:
        return f"{', '.join(titles[axis] for axis in AXES)} are the opposite corner"
    return ", ".join(f"{titles[axis]} along {axis}" for axis in AXES)


def _reading(
    layout: Layout, asked: set[str], splits: list[str], headings: Mapping[str, Heading]
) -> Reading:
    words = []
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
    if layout.split in splits:
        words.append(f"each {headings[layout.split].text} is a stack")
        options["split"] = layout.split
    elif splits:
        words.append("all the boxes are one stack")
        options.setdefault("columns", []).extend(f"ignore={key}" for key in splits)
    return Reading("; ".join(words), options)
