"""How level supports share a load.

Where a block has several supports, many sets of forces balance it, and the one that a solver finds
may spare a support altogether. Real supports give a little, which picks one set: the one that
stores the least energy in springs under every corner of every patch.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from rules.bodies import polygon
from rules.stack.block import block_width
from rules.stack.contacts.boxes import Patches
from rules.stack.solver import cones
from rules.stack.solver.cones import Array
from rules.stack.statics.balance import Push

_PRECISION = 1e-11  # Loads are shown to seven digits.
_ROUNDING = 1e-9  # Share of the heaviest block's mass, under which a force is the solver's error.


class Corners:
    """The corners of all patches, with a row for each. Moments are in units of the `width`."""

    def __init__(self, patches: Patches) -> None:
        self.patches, self.width = patches, block_width(patches.blocks)
        outlines, count = [patch.corners for patch in patches.patches], len(patches.blocks)
        self.owners = np.repeat(np.arange(len(outlines)), [len(each) for each in outlines])
        self.points = np.reshape([at for outline in outlines for at in outline], (-1, 2))
        ends = np.array([patch[:2] for patch in patches.patches], int).reshape(-1, 2)[self.owners]
        self.lowers, self.uppers = ends.T
        self.free = np.array([not block.fixed for block in patches.blocks], bool)
        self.masses = self.free * [block.mass for block in patches.blocks]
        centres = np.array([*map(patches.centre, range(count)), (0, 0)])  # The ground's is last.
        arms = np.insert((self.points[:, None] - centres[ends]) / self.width, 0, 1.0, axis=2)
        self._arms = arms * (np.append(self.free, False)[ends] * (-1, 1))[..., None]
        self._columns = (3 * ends[..., None] + np.arange(3)).reshape(-1, 6)

    def effects(self, of_arm: ArrayLike) -> Any:
        """Return what a unit force at each corner adds to three sums for each free block.

        The force acts on the upper block, and against the lower. `of_arm` is the matrix that turns
        its arm about a block's centre of mass, as (1, x, y), into those sums.
        """
        values = (self._arms @ of_arm).reshape(-1, 6)
        return cones.matrix_of(self._columns, values, 3 * len(self.free))

    def pressed(self, masses: Array, give: Array, gaps: Array) -> tuple[Array, Array] | None:
        """Return each spring's force, and each block's rise and slopes. None if nothing holds.

        A spring closes its gap, and then gives so much under a unit mass. The solver needs all
        three to be at most about 1.
        """
        count = len(gaps)
        matrix = sparse.vstack([-self.effects(np.eye(3)).T, sparse.eye_array(count)])
        offsets = np.append(np.outer(masses, (1, 0, 0)), np.zeros(count))
        rows, square = cones.Rows(3 * len(masses), count), sparse.diags_array(give)
        found = cones.minimise(gaps, matrix, offsets, rows, square, _PRECISION)
        return found and (found.variables, found.duals[: rows.zero])

    def pushes(self, forces: Array) -> dict[int, Push]:
        """Return the resultant on each patch that bears a force."""
        sums = (np.bincount(self.owners, forces * each).tolist() for each in (1, *self.points.T))
        return {k: (f, x / f, y / f) for k, (f, x, y) in enumerate(zip(*sums, strict=True)) if f}


def shared(patches: Patches) -> dict[int, Push] | None:
    """Return the push on each patch, or None if forces straight against gravity fail."""
    corners = Corners(patches)
    areas = np.array([polygon.area(p.corners) / len(p.corners) for p in patches.patches])
    stiffness, heaviest = areas[corners.owners], corners.masses.max()
    found = corners.pressed(corners.masses / heaviest, stiffness.mean() / stiffness, 0 * stiffness)
    return found and corners.pushes(np.where(found[0] > _ROUNDING, found[0], 0) * heaviest)
