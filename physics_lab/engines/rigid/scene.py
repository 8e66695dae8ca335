"""A stack as an engine is given it: rescaled, centred and sorted, with its gaps as they are."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from physics_lab.engines.poses import Array, rotations
from physics_lab.engines.rigid.bodies import Push, RigidBody, joined, pose_of
from physics_lab.engines.rigid.fitting import fitted
from rules.bodies import Body, Box, Cylinder, Hull, Shape, Sphere, SteadyForce
from rules.bodies.setting import Container, Deck, container_walls, deck_slab
from rules.bodies.vectors import Vector, sub, vector
from rules.stack.block import (
    Block,
    Solid,
    as_body,
    block_width,
    default_settle_limit,
    default_tolerance,
    rigid_parts,
    simplest,
)
from rules.stack.contacts.broad import overlapping_pairs

GRAVITY = 9.81  # Block widths a second squared: the engine's blocks are a metre wide.
DOWN: Vector = (0.0, 0.0, -1.0)


@dataclass(frozen=True, eq=False)
class Scene:
    """Bodies about 1 wide and 1 heavy. An engine's own thresholds are absolute, so need this."""

    bodies: tuple[RigidBody, ...]  # From the lowest up. The deck and the walls are among them.
    pushes: tuple[Push, ...]
    friction: float
    tolerance: float
    limit: float  # A point that moves farther has fallen.
    floor: float  # The height of the endless floor: 0, or well below a deck.
    width: float  # The user's length that is 1 here.
    mass: float  # The user's mass that is 1 here.
    origin: Vector  # The user's point that is (0, 0, 0) here.
    written: tuple[Solid, ...]  # The user's blocks, as given.
    solids: tuple[Solid, ...]  # The same in the scene's units, and then the deck and the walls.
    gravity: Vector = DOWN  # A unit vector.

    @cached_property
    def free(self) -> list[RigidBody]:
        return [body for body in self.bodies if not body.fixed]

    @cached_property
    def reach(self) -> float:
        """The longest lever that a fall could have: the height, or half the longest body."""
        bounds = np.array([body.bounds for body in self.free] or np.zeros((1, 6)))
        longest = (bounds[:, 1:4:2] - bounds[:, 0:4:2]).max()
        return float(max(2.0, bounds[:, 5].max() - bounds[:, 4].min(), longest / 2))

    @property
    def topple(self) -> float:
        """Seconds in which a topple grows e-fold: an overhang m drifts 2m(cosh(t / topple) − 1)."""
        return math.sqrt(self.reach / (1.5 * GRAVITY))

    @cached_property
    def thinnest(self) -> float:
        return min((float(p.size.min()) for b in self.bodies for p in b.parts), default=1.0)

    @cached_property
    def slenderness(self) -> float:
        """The most by which a free block's longest side exceeds its shortest."""
        sizes = (part.size for body in self.free for part in body.parts)
        return max((float(size.max() / size.min()) for size in sizes), default=1.0)

    @cached_property
    def supports(self) -> list[list[int]]:
        """For each free body, the free ones that it rests on, or could come to, by their bounds."""
        under: list[list[int]] = [[] for _ in self.bodies]
        bounds, drop = (body.bounds for body in self.bodies), self.limit + self.tolerance
        for pair in overlapping_pairs(
            [(*b[:4], b[4] - drop, b[5]) for b in bounds], self.tolerance
        ):
            if not any(self.bodies[i].fixed for i in pair):
                under[max(pair)].append(min(pair))
        return under

    @cached_property
    def storeys(self) -> int:
        """The most free bodies that rest one on another."""
        levels: list[int] = []
        for under in self.supports:
            levels.append(1 + max((levels[lower] for lower in under), default=0))
        return max(levels, default=0)

    @cached_property
    def heaviest(self) -> list[float]:
        """For each body, the greatest mass or push among itself and all that may rest on it."""
        masses = [body.mass for body in self.bodies]
        for push in self.pushes:
            masses[push.body] = max(masses[push.body], math.hypot(*push.force) / GRAVITY)
        for upper in reversed(range(len(masses))):
            for lower in self.supports[upper]:
                masses[lower] = max(masses[lower], masses[upper])
        return masses

    @property
    def burden(self) -> float:
        """The most by which a free body outweighs one that it rests on, however indirectly."""
        pairs = zip(self.heaviest, self.bodies, strict=True)
        return max((load / body.mass for load, body in pairs if not body.fixed), default=1.0)

    @cached_property
    def written_poses(self) -> Array:
        """The pose of each of the user's blocks, in the scene's units."""
        poses = np.array([pose_of(as_body(block)) for block in self.written]).reshape(-1, 7)
        poses[:, :3] = (poses[:, :3] - self.origin) / self.width
        return poses

    def stacked_with(self, members: Collection[int]) -> "Scene":
        """Return only what is fixed, these bodies, and all that is stacked with them."""
        pile = set(members)
        contacts = [{upper, *lowers} for upper, lowers in enumerate(self.supports)]
        while grown := [contact for contact in contacts if contact & pile and not contact <= pile]:
            pile.update(*grown)
        kept = [i for i, body in enumerate(self.bodies) if i in pile or body.fixed]
        pushes = tuple(replace(p, body=kept.index(p.body)) for p in self.pushes if p.body in pile)
        return replace(self, bodies=tuple(self.bodies[i] for i in kept), pushes=pushes)

    def leaning(self, x: float, y: float, strength: float = 1.0) -> "Scene":
        """Return a level scene with gravity along (x, y, −1), and of `strength` g."""
        length = math.hypot(x, y, 1)
        pushes = tuple(replace(push, force=push.force / strength) for push in self.pushes)
        return replace(self, gravity=(x / length, y / length, -1 / length), pushes=pushes)


