"""How plain a number is, for the shrinkers."""

GRIDS = (1.0, 0.5, 0.1, 0.05, 0.01, 0.001)  # Plainest first.


def fineness(value: float) -> int:
    return next((n for n, grid in enumerate(GRIDS) if snapped(value, grid) == value), len(GRIDS))


def snapped(value: float, grid: float) -> float:
    return round(round(value / grid) * grid, 9) + 0.0
