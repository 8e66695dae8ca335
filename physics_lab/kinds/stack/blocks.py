"""The keys of one block in a stack case."""

import math
from functools import cached_property
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from physics_lab.core.case import Model, Number, Positive, Text, one_of
from physics_lab.core.errors import FieldError
from physics_lab.core.phrases import number
from physics_lab.kinds.boxes.fields import (
    MAGNITUDE,
    Angles,
    Friction,
    NotNegative,
    Point,
    Size,
    require_plausible,
)
from rules.bodies import Body, Box, Cylinder, Hull, Shape, Sphere, from_rotation
from rules.bodies.rotations import to_rotation
from rules.bodies.vectors import ZERO
from rules.stack.block import Block, Solid, simplest

MAX_HULL_POINTS = 500

ShapeName = Literal["box", "cylinder", "sphere", "hull"]

_DIMENSIONS = {
    "box": ("size",),
    "cylinder": ("radius", "height"),
    "sphere": ("radius",),
    "hull": ("points",),
}


def _points(value: object) -> object:
    if isinstance(value, list | tuple) and len(value) > MAX_HULL_POINTS:
        cause = f"{len(value):,} points are over the limit of {MAX_HULL_POINTS} for a hull."
        raise ValueError(f"{cause} Simplify it.")
    return value


