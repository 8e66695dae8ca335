"""A stack from a MuJoCo scene of free bodies."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from physics_lab.core.errors import InputError
from physics_lab.engines.mujoco.mjcf import Model, Plane, read_model
from physics_lab.kinds.stack.case import MAX_BLOCKS, block_data
from physics_lab.scenario.files.text import read_text
from physics_lab.scenario.importers.frictions import assign_frictions
from physics_lab.scenario.importers.imported import Imported, plain_name
from physics_lab.scenario.importers.stacks import stack_case
from rules.bodies import Body, Box
from rules.bodies.rotations import about, matrix_of
from rules.bodies.vectors import ZERO, Vector, add, apply, cross, dot, scaled, sub, unit, vector
from rules.stack.block import simplest

MAX_BYTES = 8 * 2**20

_UP: Vector = (0.0, 0.0, 1.0)
_STEEPEST_FLOOR = 80  # Degrees. A plane that is steeper is a wall.
_DIGITS = 11  # Kept, of the scene's size. Beyond them is the noise of turning it.
_REPLICATE = re.compile(r"<replicate\b[^>]*?\bcount\s*=\s*[\"']\s*(\d{1,30})|</replicate")


def read_mjcf(path: Path, keys: Mapping[str, Any], encoding: str | None = None) -> Imported:
    """Return one stack, in the file's units, with the floor as its ground."""
    text = read_text(path, MAX_BYTES, encoding)
    _refuse_endless_copies(text, path)
    model = read_model(text, path, MAX_BLOCKS)
    free = [body for body in model.bodies.values() if not body.fixed]
    reach = max(math.dist(body.bounds[::2], body.bounds[1::2]) for body in free)
    floor, ground, remarks = _ground(model, free, reach)
    walls = {n: plane for n, plane in model.planes.items() if n != floor}
    near = {n: wall for n, wall in walls.items() if _clearance(wall, free) < reach}
    if far := [wall.name for n, wall in walls.items() if n not in near]:
        remarks.append(f"Left out, as too far away to hold anything: {', '.join(far)[:300]}.")
    remarks += [f"A fixed block stands for {wall.name}, a plane." for wall in near.values()]
    bodies = model.bodies | {n: _slab(wall, free, reach) for n, wall in near.items()}
    friction, bodies, inexact = assign_frictions(bodies, model.frictions, floor)

    turn, height = _turn_up(ground.normal), dot(ground.point, ground.normal)
    digits = _DIGITS - math.ceil(math.log10(reach))
    blocks = [_block(body.moved((0, 0, -height), turn, ZERO), digits) for body in bodies.values()]
    if any(turn):
        remarks.append("The scene was turned, so that its floor is level and z is up.")
    if round(height, digits):
        remarks.append(f"Heights are measured from the ground, which is at {height:g} in the file.")
    data = {"name": plain_name(path.stem) or "stack", "friction": friction}
    x, y, z = apply(matrix_of(about(turn)), model.gravity)
    if any(lean := [round(x / z, _DIGITS) + 0.0, round(y / z, _DIGITS) + 0.0]):
        data["acceleration"] = lean
        remarks.append("Gravity is not square to the floor, which `acceleration` stands for.")
    lines = [model.lines[n] for n in bodies]

    def refuse(message: str, index: int | None) -> InputError:
        return InputError(message, path, None if index is None else lines[index])

    case = stack_case(data | {"blocks": blocks}, keys, refuse)
    return Imported([case], [plain_name(n) for n in (*remarks, *inexact, *model.notes)])


def _refuse_endless_copies(text: str, path: Path) -> None:
    """MuJoCo makes the copies while it reads, before anything could count them."""
    counts: list[int] = []
    for tag in _REPLICATE.finditer(text):
        counts = [*counts, int(tag[1])] if tag[1] else counts[:-1]
        if math.prod(counts) > MAX_BLOCKS:
            cause = f"<replicate> makes over the limit of {MAX_BLOCKS:,} copies. Make fewer."
            raise InputError(cause, path, text.count("\n", 0, tag.start()) + 1)


def _ground(model: Model, free: list[Body], reach: float) -> tuple[int | None, Plane, list[str]]:
    """Return the plane that is the floor, if one is, and where the lab's ground is to lie."""
    up = unit(scaled(model.gravity, -1))
    level = {n: round(dot(plane.normal, up), 9) for n, plane in model.planes.items()}
    if floors := [n for n in level if level[n] > math.cos(math.radians(_STEEPEST_FLOOR))]:
        floor = max(floors, key=lambda n: (level[n], dot(model.planes[n].point, up)))
        return floor, model.planes[floor], []
    axis = max(range(3), key=lambda k: abs(up[k]))
    up = vector([math.copysign(k == axis, up[axis]) + 0.0 for k in range(3)])
    ground = Plane("the ground", ZERO, up)
    fixed = [body for body in model.bodies.values() if body.fixed]
    if not fixed and not model.planes:
        return None, ground, ["The scene has no floor, so the ground was put through its origin."]
    # Out of reach, so that what leaves a table falls, as it does in MuJoCo.
    depth = min(_clearance(ground, fixed + free), _clearance(ground, free) - reach)
    note = "The scene has no floor, so the ground was put below everything."
    return None, replace(ground, point=scaled(up, depth)), [note]


def _clearance(plane: Plane, bodies: list[Body]) -> float:
    inward = scaled(plane.normal, -1)
    return min(dot(sub(body.farthest(inward), plane.point), plane.normal) for body in bodies)


def _slab(wall: Plane, free: list[Body], reach: float) -> Body:
    """Return a block whose face covers as much of a plane as the free bodies could touch."""
    middle = free[0].position
    side = 2 * (max(math.dist(body.position, middle) for body in free) + reach)
    behind = dot(sub(middle, wall.point), wall.normal) + reach / 2
    centre = add(middle, scaled(wall.normal, -behind))
    quaternion = about(scaled(_turn_up(wall.normal), -1))
    return Body(Box((side, side, reach)), centre, quaternion, fixed=True, name="wall")


def _turn_up(direction: Vector) -> Vector:
    """Return the least turn that makes a direction point up: its axis, times its angle."""
    axis = cross(direction, _UP)
    if (sine := math.hypot(*axis)) < 1e-12:
        return ZERO if direction[2] > 0 else (math.pi, 0.0, 0.0)
    return scaled(axis, math.atan2(sine, direction[2]) / sine)


def _block(body: Body, digits: int) -> dict[str, Any]:
    com = [round(length, digits) for length in body.com]
    tidy = replace(body, com=vector(com), name=plain_name(body.name), group=plain_name(body.group))
    block = block_data(simplest(tidy))
    if body.fixed:
        block.pop("mass", None)
    for key in block.keys() & {"size", "position", "com"}:
        block[key] = [round(length, digits) + 0.0 for length in block[key]]
    for key in block.keys() & {"radius", "height", "yaw", "mass"}:
        block[key] = float(f"{block[key]:.{_DIGITS}g}")
    return block
