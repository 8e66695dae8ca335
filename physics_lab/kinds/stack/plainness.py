"""How plain a number is, for the shrinkers."""

from typing import Any

GRIDS = (100, 50, 10, 5, 1.0, 0.5, 0.1, 0.05, 0.01, 0.001)  # Plainest first.
_KEY = len(GRIDS) + 2  # A key is more to read than the digits of any one number.


def grids_for(size: float) -> list[float]:
    """The coarse ones are for large blocks, as in millimetres."""
    return [grid for grid in GRIDS if grid <= max(1, size)]


def clutter(value: Any) -> int:
    """Count the keys and digits that it takes to write something down."""
    if isinstance(value, dict):
        return sum(_KEY + clutter(item) for item in value.values())
    if isinstance(value, list):
        return sum(1 + clutter(item) for item in value)
    if not isinstance(value, float | int) or not value:
        return 0
    grids = (n for n, grid in enumerate(GRIDS) if snapped(value, grid) == value)
    return 1 + next(grids, len(GRIDS))


def snapped(value: float, grid: float) -> float:
    return round(round(value / grid) * grid, 9) + 0.0


def tidy(value: Any) -> Any:
    """Drop the digits that are only rounding error."""
    if isinstance(value, dict):
        return {key: tidy(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [tidy(item) for item in value]
    return round(value, 9) + 0.0 if isinstance(value, float) else value
