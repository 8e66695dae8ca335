"""How plain a number is, for the shrinkers."""

from typing import Any

GRIDS = (1.0, 0.5, 0.1, 0.05, 0.01, 0.001)  # Plainest first.


def fineness(value: float) -> int:
    return next((n for n, grid in enumerate(GRIDS) if snapped(value, grid) == value), len(GRIDS))


def snapped(value: float, grid: float) -> float:
    return round(round(value / grid) * grid, 9) + 0.0


def tidy(value: Any) -> Any:
    """Drop the digits that are only rounding error."""
    if isinstance(value, dict):
        return {key: tidy(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [tidy(item) for item in value]
    return round(value, 9) + 0.0 if isinstance(value, float) else value
