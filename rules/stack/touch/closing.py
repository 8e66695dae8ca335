"""The least moves of some bodies that close given joints and leave no overlap."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import nnls
from scipy.sparse import csr_array, eye_array
from scipy.sparse.linalg import splu

from rules.bodies.setting import Container, Deck
from rules.bodies.vectors import Vector, cross, mean, scaled, sub, vector
from rules.stack.block import Solid, as_body, block_width, free_parts, simplest
from rules.stack.touch import find_contacts
from rules.stack.touch.contact import Contact
from rules.stack.touch.joints import EXACT, Joints, Part, joint_reach, meant_to_touch
from rules.stack.touch.scene import Pair, Scene

# Shares of a block width.
_ARRIVED = 1e-6  # After a step this short, what is left is of the order of its square.
_ROUGHLY = 1e-3  # The same, where a thousand stacks are to be closed.
_HOPELESS = 0.01  # A miss that is larger does not come from taking turns to be small.

# What a gap costs, against a move of the same length. If it cost more, an arch would be twisted
# to make up for the rounding in its stones' angles.
_STIFFNESS = 1e8
_MOST_STEPS = 8


class Closing(NamedTuple):
    """The lengths of a stack that closing its joints needs."""

    width: float  # A turn by one radian costs as much as a shift by this.
    reach: float  # Within which all the corners of a joint lie.
    arrived: float = _ARRIVED

    def closed(
        self, scene: Scene, parts: Sequence[Part], joints: Collection[Pair], near: Collection[Pair]
    ) -> Scene | None:
        """Move some parts so that the joints are flush and no near pair overlaps, if that can be.

        Each step takes the turns to be small, which makes the gaps linear in the moves.
        """
        for _ in range(_MOST_STEPS):
            pivots = [mean([as_body(scene.solids[i]).centre for i in part]) for part in parts]
            contacts = [
                c for pair in sorted({*joints, *near}) if (c := scene.contact(pair, self.reach))
            ]
            step, miss = _least_step(*self._gaps(contacts, parts, pivots, joints))
            if miss > _HOPELESS:
                return None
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
            if abs(step).max() < self.arrived:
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


def rejoined(
    before: Sequence[Solid], after: Sequence[Solid], deck: Deck | None, container: Container | None
) -> list[Solid]:
    """Move misplaced bodies the least that closes the joints that they had, or else parts them."""
    width, moved = block_width(before), max(map(_farthest_move, before, after))
    closing = Closing(width, joint_reach(before, 2 * moved), _ROUGHLY)
    touching = find_contacts(before, EXACT * width, deck, container)
    joints, parts = Joints(before, touching).pairs, free_parts(before)
    scene = Scene.of(after, deck, container)
    near = list(scene.pairs(2 * moved))
    attempts = (closing.closed(scene, parts, closed, near) for closed in (joints, ()))
    scene = next(filter(None, attempts), scene)
    return [simplest(scene.solids[i]) for i in range(len(after))]


def _farthest_move(before: Solid, after: Solid) -> float:
    return max(abs(a - b) for a, b in zip(before.bounds, after.bounds, strict=True))


def _least_step(
    rates: csr_array, gaps: np.ndarray, closing: np.ndarray
) -> tuple[np.ndarray, float]:
    """Return the shortest step that closes and parts the points, and by how much it misses.

    Stiff springs pull the joints shut. Pushes between points that would overlap are then the
    solution of a least-squares problem without negative unknowns.
    """

    pulled = rates[closing]
    springs = splu((eye_array(rates.shape[1]) + _STIFFNESS * (pulled.T @ pulled)).tocsc())
    step = free = -springs.solve(_STIFFNESS * (pulled.T @ gaps[closing]))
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