def _four(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 4:
        raise ValueError("expected four numbers in brackets, w first, such as [1, 0, 0, 0].")
    return value


def _required(shape: str) -> list[str]:
    return [*_DIMENSIONS[shape], *(() if shape == "hull" else ("position",))]


def _schema_of(shape: str) -> dict[str, Any]:
    """Return the JSON Schema that asks a block of one shape for its keys."""
    named = {"properties": {"shape": {"const": shape}}, "required": ["shape"] * (shape != "box")}
    foreign = {key for keys in _DIMENSIONS.values() for key in keys} - {*_DIMENSIONS[shape]}
    absent = {key: {"type": "null"} for key in sorted(foreign)}
    return {"if": named, "then": {"required": _required(shape), "properties": absent}}


class BlockSpec(Model):
    model_config = ConfigDict(json_schema_extra={"allOf": [_schema_of(s) for s in _DIMENSIONS]})

    shape: Annotated[ShapeName, one_of("shape", get_args(ShapeName))] = "box"
    """box, cylinder, sphere or hull."""
    size: Size | None = None
    """A box's full extents along its own x, y and z."""
    radius: Positive | None = None
    """Of a cylinder or a sphere."""
    height: Positive | None = None
    """Of a cylinder, along its own z."""
    points: (
        Annotated[tuple[Point, ...], Field(max_length=MAX_HULL_POINTS), BeforeValidator(_points)]
        | None
    ) = None
    """The block is their convex hull. They are in its own frame, whose origin is `position`."""
    position: Point = ZERO
    """The centre, or a hull's origin. z is up, and the ground is z = 0."""
    yaw: Number = 0.0
    """Degrees anticlockwise, seen from above."""
    rotation: Angles | None = None
    """Degrees about the fixed x axis, then y, then z."""
    quaternion: Annotated[tuple[Number, Number, Number, Number], BeforeValidator(_four)] | None = (
        None
    )
    """The rotation as [w, x, y, z]."""
    mass: Positive | None = None
    """The default is the volume, times the case's `density`."""
    com: Point = ZERO
    """The centre of mass, from the centre of the volume, in the block's own frame."""
    fixed: bool = False
    """A fixed block never moves."""
    friction: Friction | None = None
    """Its own coefficient. Where two blocks that have one touch, the smaller counts."""
    group: Text = ""
    """Blocks of one group are tied or glued into one rigid body."""
    max_load: NotNegative | None = None
    """The mass that it may carry, in place of the case's `max_load`."""
    name: Text = ""
    """Used in messages, and by `forces` and `pull`."""

    @property
    def upright(self) -> bool:
        """Whether it is written as a box with at most a yaw."""
        return self.shape == "box" and self.rotation is None and self.quaternion is None

    def to_block(self) -> Solid:
        if not (self.upright and self.size):
            return self._solid
        return Block(
            self.size,
            self.position,
            self.yaw,
            self.mass,
            self.com,
            self.fixed,
            self.name,
            self.friction,
            self.group,
        )

    @cached_property
    def _solid(self) -> Solid:
        turn = self.quaternion or from_rotation(self.rotation or (0, 0, self.yaw))
        rest = self.mass, self.com, self.fixed, self.name, self.friction, self.group
        self._check_com(shape := self._shape())
        return simplest(Body(shape, self.position, turn, *rest))

    def _shape(self) -> Shape:
        if self.radius:
            return Cylinder(self.radius, self.height) if self.height else Sphere(self.radius)
        try:
            return Box(self.size) if self.size else Hull(self.points or ())
        except ValueError:
            cause = "the hull is flat: it needs four points that are not in one plane."
            raise FieldError(f"{cause} Give it a thickness.", "points") from None

    @model_validator(mode="after")
    def _physical(self) -> Self:
        self._check_dimensions()
        if not self.upright:
            self._check_turn()
        if self.mass is not None and not MAGNITUDE**-3 < self.mass < MAGNITUDE**3:
            raise FieldError("is too extreme to compute with. Use another unit.", "mass")
        if max(map(abs, (*self.position, self.yaw))) > MAGNITUDE:
            raise FieldError(f"a position or yaw is over the limit of {number(MAGNITUDE)}.")
        if self.points is None and any(self.com):  # A hull is worked out only when it is needed.
            self._check_com(self._shape())
        return self

    def _check_com(self, shape: Shape) -> None:
        """That of a group's piece may be anywhere. The case checks that of the whole."""
        if any(self.com) and not self.group and not shape.holds(self.com):
            within = "within half the size" if self.size else "to a point inside it"
            remedy = f"Give it from the block's centre, {within}."
            raise FieldError(f"the centre of mass is outside the block. {remedy}", "com")

    def _check_dimensions(self) -> None:
        own = _DIMENSIONS[self.shape]
        for key in ("size", "radius", "height", "points"):
            if (value := getattr(self, key)) is None:
                continue
            if key not in own:
                others = " or ".join(shape for shape, keys in _DIMENSIONS.items() if key in keys)
                remedy = (
                    f"Give its {' and '.join(map(repr, own))}, or write 'shape:' with {others}."
                )
                raise FieldError(f"a {self.shape} has no {key!r}. {remedy}", key)
            if key == "points":
                value = [max((abs(x) for point in value for x in point), default=0) or 1]
            require_plausible(value if isinstance(value, tuple | list) else [value], key)
        for key in _required(self.shape):
            if key not in self.model_fields_set or getattr(self, key) is None:
                raise FieldError(f"the key {key!r} is missing. Add it.")

    def _check_turn(self) -> None:
        given = [key for key in ("yaw", "rotation", "quaternion") if getattr(self, key)]
        if len(given) > 1:
            cause = f"both {given[0]!r} and {given[1]!r} say how it is turned."
            raise FieldError(f"{cause} Keep one of the two.", given[1])
        if self.quaternion and not 1 / MAGNITUDE < math.hypot(*self.quaternion) < MAGNITUDE:
            cause = "a quaternion of zero or endless length is no rotation."
            raise FieldError(f"{cause} Write [1, 0, 0, 0] for none.", "quaternion")


def block_data(block: Solid) -> dict[str, Any]:
    """Return a block's keys in a scenario, without those that have their default."""
    if isinstance(block, Block):
        plain = Block(block.size, block.position)
        data = {key: value for key, value in vars(block).items() if value != getattr(plain, key)}
        return {"size": block.size, "position": block.position} | data
    name, bare = type(block.shape).__name__.lower(), Body(block.shape)
    data = {} if name == "box" else {"shape": name}
    data |= {key: getattr(block.shape, key) for key in _DIMENSIONS[name]}
    if name != "hull" or any(block.position):
        data["position"] = block.position
    if any(rotation := tuple(round(a, 9) + 0.0 for a in to_rotation(block.quaternion))):
        data["rotation"] = rotation
    keys = ("mass", "com", "fixed", "name", "friction", "group")
    return data | {k: getattr(block, k) for k in keys if getattr(block, k) != getattr(bare, k)}
