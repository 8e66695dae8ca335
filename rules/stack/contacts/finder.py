"""Find the contacts of a stack: a broad phase by bounds, then the kernels on each near pair."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from rules.bodies.setting import GROUND, Container, Deck, container_walls, deck_slab
from rules.bodies.vectors import Vector
from rules.stack.block import Block, Solid, free_parts, smallest_side
from rules.stack.contacts import manifold, narrow
from rules.stack.contacts.broad import overlapping_pairs
from rules.stack.contacts.shapes import VERTICES, VERTICES_END, Shapes, shapes_of
from rules.tiers import run

_ENDLESS = 100  # The ground is a slab that reaches so many times the stack's size beyond it.
_SECONDS = 1e-5  # That Python takes for each vertex of a pair.


class Contact(NamedTuple):
    """`first`, a body's index or GROUND or a wall, can push `second` along `normal`.

    `points` lie midway between the two. Each has its gap along the normal, negative for an overlap.
    """

    first: int
    second: int
    normal: Vector
    points: tuple[Vector, ...]
    gaps: tuple[float, ...]


class Contacts(NamedTuple):
    """Many contacts, as arrays. The points of each are consecutive rows."""

    pairs: Any
    normals: Any
    areas: Any  # 0 for a line or a point.
    owners: Any  # The contact of each point.
    points: Any
    gaps: Any

    @property
    def starts(self) -> Any:
        """The first point of each, and the number of all points."""
        return np.searchsorted(self.owners, np.arange(len(self.pairs) + 1))

    def sums(self, by_point: Any) -> Any:
        return np.add.reduceat(by_point, self.starts[:-1]) if len(by_point) else by_point

    def keeping(self, points: Any) -> "Contacts":
        """Return the chosen points, without the contacts that then have none."""
        counts = np.bincount(self.owners[points], minlength=len(self.pairs))
        (left,) = counts.nonzero()
        tables = (self.pairs[left], self.normals[left], self.areas[left])
        owners = np.arange(len(left)).repeat(counts[left])
        return Contacts(*tables, owners, self.points[points], self.gaps[points])

    def each(self) -> Iterator[Contact]:
        starts, gaps = self.starts.tolist(), self.gaps.tolist()
        points = list(map(tuple, self.points.tolist()))
        for n, (pair, normal) in enumerate(
            zip(self.pairs.tolist(), self.normals.tolist(), strict=True)
        ):
            own = slice(starts[n], starts[n + 1])
            yield Contact(pair[0], pair[1], tuple(normal), tuple(points[own]), tuple(gaps[own]))


class Finder:
    """A stack's bodies, then its walls and its ground, which are counted from the end."""

    def __init__(
        self, solids: Sequence[Solid], deck: Deck | None = None, container: Container | None = None
    ) -> None:
        around: list[Solid] = [*reversed(container_walls(container) if container else ())]
        around.append(deck_slab(deck) if deck else _ground(solids))
        self._bounds = [solid.bounds for solid in (*solids, *around)]
        self._names = np.array([*range(len(solids)), *range(-len(around), 0)])
        self.shapes = shapes_of([*solids, *around])
        self.parts = free_parts(solids)
        self.part_of = np.full(len(self._names), len(self.parts))  # All that is fixed is the last.
        for n, members in enumerate(self.parts):
            self.part_of[list(members)] = n

    def pairs(self, reach: float) -> Any:
        """Return the pairs that can move against each other, and whose bounds are within reach."""
        pairs = np.array(list(overlapping_pairs(self._bounds[:-1], -reach)), np.int64).reshape(
            -1, 2
        )
        low = [(GROUND, i) for i, box in enumerate(self._bounds[:-1]) if box[4] <= reach]
        pairs = np.sort(self._names[np.concatenate([pairs, np.reshape(low, (-1, 2))]).astype(int)])
        pairs = pairs[np.lexsort(pairs.T)]
        return pairs[np.not_equal(*self.part_of[pairs].T)]

    def contacts(self, reach: float) -> Contacts:
        return contacts_of(self.shapes, self.pairs(reach), reach)


def contacts_of(
    shapes: Shapes, pairs: Any, reach: float, inset: float = 0.0, compile: bool = False
) -> Contacts:
    """Return the points within reach. Faces that lie flat on each other are inset."""
    found, points = _narrow(shapes, pairs, reach, inset, compile)
    counts = found[:, narrow.COUNT].astype(int)
    near = counts > 0
    owners = np.arange(near.sum()).repeat(counts[near])
    points = points[: len(owners)]
    tables = (pairs[near], found[near, :3], found[near, narrow.AREA])
    return Contacts(*tables, owners, points[:, :3], points[:, manifold.GAP])


def gaps_of(shapes: Shapes, pairs: Any, reach: float) -> Any:
    """Return each pair's gap, or minus its overlap. One beyond reach may be wider than is said."""
    return _narrow(shapes, pairs, reach, 0.0, False)[0][:, narrow.LEAST_GAP]


def _narrow(shapes: Shapes, pairs: Any, reach: float, inset: float, compile: bool) -> Any:
    corners = 2 * max(int((shapes.faces[:, 1] - shapes.faces[:, 0]).max()), len(manifold.RIM))
    work = np.zeros((manifold.TABLES, manifold.MOST_POINTS + corners + 2, 5))
    found, room = np.zeros((len(pairs), 6)), 6 * len(pairs)
    seconds = _SECONDS * (shapes.spans[pairs, VERTICES_END] - shapes.spans[pairs, VERTICES]).sum()
    while True:
        points = np.zeros((room + manifold.MOST_POINTS + 1, 4))
        arguments = (shapes, pairs, float(reach), float(inset), work, found, points)
        if run(narrow.contacts, arguments, seconds, compile, writes=2) == len(pairs):
            return found, points
        room *= 6


def _ground(solids: Sequence[Solid]) -> Block:
    x0, x1, y0, y1, z0, z1 = zip(*(solid.bounds for solid in solids), strict=True)
    side = _ENDLESS * max(max(x1) - min(x0), max(y1) - min(y0), max(z1) - min(*z0, 0))
    return Block((side, side, side), (min(x0), min(y0), -side / 2), fixed=True)


def find_contacts(
    solids: Sequence[Solid],
    reach: float,
    deck: Deck | None = None,
    container: Container | None = None,
) -> list[Contact]:
    """Return a contact for each pair that is no farther apart than `reach`, lower index first.

    Left out are pairs that cannot move against each other, and those that only share an edge.
    """
    return list(Finder(solids, deck, container).contacts(reach).each()) if solids else []


def deep_overlaps(
    solids: Sequence[Solid],
    depth: float,
    deck: Deck | None = None,
    container: Container | None = None,
) -> Iterator[tuple[int, int, float]]:
    """Yield (body, earlier body or GROUND or wall, overlap) where that is more than `depth`.

    Fixed bodies may overlap, and so may those of one group, to make up larger shapes.
    """
    if not solids:
        return
    finder = Finder(solids, deck, container)
    depth += manifold.NOISE * smallest_side(solids)
    pairs = finder.pairs(-depth)
    gaps = gaps_of(finder.shapes, pairs, -depth)
    for (first, second), gap in zip(pairs.tolist(), gaps.tolist(), strict=True):
        if -gap > depth:
            yield second, first, -gap
