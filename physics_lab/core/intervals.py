"""Confidence intervals."""

import math
import statistics
from collections.abc import Sequence

_Z = statistics.NormalDist().inv_cdf(0.975)  # 95%, two-sided.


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
    from scipy.special import stdtrit  # Slow to import.

    error = statistics.stdev(values) / math.sqrt(len(values))
    half = float(stdtrit(len(values) - 1, 0.975)) * error
    return statistics.fmean(values) - half, statistics.fmean(values) + half
