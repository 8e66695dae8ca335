"""Where a spreadsheet's numbers put its boxes, and how well those then fit together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from physics_lab.scenario.importers.sheets.columns import AXES, COM, axes_of
from physics_lab.scenario.importers.stacks import centre_from_corner

Values = Mapping[str, Any]  # Of one row, by field. Under "sizes" are its sizes, by their column.
Keys = dict[str, Any]  # Of one block.

ORIGINS = {
    "centre": "centre",
    "corner": "minimum corner",
    "base": "bottom centre",
    "top": "top centre",
}

_CODES = ("xyz", "yxz", "yzx", "zyx", "zxy", "xzy")  # py3dbp's: whose size now lies along x, y, z.
_COPIED = ("mass", "max_load", "friction", "fixed", "name", "group")

# Shares of a stack's smallest side.
_FLUSH = 0.02  # Faces this near touch, whatever the rounding.
_NEAR = 0.1  # A gap or an overlap that a plan may well have.

_SAMPLE = 250  # The lowest boxes of a stack show how it was meant.


@dataclass(frozen=True)
class Layout:
    """One way to read a table."""

    origin: str
    up: str
    sizes: tuple[str, ...]  # The columns for the two level axes, then for the one that is up.
    opposite: bool  # They hold the opposite corner.
    split: str | None  # The column that tells stacks apart.

    def block(self, values: Values) -> Keys:
        """Return a block's keys, with z up."""
        axes = axes_of(self.up)
        at, size = [values[axis] for axis in axes], [values["sizes"][key] for key in self.sizes]
        # Exchanging y and z mirrors the stack, which reverses its turns and changes no verdict.
        yaw = values.get("yaw", 0.0) * (-1 if self.up == "y" else 1)
        if self.opposite:
            ends = list(zip(at, size, strict=True))
            at, size = [min(two) for two in ends], [float(f"{abs(b - a):.14g}") for a, b in ends]
            yaw = yaw if yaw % 90 else 0.0
        elif code := int(values.get("rotation_code", 0)):
            size = [size[axes.index(_CODES[code][AXES.index(axis)])] for axis in axes]
        elif values.get("turned"):
            size[:2] = size[1], size[0]
        if self.origin != "centre":
            length, width, height = (size[1], size[0], size[2]) if yaw % 180 else size
            level = [length, width] if self.origin == "corner" else [0, 0]
            at = centre_from_corner(at, [*level, -height if self.origin == "top" else height])
        block = {"size": size, "position": at} | ({"yaw": yaw} if yaw else {})
        if any(com := [values.get(COM[AXES.index(axis)], 0.0) for axis in axes]):
            block["com"] = com
        return block | {key: values[key] for key in _COPIED if key in values}


class Fit(NamedTuple):
    """Counts of boxes, but for `touching`."""

    overlapping: int = 0
    floating: int = 0  # They lie flush on nothing.
    stranded: int = 0  # They are not even near to lying on anything.
    stacked: int = 0  # They lie on another.
    touching: int = 0  # Pairs.


def fit_of(blocks: Sequence[Keys], tolerance: float) -> Fit:
    """A box at an odd yaw counts as its bounding box, which may overlap others."""
    blocks = sorted(blocks, key=lambda b: b["position"][2] - b["size"][2] / 2)[:_SAMPLE]
    centres, sizes = (np.array([b[key] for b in blocks]) for key in ("position", "size"))
    if (side := sizes.min()) <= 0:
        return Fit(overlapping=len(blocks))
    yaws, fixed = (np.array([b.get(key, 0) for b in blocks], float) for key in ("yaw", "fixed"))
    cos, sin = np.abs([np.cos(np.radians(yaws)), np.sin(np.radians(yaws))]).round(12)[:, :, None]
    halves = np.c_[cos * sizes[:, :2] + sin * sizes[:, 1::-1], sizes[:, 2]] / 2
    rounded = side >= 10 and not (sizes % 1).any()
    flush = max(_FLUSH * side, tolerance, rounded) * (1 + 1e-9)
    near = max(_NEAR * side, flush)

    bottoms = centres[:, 2] - halves[:, 2]
    x, y, z = (
        np.abs(c[:, None] - c) - h[:, None] - h for c, h in zip(centres.T, halves.T, strict=True)
    )
    np.fill_diagonal(z, np.inf)
    level = np.maximum(x, y)
    square = yaws % 90 == 0
    inside = (
        (np.maximum(level, z) < -near) & np.outer(square, square) & (np.outer(fixed, fixed) == 0)
    )
    over = (level < -flush) & (bottoms[:, None] > bottoms)
    stacked = (over & (np.abs(z) <= flush)).any(axis=1)
    beside = (z < -flush) & (np.minimum(x, y) < -flush) & (np.abs(level) <= flush)
    free = fixed == 0
    return Fit(
        int((inside.any(axis=1) | (free & (bottoms < -near))).sum()),
        int((free & (bottoms > flush) & ~stacked).sum()),
        int((free & (bottoms > near) & ~(over & (z <= near)).any(axis=1)).sum()),
        int(stacked.sum()),
        int((over & (np.abs(z) <= flush)).sum() + beside.sum() // 2),
    )
