"""Where bodies of any shape touch or nearly touch: each other, the ground and a container."""

from collections.abc import Iterator, Sequence

from rules.bodies.setting import Container, Deck
from rules.stack.block import Solid, smallest_side
from rules.stack.touch.contact import Contact, Surface
from rules.stack.touch.scene import Scene

__all__ = ["Contact", "Surface", "deep_overlaps", "find_contacts"]

_ROUNDING = 1e-6  # Share of the smallest side, for poses that are typed to seven digits.


def find_contacts(
    solids: Sequence[Solid],
    reach: float,
    deck: Deck | None = None,
    container: Container | None = None,
) -> list[Contact]:
    """Return a contact for each pair that is no farther apart than `reach`, lower index first.

    Left out are pairs that cannot move against each other, and those that meet corner to corner.
    """
    scene = Scene.of(solids, deck, container)
    return [contact for pair in scene.pairs(reach) if (contact := scene.contact(pair, reach))]


def deep_overlaps(
    solids: Sequence[Solid],
    depth: float,
    deck: Deck | None = None,
    container: Container | None = None,
) -> Iterator[tuple[int, int, float]]:
    """Yield (body, earlier body or GROUND or wall, overlap) where that is more than `depth`.

    Fixed bodies may overlap, and so may those of one group, to make up larger shapes.
    """
    scene = Scene.of(solids, deck, container)
    depth += _ROUNDING * smallest_side(solids)
    for first, second in scene.pairs(-depth):
        if (overlap := -scene.gap((first, second))) > depth:
            yield second, first, overlap
