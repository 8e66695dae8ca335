"""The original Jenga rule, faults included: only the whole tower is compared with its base.

Lengths are block widths. The original calls the second horizontal axis z; in a stack it is y.
"""

from rules.jenga.tower import Layers, slots

__all__ = ["base_bounds", "centre_of_mass", "is_stable", "safety_scores"]


def centre_of_mass(layers: Layers) -> tuple[float, float]:
    present = slots(layers)
    if not present:
        return 0.0, 0.0
    x = sum(index - 1 for level, index in present if level % 2 == 0)
    z = sum(index - 1 for level, index in present if level % 2 == 1)
    return x / len(present), z / len(present)


def base_bounds(layers: Layers) -> tuple[float, float, float, float]:
    """Return min x, max x, min z and max z of the lowest layer that is not empty."""
    for level, layer in enumerate(layers):
        if "1" in layer:
            across = (layer.index("1") - 1.5, layer.rindex("1") - 0.5)
            return (-1.5, 1.5, *across) if level % 2 else (*across, -1.5, 1.5)
    return -0.5, 0.5, -0.5, 0.5


def margin(layers: Layers) -> float:
    """Return how far the centre of mass lies inside the base's bounds."""
    x, z = centre_of_mass(layers)
    min_x, max_x, min_z, max_z = base_bounds(layers)
    return min(x - min_x, max_x - x, z - min_z, max_z - z)


def is_stable(layers: Layers) -> bool:
    return margin(layers) >= 0


def without(layers: Layers, level: int, index: int) -> list[str]:
    """Return the tower with one block taken out."""
    layer = layers[level]
    return [*layers[:level], layer[:index] + "0" + layer[index + 1 :], *layers[level + 1 :]]


def safety_scores(layers: Layers) -> list[tuple[int, int, float]]:
    """Return (level, index, margin once it is gone) for each block below the last layer."""
    return [(level, i, margin(without(layers, level, i))) for level, i in slots(layers[:-1])]
