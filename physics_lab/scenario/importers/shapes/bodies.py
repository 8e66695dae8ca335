"""Rigid bodies of convex pieces, as scenes and meshes give them, turned into a stack's blocks."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from physics_lab.core.errors import InputError
from physics_lab.kinds.stack.blocks import block_data
from physics_lab.kinds.stack.case import MAX_BODIES, MAX_POINTS, StackCase
from physics_lab.scenario.importers.imported import plain_name
from physics_lab.scenario.importers.shapes.hulls import Array, near_pairs, reach_within, simplified
from physics_lab.scenario.importers.stacks import stack_case
from rules.bodies import Body, Box, Cylinder, Hull, Shape, Sphere
from rules.bodies.mesh import globe
from rules.stack.block import simplest

# Points of a hull, besides those at its contacts.
_POINTS_OF_A_BODY, _POINTS_OF_A_PIECE = 128, 32
_DIGITS = 11  # Kept, of the scene's size. Beyond them is the noise of turning it.
_MESH_DIGITS = 7  # Kept, of a hull's size. Most files have no more.
_TRACE = 1e-6  # Of its body's mass, for a piece that has none. A block must weigh something.
_AT_THE_SKIN = 0.02  # Of a body's size. A centre of mass so little outside it is moved within.


@dataclass(frozen=True)
class Piece:
    form: Shape | Array  # Or the points of a hull, which may be very many.
    pose: Array  # 4 × 4.
    name: str = ""
    density: float = 1.0  # Only in proportion to the other pieces of its body.
    friction: float | None = None
    source: int = 0  # The importer's own number for it.

    @property
    def points(self) -> Array:
        """In the world's frame. A round shape's are only near to its surface."""
        own = self.form if isinstance(self.form, np.ndarray) else np.array(self.form.mesh.vertices)
        return np.asarray(own @ self.pose[:3, :3].T + self.pose[:3, 3])


@dataclass(frozen=True)
class Rigid:
    name: str
    pieces: Sequence[Piece]
    mass: float | None  # None if it is fixed.
    centre_of_mass: Array

    @property
    def points(self) -> Array:
        return np.vstack([piece.points for piece in self.pieces])

    def moved(self, by: Array) -> "Rigid":
        pieces = [replace(piece, pose=by @ piece.pose) for piece in self.pieces]
        return replace(self, pieces=pieces, centre_of_mass=by[:3] @ [*self.centre_of_mass, 1])

    def holds_its_centre(self) -> bool:
        points = self.points
        outside = np.linalg.norm(self.centre_of_mass - _within(points, self.centre_of_mass))
        return bool(outside <= _AT_THE_SKIN * np.ptp(points, axis=0).max())


def pose_of(turn: Any = None, shift: Any = (0, 0, 0)) -> Array:
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = np.eye(3) if turn is None else turn.as_matrix(), shift
    return pose


def primitive(shape: str, half_size: Sequence[float], pose: Array) -> list[Piece]:
    """Return the pieces of a shape. A round one's half sizes are its radius and half its length."""
    x, y, z = map(float, [*half_size, 0, 0][:3])
    if shape == "capsule":
        ends = (Piece(Sphere(x), pose @ pose_of(shift=(0, 0, end)), density=0.5) for end in (-y, y))
        return [Piece(Cylinder(x, 2 * y), pose), *ends]
    if shape == "ellipsoid":
        return [Piece(np.array(globe(1, 64).vertices) * (x, y, z), pose)]
    if shape == "box":
        return [Piece(Box((2 * x, 2 * y, 2 * z)), pose)]
    return [Piece(Cylinder(x, 2 * y) if shape == "cylinder" else Sphere(x), pose)]


def lowest(rigids: Sequence[Rigid]) -> float:
    pieces = (piece for rigid in rigids for piece in rigid.pieces)
    return min(
        piece.points[:, 2].min()
        if isinstance(piece.form, np.ndarray)
        else _body(piece, piece.form).bottom
        for piece in pieces
    )


def density_of(keys: Mapping[str, Any]) -> float:
    """The keys have not been checked yet. A bad density is refused when they are."""
    density = keys.get("density")
    return density if isinstance(density, int | float) and density > 0 else 1


def stack_of(rigids: list[Rigid], ground: float, path: Path, keys: Mapping[str, Any]) -> StackCase:
    """Return the bodies of a file as one stack, lowered by the height of the ground."""
    down = pose_of(shift=(0, 0, -ground))
    blocks = [block for _, block in blocks_of([rigid.moved(down) for rigid in rigids], path)]
    return stack_case(path.stem, {"blocks": blocks, **keys}, lambda why, _: InputError(why, path))


