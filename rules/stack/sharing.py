"""How supports share a load.

Where a block has several supports, many sets of forces balance it, and the one that a solver finds
may spare a support altogether. Real supports give a little, which picks one set: the one that
stores the least energy in springs under every corner of every patch.
"""

import numpy as np
from numpy.typing import NDArray

from rules.stack import polygon
from rules.stack.contacts import GROUND, Contacts
from rules.stack.polygon import Point

MOST_BLOCKS = 400  # The equations are solved as a dense matrix.

_ROUNDS = 40
_BALANCED = 1e-9  # Share of the whole weight that may be left over on any block.


def spring_loads(contacts: Contacts, lean: Point) -> list[float] | None:
    """Return the mass on each block, or None if forces along gravity were not found."""
    blocks, free = contacts.blocks, contacts.top_down
    if not 0 < len(free) <= MOST_BLOCKS:
        return None
    patches = contacts.patches
    springs = [(p, x, y) for p in patches for x, y in p.corners]
    stiffness = np.array([polygon.area(p.corners) / len(p.corners) for p, _, _ in springs])
    stiffness /= stiffness.mean()
    points = np.array([(x, y, blocks[p.upper].bottom) for p, x, y in springs])
    lower, upper = np.array([p[:2] for p, _, _ in springs]).T

    # Each free block sinks and rocks about two axes. What cannot move shares the last three.
    first = np.full(len(blocks) + 1, 3 * len(free))
    first[free] = 3 * np.arange(len(free))
    centres = np.array([block.centre_of_mass for block in blocks])
    sides = np.array([max(block.size[:2]) for block in blocks])
    columns, levers = [], []
    for which, sign in ((upper, 1), (lower, -1)):
        arm = points - centres[which]
        across = (arm[:, :2] + arm[:, 2:] * lean) / sides[which, None]
        columns.append(first[which, None] + np.arange(3))
        levers.append(sign * np.column_stack([np.ones(len(arm)), across]))
    total = sum(blocks[i].mass for i in free)
    weights = np.array([(blocks[i].mass / total, 0, 0) for i in free]).ravel()

    forces = _settle(np.hstack(columns), np.hstack(levers), stiffness, weights)
    if forces is None:
        return None
    carried = np.bincount(lower[lower != GROUND], forces[lower != GROUND], len(blocks))
    return [float(share) * total for share in carried]


def _settle(
    columns: NDArray[np.int64],
    levers: NDArray[np.float64],
    stiffness: NDArray[np.float64],
    weights: NDArray[np.float64],
) -> NDArray[np.float64] | None:
    """Return each spring's force, by Newton's method on the set of those that are pressed."""
    size = len(weights) + 3
    cells = (columns[:, :, None] * size + columns[:, None, :]).ravel()
    products = levers[:, :, None] * levers[:, None, :]

    def squeeze(motion: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray((np.append(motion, (0, 0, 0))[columns] * levers).sum(axis=1))

    def energy(motion: NDArray[np.float64]) -> float:
        return float(stiffness @ np.maximum(squeeze(motion), 0) ** 2 / 2 - weights @ motion)

    motion = np.zeros(len(weights))
    for _ in range(_ROUNDS):
        squeezed = squeeze(motion)
        forces = stiffness * np.maximum(squeezed, 0)
        left = weights - np.bincount(columns.ravel(), (forces[:, None] * levers).ravel(), size)[:-3]
        if np.abs(left).max() < _BALANCED:
            return forces
        # A spring that has lifted keeps a trace of stiffness, so that the matrix stays regular.
        pressed = stiffness * np.where(squeezed >= 0, 1, 1e-7)
        matrix = np.bincount(cells, (pressed[:, None, None] * products).ravel(), size * size)
        try:
            step = np.linalg.solve(matrix.reshape(size, size)[:-3, :-3], left)
        except np.linalg.LinAlgError:
            return None
        before = energy(motion)
        shares = (0.5**n for n in range(40))
        lower = (s for s in shares if energy(motion + s * step) <= before + 1e-12 * abs(before))
        motion = motion + next(lower, 0.0) * step
    return None
