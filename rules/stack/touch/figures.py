"""Each kind of body in the world's frame, ready to be asked how it faces a direction."""

import math
from functools import cached_property

import numpy as np

from rules.bodies.body import Body
from rules.bodies.mesh import circle
from rules.bodies.shapes import Cylinder, Sphere
from rules.bodies.vectors import (
    UP,
    Matrix,
    Vector,
    add,
    cross,
    dot,
    length,
    scaled,
    sub,
    tangents,
    unit,
    vector,
)
from rules.stack.touch.contact import Surface
from rules.stack.touch.facets import Facet, face_facet, line_facet

# Radians. A face or an edge that is this near to square with a normal lies flush against it.
FLUSH = 1e-4

# Of the polygon that stands in for a cylinder's end. It falls short of the rim by 0.4% at most.
_END_SIDES = 36

# A cylinder's end or side that is tilted by less may come to rest flat, so all of it is offered.
NEARLY = math.radians(10)

# The cosine above which two faces are taken to meet each other, and not edge across edge.
FACE_TO_FACE = math.cos(math.radians(3))

_STEEPEST = 1e-3  # The cosine below which a face is seen edge on.
_BESIDE = 0.9  # The cosine above which such a face's neighbour may be part of the same surface.

PLANE = (math.inf, math.inf)


class Polytope:
    """A box or a hull."""

    def __init__(self, body: Body) -> None:
        self.centre, self.thickness = body.centre, body.shape.thickness
        self._mesh, self.corners = body.shape.mesh, body.mesh.vertices
        self.vertices = np.array(self.corners)
        self.normals = np.inner(self._mesh.normals, body.matrix)
        self.offsets = np.inner(self.normals, self.vertices).max(axis=1)
        self._normals: list[Vector] = [(x, y, z) for x, y, z in self.normals.tolist()]

    def farthest(self, direction: Vector) -> Vector:
        return self.corners[int(self.vertices.dot(direction).argmax())]

    def lowest(self, directions: np.ndarray) -> np.ndarray:
        """Return how far back it reaches along each of some unit vectors."""
        return np.asarray(np.inner(directions, self.vertices).min(axis=1))

    def facets(self, toward: Vector, frame: Matrix, depth: float) -> list[Facet]:
        """Return the faces that look along a direction, and come within `depth` of its front."""
        cosines = self.normals.dot(toward).tolist()
        least = _BESIDE if max(cosines) > FACE_TO_FACE else _STEEPEST
        faces, facing = self._mesh.faces, [n for n, cosine in enumerate(cosines) if cosine > least]
        if len(facing) > 1:
            heights = self.vertices.dot(toward).tolist()
            front = max(heights) - depth
            facing = [n for n in facing if any(heights[i] >= front for i in faces[n])]
        corners = self.corners
        return [face_facet([corners[i] for i in faces[n]], self._normals[n], frame) for n in facing]

    def squarest(self, toward: Vector) -> float:
        """Return the cosine between a direction and the face that most nearly looks along it."""
        return float(max(self.normals.dot(toward).tolist()))

    def surface(self, toward: Vector) -> Surface:
        if _flush(self.squarest(toward)):
            return Surface(tangents(toward)[0], PLANE)
        second, first = self.vertices.dot(toward).argsort().tolist()[-2:]
        along = unit(sub(self.corners[first], self.corners[second]))
        if dot(along, toward) < FLUSH:
            return Surface(along, (math.inf, 0.0))
        return Surface(tangents(toward)[0], (0.0, 0.0))

    def outward(self, point: Vector) -> tuple[float, Vector]:
        """Return how far a point is outside it, and the direction in which."""
        heights = self.normals.dot(point) - self.offsets
        n = int(heights.argmax())
        height, normal = float(heights[n]), self._normals[n]
        foot = add(point, normal, -height)
        if height <= 0 or (self.normals.dot(foot) - self.offsets).max() <= 1e-9 * self.thickness:
            return height, normal
        starts, runs = self._edges
        shares = ((point - starts) * runs).sum(axis=1) / (runs * runs).sum(axis=1)
        ways = point - starts - shares.clip(0, 1)[:, None] * runs
        way = vector(ways[(ways * ways).sum(axis=1).argmin()])
        return length(way), unit(way)

    @cached_property
    def _edges(self) -> tuple[np.ndarray, np.ndarray]:
        starts, ends = self.vertices[np.array(self._mesh.edges)[:, :2].T]
        return starts, ends - starts


