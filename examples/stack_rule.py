"""A pallet planner's rule, with a fault to find and a mended version.

physics-lab sweep stack --rule examples/stack_rule.py:centre_is_supported
"""

from rules.stack import equilibrium


def centre_is_supported(blocks):
    """Every box has its centre over the ground or over a box just below it."""
    return all(
        block.fixed or block.bottom < 1e-6 or any(carries(other, block) for other in blocks)
        for block in blocks
    )


def carries(lower, upper):
    xs, ys = zip(*lower.footprint, strict=True)
    x, y, _ = upper.position
    touches = abs(lower.top - upper.bottom) < 1e-6
    return touches and min(xs) <= x <= max(xs) and min(ys) <= y <= max(ys)


def mended(blocks):
    """Weigh what each box carries, too. The lab's own rules can be used in yours."""
    return equilibrium(blocks).stands is not False
