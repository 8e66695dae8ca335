"""The linear program of equilibrium with Coulomb friction, for gravity that is not vertical.

Each block has three balances of forces and three of moments. At each corner of each patch the
force is a sum of rays of the friction cone. Side contacts push and have no friction: with it, the
solver would wedge blocks between their neighbours with forces that nothing supplies.

A *lean* is gravity's horizontal part over its downward part: (tan t, 0) on a slope of t.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.stack import highs
from rules.stack.contacts import Contacts
from rules.stack.polygon import Point
from rules.stack.program import Balance, Push
from rules.stack.sides import side_contacts

Array = NDArray[np.float64]

# Sides of the pyramid that stands in for the cone. It is exact for sliding downhill, and 3.4%
# short of the friction coefficient at worst.
SIDES = 12

STEEPEST = math.tan(math.radians(89))

_LACKING = 1e-7  # In weights of the lightest block, as in the vertical program.


def cone(friction: float, heading: float) -> Array:
    """Return the rays of a pyramid inside the cone, with one along `heading`, in radians."""
    turns = heading + np.arange(SIDES) * 2 * math.pi / SIDES
    return np.column_stack([friction * np.cos(turns), friction * np.sin(turns), np.ones(SIDES)])


class FrictionProgram:
    """A stack's balances. Forces are in weights of its lightest block."""

    def __init__(self, contacts: Contacts) -> None:
        self.contacts = contacts
        blocks = contacts.blocks
        self.free = list(contacts.top_down)
        self.sides = list(side_contacts(blocks, contacts.tolerance))
        # Only a fixed block at its side can keep a stack from sliding off as a whole.
        self.braced = any(blocks[s.first].fixed or blocks[s.second].fixed for s in self.sides)
        self._weight = min((blocks[i].mass for i in self.free), default=1.0)
        self._length = min((min(blocks[i].size) for i in self.free), default=1.0)
        self._masses = np.array([blocks[i].mass / self._weight for i in self.free])
        self._centres = np.array([block.centre_of_mass for block in blocks]).reshape(-1, 3)
        self._rows = np.full(len(blocks) + 1, -1)  # The last entry serves GROUND, which is -1.
        self._rows[self.free] = 6 * np.arange(len(self.free))
        self._bases: dict[int, Any] = {}  # A search for the margin solves many programs alike.

    def balance(self, lean: Point, friction: float, inset: float) -> Balance:
        """Look for forces that hold the stack. Its `pushes` are their vertical parts."""
        if not self.free:
            return Balance({})
        steepness = math.hypot(*lean)
        if steepness > friction and not self.braced:
            return Balance({}, self.free)
        if steepness <= friction and (found := self.against_gravity(lean, inset)).holds:
            return found
        return self._solve(lean, cone(friction, math.atan2(-lean[1], -lean[0])), inset, sides=True)

    def against_gravity(self, lean: Point, inset: float = 0.0) -> Balance:
        """Try forces that all point straight against gravity: a far smaller program."""
        return self._solve(lean, np.array([[-lean[0], -lean[1], 1.0]]), inset, sides=False)

    def reach(self, rays: Array, axes: Sequence[Point]) -> "Reach":
        """Return the program that finds how far gravity can lean, by any mix of `axes`."""
        model = highs.Program(self._loads(0, 0, 1))
        for x, y in axes:
            loads = self._loads(x, y, 0)
            model.add(list(range(len(loads))), loads, least=-STEEPEST, most=STEEPEST)
        self._add_contacts(model, rays, 0.0, sides=True)
        return Reach(model.solver())

    def _solve(self, lean: Point, rays: Array, inset: float, sides: bool) -> Balance:
        model = highs.Program(self._loads(-lean[0], -lean[1], 1))
        rows = range(len(model.needed))
        for sign in (1.0, -1.0):
            for row in rows:
                model.add([row], [sign], cost=1.0)
        corners = self._add_contacts(model, rays, inset, sides)
        solver = model.solver()
        if (columns := solver.getNumCol()) in self._bases:
            solver.setBasis(self._bases[columns])
        solution = highs.optimum(solver)
        self._bases[columns] = solver.getBasis()
        values = np.array(solution.col_value)
        lack = float(values[: 2 * len(rows)].sum())
        if lack > _LACKING + 1e-13 * self._masses.max():
            speeds = np.abs(solution.row_dual).reshape(-1, 6).max(axis=1)
            moving = [self.free[n] for n in np.flatnonzero(speeds >= 1e-6 * speeds.max())]
            return Balance({}, moving, lack)
        upward = values[2 * len(rows) :][: len(corners) * len(rays)].reshape(-1, len(rays))
        pushes: dict[int, Push] = {}
        for (k, x, y), force in zip(corners, upward.sum(axis=1) * self._weight, strict=True):
            if force > 0:
                total, px, py = pushes.get(k, (0.0, x, y))
                total += float(force)
                pushes[k] = (total, px + (x - px) * force / total, py + (y - py) * force / total)
        return Balance(pushes)

    def _loads(self, x: float, y: float, z: float) -> list[float]:
        return list(np.outer(self._masses, (x, y, z, 0, 0, 0)).ravel())

    def _add_contacts(
        self, model: highs.Program, rays: Array, inset: float, sides: bool
    ) -> list[tuple[int, float, float]]:
        """Add a column for each ray at each corner. Return (patch, x, y) for each corner."""
        contacts = self.contacts
        patches = contacts.patches
        corners = [(k, *at) for k, p in enumerate(patches) for at in p.inset(inset, contacts.noise)]
        pairs = [patches[k][:2] for k, _, _ in corners]
        points = [(x, y, contacts.blocks[patches[k].upper].bottom) for k, x, y in corners]
        if corners:
            between, at = (np.repeat(each, len(rays), axis=0) for each in (pairs, points))
            self._add_forces(model, between, at, np.tile(rays, (len(corners), 1)))
        if sides and self.sides:
            pushes = [(s[:2], at, (*s.normal, 0.0)) for s in self.sides for at in s.points]
            self._add_forces(model, *map(np.array, zip(*pushes, strict=True)))
        return corners

    def _add_forces(self, model: highs.Program, pairs: Any, points: Any, forces: Array) -> None:
        """Add forces with which the first block of each pair pushes the second."""
        rows, values = [], []
        for blocks, sign in ((pairs[:, 0], -1.0), (pairs[:, 1], 1.0)):
            moments = np.cross((points - self._centres[blocks]) / self._length, forces)
            first = self._rows[blocks][:, None]
            rows.append(first + np.arange(6))
            values.append(sign * np.hstack([forces, moments]) * (first >= 0))
        for where, column in zip(np.hstack(rows), np.hstack(values), strict=True):
            kept = np.abs(column) > 1e-9  # HiGHS would drop the others itself.
            model.add(where[kept].tolist(), column[kept].tolist())


class Reach:
    """Each question starts from the answer to the last, which makes it quick."""

    def __init__(self, solver: Any) -> None:
        self._solver = solver
        # Only the costs change, which suits the primal simplex method: four times as fast here.
        solver.setOptionValue("simplex_strategy", 4)

    def farthest(self, *direction: float) -> tuple[list[float], bool]:
        """Return the lean that goes farthest in a direction, and whether a block then tips."""
        for column, share in enumerate(direction):
            self._solver.changeColCost(column, -share)
        solution = highs.optimum(self._solver)
        motion = np.abs(solution.row_dual).reshape(-1, 6)
        return solution.col_value[: len(direction)], motion[:, 3:5].max() > 1e-3 * motion.max()
