"""Convex polygons in the plane, which stacks share with `rules.bodies`."""

from rules.bodies.polygon import (
    Line,
    Point,
    Polygon,
    area,
    bounds,
    clip,
    depth,
    edges,
    hull,
    inset,
    rectangle,
    width,
)

__all__ = [
    "Line",
    "Point",
    "Polygon",
    "area",
    "bounds",
    "clip",
    "depth",
    "edges",
    "hull",
    "inset",
    "rectangle",
    "width",
]
