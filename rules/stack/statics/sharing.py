"""How level supports share a load.

Where a block has several supports, many sets of forces balance it, and the one that a solver finds
may spare a support altogether. Real supports give a little, which picks one set: the one that
stores the least energy in springs under every corner of every patch.
"""

import numpy as np
from scipy import sparse

from rules.bodies import polygon
from rules.stack.contacts.boxes import Patches
from rules.stack.solver import cones
from rules.stack.statics.balance import Push

_PRECISION = 1e-11  # Loads are shown to seven digits.
_ROUNDING = 1e-9  # Share of the heaviest block's mass, under which a force is the solver's error.


def shared(patches: Patches) -> dict[int, Push] | None:
    """Return the push on each patch, or None if forces straight against gravity fail."""
    outlines, free = [patch.corners for patch in patches.patches], patches.top_down
    owners = np.arange(len(outlines)).repeat([len(outline) for outline in outlines])
    points = np.array([at for outline in outlines for at in outline])
    stiffness = np.array([polygon.area(outline) / len(outline) for outline in outlines])[owners]
    root, count = np.sqrt(stiffness / stiffness.mean()), len(points)
    place = np.full(len(patches.blocks) + 1, len(free))  # What is fixed has a spare row.
    place[free] = range(len(free))
    ends = place[np.array([patch[:2] for patch in patches.patches])[owners]]
    centres = np.array([*map(patches.centre, free), (0, 0)])
    masses = np.array([patches.blocks[i].mass for i in free])
    # Each variable is a force over the root of its stiffness, so its energy is half its square.
    # Its column has a force and two moments on each of two blocks, and then its own bound.
    arms = (points[:, None] - centres[ends]) / np.ptp(points)
    values = np.concatenate([np.ones((count, 2, 1)), arms], axis=2) * [[-1], [1]]
    values *= root[:, None, None] * (ends < len(free))[..., None]
    values = np.column_stack([values.reshape(-1, 6), np.ones(count)])
    rows = (3 * ends[..., None] + np.arange(3)).reshape(-1, 6)
    rows = np.column_stack([rows, 3 * len(free) + np.arange(count)])
    offsets = np.zeros(3 * len(free) + count)
    offsets[: 3 * len(free) : 3] = -masses / masses.max()
    found = cones.minimise(
        np.zeros(count),
        cones.matrix_of(rows, values, len(offsets)).T,
        offsets,
        cones.Rows(3 * len(free), count),
        sparse.eye_array(count, format="csc"),
        _PRECISION,
    )
    if found is None:
        return None
    forces = np.where(found.variables > _ROUNDING, found.variables, 0) * root * masses.max()
    sums = zip(
        *(np.bincount(owners, forces * each).tolist() for each in (1, *points.T)), strict=True
    )
    return {k: (force, x / force, y / force) for k, (force, x, y) in enumerate(sums) if force}
