"""The keys of a Jenga case."""

import re
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, WithJsonSchema, model_validator

from physics_lab.core.case import Integer, one_of, standard_key
from physics_lab.core.errors import FieldError
from physics_lab.core.numerals import as_typed
from physics_lab.kinds.boxes.case import BoxCase, PullPath
from physics_lab.kinds.boxes.fields import NotNegative, Size, require_plausible
from physics_lab.kinds.boxes.pull_keys import require_at_rest
from physics_lab.kinds.jenga.expect import JengaExpect, Place
from physics_lab.kinds.jenga.uneven import Heights, Offsets, tower_of
from rules.errors import IllegalMove
from rules.jenga.pull import pull_direction
from rules.jenga.tower import BLOCK, slots, to_blocks
from rules.jenga.uneven import REAL_BLOCK, REAL_FRICTION, Tower
from rules.stack.block import Block, Solid

MAX_LAYERS = 1000

# Share of its width that the engine's block gives up. Neighbours in a real tower do not touch
# either, and side contacts cost time while they carry no load.
_PLAY = 0.01

# The real game is in millimetres.
PRESETS = {"real": {"block": REAL_BLOCK, "friction": REAL_FRICTION}}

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
    preset: Annotated[Literal["real"], one_of("preset", PRESETS)] | None = None
    """With 'real', the defaults are the real game's: blocks of 75 × 25 × 15, and friction 0.4."""
    spread: NotNegative | None = None
    """The standard deviation of the blocks' thickness, in the case's unit: really 0.1 mm."""
    seed: Integer = 0
    """From which the thicknesses of `spread` are drawn."""
    heights: Heights | None = None
    """Each block's thickness instead, bottom first: [[15.1, 14.9, 15], ...]."""
    offsets: Offsets | None = None
    """How far each block lies from its place, laid out as `heights` is: [x, y, degrees]."""
    played: Annotated[Integer, Field(ge=0)] = 0
    """The moves made so far, for a game that goes on from here."""
    fallen: bool = False
    """Whether the last of them brought the tower down, which ended that game."""
    felt: list[tuple[Integer, Integer, NotNegative, Integer]] = Field(default_factory=list)
    """What was felt in it: [level, index, force, the moves that had been made] of each block."""
    probe: Place | None = None
    """[level, index] of a block to push a little along its length."""
    pull: Place | None = None
    """[level, index] of a block to draw out against friction."""
    pull_direction: Annotated[
        Literal["along", "sideways"], one_of("direction", ("along", "sideways"))
    ] = "along"
    """Along the block's length, or sideways out of its layer."""

    expect: JengaExpect | None = None

    loads_named: ClassVar[int] = 3

    @model_validator(mode="before")
    @classmethod
    def _preset(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        if "layers" not in data and isinstance(heights := data.get("heights"), list | tuple):
            data = {"layers": ["111"] * len(heights)} | data
        return PRESETS.get(standard_key(data.get("preset")), {}) | data

    @model_validator(mode="after")
    def _plausible(self) -> Self:
        require_plausible(self.block, "block")
        self._check_numbers([Block(self.block, (0, 0, 0))], "block")
        for key, place in (("pull", self.pull), ("probe", self.probe)):
            try:
                if place is not None:
                    sideways = key == "pull" and self.pull_direction == "sideways"
                    pull_direction(self.layers, *place, sideways)
            except IllegalMove as error:
                raise FieldError(str(error), key) from None
        if self.pull is None and self.pull_direction != "along":
            raise FieldError(
                "there is no block to pull. Add 'pull: [level, index]'.", "pull_direction"
            )
        if self.pull is not None and self.probe is not None:
            raise FieldError("a case has one hand. Put 'probe' and 'pull' in two cases.", "probe")
        if "seed" in self.model_fields_set and self.spread is None:
            raise FieldError("only 'spread' draws from it. Add that, or leave it out.", "seed")
        if self.probe is None and "probe_force" in self.expected():
            raise FieldError("only a case with 'probe' has this. Add it.", "expect", "probe_force")
        for key in ("pull", "probe", "spread", "heights", "offsets"):
            if getattr(self, key) is not None:
                require_at_rest(self, key)
        if self.uneven and "critical_angle" in self.expected():
            cause = "is found only for perfect blocks."
            raise FieldError(f"{cause} Put it in a case of its own.", "expect", "critical_angle")
        if "loose" in self.expected():
            require_at_rest(self, "expect.loose")
        for n, (level, index, _, _) in enumerate(self.felt):
            if (level, index) not in slots(self.layers):
                raise FieldError(
                    f"there is no block {index} on level {level}. Remove it.", "felt", n
                )
        if self.by_feel:
            _ = self.tower
        self._check_conditions("".join(self.layers).count("1"), max(self.block))
        return self

    @property
    def uneven(self) -> bool:
        """Whether its blocks are real ones, and not perfect."""
        return any(key is not None for key in (self.spread, self.heights, self.offsets))

    @property
    def by_feel(self) -> bool:
        """Whether it asks which blocks are loose."""
        asked = self.expect is not None and "loose" in self.expect.model_fields_set
        return self.uneven or self.probe is not None or asked

    @property
    def tower(self) -> Tower:
        return tower_of(
            tuple(self.layers), self.block, self.spread, self.seed, self.heights, self.offsets
        )

    def pull_path(self) -> PullPath | None:
        if self.pull is None:
            return None
        sideways = self.pull_direction == "sideways"
        direction = pull_direction(self.layers, *self.pull, sideways)
        if self.offsets is not None and not sideways:
            direction = self.tower.axis(self.pull)
        length, width, _ = self.block
        out = (length + width) / 2 - abs(self.pull[1] - 1) * width if sideways else length
        return slots(self.layers).index(self.pull), direction, max(out, width)

    deck: ClassVar[None] = None  # type: ignore[misc]  # A tower stands on the open floor.
    container: ClassVar[None] = None  # type: ignore[misc]

    def to_blocks(self) -> list[Solid]:
        """Uneven blocks are levelled here. What a tower can bear does not depend on that."""
        if self.uneven:
            return [*self.tower.levelled().flat()]
        return [*to_blocks(self.layers, self.block)]

    def engine_blocks(self) -> list[Solid]:
        if self.uneven:
            return self.to_blocks()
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
