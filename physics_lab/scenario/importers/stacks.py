"""What the importers of stacks share."""

import re
from collections.abc import Callable, Mapping
from typing import Any, cast

from physics_lab.core.errors import FieldError, InputError
from physics_lab.kinds.stack.case import MAX_BLOCKS, StackCase
from physics_lab.scenario.cases import validate
from physics_lab.scenario.problems import worded

TOO_MANY_BOXES = f"has over the limit of {MAX_BLOCKS:,} boxes in a stack. Split it."

# Words for the one shape that these importers read.
_BOXES = {"", "box", "cuboid", "cube", "block", "carton", "case", "rectangle", "rectangular"}

# In a column or key such as `type`, which may hold anything, these words name another shape.
_OTHER_SHAPES = {"cylinder", "sphere", "ball", "cone", "drum", "barrel", "tube", "capsule", "mesh"}

_TILTS = {"pitch", "roll", "tilt", "rx", "ry", "rotx", "roty", "qx", "qy"}
_TURNS = re.compile(
    r"(rotation|orientation|rotated|rot(?![a-y])|rottype|turned|flipped|angle$|[rq]z$).*"
)
_PERMITS = re.compile(r"allow|^can|^may|possible|permit|constraint|fixed")  # Not what was done.
_UNTURNED = {"no", "n", "false", "none", "xyz", "lwh", "upright"}

Refuse = Callable[[str, int | None], InputError]  # Places a message at a block, if any.


def shape_problem(title: str, value: object) -> str | None:
    """Say why a box cannot have this value for a key that the importer does not otherwise read."""
    word = "" if value is None else str(value).strip().lower()
    key = re.sub(r"^(box|item|is)(?=.)|[\W_]", "", title.lower())
    if (key in ("shape", "geometry", "form") and word not in _BOXES) or (
        key in ("type", "kind") and word in _OTHER_SHAPES
    ):
        return f"the shape {word[:40]!r} cannot be imported. Replace it with a box, or remove it."
    if not word.strip("0.,+-° ") or word in _UNTURNED:
        return None
    if key in ("radius", "diameter"):
        return f"a round shape ({title} {word[:40]}) cannot be imported. Replace it with a box."
    if key in _TILTS:
        return (
            f"the orientation {title} = {word[:40]} cannot be imported: boxes stand upright. "
            "For one on its side, give its length, width and height as it lies."
        )
    if _TURNS.fullmatch(key) and not _PERMITS.search(key):
        return (
            f"the orientation {title} = {word[:40]} cannot be read, as each planner has its own "
            "codes. Give a turn about the vertical as 'yaw', in degrees."
        )
    return None


def centre_from_corner(corner: list[float], extents: list[float]) -> list[float]:
    return [float(f"{low + side / 2:.15g}") for low, side in zip(corner, extents, strict=True)]


def stack_case(data: dict[str, Any], keys: Mapping[str, Any], refuse: Refuse) -> StackCase:
    """Check a plan, which is meant not to fall."""
    try:
        given = {"kind": "stack"} | data | {"expect": {"falls": False}} | dict(keys)
        return cast(StackCase, validate(given))
    except FieldError as error:
        if error.path[:1] == ("blocks",) and len(error.path) > 1:
            message = worded(FieldError(str(error), *error.path[2:]))
            moved = "Move it (`position` is its centre), or raise `tolerance`."
            message = message.replace(moved, "Move it, or allow more with --set tolerance=LENGTH.")
            raise refuse(message, int(error.path[1])) from None
        raise refuse(worded(error), None) from None
