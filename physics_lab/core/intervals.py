"""Confidence intervals."""

import math
import statistics
from collections.abc import Sequence

_Z = 1.959964  # 95%, two-sided.
_EXACT_Z = statistics.NormalDist().inv_cdf(0.975)


def wilson(count: int, total: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a rate. Unlike the normal one, it is right near 0 and 1."""
    if not total:
        return 0.0, 1.0
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    half = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return (centre - half if count else 0.0), (centre + half if count < total else 1.0)


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Return Student's 95% interval for the mean, or None for a single value."""
    if len(values) < 2:
        return None
    half = _student(len(values) - 1) * statistics.stdev(values) / math.sqrt(len(values))
    return statistics.fmean(values) - half, statistics.fmean(values) + half


def _student(freedom: int) -> float:
    """Return the 97.5% point of t: from a table while Fisher's expansion is off by over 0.1%."""
    if freedom <= 6:
        return (12.706, 4.303, 3.182, 2.776, 2.571, 2.447)[freedom - 1]
    terms = (
        _EXACT_Z,
        (_EXACT_Z**3 + _EXACT_Z) / 4,
        (5 * _EXACT_Z**5 + 16 * _EXACT_Z**3 + 3 * _EXACT_Z) / 96,
        (3 * _EXACT_Z**7 + 19 * _EXACT_Z**5 + 17 * _EXACT_Z**3 - 15 * _EXACT_Z) / 384,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))
