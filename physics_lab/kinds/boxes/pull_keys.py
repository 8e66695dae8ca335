"""The keys with which a block is pulled out of a stack."""

import math
from collections.abc import Sequence
from typing import Annotated

from pydantic import BeforeValidator

from physics_lab.core.case import Number, chosen, pair, standard_key
from physics_lab.core.errors import FieldError
from physics_lab.kinds.boxes.case import BoxCase, PullPath
from physics_lab.kinds.boxes.fields import block_index
from rules.bodies.polygon import Point, hull
from rules.bodies.setting import container_walls
from rules.stack.block import Block, Solid, as_body, heading
from rules.stack.contacts.broad import separating_axis

_AXES = {"+x": (1.0, 0.0), "-x": (-1.0, 0.0), "+y": (0.0, 1.0), "-y": (0.0, -1.0)}
_WORDS = ("along", "sideways", *_AXES)


def _direction(value: object) -> object:
    if not isinstance(value, str):
        return value
    return chosen("direction", {"x": "+x", "y": "+y"}.get(standard_key(value), value), _WORDS)


Direction = Annotated[
    Annotated[tuple[Number, Number], pair("expected a word, or x and y, such as [1, 0].")] | str,
    BeforeValidator(_direction),
]


def require_at_rest(case: BoxCase, key: str) -> None:
    """Refuse the conditions that cannot go with a hand, or with uneven blocks."""
    others = {
        "tilt": case.tilt,
        "acceleration": case.leans,
        "noise": case.noise,
        "build": case.build,
        "forces": case.steady_forces(),
    }
    for other in (other for other, given in others.items() if given):
        cause = f"'{key}' is about a finished, level stack, exactly as it is given."
        raise FieldError(f"{cause} Put '{other}' and '{key}' in cases of their own.", other)


def path_in(case: BoxCase, pull: int | str | None, direction: Direction) -> PullPath | None:
    """Return the way out for a block of a stack, or raise FieldError if it has none."""
    if pull is None:
        if direction != "along":
            raise FieldError("there is no block to pull. Add 'pull: NAME'.", "pull_direction")
        return None
    require_at_rest(case, "pull")
    blocks = case.to_blocks()
    index, touch = block_index(pull, [b.name for b in blocks], "pull"), case.touch(blocks)
    if blocks[index].fixed or blocks[index].group:
        cause = f"{case.block_name(index)} is {'fixed' if blocks[index].fixed else 'in a group'}."
        raise FieldError(f"{cause} Pull a block that is free.", "pull")
    walls = container_walls(case.container) if case.container else ()
    ways = [_way(index, [*blocks, *walls], each, touch) for each in _ways(blocks[index], direction)]
    distance, way, hit = min(
        ways, key=lambda each: (each[2] is not None, round(each[0] / (touch or 1)))
    )
    if hit is not None:
        other = case.block_name(hit) if hit < len(blocks) else "the container's wall"
        remedy = "Give another 'pull_direction', such as sideways or -x."
        raise FieldError(f"{other} is in the way of {case.block_name(index)}. {remedy}", "pull")
    return index, way, distance


def _ways(block: Solid, direction: Direction) -> list[Point]:
    """Along its length, or sideways, a block may leave by either end."""
    if not isinstance(direction, str):
        if not (length := math.hypot(*direction)):
            raise FieldError("[0, 0] is no direction. Give one such as [1, 0].", "pull_direction")
        return [(direction[0] / length, direction[1] / length)]
    if direction in _AXES:
        return [_AXES[direction]]
    x0, x1, y0, y1, _, _ = block.bounds
    size, yaw = (block.size, block.yaw) if isinstance(block, Block) else ((x1 - x0, y1 - y0), 0.0)
    x, y = heading(yaw + 90 * ((size[1] > size[0]) != (direction == "sideways")))
    return [(x, y), (0.0 - x, 0.0 - y)]


def _way(
    index: int, blocks: Sequence[Solid], way: Point, touch: float
) -> tuple[float, Point, int | None]:
    """Return how far it is until the block is past all that it touches, and what it would hit."""

    def ahead(point: Point) -> float:
        return point[0] * way[0] + point[1] * way[1]

    block, outline = blocks[index], _outline(blocks[index])
    rear, noise = min(map(ahead, outline)), 1e-9 * block.width + touch
    level = [
        (i, _outline(other), min(other.top, block.top) - max(other.bottom, block.bottom))
        for i, other in enumerate(blocks)
        if i != index and other.bottom < block.top + noise and other.top > block.bottom - noise
    ]

    def met(distance: float) -> list[tuple[int, list[Point], float]]:
        ends = [*outline, *((x + distance * way[0], y + distance * way[1]) for x, y in outline)]
        return [each for each in level if separating_axis(hull(ends, 0), each[1])[0] < -noise]

    touching = (other for _, other, shared in met(0) if shared <= noise)
    distance = max([block.width, *(ahead(point) - rear for other in touching for point in other)])
    return distance, way, next((i for i, _, shared in met(distance) if shared > noise), None)


def _outline(block: Solid) -> list[Point]:
    if isinstance(block, Block):
        return block.footprint
    return hull((point[:2] for point in as_body(block).mesh.vertices), 0)
