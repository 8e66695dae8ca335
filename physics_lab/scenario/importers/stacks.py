"""What the importers of stacks share."""

from collections.abc import Callable, Mapping
from typing import Any

from physics_lab.core.case import Case
from physics_lab.core.errors import FieldError, InputError
from physics_lab.scenario.cases import validate
from physics_lab.scenario.problems import worded

# Words for the one shape that the lab models.
BOXES = {"", "box", "cuboid", "cube", "block", "carton", "case", "rectangle", "rectangular"}

# In a column or key such as `type`, which may hold anything, these words name another shape.
OTHER_SHAPES = {"cylinder", "sphere", "ball", "cone", "drum", "barrel", "tube", "capsule", "mesh"}


def shape_problem(key: str, value: object) -> str | None:
    """Say why a box cannot have this value for a key that the importer does not otherwise read."""
    word = "" if value is None else str(value).strip().lower()
    if key in ("shape", "geometry", "form"):
        wrong = word not in BOXES
    elif key in ("type", "kind"):
        wrong = word in OTHER_SHAPES
    else:
        wrong = False
    if wrong:
        return f"the shape {word[:40]!r} cannot be modelled. Replace it with a box, or remove it."
    if word.strip("0.,+-° "):
        if key in ("radius", "diameter"):
            return f"a round shape ({key} {word[:40]}) cannot be modelled. Replace it with a box."
        if key in ("pitch", "roll", "tilt", "rx", "ry", "rot_x", "rot_y", "qx", "qy"):
            return (
                f"the orientation {key} = {word[:40]} cannot be modelled: boxes stand upright. "
                "For one on its side, give its length, width and height as it lies."
            )
        if key in ("orientation", "rotation", "rotated", "angle", "rz", "rot_z", "qz"):
            return (
                f"the orientation {key} = {word[:40]} cannot be read. "
                "Give a turn about the vertical as 'yaw', in degrees."
            )
    return None


def centre_from_corner(corner: list[float], extents: list[float]) -> list[float]:
    return [float(f"{low + side / 2:.15g}") for low, side in zip(corner, extents, strict=True)]


def stack_case(
    data: dict[str, Any], keys: Mapping[str, Any], refuse: Callable[[str, int | None], InputError]
) -> Case:
    """Check a plan, which is meant not to fall. `refuse` places a message at a block, if any."""
    try:
        return validate({"kind": "stack"} | data | {"expect": {"falls": False}} | dict(keys))
    except FieldError as error:
        if error.path[:1] == ("blocks",) and len(error.path) > 1:
            message = worded(FieldError(str(error), *error.path[2:]))
            moved = "Move it (`position` is its centre), or raise `tolerance`."
            message = message.replace(moved, "Move it, or allow more with --set tolerance=LENGTH.")
            raise refuse(message, int(error.path[1])) from None
        raise refuse(worded(error), None) from None