def build_scene(
    blocks: Sequence[Solid],
    friction: float,
    tolerance: float | None = None,
    settle_limit: float | None = None,
    forces: Sequence[SteadyForce] = (),
    deck: Deck | None = None,
    container: Container | None = None,
) -> Scene:
    width = block_width(blocks)
    free = [block for block in blocks if not block.fixed] or blocks
    mass = math.exp(math.fsum(math.log(block.mass) for block in free) / (len(free) or 1))
    x, y = (math.fsum(b.centre_of_mass[axis] for b in free) / (len(free) or 1) for axis in (0, 1))
    origin = (x, y, 0.0)
    tolerance = (default_tolerance(blocks) if tolerance is None else tolerance) / width + 1e-8
    limit = (default_settle_limit(blocks) if settle_limit is None else settle_limit) / width
    floor = -(1 + 2 * limit) if deck else 0.0
    around = [deck_slab(deck)] if deck else []
    around += container_walls(container) if container else ()
    solids = tuple(_rescaled(s, origin, width, mass) for s in (*blocks, *map(simplest, around)))
    bodies = _bodies(solids, len(blocks), fitted(solids, tolerance, floor))
    owners = {i: k for k, body in enumerate(bodies) for i in body.blocks}
    pushes = []
    for force in forces:
        pose = bodies[owners[force.on]].pose
        at = (np.array(sub(force.at, origin)) / width - pose[:3]) @ rotations(pose[None])[0]
        pushes.append(Push(owners[force.on], GRAVITY * np.array(force.force) / mass, at))
    lengths = (tolerance, round(limit, 9), floor, width)
    return Scene(bodies, tuple(pushes), friction, *lengths, mass, origin, tuple(blocks), solids)


def _bodies(solids: Sequence[Solid], blocks: int, shapes: list[Body]) -> tuple[RigidBody, ...]:
    """Join and sort. A solver visits bodies in order, so the file's order must not reach it."""
    places = [solid.position[::-1] for solid in solids]
    groups = [sorted(group, key=places.__getitem__) for group in rigid_parts(solids)]
    groups.sort(key=lambda group: places[group[0]])
    members = [(i if i < blocks else None, shape) for i, shape in enumerate(shapes)]
    return tuple(joined([members[i] for i in g], [solids[i] for i in g]) for g in groups)


def _rescaled(solid: Solid, origin: Vector, width: float, mass: float) -> Solid:
    """Return a solid in the scene's units, with its centre as its position."""

    def length(value: float) -> float:
        return round(value / width, 9)  # The same in every unit.

    def scaled(lengths: Vector) -> Vector:
        return vector([length(value) for value in lengths])

    com, mass = scaled(solid.com), float(f"{solid.mass / mass:.9g}")
    if isinstance(solid, Block):
        position = scaled(sub(solid.position, origin))
        return replace(solid, size=scaled(solid.size), position=position, mass=mass, com=com)
    shape: Shape
    match solid.shape:
        case Box(size=size):
            shape = Box(scaled(size))
        case Cylinder(radius, height):
            shape = Cylinder(length(radius), length(height))
        case Sphere(radius):
            shape = Sphere(length(radius))
        case Hull(mesh=mesh, centroid=centroid):
            shape = Hull(scaled(sub(point, centroid)) for point in mesh.vertices)
    position = scaled(sub(solid.centre, origin))
    return replace(solid, shape=shape, position=position, mass=mass, com=com)
