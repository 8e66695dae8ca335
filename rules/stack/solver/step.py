"""Set up the step that a pile takes on given contacts, solve it, and read off its forces."""

from typing import Any, NamedTuple

import numpy as np

from rules.stack.contacts.finder import Contacts
from rules.stack.contacts.shapes import lengths, turned
from rules.stack.scene import Conditions
from rules.stack.solver import newton
from rules.stack.solver import points as pt
from rules.stack.solver.mechanics import Mechanics, Pose
from rules.stack.solver.newton import Backend, Scales
from rules.stack.solver.problem import Problem, cross

_SMALLEST = 0.01  # Share of the mean area that a contact counts as. An edge flattens into a face.
_DRIFT = 4e-6  # The square of how far a body may be pushed away by a point that it does not press.
_MOVES = 0.2  # Units of a step.
_MOST_FOR_CLARABEL = 1500  # Points. More take it too long, and the step is left in doubt.
_PRESSED = 1e-3  # Share of the lighter part's weight. A smaller force is the solver's rounding.


class Step(NamedTuple):
    motion: Any  # Each part's shift, and its turn in radians.
    contacts: Contacts
    forces: Any  # On the second body, at each point.
    pressed: Any  # By contact.
    solved: bool

    @property
    def pairs(self) -> set[tuple[int, int]]:
        """The bodies that press on each other."""
        return set(map(tuple, self.contacts.pairs[self.pressed].tolist()))


def take_step(
    mechanics: Mechanics,
    pose: Pose,
    contacts: Contacts,
    conditions: Conditions,
    scales: Scales,
    backend: Backend,
    frictional: Any,
    coasting: Any = None,
) -> Step:
    """Contacts that are not `frictional` are smooth. `coasting` is the motion without any force."""
    inertia, pull = mechanics.inertia(pose) / scales.drop, mechanics.loads(pose, conditions)
    sizes = np.concatenate([np.maximum(lengths(pull[:, :3]), mechanics.masses), [np.inf]])
    if coasting is not None:
        pull += turned(inertia, coasting) / scales.unit
    pull[mechanics.asleep] = 0.0
    if not len(contacts.pairs):
        motion = np.linalg.solve(inertia, pull[..., None])[..., 0]
        return Step(motion * scales.unit, contacts, np.zeros((0, 3)), frictional, True)
    problem, signs = problem_of(mechanics, pose, contacts, inertia, pull)
    table = _table(mechanics, contacts, problem, scales, sizes)
    table[pt.FRICTION] = (mechanics.frictions(contacts, conditions) * frictional)[contacts.owners]
    motion, solved = _solve(mechanics, problem, table, scales, backend)
    touching = table[pt.SLACK] < scales.room / 4
    forces = np.einsum(
        "kp,pki->pi", table[pt.NORMAL : pt.NORMAL + 3] * touching * signs, problem.axes
    )
    least = _PRESSED * np.concatenate([mechanics.masses, [np.inf]])[problem.pairs].min(axis=1)
    pressed = contacts.sums(table[pt.FORCE] * touching) > least
    return Step(motion * scales.unit, contacts, forces, pressed, solved)


def problem_of(
    mechanics: Mechanics, pose: Pose, contacts: Contacts, inertia: Any, pull: Any
) -> tuple[Problem, Any]:
    """Also return -1 for each point whose bodies were swapped, to put a fixed one first."""
    pairs = mechanics.part_of[contacts.pairs]
    swapped = (pairs[:, 1] == len(pull))[:, None]
    pairs, signs = np.where(swapped, pairs[:, ::-1], pairs), np.where(swapped, -1.0, 1.0)
    normals = contacts.normals * signs
    across = cross(np.where(np.abs(normals[:, 2:]) > 0.7, (0, 1.0, 0), (0, 0, 1.0)), normals)
    across /= lengths(across)[:, None]
    axes = np.stack([normals, across, cross(normals, across)], axis=1)[contacts.owners]
    arms = contacts.points - pose.centres[pairs[contacts.owners].T]
    rows = np.empty((2, len(axes), 3, 6))
    rows[..., :3], rows[..., 3:] = axes, cross(arms[:, :, None], axes)
    rows[0] *= -1
    tables = map(
        np.ascontiguousarray, (inertia, pull, pairs, contacts.starts, rows.reshape(2, -1, 6))
    )
    return Problem(*tables), signs[contacts.owners, 0]


def _table(
    mechanics: Mechanics, contacts: Contacts, problem: Problem, scales: Scales, sizes: Any
) -> Any:
    """`sizes` has the load on each part itself, and infinity for all that is fixed."""
    table, owners, counts = np.zeros((pt.ROWS, len(contacts.gaps))), contacts.owners, problem.counts
    areas = np.maximum(contacts.areas / (contacts.areas.sum() / len(counts) or 1.0), _SMALLEST)
    table[pt.COMPLIANCE] = (scales.give / sizes[:-1].sum() * counts / areas)[owners]
    uppers = mechanics.borne(contacts)
    carried = _carried(mechanics, uppers, problem.pairs.sum(axis=1) - uppers, sizes)
    table[pt.GUESS] = (carried[problem.pairs].min(axis=1) / counts)[owners]
    table[pt.WEIGHT] = (sizes[problem.pairs].min(axis=1) / counts)[owners]
    table[pt.FLOOR] = table[pt.WEIGHT] * min(scales.floor, _DRIFT / scales.drop)
    level = np.hypot(contacts.normals[:, 0], contacts.normals[:, 1])
    room = scales.room * np.where(uppers < len(problem.pull), level, 1.0)
    gaps = contacts.gaps * ((contacts.gaps < 0) | (contacts.gaps > mechanics.scene.tolerances.slop))
    table[pt.OPENING] = np.maximum(gaps / scales.unit + room[owners], 0.0)
    return table


def _carried(mechanics: Mechanics, uppers: Any, lowers: Any, sizes: Any) -> Any:
    """Return about what each part carries, if each hands its load down in equal shares."""
    under: list[list[int]] = [[] for _ in sizes]
    for upper, lower in zip(uppers.tolist(), lowers.tolist(), strict=True):
        under[upper].append(lower)
    carried = sizes.tolist()
    for part in mechanics.top_down:
        for lower in under[part]:
            carried[lower] += carried[part] / len(under[part])
    return np.array(carried)


def _solve(
    mechanics: Mechanics, problem: Problem, table: Any, scales: Scales, backend: Backend
) -> tuple[Any, bool]:
    """Newton's method stalls on about one step in a thousand, and seldom from two starts."""
    for start in (scales.start, 8 * scales.start):
        motion, solved = newton.solve(problem, table, scales._replace(start=start), backend)
        # A rough step of a motion will do, if it leaves no overlap. One that shows rest will not.
        if solved or (
            table[pt.GAP].min() > -scales.sliding and mechanics.farthest(motion).max() > _MOVES
        ):
            return motion, solved
    if table.shape[1] <= _MOST_FOR_CLARABEL:
        from rules.stack.solver import general  # SciPy is slow to import.

        motion, solved = general.solve(problem, table, scales)
    return motion, solved
