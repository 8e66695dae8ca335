"""The least moves of some bodies that close given joints and leave no overlap."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import nnls
from scipy.sparse import csr_array, eye_array
from scipy.sparse.linalg import splu

from rules.bodies.vectors import Vector, cross, mean, scaled, sub, vector
from rules.stack.block import as_body
from rules.stack.touch.contact import Contact
from rules.stack.touch.joints import EXACT, Part, meant_to_touch
from rules.stack.touch.scene import Pair, Scene

# Shares of a block width.
_ARRIVED = 1e-6  # After a step this short, what is left is of the order of its square.
_HOPELESS = 0.01  # A miss that is larger does not come from taking turns to be small.

_STIFFNESS = 1e10  # What a gap costs, against a move of the same length.
_MOST_STEPS = 8


class Closing(NamedTuple):
    """The lengths of a stack that closing its joints needs."""

    width: float  # A turn by one radian costs as much as a shift by this.
    reach: float  # Within which all the corners of a joint lie.

    def closed(
        self, scene: Scene, parts: Sequence[Part], joints: Collection[Pair], near: Collection[Pair]
    ) -> Scene | None:
        """Move some parts so that the joints are flush and no near pair overlaps, if that can be.

        Each step takes the turns to be small, which makes the gaps linear in the moves.
        """
        moved = np.zeros(6 * len(parts))
        for _ in range(_MOST_STEPS):
            pivots = [mean([as_body(scene.solids[i]).centre for i in part]) for part in parts]
            contacts = [
                c for pair in sorted({*joints, *near}) if (c := scene.contact(pair, self.reach))
            ]
            step, miss = _least_step(*self._gaps(contacts, parts, pivots, joints), moved)
            if miss > _HOPELESS:
                return None
            moved += step
            scene = scene.changed(
                {
                    i: as_body(scene.solids[i]).moved(
                        vector(self.width * shift), vector(turn), pivot
                    )
                    for part, pivot, (shift, turn) in zip(
                        parts, pivots, step.reshape(-1, 2, 3), strict=True
                    )
                    for i in part
                }
            )
            if abs(step).max() < _ARRIVED:
                break
        return scene if max(miss, abs(step).max() ** 2) < EXACT else None

    def _gaps(
        self,
        contacts: list[Contact],
        parts: Sequence[Part],
        pivots: list[Vector],
        joints: Collection[Pair],
    ) -> tuple[csr_array, np.ndarray, np.ndarray]:
        """Return how each point's gap grows with the moves, the gap, and whether it is to close."""
        place = {i: n for n, part in enumerate(parts) for i in part}
        rows: list[int] = []
        columns: list[int] = []
        rates: list[float] = []
        gaps: list[float] = []
        closing: list[bool] = []
        for contact in contacts:
            meant = meant_to_touch(contact) if contact[:2] in joints else []
            for k, at in enumerate(contact.points):
                for body, sign in ((contact.first, -1), (contact.second, 1)):
                    if (n := place.get(body)) is not None:
                        push, arm = scaled(contact.normal, sign), sub(at, pivots[n])
                        rows += [len(gaps)] * 6
                        columns += range(6 * n, 6 * n + 6)
                        rates += (*push, *scaled(cross(arm, push), 1 / self.width))
                gaps.append(contact.gaps[k] / self.width)
                closing.append(k in meant)
        matrix = csr_array((rates, (rows, columns)), shape=(len(gaps), 6 * len(parts)))
        return matrix, np.array(gaps), np.array(closing, dtype=bool)


def _least_step(
    rates: csr_array, gaps: np.ndarray, closing: np.ndarray, moved: np.ndarray
) -> tuple[np.ndarray, float]:
    """Return the step that keeps the whole move least, and by how much it misses its aim.

    Stiff springs pull the joints shut. Pushes between points that would overlap are then the
    solution of a least-squares problem without negative unknowns.
    """

    pulled = rates[closing]
    springs = splu((eye_array(len(moved)) + _STIFFNESS * (pulled.T @ pulled)).tocsc())
    step = free = -springs.solve(moved + _STIFFNESS * (pulled.T @ gaps[closing]))
    pushing = np.zeros_like(closing)
    while (more := ~closing & ~pushing & (gaps + rates @ step < -_ARRIVED)).any():
        pushing |= more
        pushed = rates[pushing]
        yields = springs.solve(pushed.T.toarray())
        gives = pushed @ yields
        root = cholesky((gives + gives.T) / 2 + _ARRIVED * np.eye(len(gives)))
        overlaps = solve_triangular(root, -gaps[pushing] - pushed @ free, trans="T")
        step = free + yields @ nnls(root, overlaps, maxiter=30 * len(root))[0]
    left = gaps + rates @ step
    return step, float(np.where(closing, abs(left), -left).max(initial=0.0))
