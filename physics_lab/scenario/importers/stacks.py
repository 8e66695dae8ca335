"""What the importers of stacks share."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, cast

from physics_lab.core.errors import FieldError, InputError
from physics_lab.kinds.stack.case import MAX_BLOCKS, StackCase
from physics_lab.scenario.cases import validate
from physics_lab.scenario.importers.imported import plain_name

TOO_MANY_BOXES = f"has over the limit of {MAX_BLOCKS:,} boxes in a stack. Split it."

# Words for the one shape that these importers read.
_BOXES = {"", "box", "cuboid", "cube", "block", "carton", "case", "rectangle", "rectangular"}

# In a column or key such as `type`, which may hold anything, these words name another shape.
_OTHER_SHAPES = {"cylinder", "sphere", "ball", "cone", "drum", "barrel", "tube", "capsule", "mesh"}

_TILTS = {"pitch", "roll", "tilt", "rx", "ry", "rotx", "roty", "qx", "qy"}
_TURNS = re.compile(
    r".*(rotat|orient|drehung|gedreht|flipped|turned|swapped|quat).*|rot(?![a-y]).*"
    r"|(rot|ori|turn|flip|swap|pose|perm)(type|code|id|idx|index|no|flag|ed)?"
    r"|r|rt|o|[rq]z|dir|direction|facing|heading|theta|phi|psi|(.*[^t])?angle[xyz]?|euler.*"
)
_PERMITS = re.compile(
    r"allow|^can|^may|able$|possible|permit|constraint|fixed"
)  # Not what was done.
_UNTURNED = {"no", "n", "false", "none", "xyz", "lwh", "upright", "default"}

Refuse = Callable[[str, int | None], InputError]  # Places a message at a block, if any.


def names_a_turn(title: str) -> bool:
    key = _key(title)
    return key not in _TILTS and bool(_TURNS.fullmatch(key)) and not _PERMITS.search(key)


def shape_problem(title: str, value: object, turn: bool) -> str | None:
    """Say why a box cannot have this value for a key that the importer does not otherwise read.

    `turn` says that the key looks like a code for how the box is turned.
    """
    word, key = "" if value is None else str(value).strip().lower(), _key(title)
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
    if turn:
        return (
            f"the orientation {title} = {word[:40]} looks like a rotation code, and each planner "
            "has its own. The sizes may be those before the turn, or after it."
        )
    return None


def _key(title: str) -> str:
    return re.sub(r"^(box|item|is)(?=.)|[\W_]", "", title.lower())


def centre_from_corner(corner: list[float], extents: list[float]) -> list[float]:
    """The sums are decimal, so that 0.1 and half of 0.4 make 0.3."""
    pairs = zip(corner, extents, strict=True)
    return [float(Decimal(repr(low)) + Decimal(repr(side)) / 2) + 0.0 for low, side in pairs]


def stack_case(name: str, keys: Mapping[str, Any], refuse: Refuse, sound: bool = True) -> StackCase:
    """Check a plan, which is meant not to fall. If it need not be `sound`, blocks may overlap."""
    try:
        usual = {"kind": "stack", "expect": {"falls": False}, "name": plain_name(name) or "stack"}
        case = cast(StackCase, validate(usual | dict(keys), question=sound))
        if sound:
            case.prepare()
        return case
    except FieldError as error:
        block = int(error.path[1]) if error.path[:1] == ("blocks",) and error.path[1:] else None
        message = str(error if block is None else FieldError(error.cause, *error.path[2:]))
    except InputError as error:
        message = str(error)
        block = int(found[1]) if (found := re.match(r"blocks?[ \[](\d+)", message)) else None
    message = re.sub(r" \(`position` is[^)]*\)", "", message)
    raise refuse(re.sub(r"raise `(\w+)`", r"allow more with --set \1=LENGTH", message), block)
