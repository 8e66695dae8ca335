"""The keys of a Jenga case."""

import re
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, WithJsonSchema, model_validator

from physics_lab.errors import FieldError
from physics_lab.files.numerals import as_typed
from physics_lab.kinds.stack.schema import BoxCase, Size, require_plausible
from rules.jenga.tower import BLOCK, slots, to_blocks
from rules.stack import Block

MAX_LAYERS = 1000

# Share of its width that the engine's block gives up. Neighbours in a real tower do not touch
# either, and side contacts cost time while they carry no load.
_PLAY = 0.01

_LAYER = re.compile("[01]{3}")
_COUNT = re.compile(r"([0-9]{1,12})(\s*(?:full\s*layers?|full|layers?))?", re.IGNORECASE)


def _layers(value: object) -> list[str]:
    typed = as_typed(value)
    if isinstance(typed, str):
        typed = typed.strip()
        if _LAYER.fullmatch(typed):
            if typed[0] == "1" and not isinstance(value, str):
                raise ValueError(
                    f"{typed} could be a count or one layer. Write [{typed}] for one layer, "
                    f"or '{typed} full' for {typed} full layers."
                )
        elif count := _COUNT.fullmatch(typed):
            return ["111"] * _checked_count(int(count[1]))
        typed = re.split(r"[\s/,;]+", typed.strip("/"), maxsplit=MAX_LAYERS)
    if not isinstance(typed, list | tuple):
        raise ValueError("expected layers such as [111, 101], or 111/101, or a count such as 18.")
    _checked_count(len(typed))
    layers = []
    for level, item in enumerate(map(as_typed, typed)):
        if isinstance(item, list | tuple):
            item = "".join(str(as_typed(cell)) for cell in item[:4])
        if not isinstance(item, str) or not _LAYER.fullmatch(layer := "".join(item.split())):
            remedy = "Write three digits, 1 for a block and 0 for a gap, such as 101."
            raise FieldError(f"{str(item)[:20]!r} is not a layer. {remedy}", level)
        layers.append(layer)
    return layers


def _checked_count(count: int) -> int:
    if not 1 <= count <= MAX_LAYERS:
        remedy = "Between layers, write a slash: 111/101."
        raise ValueError(f"a tower has from 1 to the limit of {MAX_LAYERS:,} layers. {remedy}")
    return count


Layers = Annotated[
    list[str],
    BeforeValidator(_layers),
    WithJsonSchema({"type": ["array", "string", "integer"]}),
]


class JengaCase(BoxCase):
    kind: Literal["jenga"] = "jenga"
    layers: Layers
    """Bottom first: [111, 101], or 111/101, or a count of full layers."""
    block: Size = BLOCK
    """Length, width and height."""

    @model_validator(mode="after")
    def _plausible(self) -> Self:
        require_plausible(self.block, "block")
        self._check_numbers([Block(self.block, (0, 0, 0))], "block")
        return self

    def to_blocks(self) -> list[Block]:
        return to_blocks(self.layers, self.block)

    def engine_blocks(self) -> list[Block]:
        length, width, height = self.block
        narrowed = width * (1 - _PLAY)
        sizes = ((narrowed, length, height), (length, narrowed, height))
        pairs = zip(slots(self.layers), self.to_blocks(), strict=True)
        return [replace(block, size=sizes[level % 2]) for (level, _), block in pairs]

    def block_name(self, index: int) -> str:
        level, place = slots(self.layers)[index]
        return f"block {place} of level {level}"

    def height_name(self, height: float) -> str:
        return f"the top of level {round(height / self.block[2]) - 1}"
