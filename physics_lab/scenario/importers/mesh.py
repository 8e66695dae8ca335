"""A stack from a mesh file, in which each object is a body."""

import fnmatch
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from physics_lab.core.errors import InputError, unknown
from physics_lab.core.phrases import listed, number
from physics_lab.kinds.stack.case import StackCase
from physics_lab.scenario.importers.doubt import Doubt, Reading, holds
from physics_lab.scenario.importers.imported import Imported, plain_name
from physics_lab.scenario.importers.pallets import outline
from physics_lab.scenario.importers.shapes.bodies import Piece, Rigid, density_of, lowest, stack_of
from physics_lab.scenario.importers.shapes.hulls import NEAR, Array, near_pairs
from physics_lab.scenario.importers.shapes.mesh_files import read_objects
from physics_lab.scenario.importers.shapes.solids import (
    Shell,
    components,
    refuse_many_concave,
    shells_of,
    volume_and_centre,
)

_TURNS = {
    "x": [[0, 1, 0], [0, 0, 1], [1, 0, 0]],
    "y": [[1, 0, 0], [0, 0, -1], [0, 1, 0]],
    "z": [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
}
_LEVEL_AXES = {"x": "yzx", "y": "xzy", "z": "xyz"}
_OPEN = 0.1  # Of a surface. With larger holes, it may be a sheet and not the skin of a solid.
_BEARS = 0.2  # The least that a contact's normal points up, if one body is to lie on the other.

_BODIES = {
    "one": "The whole file is one body",
    "parts": "Each separate surface is a body",
}


class _Body(NamedTuple):
    name: str
    shells: list[Shell]


def read_mesh(
    path: Path,
    keys: Mapping[str, Any],
    up: str | None = None,
    bodies: str | None = None,
    fixed: Sequence[str] = (),
    convex: bool = False,
    ignore: Collection[str] = (),
) -> Imported:
    """Return one stack, in the file's unit, with its lowest point on the ground."""
    objects, sheets = [], []
    for found in read_objects(path):
        shells, flat = shells_of(found, path)
        objects += [_Body(found.name, shells)] * bool(shells)
        sheets += [(found.name or "a surface", points) for points in flat if not shells]
    if not objects:
        raise InputError("has only flat surfaces. Give them a thickness.", path)
    holed = [
        body.name or path.stem for body in objects if any(s.filled > _OPEN for s in body.shells)
    ]
    if holed and "holes" not in ignore:
        reading = Reading("It is solid, and the holes are filled", {"ignore": ["holes"]})
        cause = plain_name(f"the surface of {listed(holed)} is open, so it bounds no solid.")
        raise Doubt(f"{cause} Close it.", [reading], path)
    if not convex:
        refuse_many_concave([shell for body in objects for shell in body.shells], path)
    up = up or ("y" if path.suffix.lower() in (".gltf", ".glb") else None)
    scene = _Scene(path, keys, objects, sheets, fixed, convex)
    if up is None and scene.looks_y_up(bodies or "objects"):
        readings = [Reading(f"{axis} is up", {"up": axis}) for axis in "yz"]
        raise Doubt("it looks as if y is up, and the file does not say.", readings, path)
    up = up or "z"
    try:
        case, notes = scene.case(up, bodies or "objects")
    except InputError as error:
        if bodies or len(objects) < 2 or "overlaps" not in str(error):
            raise
        raise Doubt(str(error), [Reading(_BODIES["one"], {"bodies": "one"})], None) from None
    if not bodies and scene.may_be_loose_parts():
        if (stands := holds(case)) != scene.holds(up, "parts", otherwise=stands):
            readings = [Reading(_BODIES[way], {"bodies": way}) for way in ("parts", "one")]
            question = "has separate surfaces, and names no objects. Are they joined?"
            raise Doubt(question, readings, path)
        notes.append("Its separate surfaces are joined. If they are loose, add --bodies parts.")
    return Imported([case], notes)


@dataclass(frozen=True)
class _Scene:
    path: Path
    keys: Mapping[str, Any]
    objects: list[_Body]
    sheets: list[tuple[str, Array]]
    fixed: Sequence[str]
    convex: bool

    @property
    def points(self) -> Array:
        return np.vstack([shell.corners for body in self.objects for shell in body.shells])

    def case(self, up: str, bodies: str) -> tuple[StackCase, list[str]]:
        frame, found = np.eye(4), self._bodies(bodies)
        frame[:3, :3] = _TURNS[up]
        for pattern in self.fixed:
            if not any(_matches(body.name, pattern) for body in found):
                cause = unknown("object", pattern, [body.name for body in found[:200]])
                raise InputError(f"--fixed: {cause}", self.path)
        rigids = [self._rigid(body).moved(frame) for body in found]
        ground, notes = self._ground(up, rigids)
        case = stack_of(rigids, ground, self.path, self.keys)
        said = [
            f"Bodies: {listed([body.name for body in found])}. {up} is up.",
            outline([case], _LEVEL_AXES[up]),
        ]
        if "density" not in self.keys:
            notes.append("Each body weighs as much as its volume. For other masses, --set density.")
        return case, said + notes

    def holds(self, up: str, bodies: str, otherwise: bool) -> bool:
        try:
            return holds(self.case(up, bodies)[0])
        except InputError:
            return otherwise

    def may_be_loose_parts(self) -> bool:
        return not self.objects[0].name and len(self._bodies("parts")) > len(self.objects)

    def looks_y_up(self, bodies: str) -> bool:
        """Go by a floor, by where the origin is, and by which bodies then lie on which."""
        low, high = self.points.min(axis=0), self.points.max(axis=0)
        near = NEAR * (high - low)
        if self.sheets:
            return all(np.ptp(points[:, 1]) <= near[1] for _, points in self.sheets)
        _, on_y, on_z = np.abs(low) < near
        if on_z and not on_y:
            return False
        if abs(low[1]) < near[1] / 10 and low[2] < -5 * near[2] and high[2] > 5 * near[2]:
            return True
        found = self._bodies(
            "parts" if bodies == "objects" and self.may_be_loose_parts() else bodies
        )
        clouds = [np.vstack([shell.corners for shell in body.shells]) for body in found]
        contacts = list(near_pairs(clouds))

        def counts(axis: int) -> tuple[int, int]:
            """Count the bodies that lie on nothing, and those that lie on another."""
            raised = {
                n
                for n, cloud in enumerate(clouds)
                if cloud[:, axis].min() - low[axis] > NEAR * np.ptp(cloud, axis=0).max()
                and not any(_matches(found[n].name, pattern) for pattern in self.fixed)
            }
            borne = {b if n[axis] > 0 else a for a, b, n, _ in contacts if abs(n[axis]) > _BEARS}
            return len(raised - borne), len(raised & borne)

        (y_floating, y_stacked), (z_floating, z_stacked) = counts(1), counts(2)
        if y_stacked <= y_floating or (z_stacked and y_floating > z_floating):
            return False
        if not z_stacked or y_floating < z_floating:
            return True
        return bool(on_y) and self.holds("z", bodies, False) and not self.holds("y", bodies, True)

    def _bodies(self, way: str) -> list[_Body]:
        stem = self.path.stem
        if way == "one":
            return [_Body(stem, [shell for body in self.objects for shell in body.shells])]
        if way == "objects":
            return [_Body(name or stem, shells) for name, shells in self.objects]
        return [
            _Body(f"{name or stem} {n}" if len(parts) > 1 else name or stem, part)
            for name, shells in self.objects
            if (parts := _apart(shells))
            for n, part in enumerate(parts, 1)
        ]

    def _rigid(self, body: _Body) -> Rigid:
        volume, centre = volume_and_centre(body.shells)
        if not volume > 0:
            raise InputError(f"{body.name!r} has no volume. Give it a thickness.", self.path)
        hulls = (points for shell in body.shells for points in shell.pieces(self.convex))
        mass = volume * density_of(self.keys)
        fixed = any(_matches(body.name, pattern) for pattern in self.fixed)
        pieces = [Piece(points, np.eye(4), body.name) for points in hulls]
        return Rigid(body.name, pieces, None if fixed else mass, centre)

    def _ground(self, up: str, rigids: list[Rigid]) -> tuple[float, list[str]]:
        """A level sheet under everything is the ground. Without one, the lowest point is on it."""
        heights, bottom = self.points[:, "xyz".index(up)], lowest(rigids)
        floors = {}
        for name, points in self.sheets:
            level = points[:, "xyz".index(up)]
            if np.ptp(level) > 1e-6 * np.ptp(points) or level[0] > bottom + NEAR * np.ptp(heights):
                raise InputError(f"{name!r} is flat. Give it a thickness, or remove it.", self.path)
            floors[float(level.max())] = name
        if floors:
            return max(floors), [f"The ground stands for {floors[max(floors)]}, which is flat."]
        smallest = min(np.ptp(rigid.points, axis=0).max() for rigid in rigids)
        if len(rigids) > 1 and -NEAR * smallest < bottom < 0:
            return 0.0, []  # A simulator's bodies sink into its floor, and not all alike.
        moved = abs(bottom) > 1e-6 * np.ptp(heights)
        note = f"The lowest point, at {up} = {number(bottom, 4)}, is on the ground."
        return bottom, [note] if moved else []


def _matches(name: str, pattern: str) -> bool:
    return name == pattern or fnmatch.fnmatchcase(name, pattern)


def _apart(shells: list[Shell]) -> list[list[Shell]]:
    """Return sets of shells that reach into each other, as a handle does into its mug."""
    deep = [(a, b) for a, b, _, gap in near_pairs([s.corners for s in shells]) if gap < -NEAR]
    starts, ends = np.array(deep, int).reshape(-1, 2).T
    labels = components(starts, ends, len(shells))
    return [[shells[k] for k in np.flatnonzero(labels == n)] for n in range(labels.max() + 1)]
