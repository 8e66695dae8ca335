"""One step as the solvers are given it."""

from typing import Any, NamedTuple

import numpy as np

_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])


class Problem(NamedTuple):
    """Find the motion x for which inertia · x = pull + the forces of the contact points.

    A part's motion is its shift and its turn about its centre. All that is fixed is one more part.
    """

    inertia: Any  # (parts, 6, 6)
    pull: Any  # (parts, 6)
    pairs: Any  # The two parts of each contact, of which the second can move.
    offsets: Any  # From the centre of the first to that of the second.
    starts: Any  # Each contact's first point, and the number of all points.
    rows: Any  # (points, 3, 6): how the second part's motion moves a point along its three axes.

    def both_parts(self) -> tuple[Any, Any]:
        """Return the rows with twelve columns, for the first part and the second, and the parts."""
        counts = np.diff(self.starts)
        first = -self.rows
        first[..., 3:] += cross(self.rows[..., :3], self.offsets.repeat(counts, axis=0)[:, None])
        return np.concatenate([first, self.rows], axis=2), self.pairs.repeat(counts, axis=0)

    def entries(self, units: Any, scales: Any) -> tuple[Any, Any]:
        """Return the columns and values of a sparse matrix with three rows for each point.

        The motion is in `units`, and each row is multiplied by one of the `scales`.
        """
        rows, ends = self.both_parts()
        columns = (6 * ends[..., None] + np.arange(6)).reshape(-1, 1, 12).repeat(3, axis=1)
        values = rows * scales[..., None] * np.append(units, np.zeros(6))[columns]
        return columns.reshape(-1, 12), values.reshape(-1, 12)


def cross(a: Any, b: Any) -> Any:
    """Like NumPy's, which takes longer to check its arguments than to multiply a few points."""
    return a[..., _NEXT] * b[..., _LAST] - a[..., _LAST] * b[..., _NEXT]
