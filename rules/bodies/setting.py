"""What is around a stack, and what pushes on it besides its weight."""

import math
from dataclasses import dataclass

from rules.bodies.body import Body
from rules.bodies.shapes import Box
from rules.bodies.vectors import Vector

# In place of a body's index. The walls are at x = 0, x = length, y = 0 and y = width.
GROUND = -1
WALLS = (-2, -3, -4, -5)

Deck = tuple[float, float]  # The ground carries only from (0, 0) to here.
Container = tuple[float, float, float]  # The inside, from (0, 0, 0) to here. It has no lid.


@dataclass(frozen=True)
class SteadyForce:
    """A push on the body with index `on`, given as the mass that weighs as much.

    `force` and the point `at` are in the deck's frame, so a tilt turns them with the deck.
    """

    on: int
    force: Vector
    at: Vector


def require_setting(deck: Deck | None, container: Container | None) -> None:
    for name, lengths, count in (("deck", deck, 2), ("container", container, 3)):
        if lengths is not None and [0 < n < math.inf for n in lengths] != [True] * count:
            raise ValueError(f"The {name} must be {count} lengths above 0, not {lengths}.")


def deck_slab(deck: Deck) -> Body:
    """Return a finite deck as a fixed box under z = 0, as deep as it is long."""
    length, width = deck
    depth = max(deck)
    return Body(Box((length, width, depth)), (length / 2, width / 2, -depth / 2), fixed=True)


def container_walls(container: Container) -> tuple[Body, ...]:
    """Return the walls as fixed boxes, in the order of WALLS, too thick to be pushed through."""
    length, width, height = container
    thick = min(length, width) / 4
    across, along = Box((thick, width, height)), Box((length, thick, height))
    places = (
        (across, -thick / 2, width / 2),
        (across, length + thick / 2, width / 2),
        (along, length / 2, -thick / 2),
        (along, length / 2, width + thick / 2),
    )
    return tuple(Body(box, (x, y, height / 2), fixed=True) for box, x, y in places)
