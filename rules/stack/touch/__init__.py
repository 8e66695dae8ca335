"""Where bodies of any shape touch or nearly touch: each other, the ground and a container."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from rules.bodies.setting import GROUND, WALLS, Container, Deck, container_walls, deck_slab
from rules.stack.block import Solid, as_body
from rules.stack.proximity import meeting_pairs
from rules.stack.touch.contact import Contact, Surface
from rules.stack.touch.figures import Figure, figure
from rules.stack.touch.pairs import between, gap_between, with_ground

__all__ = ["Contact", "Surface", "deep_overlaps", "find_contacts"]


def find_contacts(
    solids: Sequence[Solid],
    reach: float,
    deck: Deck | None = None,
    container: Container | None = None,
) -> list[Contact]:
    """Return a contact for each pair that is no farther apart than `reach`, lower index first.

    Left out are pairs that cannot move against each other, and those that meet corner to corner.
    """
    scene = _Scene(solids, deck, container)
    found = [with_ground(i, scene.figure(i), reach) for i in scene.reaching_down(reach)]
    found += [between(i, j, scene.figure(i), scene.figure(j), reach) for i, j in scene.pairs(reach)]
    return [contact for contact in found if contact]


def deep_overlaps(
    solids: Sequence[Solid],
    depth: float,
    deck: Deck | None = None,
    container: Container | None = None,
) -> Iterator[tuple[int, int, float]]:
    """Yield (body, earlier body or GROUND or wall, overlap) where that is more than `depth`.

    Fixed bodies may overlap, and so may those of one group, to make up larger shapes.
    """
    scene = _Scene(solids, deck, container)
    for i in scene.reaching_down(-depth):
        yield i, GROUND, -solids[i].bottom
    for i, j in scene.pairs(-depth):
        if (overlap := -gap_between(scene.figure(i), scene.figure(j))) > depth:
            yield j, i, overlap


class _Scene:
    """Bodies by index, with the deck and the walls among them."""

    def __init__(
        self, solids: Sequence[Solid], deck: Deck | None, container: Container | None
    ) -> None:
        self._solids: dict[int, Solid] = dict(enumerate(solids))
        if deck:
            self._solids[GROUND] = deck_slab(deck)
        if container:
            self._solids |= zip(WALLS, container_walls(container), strict=True)
        self.figure: Callable[[int], Figure] = cache(lambda i: figure(as_body(self._solids[i])))

    def reaching_down(self, height: float) -> list[int]:
        """Return the free bodies that come as low as a height, if the ground is endless."""
        if GROUND in self._solids:
            return []
        return [
            i for i, solid in self._solids.items() if not solid.fixed and solid.bottom <= height
        ]

    def pairs(self, reach: float) -> Iterator[tuple[int, int]]:
        """Yield the pairs that can move against each other, and whose bounds are within reach."""
        indices, solids = list(self._solids), list(self._solids.values())
        for k, n in meeting_pairs([solid.bounds for solid in solids], -reach):
            a, b = solids[k], solids[n]
            if not (a.fixed and b.fixed) and not (a.group and a.group == b.group):
                yield min(indices[k], indices[n]), max(indices[k], indices[n])
