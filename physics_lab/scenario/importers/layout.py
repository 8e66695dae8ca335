"""Place a spreadsheet's boxes by its axes and origin, and notice when others would suit better."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from physics_lab.scenario.importers.columns import AXES, SIZE, axes_of
from physics_lab.scenario.importers.stacks import centre_from_corner

Origin = Literal["centre", "corner"]
Values = Mapping[str, Any]  # Of one row, by field.

_ORIGINS: tuple[Origin, ...] = ("centre", "corner")
_SAMPLE = 120  # Boxes. The first so many show how the file was meant.
_FLUSH = 0.02  # Of the smallest side. Faces this near touch, whatever the rounding.


@dataclass(frozen=True)
class Layout:
    origin: Origin = "centre"
    up: str = "z"
    swapped: bool = False  # The width lies where the length should.

    def block(self, values: Values) -> dict[str, Any]:
        """Return a block's keys, with z up."""
        length, width, height = (values[name] for name in SIZE)
        size = [width, length, height] if self.swapped else [length, width, height]
        position = [values[axis] for axis in axes_of(self.up)]
        # Exchanging y and z mirrors the stack, which reverses its turns and changes no verdict.
        yaw = values.get("yaw", 0.0) * (-1 if self.up == "y" else 1)
        if self.origin == "corner":
            position = centre_from_corner(position, _extents(size, yaw))
        rest = {k: v for k, v in values.items() if k not in (*AXES, *SIZE, "yaw")}
        return {"size": size, "position": position} | ({"yaw": yaw} if yaw else {}) | rest


def better_layout(
    layout: Layout, read: Callable[[str, int], Sequence[Values]], exchange: str
) -> str | None:
    """Suggest a layout in which no boxes overlap, if in this one some do, or they fit less well.

    `read(up, count)` gives the first boxes, whose columns may depend on which axis is up.
    `exchange` is the option that exchanges length and width.
    """
    sample = {up: read(up, _SAMPLE) for up in dict.fromkeys([layout.up, "z", "y"])}
    if any(values.get("yaw", 0) % 90 for values in sample[layout.up]):
        return None

    def changes(other: Layout) -> dict[str, str]:
        signs = [
            (other.up != layout.up, f"{other.up} is up", f"--up {other.up}"),
            (
                other.origin != layout.origin,
                f"x, y and z are a {other.origin}",
                f"--origin {other.origin}",
            ),
            (other.swapped, "length and width are exchanged", exchange),
        ]
        return {sign: option for differs, sign, option in signs if differs}

    ways = itertools.product(_ORIGINS, (up for up in sample if sample[up]), (False, True))
    layouts = sorted(itertools.starmap(Layout, ways), key=lambda other: len(changes(other)))
    fits = {each: _fit([each.block(values) for values in sample[each.up]]) for each in layouts}
    # Exchanged sides often touch by chance, so they must also carry more boxes.
    likely = (each for each in layouts if not each.swapped or fits[each][0] > fits[layout][0])
    best = changes(max(likely, key=fits.__getitem__))
    if not best:
        return None
    return f"It looks as if {' and '.join(best)}. If so, add {' '.join(best.values())}."


def _extents(size: list[float], yaw: float) -> list[float]:
    return [size[1], size[0], size[2]] if yaw % 180 else size


def _fit(blocks: list[dict[str, Any]]) -> tuple[int, ...]:
    """Count the boxes that lie on something, the pairs that touch, and 1 if any are stacked.

    Any overlap ranks below all of those.
    """
    halves = [[side / 2 for side in _extents(b["size"], b.get("yaw", 0))] for b in blocks]
    centres = [block["position"] for block in blocks]
    flush = 2 * _FLUSH * min(map(min, halves))
    bottoms = [at[2] - half[2] for at, half in zip(centres, halves, strict=True)]
    if min(bottoms) < -flush:
        return (-1,)
    grounded = {i for i, bottom in enumerate(bottoms) if bottom <= flush}
    stacked, touching = set(), 0
    for i, j in itertools.combinations(range(len(blocks)), 2):
        gaps = [abs(centres[i][k] - centres[j][k]) - halves[i][k] - halves[j][k] for k in range(3)]
        _, second, widest = sorted(gaps)
        if widest < -flush:
            return (-1,)
        if widest <= flush and second < -flush:
            touching += 1
            if widest == gaps[2]:
                stacked.add(max(i, j, key=bottoms.__getitem__))
    return len(grounded | stacked), touching, bool(stacked)
