"""How supports share a load.

Where a block has several supports, many sets of forces balance it, and the one that a solver finds
may spare a support altogether. Real supports give a little, which picks one set: the one that
stores the least energy in springs under every corner of every contact.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from rules.bodies import polygon
from rules.bodies.polygon import Point
from rules.stack.contacts.boxes import Patches
from rules.stack.mechanics import Meeting, Parts, Points
from rules.stack.statics import cones
from rules.stack.statics.cones import Array

_PRECISION = 1e-11  # Loads are shown to seven digits.


def on_patches(contacts: Patches, lean: Point) -> list[float] | None:
    """Return the mass on each of some upright boxes, or None if forces along gravity fail."""
    blocks, patches = contacts.blocks, contacts.patches
    meetings = [
        Meeting(*p[:2], (0.0, 0.0, 1.0), [(*at, blocks[p.upper].bottom) for at in p.corners])
        for p in patches
    ]
    parts = Parts(blocks, (i for i, block in enumerate(blocks) if block.fixed), tied=False)
    areas = [polygon.area(patch.corners) for patch in patches]
    return spring_loads(parts, meetings, areas, lean, parts.loads((*lean, -1), (), 0))


def spring_loads(
    parts: Parts, meetings: Sequence[Meeting], areas: Sequence[float], lean: Point, loads: Array
) -> list[float] | None:
    """Return the mass on each block, where each meeting's `first` is the lower."""
    if not meetings:
        return None
    points = Points(meetings)
    stiffness = points.each([a / len(m.points) for a, m in zip(areas, meetings, strict=True)])
    root = np.sqrt(stiffness / stiffness.mean())
    gravity = (*lean, -1.0)
    units = parts.units(points.pairs, loads)
    # Each variable is a force over the root of its stiffness, so its energy is half its square.
    pushes = parts.rows(points.pairs, points.at, -np.outer(root, gravity)[:, None]).T.tocsr()
    # With every force along gravity, the other three balances of each part follow from these.
    needed = (6 * np.arange(len(parts))[:, None] + (2, 3, 4)).ravel()
    same = sparse.eye_array(len(points), format="csc")
    found = cones.minimise(
        np.zeros(len(points)),
        sparse.vstack([pushes[needed], same], format="csc"),
        np.concatenate([(loads / units[:, None]).ravel()[needed], np.zeros(len(points))]),
        cones.Rows(len(needed), len(points)),
        same,
        _PRECISION,
    )
    if found is None:
        return None
    forces = np.where(found.variables > 1e-9, found.variables, 0)
    forces *= root * parts.least(points.pairs, units)
    lower = points.pairs[:, 0]
    return [
        float(load) for load in np.bincount(lower[lower >= 0], forces[lower >= 0], parts.blocks)
    ]
