"""A Jenga rule as a game might have it.

physics-lab sweep jenga --rule examples/jenga_rule.py:stands --cases 200
"""

from collections import defaultdict


def stands(blocks):
    """Each layer under another has its middle block, or both of its side blocks."""
    layers = defaultdict(list)
    for block in blocks:
        x, y, z = block.position
        layers[int(z / block.size[2])].append(x + y)  # One of the two is 0.
    below = (layers[level] for level in range(max(layers, default=0)))
    return all(layer and min(layer) <= 0 <= max(layer) for layer in below)
