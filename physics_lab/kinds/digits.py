"""Numbers as people write them."""

from decimal import Decimal


def plain(value: float, digits: int = 4) -> str:
    """Round to so many significant digits, with no exponent: 120, 6,000,000 or 0.00042."""
    text = f"{value:.{digits}g}"
    return f"{Decimal(text):,f}" if 1e-10 < abs(value) < 1e15 else text
