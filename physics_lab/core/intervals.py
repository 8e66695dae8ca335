"""Confidence intervals."""

import math

_Z = 1.959964  # 95%, two-sided.


def wilson(count: int, total: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a rate. Unlike the normal one, it is right near 0 and 1."""
    if not total:
        return 0.0, 1.0
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    half = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return (centre - half if count else 0.0), (centre + half if count < total else 1.0)
