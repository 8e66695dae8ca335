"""The linear program of equilibrium, for a whole stack or a part of one.

There is one force of 0 or more at each corner of each patch, and each block has one balance of
forces and two of moments. Every balance also has slack, at a cost, so that the optimum tells how
much is lacking, and the duals are a motion that shows which blocks give way.
"""

import math
from collections.abc import Collection, Mapping, Sequence

from rules.bodies.polygon import Polygon
from rules.stack.contacts.boxes import Patches
from rules.stack.statics import highs
from rules.stack.statics.balance import Balance, Push

# In weights of the lightest block (times its smallest side, for moments). A stack at the edge of
# the marginal band lacks 0.01 of that, so no verdict hangs on this figure.
_LACKING = 1e-8

# Above this many blocks the interior point method beats the simplex method.
LARGE = 400


def solve(
    contacts: Patches,
    shapes: Sequence[Polygon],
    part: Collection[int],
    settled: Mapping[int, Push] | None = None,
    preferred: Mapping[int, Push] | None = None,
) -> Balance:
    """Balance the blocks of `part` on patches of the given `shapes`.

    Blocks outside it push as they please, so if a part cannot balance, the whole cannot. Patches
    in `settled` carry just that, and those in `preferred` depart from it as little as they can.
    """
    settled, preferred = settled or {}, preferred or {}
    blocks, patches = contacts.blocks, contacts.patches
    weight = min(blocks[i].mass for i in part)
    length = min(min(blocks[i].size) for i in part)
    frames = {i: (3 * n, *contacts.centre(i)) for n, i in enumerate(part)}
    needed = [value for i in part for value in (blocks[i].mass / weight, 0.0, 0.0)]

    def column(k: int, x: float, y: float) -> tuple[list[int], list[float]]:
        rows: list[int] = []
        values: list[float] = []
        for i, sign in ((patches[k].upper, 1.0), (patches[k].lower, -1.0)):
            if i in frames:
                row, cx, cy = frames[i]
                rows += (row, row + 1, row + 2)
                values += (sign, sign * (x - cx) / length, sign * (y - cy) / length)
        return rows, values

    matrix = highs.Program(needed)
    places = []
    change = 1e-4 if preferred else 0.0  # Far cheaper than slack.
    for k in sorted({k for i in part for k in contacts.under[i] + contacts.over[i]}):
        if k in settled:
            force, x, y = settled[k]
            for row, value in zip(*column(k, x, y), strict=True):
                needed[row] -= value * force / weight
            continue
        if k in preferred:
            force, x, y = preferred[k]
            matrix.add(*column(k, x, y), cost=0.0, most=force / weight)
            places.append((k, x, y))
        for x, y in shapes[k]:
            matrix.add(*column(k, x, y), cost=change)
            places.append((k, x, y))
    for row in range(len(needed)):
        matrix.add([row], [1.0], cost=1.0)
        matrix.add([row], [-1.0], cost=1.0)

    solution = highs.optimum(matrix.solver(), interior=len(part) > LARGE)
    forces, motion = solution.col_value, solution.row_dual
    lack = math.fsum(forces[len(places) :])
    if lack > _LACKING + 1e-14 * max(map(abs, needed)):
        speeds = {i: max(map(abs, motion[row : row + 3])) for i, (row, _, _) in frames.items()}
        fastest = max(speeds.values())
        return Balance({}, [i for i in part if speeds[i] >= 1e-6 * fastest], lack)
    sums: dict[int, Push] = {}
    for (k, x, y), force in zip(places, forces, strict=False):
        if force > 0:
            total, mx, my = sums.get(k, (0.0, 0.0, 0.0))
            sums[k] = (total + force, mx + force * x, my + force * y)
    return Balance({k: (f * weight, mx / f, my / f) for k, (f, mx, my) in sums.items()})
