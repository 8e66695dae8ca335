"""The keys of a Jenga case."""

import re
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, WithJsonSchema, model_validator

from physics_lab.core.case import Integer, pair, standard_key
from physics_lab.core.errors import FieldError, unknown
from physics_lab.core.numerals import as_typed
from physics_lab.kinds.boxes.case import BoxCase, PullPath
from physics_lab.kinds.boxes.fields import Size, require_plausible
from rules.errors import IllegalMove
from rules.jenga.pull import pull_direction
from rules.jenga.tower import BLOCK, slots, to_blocks
from rules.stack.block import Block, Solid

MAX_LAYERS = 1000

# Share of its width that the engine's block gives up. Neighbours in a real tower do not touch
# either, and side contacts cost time while they carry no load.
_PLAY = 0.01

# The real game is in millimetres.
PRESETS = {"real": {"block": (75.0, 25.0, 15.0), "friction": 0.4}}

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


def _word(what: str, *choices: str) -> BeforeValidator:
    def chosen(value: object) -> str:
        if (word := standard_key(value)) not in choices:
            raise ValueError(unknown(what, str(value)[:40], choices))
        return word

    return BeforeValidator(chosen)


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
    preset: Annotated[Literal["real"], _word("preset", *PRESETS)] | None = None
    """With 'real', the defaults are the real game's: blocks of 75 × 25 × 15, and friction 0.4."""
    pull: (
        Annotated[
            tuple[Integer, Integer],
            pair("expected [level, index], such as [3, 1]. Both count from 0."),
        ]
        | None
    ) = None
    """[level, index] of a block to draw out against friction."""
    pull_direction: Annotated[
        Literal["along", "sideways"], _word("direction", "along", "sideways")
    ] = "along"
    """Along the block's length, or sideways out of its layer."""

    loads_named: ClassVar[int] = 3

    @model_validator(mode="before")
    @classmethod
    def _preset(cls, data: Any) -> Any:
        if isinstance(data, dict) and "preset" in data:
            return PRESETS.get(standard_key(data["preset"]), {}) | data
        return data

    @model_validator(mode="after")
    def _plausible(self) -> Self:
        require_plausible(self.block, "block")
        self._check_numbers([Block(self.block, (0, 0, 0))], "block")
        try:
            self.pull_path()
        except IllegalMove as error:
            raise FieldError(str(error), "pull") from None
        if self.pull is None and self.pull_direction != "along":
            raise FieldError(
                "there is no block to pull. Add 'pull: [level, index]'.", "pull_direction"
            )
        others = {
            "tilt": self.tilt,
            "acceleration": self.leans,
            "noise": self.noise,
            "build": self.build,
        }
        for key in (key for key, given in others.items() if given and self.pull is not None):
            cause = "a block is pulled from a finished, level tower, exactly as it is given."
            raise FieldError(f"{cause} Put '{key}' and 'pull' in cases of their own.", key)
        self._check_conditions("".join(self.layers).count("1"), max(self.block))
        return self

    def pull_path(self) -> PullPath | None:
        if self.pull is None:
            return None
        sideways = self.pull_direction == "sideways"
        direction = pull_direction(self.layers, *self.pull, sideways)
        length, width, _ = self.block
        out = (length + width) / 2 - abs(self.pull[1] - 1) * width if sideways else length
        return slots(self.layers).index(self.pull), direction, max(out, width)

    deck: ClassVar[None] = None  # type: ignore[misc]  # A tower stands on the open floor.
    container: ClassVar[None] = None  # type: ignore[misc]

    def to_blocks(self) -> list[Solid]:
        return [*to_blocks(self.layers, self.block)]

    def engine_blocks(self) -> list[Solid]:
        length, width, height = self.block
        narrowed = width * (1 - _PLAY)
        sizes = ((narrowed, length, height), (length, narrowed, height))
        pairs = zip(slots(self.layers), to_blocks(self.layers, self.block), strict=True)
        return [replace(block, size=sizes[level % 2]) for (level, _), block in pairs]

    def block_name(self, index: int) -> str:
        level, place = slots(self.layers)[index]
        return f"block {place} of level {level}"

    def height_name(self, height: float) -> str:
        level = round(height / self.block[2]) - 1
        return f"the top of level {level}" if level >= 0 else "the ground"