def blocks_of(rigids: Sequence[Rigid], path: object) -> list[tuple[Piece, dict[str, Any]]]:
    """Return each piece with its block's keys. The ground is at z = 0."""
    owners = [n for n, rigid in enumerate(rigids) for _ in rigid.pieces]
    pieces = [piece for rigid in rigids for piece in rigid.pieces]
    hulls = sum(isinstance(piece.form, np.ndarray) for piece in pieces)
    if hulls and len(pieces) > MAX_BODIES:
        cause = f"has {len(pieces):,} convex pieces, over the limit of {MAX_BODIES:,}."
        raise InputError(f"{cause} Split the scene.", path)
    clouds = [piece.points for piece in pieces]
    budget = MAX_POINTS // (2 * hulls or 1)
    most = [
        min(budget, _POINTS_OF_A_PIECE if len(rigids[n].pieces) > 4 else _POINTS_OF_A_BODY)
        for n in owners
    ]
    large = [
        isinstance(p.form, np.ndarray) and len(p.form) > m
        for p, m in zip(pieces, most, strict=True)
    ]
    toward: list[list[Array]] = [[np.array([0.0, 0.0, -1.0])] for _ in pieces]

    def matters(a: int, b: int) -> bool:
        free = rigids[owners[a]].mass or rigids[owners[b]].mass
        return bool(free) and owners[a] != owners[b] and (large[a] or large[b])

    for a, b, normal, _ in near_pairs(clouds, matters) if any(large) else ():
        toward[a].append(normal)
        toward[b].append(-normal)
    made = iter(map(_solid, pieces, clouds, toward, most))
    reach = max(np.ptp(cloud, axis=0).max() for cloud in clouds)
    blocks, seen = [], Counter[str]()
    for rigid in rigids:
        solids = [(piece, body) for piece in rigid.pieces if (body := next(made))]
        if not solids:
            raise InputError(f"{rigid.name!r} is flat. Give it a thickness, or remove it.", path)
        seen[name := plain_name(rigid.name)] += 1
        group = name if seen[name] == 1 else f"{name} [{seen[name]}]"
        bodies = _weighed(rigid, solids, (group or "body") if len(solids) > 1 else "")
        blocks += [(p, _keys(body, reach)) for (p, _), body in zip(solids, bodies, strict=True)]
    return blocks


def _solid(piece: Piece, cloud: Array, toward: list[Array], most: int) -> Body | None:
    """Return None for a piece that has no volume."""
    if not isinstance(piece.form, np.ndarray):
        return _body(piece, piece.form)
    middle = (cloud.min(axis=0) + cloud.max(axis=0)) / 2
    try:
        digits = _MESH_DIGITS - math.ceil(math.log10(np.ptp(cloud, axis=0).max()))
        middle = middle.round(digits)
        points = simplified(cloud - middle, toward, most).round(digits) + 0.0
        return _body(replace(piece, pose=pose_of(shift=middle)), Hull(points.tolist()))
    except ValueError:
        return None


def _body(piece: Piece, shape: Shape) -> Body:
    x, y, z, w = Rotation.from_matrix(piece.pose[:3, :3]).as_quat().tolist()
    at, name = piece.pose[:3, 3].tolist(), plain_name(piece.name)
    return Body(shape, at, (w, x, y, z), name=name, friction=piece.friction)


def _weighed(rigid: Rigid, solids: list[tuple[Piece, Body]], group: str) -> Iterator[Body]:
    """Share the mass out, and move all the pieces' centres alike, to give the true one."""
    if rigid.mass is None:
        yield from (replace(body, fixed=True) for _, body in solids)
        return
    volumes = np.array([body.shape.volume for _, body in solids])
    shares = volumes * [piece.density for piece, _ in solids]
    shares = np.maximum(shares, _TRACE * shares.sum()) if shares.any() else volumes
    shares /= shares.sum()
    corners = np.array([*itertools.chain(*(body.mesh.vertices for _, body in solids))])
    centre = (
        _within(corners, rigid.centre_of_mass) if rigid.holds_its_centre() else rigid.centre_of_mass
    )
    offset = centre - shares @ [body.centre for _, body in solids]
    for (_, body), share in zip(solids, shares.tolist(), strict=True):
        com = (offset @ np.array(body.matrix)).tolist()
        yield replace(body, mass=share * rigid.mass, com=com, group=group)


def _within(points: Array, centre: Array) -> Array:
    middle = points.mean(axis=0)
    return np.asarray(
        middle + min(1, 0.999 * reach_within(points - middle, centre - middle)) * (centre - middle)
    )


def _keys(body: Body, reach: float) -> dict[str, Any]:
    digits = _DIGITS - math.ceil(math.log10(reach))
    rough = _DIGITS - _MESH_DIGITS + 1 if isinstance(body.shape, Hull) else 0
    x, y, z = (round(length, digits - rough) + 0.0 for length in body.com)
    block = block_data(simplest(replace(body, com=(x, y, z))))
    if body.fixed:
        block.pop("mass", None)
    else:
        block["mass"] = body.mass
    for key in block.keys() & {"size", "position", "com"}:
        block[key] = [round(length, digits) + 0.0 for length in block[key]]
    for key in block.keys() & {"radius", "height", "yaw", "mass"}:
        block[key] = float(f"{block[key]:.{_DIGITS}g}")
    return block
