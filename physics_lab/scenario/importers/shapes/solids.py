"""The solid that a mesh bounds: its volume and centre, and convex pieces that stand for it."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from physics_lab.core import extras
from physics_lab.core.errors import InputError
from physics_lab.kinds.stack.case import MAX_BODIES
from physics_lab.scenario.importers.doubt import Doubt, Reading
from physics_lab.scenario.importers.shapes.hulls import Array, beyond, hull_of, simplified, size_of
from physics_lab.scenario.importers.shapes.mesh_files import Faces, MeshObject

with extras.importing("mesh", "a mesh"):
    import coacd
    import trimesh

MAX_CONCAVE = 20  # Different shapes in one file. Each takes up to half a minute to decompose.
MAX_PIECES = 48  # Of one of them.

# Shares of a shell's size.
_WELD = 1e-7  # Vertices that are nearer are one.
_ROUNDING = 2.0**-26  # Copies of a shape differ by less.
_CONVEX = 0.03  # A shell with no deeper hollow is taken as its hull.

_FEW_FACES = 3000  # A sound mesh with no more is cut as it is. Any other is resampled first.
_SAMPLES = 100_000


@dataclass(frozen=True)
class Shell:
    """A connected surface, closed and facing outward."""

    mesh: Any  # trimesh's.
    filled: float  # The share of its area that was holes.
    cavities: Sequence[Any] = ()

    @functools.cached_property
    def corners(self) -> Array:
        return np.asarray(self.mesh.vertices[np.sort(hull_of(self.mesh.vertices).vertices)])

    @functools.cached_property
    def concave(self) -> bool:
        middle = self.corners.mean(axis=0)
        faces = hull_of(simplified(self.corners - middle, [], 128)).equations
        surface = np.vstack([self.mesh.vertices, self.mesh.triangles_center]) - middle
        depths = -beyond(surface[:: len(surface) // 20_000 + 1], faces)[0]
        return bool(depths.max() > _CONVEX * size_of(self.corners))

    @functools.cached_property
    def shape(self) -> tuple[bytes, bytes]:
        """The same for copies that were only moved or scaled."""
        unit = (self.mesh.vertices - self.mesh.bounds[0]) / self.mesh.extents.max()
        rounded = np.round(unit / _ROUNDING) * _ROUNDING + 0.0
        return rounded.tobytes(), np.asarray(self.mesh.faces, np.intp).tobytes()

    def pieces(self, convex: bool) -> list[Array]:
        """Return convex pieces. Their corners lie on the true surface, and include its hull's."""
        if convex or not self.concave:
            return [self.corners]
        low, side = self.mesh.bounds[0], self.mesh.extents.max()
        rough = [low + side * piece for piece in _decomposed(*self.shape)]
        outer = hull_of(self.corners).equations
        if beyond(np.vstack(rough), outer)[0].max() > 1e-4 * side:
            # Resampling has thickened it, so each corner goes back to the surface.
            samples = trimesh.sample.sample_surface(self.mesh, _SAMPLES, seed=0)[0]
            tree = KDTree(surface := np.vstack([self.mesh.vertices, samples]))
            rough = [surface[tree.query(piece)[1]] for piece in rough]
        hulls = [hull_of(piece) for piece in rough if _has_volume(piece)]
        owners = np.argmin([beyond(self.corners, hull.equations)[0] for hull in hulls], axis=0)
        return [np.r_[hull.points, self.corners[owners == n]] for n, hull in enumerate(hulls)]


def shells_of(found: MeshObject, path: Path) -> tuple[list[Shell], list[Array]]:
    """Return an object's solid shells, and the points of those that are flat."""
    step = _WELD * np.ptp(found.vertices, axis=0).max() or 1.0
    grid = np.round((found.vertices - found.vertices.min(axis=0)) / step)
    _, first, numbers = np.unique(grid, axis=0, return_index=True, return_inverse=True)
    vertices, faces = found.vertices[first], numbers.reshape(-1)[found.faces]
    solids, flat = [], []
    for own in _connected(faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)], path):
        used, renumbered = np.unique(own, return_inverse=True)
        if _has_volume(vertices[used]):
            solids.append(_closed(vertices[used], renumbered.reshape(-1, 3)))
        else:
            flat.append(vertices[used])
    solids.sort(key=lambda each: -abs(each[0].volume))
    shells: dict[int, Shell] = {}
    inward = [mesh.volume < 0 for mesh, _ in solids]
    for n, (mesh, filled) in enumerate(solids):
        if inward[n]:
            mesh.invert()
        around = (k for k in shells if inward[k] != inward[n] and _encloses(shells[k].mesh, mesh))
        if (k := next(around, None)) is None:
            shells[n] = Shell(mesh, filled)
        else:
            shells[k] = replace(shells[k], cavities=[*shells[k].cavities, mesh])
    return list(shells.values()), flat


def volume_and_centre(shells: Sequence[Shell]) -> tuple[float, Array]:
    """Where shells overlap, the space counts once."""
    meshes = [shell.mesh for shell in shells]
    lows, highs = np.array([mesh.bounds for mesh in meshes]).transpose(1, 0, 2)
    meet = (np.minimum(highs[:, None], highs) > np.maximum(lows[:, None], lows)).all(axis=2)
    if meet.sum() > len(meshes) and all(mesh.is_volume for mesh in meshes):
        # The union rounds to floats, so it is made near the origin.
        centred = [mesh.copy().apply_translation(-lows[0]) for mesh in meshes]
        meshes = [trimesh.boolean.union(centred, engine="manifold").apply_translation(lows[0])]
    signed = [(mesh, 1) for mesh in meshes] + [(c, -1) for shell in shells for c in shell.cavities]
    volumes, centres = zip(*(_moments(mesh) for mesh, _ in signed), strict=True)
    weights = np.array(volumes) * [sign for _, sign in signed]
    return float(weights.sum()), weights @ np.array(centres) / weights.sum()


