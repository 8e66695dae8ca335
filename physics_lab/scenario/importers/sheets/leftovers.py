"""Columns that no field has taken, and which could yet change the stack."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from physics_lab.scenario.importers.doubt import Reading
from physics_lab.scenario.importers.sheets.box_rows import BoxRows
from physics_lab.scenario.importers.sheets.columns import (
    AXES,
    SIZE,
    axes_of,
    axis_sized,
    names_a_place,
    side_named,
)
from physics_lab.scenario.importers.sheets.layout import Layout, Values
from physics_lab.scenario.importers.sheets.table import Row
from physics_lab.scenario.importers.stacks import names_a_turn, shape_problem

_CARRIERS = "bin|palette|pallet|container|uld|truck|trailer|deck"
_RESIZED = re.compile(
    "(placed|packed|rotated|rot|actual|effective|eff|final|oriented|new|outer|gross)(.+)"
    "|(.+?)(placed|packed|rotated|rot|actual|effective|eff|final|oriented|new|outer|2|')"
)
_RESHAPES = re.compile("(scale|offset|shift|n)[xyz]|[xyz](scale|offset|shift)|scale|thickness")
_OFF_CENTRE = re.compile("(com|cog|cg|cent(re|er)of(mass|gravity))(offset)?[xyz]")
_A_LIMIT = re.compile(
    "(max|limit|allow).*(load|weight|kg|top)|(load|weight).*(max|limit|capacity|bearing)"
    "|crush|bearing|traglast|auflast"
)
_A_MASS = re.compile("weight|mass|gewicht|poids|peso|^(m|w|wgt|wght|kgs|lbs?)$")
_SPELT_TURN = re.compile(r"(?i)(?:([lwhdbxyz])(?!.*\1)[ ,-]?){3}")  # WHL, YXZ

_SAME = 1e-6  # Share of a box's size, within which a column repeats what is known.


class Leftovers:
    def __init__(self, boxes: BoxRows, layout: Layout, left: Sequence[str]) -> None:
        self._boxes, self._headings, self._columns = boxes, boxes.headings, boxes.columns
        self._layout, self._left = layout, left
        # Primed sizes and opposite corners are those of the box as it lies, whatever turned it.
        self._as_it_lies = layout.opposite or all(key.endswith("'") for key in layout.sizes)

    def check_shapes(self) -> None:
        """Raise Doubt for a column that may turn a box, or give it another shape."""
        for key in self._left:
            self._check_shape(key, [row for row in self._boxes.rows if key in row.cells])

    def check_numbers(self, keys: Mapping[str, Any]) -> None:
        """Raise Doubt for a column that may be a size, a place, a mass or a limit."""
        for key in self._left:
            filled = [row for row in self._boxes.rows if key in row.cells]
            if filled and all(self._boxes.peek(row, key) is not None for row in filled):
                self._check_numbers(key, filled)
        if not keys.keys() & {"deck", "container"}:
            self._check_carrier()

    def _ask(self, row: Row, key: str, cause: str, *readings: tuple[str, str]) -> Exception:
        ways = list(readings)
        if not any(f"ignore={key}" in columns.split(",") for _, columns in ways):
            ways.append((f"{self._headings[key].text} changes nothing", f"ignore={key}"))
        found = (Reading(words, {"columns": columns.split(",")}) for words, columns in ways)
        return self._boxes.doubt(row.line, cause, found)

    def _check_shape(self, key: str, rows: list[Row]) -> None:
        title, cells = self._headings[key].text, {row.cells[key]: row for row in reversed(rows)}
        numbers = {self._boxes.peek(row, key) for row in cells.values()}
        coded = len(cells) > 1 and all(_SPELT_TURN.fullmatch(cell) for cell in cells)
        coded |= self._headings[key].unit in ("degrees", "rad") or numbers == {0, 90}
        turn = names_a_turn(title) or (coded and not names_a_place(key) and not side_named(key))
        square = all(n is None or n % 90 == 0 or n in range(7) for n in numbers)
        if turn and square and self._as_it_lies:
            return
        for cell, row in sorted(cells.items(), key=lambda each: each[1].line):
            if problem := shape_problem(title, cell, turn):
                name = row.cells.get(self._columns.get("name", ""), "")
                readings = self._turns(key, title, numbers) if turn else ()
                raise self._ask(row, key, f"{name}: {problem}".lstrip(": "), *readings)

    def _turns(self, key: str, title: str, numbers: set[float | None]) -> Iterator[tuple[str, str]]:
        """Yield what a column of turns could mean. One that cannot be read so is dropped later."""
        if numbers <= {0, 1, None}:
            yield f"{title} says whether length and width are exchanged", f"turned={key}"
        if numbers <= {*range(6)} and (self._layout.up != "z" or not numbers <= {0, 1}):
            yield f"{title} is py3dbp's rotation type", f"rotation_code={key}"
        if "yaw" not in self._columns and any(abs(n or 0) > 2 * math.pi for n in numbers):
            yield f"{title} is a turn about the vertical, in degrees", f"yaw={key}"
        elif "yaw" not in self._columns and any((n or 0) % 1 for n in numbers):
            for unit, field in (("radians", "yaw_radians"), ("degrees", "yaw")):
                yield f"{title} is a turn about the vertical, in {unit}", f"{field}={key}"

    def _check_numbers(self, key: str, filled: list[Row]) -> None:
        title, first = self._headings[key].text, filled[0]
        numbers = [(self._boxes.peek(r, key) or 0.0, self._boxes.values[r.line]) for r in filled]
        if re.match(f"{_CARRIERS}|total|layer", key):
            return
        if (side := self._side(key)) is not None:
            if not all(self._repeats_size(number, values, side) for number, values in numbers):
                cause = f"the column {title} is left over, and could be a size."
                raise self._ask(first, key, cause, *self._sizes(key, side))
        elif names_a_place(key):
            if not all(self._repeats_place(number, values) for number, values in numbers):
                raise self._ask(first, key, f"{title} does not agree with the other coordinates.")
        elif _RESHAPES.fullmatch(key) or _OFF_CENTRE.fullmatch(key):
            neutral = 1 if key.startswith("n") or "scale" in key else 0
            if any(number != neutral for number, _ in numbers):
                cause = f"{title} cannot be read, and could change a box's size, place or balance."
                raise self._ask(first, key, cause)
        elif _A_LIMIT.search(key):
            if {"mass", "max_load"} & self._columns.keys() == {"mass"}:
                limit = f"{title} is the mass that a box may carry", f"max_load={key}"
                raise self._ask(first, key, f"{title} is left over, and could be a limit.", limit)
        elif "mass" not in self._columns and _A_MASS.search(key):
            mass = f"{title} is the mass", f"mass={key}"
            raise self._ask(first, key, f"{title} is left over, and could be the mass.", mass)

    def _side(self, key: str) -> int | None:
        """Return which of the three sizes a heading would give."""
        parts = _RESIZED.fullmatch(key)
        for word in (key, parts[2] or parts[3]) if parts else (key,):
            if axis := axis_sized(word):
                return axes_of(self._layout.up).index(axis)
            if side := side_named(word):
                taken = [side_named(each) for each in self._layout.sizes]
                usual = SIZE.index(side) if side in SIZE else 1
                return taken.index(side) if side in taken else usual
        return None

    def _repeats_size(self, number: float, values: Values, side: int) -> bool:
        sizes = self._layout.block(values)["size"]
        known = sizes if self._as_it_lies else [values["sizes"][self._layout.sizes[side]]]
        return any(math.isclose(number, size, rel_tol=_SAME) for size in known)

    def _repeats_place(self, number: float, values: Values) -> bool:
        sizes = self._layout.block(values)["size"]
        places = (values[a] + k * s / 2 for a in AXES for s in sizes for k in range(-2, 3))
        near = any(abs(number - place) <= _SAME * max(sizes) for place in places)
        return near or bool(values.get("yaw", 0) % 90)

    def _sizes(self, key: str, side: int) -> Iterator[tuple[str, str]]:
        """Yield readings in which a column, or the set of three that it is of, gives the size."""
        title, ousted = self._headings[key].text, self._layout.sizes[side]
        rivals = {self._side(each): each for each in reversed(self._left)}
        if rivals.keys() >= {0, 1, 2}:
            for sizes, others in (
                ([rivals[k] for k in range(3)], self._layout.sizes),
                (self._layout.sizes, [rivals[k] for k in range(3)]),
            ):
                pairs = [*map("{}={}".format, SIZE, sizes), *map("ignore={}".format, others)]
                titles = ", ".join(self._headings[each].text for each in sizes)
                yield f"{titles} are the sizes of each box as it lies", ",".join(pairs)
            return
        if "mass" not in self._columns and "w" in (key, ousted):
            size = ousted if key == "w" else key
            words = f"{self._headings[size].text} is the {SIZE[side]}, and w is the weight"
            yield words, f"{SIZE[side]}={size},mass=w"
        words = f"{title} is the {SIZE[side]}, and {self._headings[ousted].text} changes nothing"
        yield words, f"{SIZE[side]}={key},ignore={ousted}"

    def _check_carrier(self) -> None:
        """Ask about a pallet's own length and width, if the boxes reach beyond them."""
        row, sides = self._boxes.rows[0], {}
        for key in (key for key in self._left if self._boxes.peek(row, key)):
            if carrier := re.match(_CARRIERS, key):
                sides[self._side(key[carrier.end() :])] = key
        if not sides.keys() >= {0, 1}:
            return
        deck = [self._boxes.peek(row, sides[k]) or 0.0 for k in (0, 1)]
        blocks = map(self._layout.block, self._boxes.values.values())
        ends = (
            (b["position"][k], b["size"][k ^ bool(b.get("yaw", 0) % 180)], k)
            for b in blocks
            for k in (0, 1)
        )
        if any(at + size / 2 > deck[k] * (1 + _SAME) for at, size, k in ends):
            length, width = (self._headings[sides[k]].text for k in (0, 1))
            ignored = [f"ignore={sides[k]}" for k in (0, 1)]
            readings = [
                Reading("They are the edge of the deck", {"keys": {"deck": deck}}),
                Reading("The ground has no edge", {"columns": ignored}),
            ]
            raise self._boxes.doubt(row.line, f"boxes reach beyond {length} and {width}.", readings)
