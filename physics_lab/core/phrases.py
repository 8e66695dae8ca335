"""Numbers and lists as people write them, for every message."""

from collections.abc import Iterable
from decimal import Decimal

MOST_NAMED = 4  # Things in one sentence.


def number(value: float, digits: int = 6, commas: bool = True) -> str:
    """Round to so many significant digits: 120, 6,000,000, 0.00042 or, past reading, 2 × 10^30."""
    text = f"{value + 0.0:.{digits}g}"
    figure, _, power = text.partition("e")
    if not power or -10 <= int(power) < 15:
        return format(Decimal(text), ",f" if commas else "f")
    return f"{figure} × 10^{int(power)}".removeprefix("1 × ")


def point(lengths: Iterable[float]) -> str:
    """Write "(1200, 0.5)"."""
    return f"({', '.join(number(length, commas=False) for length in lengths)})"


def listed(names: Iterable[str], most: int = MOST_NAMED) -> str:
    """Write "a, b and c", or "a, b and 5 more". A single one beyond `most` is named too."""
    every = list(names) or [""]
    more = len(every) - most
    *others, last = every if more < 2 else [*every[:most], f"{more:,} more"]
    return f"{', '.join(others)} and {last}" if others else last
