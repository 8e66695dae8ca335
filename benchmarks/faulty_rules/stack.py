"""Stability rules for stacks, each right but for one plausible fault."""

from dataclasses import replace

from rules.stack import Block, equilibrium


def ignores_mass(blocks):
    """Takes every block to be of the same density."""
    return _stands([replace(block, mass=None) for block in blocks])


def ignores_yaw(blocks):
    """Takes every block to lie along x."""
    return _stands([replace(block, yaw=0) for block in blocks])


def ignores_centre_of_mass(blocks):
    """Takes each block's weight to act at its centre."""
    return _stands([replace(block, com=(0, 0, 0)) for block in blocks])


def bounding_box_for_hull(blocks):
    """Puts a turned block's bounding box in the place of its footprint."""
    return _stands([_bounding_box(block) for block in blocks])


def one_block_at_a_time(blocks):
    """Asks whether each block would stay if all the others were fixed, and none on top of it."""
    return all(
        _stands([block, *(replace(b, fixed=True) for b in blocks if b.bottom < block.bottom)])
        for block in blocks
    )


def _stands(blocks):
    return equilibrium(blocks).stands is not False


def _bounding_box(block):
    xs, ys = zip(*block.footprint, strict=True)
    size = (max(xs) - min(xs), max(ys) - min(ys), block.size[2])
    com = [a - b for a, b in zip(block.centre_of_mass, block.position, strict=True)]
    return Block(size, block.position, 0, block.mass, com, block.fixed)