class Drum:
    """A cylinder."""

    def __init__(self, body: Body, shape: Cylinder) -> None:
        self.centre, self.thickness = body.position, shape.thickness
        self.radius, self.half = shape.radius, shape.height / 2
        self._spoke, _, self.axis = body.axes
        self.normals = np.array([self.axis, scaled(self.axis, -1)])
        self.offsets = self.normals.dot(self.centre) + self.half

    def farthest(self, direction: Vector) -> Vector:
        end, spoke = self._front(direction)
        return add(add(self.centre, end, self.half), spoke, self.radius)

    def lowest(self, directions: np.ndarray) -> np.ndarray:
        along = directions.dot(self.axis)
        across = np.linalg.norm(directions - np.outer(along, self.axis), axis=1)
        reach = self.half * abs(along) + self.radius * across
        return np.asarray(directions.dot(self.centre) - reach)

    def facets(self, toward: Vector, frame: Matrix, depth: float) -> list[Facet]:
        """Return its end, with a corner at the very front, or the foremost line of its side."""
        end, spoke = self._front(toward)
        if dot(end, toward) < math.cos(NEARLY):
            tip = self.farthest(toward)
            return [line_facet(tip, add(tip, end, -2 * self.half), frame)]
        middle, other = add(self.centre, end, self.half), cross(end, spoke)
        rim = [add(add(middle, spoke, x), other, y) for x, y in circle(self.radius, _END_SIDES)]
        return [face_facet(rim, end, frame)]

    def squarest(self, toward: Vector) -> float:
        return abs(dot(self.axis, toward))

    def surface(self, toward: Vector) -> Surface:
        end, spoke = self._front(toward)
        if _flush(dot(end, toward)):
            return Surface(spoke, PLANE)
        if dot(end, toward) < FLUSH:
            return Surface(self.axis, (math.inf, self.radius))
        return Surface(cross(end, spoke), (self.radius / dot(spoke, toward), 0.0))

    def outward(self, point: Vector) -> tuple[float, Vector]:
        way = sub(point, self.centre)
        end, spoke = self._front(way)
        over, beside = dot(way, end) - self.half, dot(way, spoke) - self.radius
        if over > 0 and beside > 0:
            return math.hypot(over, beside), unit(add(scaled(end, over), spoke, beside))
        return (over, end) if over > beside else (beside, spoke)

    def _front(self, direction: Vector) -> tuple[Vector, Vector]:
        """Return the unit vectors along its axis and across it that lead toward a direction."""
        along = dot(direction, self.axis)
        across = add(direction, self.axis, -along)
        spoke = unit(across) if length(across) > 1e-7 * abs(along) else self._spoke
        return (self.axis if along > 0 else scaled(self.axis, -1)), spoke


class Ball:
    def __init__(self, body: Body, shape: Sphere) -> None:
        self.centre, self.thickness, self.radius = body.position, shape.thickness, shape.radius

    def surface(self, toward: Vector) -> Surface:
        return Surface(tangents(toward)[0], (self.radius, self.radius))

    def outward(self, point: Vector) -> tuple[float, Vector]:
        way = sub(point, self.centre)
        return length(way) - self.radius, unit(way) if any(way) else UP


Faceted = Polytope | Drum
Figure = Faceted | Ball


def figure(body: Body) -> Figure:
    if isinstance(body.shape, Sphere):
        return Ball(body, body.shape)
    return Drum(body, body.shape) if isinstance(body.shape, Cylinder) else Polytope(body)


def _flush(cosine: float) -> bool:
    return cosine > 1 - FLUSH**2 / 2
