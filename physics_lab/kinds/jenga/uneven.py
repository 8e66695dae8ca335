"""From the keys of an uneven tower to the tower, and back."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator

from physics_lab.core.errors import FieldError
from physics_lab.core.phrases import number
from physics_lab.kinds.boxes.fields import NotNegative, Point
from rules.bodies.vectors import Vector
from rules.jenga.uneven import IN_PLACE, MOST_ERROR, MOST_SPREAD, Tower
from rules.stack.contacts.broad import separating_axis

T = TypeVar("T")

MAX_UNEVEN_LAYERS = 300  # No game gets taller.
_MOST_TURN = 180  # Degrees.
_OVERLAP = 0.02  # Block widths by which neighbours may seem to overlap, as tilted ones do.


def _rows(example: str) -> BeforeValidator:
    def check(value: object) -> object:
        rows = value if isinstance(value, list | tuple) else [value]
        if not all(isinstance(row, list | tuple) for row in rows):
            raise ValueError(f"expected a list for each layer, bottom first, such as {example}.")
        return value

    return BeforeValidator(check)


Heights = Annotated[tuple[tuple[NotNegative | None, ...], ...], _rows("[[15.1, 14.9, 15], ...]")]
Offsets = Annotated[tuple[tuple[Point | None, ...], ...], _rows("[[[0.5, 0, 1], null, null], ...]")]


@lru_cache(maxsize=16)
def tower_of(
    layers: tuple[str, ...],
    block: Vector,
    spread: float | None,
    seed: int,
    heights: Heights | None,
    offsets: Offsets | None,
) -> Tower:
    """Raise FieldError if the keys make no tower."""
    length, width, height = block
    if len(layers) > MAX_UNEVEN_LAYERS:
        cause = f"{len(layers):,} are over the limit of {MAX_UNEVEN_LAYERS} for real blocks."
        raise FieldError(f"{cause} Use fewer.", "layers")
    if "1" not in "".join(layers):
        raise FieldError("there are no blocks. Add one.", "layers")
    unit = f"Blocks are {number(height)} thick here: give it in that unit"
    unit += ", or add 'preset: real' for mm."
    if spread is not None and heights is not None:
        raise FieldError("'heights' already gives each thickness. Keep one of the two.", "spread")
    if spread is not None and spread > MOST_SPREAD * height:
        raise FieldError(f"{number(spread)} is over {MOST_SPREAD:.0%} of a block. {unit}", "spread")
    tower = Tower.drawn(layers, spread or 0.0, seed, block)
    tower = tower if spread else tower.levelled()
    if heights is not None:
        tower = replace(tower, heights=tuple(_listed(layers, heights, "heights", None)))
        for (level, _), own in zip(tower.places, tower.heights, strict=True):
            if abs(own - height) > MOST_ERROR * height * (1 + 1e-9):
                cause = f"{number(own)} is over {MOST_ERROR:.0%} off a block's thickness."
                raise FieldError(f"{cause} {unit}", "heights", level)
    if offsets is not None:
        tower = replace(tower, offsets=tuple(_listed(layers, offsets, "offsets", IN_PLACE)))
        for (level, _), (x, y, yaw) in zip(tower.places, tower.offsets, strict=True):
            if max(abs(x), abs(y)) > 2 * max(length, width) or abs(yaw) > _MOST_TURN:
                cause = f"a block may be off by two lengths and {_MOST_TURN}°."
                raise FieldError(f"{cause} For more, write a stack.", "offsets", level)
        _require_apart(tower)
    return tower


def keys_of(tower: Tower) -> dict[str, Any]:
    keys: dict[str, Any] = {"layers": list(tower.layers), "heights": tower.by_layer(tower.heights)}
    if any(offset != IN_PLACE for offset in tower.offsets):
        keys["offsets"] = tower.by_layer([list(offset) for offset in tower.offsets])
    return keys


def _listed(
    layers: Sequence[str], table: Sequence[Sequence[T | None]], key: str, default: T | None
) -> list[T]:
    """A layer's row has three values, with anything for a gap, or one for each of its blocks."""
    if len(table) != len(layers):
        raise FieldError(f"has {len(table)} rows for {len(layers)} layers. Give one for each.", key)
    listed = []
    for level, (layer, row) in enumerate(zip(layers, table, strict=True)):
        own = [row[i] for i in range(3) if layer[i] == "1"] if len(row) == 3 else row
        values = [value for each in own if (value := each or default) is not None]
        if len(values) != layer.count("1"):
            remedy = "Give a value for each of its blocks, and null for a gap."
            raise FieldError(f"does not fit the layer {layer}. {remedy}", key, level)
        listed += values
    return listed


def _require_apart(tower: Tower) -> None:
    for level, layer in enumerate(tower.by_layer(tower.flat())):
        for a, b in ((0, 1), (1, 2), (0, 2)):
            if (first := layer[a]) and (second := layer[b]):
                depth = -separating_axis(first.footprint, second.footprint)[0]
                if depth > _OVERLAP * tower.block[1]:
                    cause = f"blocks {a} and {b} of level {level} overlap by {number(depth, 3)}."
                    raise FieldError(f"{cause} Move them apart.", "offsets", level)
