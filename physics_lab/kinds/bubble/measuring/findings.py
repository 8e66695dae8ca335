"""Hold a game's measured figures against its keys, and put the differences in words."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from physics_lab.core.answer import Json
from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.kinds.bubble.conventions import USUAL_CONTACT, USUAL_STRIDE
from physics_lab.kinds.bubble.measuring.fitting import (
    OF_A_STRIDE,
    WALLS,
    Fit,
    needs,
    stride_of,
    walls_of,
)
from physics_lab.kinds.bubble.measuring.model import Shots
from rules.bubble.grid import width

_Z95, _SURE = 1.96, 3.3  # Standard errors: of an interval that is shown, and of a fault (99.9%).

_FOR_A_STRIDE = 400  # Landings. With fewer, a stride is too rough to blame.
_STRIDE_TOLERANCE = 0.05  # Diameters, beyond the stride's interval.


class _Figure(NamedTuple):
    title: str
    # What rounding to pixels and the model's own errors come to, in a game with no frames. It
    # grows with the stride, and is twice as much at a third of a diameter.
    tolerance: float
    words: str  # For a figure that is out, with places for how much and for one of the `ways`.
    ways: tuple[str, str]  # Too little, and too much.
    declared: Callable[[BubbleCase], float] = lambda _: 0.0
    sign: int = 1  # Whether the figure grows or shrinks with the model's.


_TOO, _OUT = "{amount} diameters too {way}", ("near", "far out")
_LAUNCHER, _SIDES = f"The launcher is {_TOO}", ("left of", "right of")
_SNAPS = "shot snaps from a point {amount} diameters {way} where it stops"
_FIGURES = {
    "left": _Figure("left wall", 0.05, f"The left wall is {_TOO}", _OUT, sign=-1),
    "right": _Figure(
        "right wall", 0.05, f"The right wall is {_TOO}", _OUT, lambda c: width(c.grid)
    ),
    "walls": _Figure("both walls", 0.05, f"Both walls are {_TOO}", _OUT),
    "contact": _Figure("contact", 0.02, f"Shots stop {_TOO}", ("near", "far from")),
    "ceiling": _Figure("ceiling", 0.04, f"The ceiling is {_TOO}", ("low", "high"), sign=-1),
    "launcher_x": _Figure(
        "launcher x", 0.04, _LAUNCHER, ("far left", "far right"), lambda c: c.grid.launcher_x
    ),
    "launcher_y": _Figure(
        "launcher y", 0.1, _LAUNCHER, ("high", "low"), lambda c: c.grid.launcher_y
    ),
    "row_height": _Figure(
        "row height",
        0.014,
        f"The rows are {_TOO}",
        ("close together", "far apart"),
        lambda c: c.row_height,
    ),
    "aim": _Figure("aim error", 0.15, "Shots leave {amount}° too far {way}", ("right", "left")),
    "climb": _Figure(
        "climb",
        0.008,
        "Shots climb {amount} of their speed too {way}",
        ("slowly", "fast"),
        lambda _: 1,
    ),
    "rebound": _Figure(
        "rebound",
        0.012,
        "A bounce {way} the sideways speed",
        ("takes {amount} of", "adds {amount} to"),
        lambda _: 1,
    ),
    "snap_x": _Figure("snap x", 0.05, f"A {_SNAPS}", _SIDES),
    "snap_y": _Figure("snap y", 0.08, f"A {_SNAPS}", ("above", "below")),
    "snap_indent": _Figure(
        "snap x in indented rows", 0.06, f"In indented rows, a {_SNAPS}", _SIDES
    ),
}


@dataclass(frozen=True)
class Difference:
    why: str
    mended: dict[str, float]  # The model's figures, were it put right.


@dataclass(frozen=True)
class Measured:
    """A fit to the landings of cases that have the geometry of `case`."""

    case: BubbleCase
    shots: Shots
    fit: Fit
    walls_only: bool  # Whether the boards were too few to tell the other figures apart.

    @cached_property
    def stride(self) -> tuple[float, float, float]:
        """With the ends of its interval."""
        return stride_of(self.shots, self.fit.game)

    @cached_property
    def _walls(self) -> dict[str, tuple[float, float]]:
        return walls_of(self.shots, self.fit)

    def figures(self) -> Json:
        """Give the walls, the contact and the stride, and any other figure that is out."""
        if self.walls_only:
            return {_FIGURES[name].title: self._figure(name) for name in self._walls}
        named = dict.fromkeys((*self._walls, "contact", *self.fit.freed, *self._out))
        found = {_FIGURES[name].title: self._figure(name) for name in named if name != "walls"}
        value, *interval = (round(each, 2) for each in self.stride)
        stride = {"value": value, "interval": interval, "declared": self.case.stride}
        return found | {"stride": stride}

    def differences(self) -> Iterator[Difference]:
        for name in self._out:
            (value, error), right = self._estimate(name), self._right(name)
            amount = f"{abs(value - right):.2f} ± {self._margin(name, error):.2f}"
            figure = _FIGURES[name]
            why = figure.words.replace("{way}", figure.ways[value > right]).format(amount=amount)
            if name == "contact":
                why += f" a bubble: at {value:.2f}, where {self._source(name)} {right:g}"
            yield Difference(f"{why}.", {name: right})
        value, low, _ = self.stride
        most = USUAL_STRIDE if self.case.stride is None else self.case.stride
        enough = len(self.shots.maps) >= _FOR_A_STRIDE and not self.walls_only
        if enough and low > most + _STRIDE_TOLERANCE:
            why = f"Shots move {value:.2f} ± {value - low:.2f} diameters in a frame"
            finer = {name: getattr(self.fit.game, name) * most / value for name in OF_A_STRIDE}
            yield Difference(f"{why}, where {self._source('stride')} {most:g}.", finer)

    def _source(self, key: str) -> str:
        keyed = key in self.case.model_fields_set
        return f"'{key}' says" if keyed else f"the limit without '{key}' is"

    def _estimate(self, name: str) -> tuple[float, float]:
        return getattr(self.fit.game, name), self.fit.errors[name]

    def _right(self, name: str) -> float:
        """Return the value nearest to the measured one that the keys allow."""
        if name != "contact":
            return 0.0
        if "contact" in self.case.model_fields_set:
            return self.case.contact
        return min(max(self.fit.game.contact, USUAL_CONTACT), 1.0)

    def _tolerance(self, name: str) -> float:
        return _FIGURES[name].tolerance * (1 + 3 * self.stride[0])

    def _margin(self, name: str, error: float) -> float:
        """Return half a figure's interval: chance and the tolerance together."""
        return math.hypot(_Z95 * error, self._tolerance(name))

    @cached_property
    def _out(self) -> list[str]:
        fitted = {name: self._estimate(name) for name in _FIGURES if name in self.fit.errors}
        return [
            name
            for name, (value, error) in fitted.items()
            if abs(value - self._right(name)) - _SURE * error > self._tolerance(name)
            and (name in WALLS or not self.walls_only)
            and needs(self.shots, self.fit, name, self._right(name))
        ]

    def _figure(self, name: str) -> Json:
        figure, (offset, error) = _FIGURES[name], self._walls.get(name) or self._estimate(name)
        declared: float | None = figure.declared(self.case)
        value, half = figure.declared(self.case) + figure.sign * offset, self._margin(name, error)
        if name == "contact":
            declared = self.case.contact if name in self.case.model_fields_set else None
        return {
            "value": round(value, 3) + 0.0,
            "interval": [round(value - half, 3) + 0.0, round(value + half, 3) + 0.0],
            "declared": declared and round(declared, 4),
        }