def refuse_many_concave(shells: Sequence[Shell], path: Path) -> None:
    """Stop before a file of many hollow shapes takes an hour."""
    shapes = set()
    for shell in (shell for shell in shells if shell.concave):
        shapes.add(shell.shape)
        if len(shapes) > MAX_CONCAVE:
            cause = f"has over the limit of {MAX_CONCAVE} different shapes that are not convex."
            reading = Reading("Each is taken as its convex hull", {"convex": True})
            raise Doubt(f"{cause} Split it.", [reading], path)


def components(starts: Any, ends: Any, nodes: int) -> Any:
    """Number the connected parts of a graph, and return each node's."""
    links = coo_array((np.ones(len(starts)), (starts, ends)), (nodes, nodes))
    return connected_components(links, directed=False)[1]


def _connected(faces: Faces, path: Path) -> Iterator[Faces]:
    """Yield the faces of each surface. Solids that share an edge are parted by the file's order."""
    if not len(faces):
        return
    # Each edge adds a number that the same edge, run backward, takes away again.
    a, b = np.random.default_rng(0).integers(2**63, size=(2, faces.max() + 1), dtype=np.uint64)
    ahead = np.roll(faces, -1, axis=1)
    closed = (a[faces] * b[ahead] - a[ahead] * b[faces]).sum(axis=1).cumsum() == 0
    runs = np.r_[0, closed.cumsum()[:-1]]
    corners = runs[:, None] * (faces.max() + 1) + faces
    nodes = np.unique(corners, return_inverse=True)[1].reshape(-1, 3)
    labels = components(nodes.ravel(), np.roll(nodes, 1, axis=1).ravel(), nodes.max() + 1)
    if labels.max() >= MAX_BODIES:
        cause = f"has an object in over the limit of {MAX_BODIES:,} separate parts."
        raise InputError(f"{cause} Merge its vertices, or split it.", path)
    order = np.argsort(labels := labels[nodes[:, 0]], kind="stable")
    yield from np.split(faces[order], np.flatnonzero(np.diff(labels[order])) + 1)


def _closed(vertices: Array, faces: Faces) -> tuple[Any, float]:
    """Return a mesh whose holes are filled by fans, and the share of its area that those have."""
    mesh = trimesh.Trimesh(vertices, faces, process=False)
    if not mesh.is_winding_consistent:
        trimesh.repair.fix_winding(mesh)  # type: ignore[no-untyped-call]
    edges = coo_array((np.ones(len(mesh.edges)), mesh.edges.T), (len(vertices),) * 2).tocsr()
    starts, ends = ((edges - edges.T) > 0).nonzero()
    if not len(starts):
        return mesh, 0.0
    holes = np.unique(components(starts, ends, len(vertices))[starts], return_inverse=True)[1]
    sums = np.stack([np.bincount(holes, at) for at in vertices[starts].T], 1)
    middles = sums / np.bincount(holes)[:, None]
    fans = np.c_[ends, starts, len(vertices) + holes]
    whole = trimesh.Trimesh(np.r_[vertices, middles], np.r_[mesh.faces, fans], process=False)
    return whole, float(1 - mesh.area / whole.area)


def _moments(mesh: Any) -> tuple[float, Array]:
    """Far from the origin, or at a small scale, trimesh's own sums lose their digits."""
    low, side = mesh.bounds[0], mesh.extents.max()
    found = trimesh.triangles.mass_properties((mesh.triangles - low) / side, skip_inertia=True)
    return found.volume * side**3, low + side * found.center_mass


def _encloses(outer: Any, inner: Any) -> bool:
    return bool(
        (outer.bounds[0] < inner.bounds[0]).all() and (inner.bounds[1] < outer.bounds[1]).all()
    )


def _has_volume(points: Array) -> bool:
    spread = np.linalg.svd(points - points.mean(axis=0), compute_uv=False)
    return len(points) > 3 and bool(spread[2] > 1e-5 * spread[0])


@functools.lru_cache(MAX_CONCAVE)
def _decomposed(points: bytes, triangles: bytes) -> list[Array]:
    """The mesh's longest side is 1. CoACD measures a hollow in halves of that."""
    vertices = np.frombuffer(points).reshape(-1, 3)
    faces = np.frombuffer(triangles, np.intp).reshape(-1, 3)
    threshold, tries, preparing = 0.1, 12, {"preprocess_mode": "on", "preprocess_resolution": 30}
    if len(faces) <= _FEW_FACES and trimesh.Trimesh(vertices, faces, process=False).is_watertight:
        threshold = max(0.01, 2 * _CONVEX * size_of(vertices))
        tries, preparing = 60 if len(faces) < 200 else 12, {"preprocess_mode": "auto"}
    coacd.set_log_level("off")
    found = coacd.run_coacd(
        coacd.Mesh(vertices, faces),
        threshold=threshold,
        max_convex_hull=MAX_PIECES,
        resolution=500,
        mcts_iterations=tries,
        mcts_nodes=tries // 3 + 2,
        mcts_max_depth=2,
        **preparing,
    )
    return [piece for piece, _ in found]
