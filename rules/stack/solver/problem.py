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
    starts: Any  # Each contact's first point, and the number of all points.
    rows: Any  # (2, 3 × points, 6): how each part's motion moves a point along its three axes.

    @property
    def axes(self) -> Any:
        """By point: its normal and its two tangents."""
        return self.rows[1, :, :3].reshape(-1, 3, 3)

    @property
    def counts(self) -> Any:
        """By contact: the number of its points."""
        return self.starts[1:] - self.starts[:-1]

    @property
    def ends(self) -> Any:
        """By point: its two parts."""
        return self.pairs.repeat(self.counts, axis=0)

    def entries(self, units: Any, scales: Any) -> tuple[Any, Any]:
        """Return the columns and values of a sparse matrix with three rows for each point.

        The motion is in `units`, and each row is multiplied by one of the `scales`.
        """
        columns = (6 * self.ends[..., None] + np.arange(6)).reshape(-1, 12).repeat(3, axis=0)
        values = np.hstack(self.rows) * scales.reshape(-1, 1)
        return columns, values * np.append(units, np.zeros(6))[columns]


def cross(a: Any, b: Any) -> Any:
    """Like NumPy's, which takes longer to check its arguments than to multiply a few points."""
    return a.take(_NEXT, -1) * b.take(_LAST, -1) - a.take(_LAST, -1) * b.take(_NEXT, -1)
