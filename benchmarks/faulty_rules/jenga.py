"""Rules of thumb for Jenga, each with one plausible fault."""


def any_block_holds_a_layer(blocks):
    """Asks only that no layer is empty."""
    return all(_layers(blocks))


def needs_two_blocks_a_layer(blocks):
    """Forgets that a middle block can carry the tower alone."""
    return all(len(layer) >= 2 for layer in _layers(blocks)[:-1])


def needs_the_middle_block(blocks):
    """Forgets that the two side blocks can carry the tower."""
    return all(0 in layer for layer in _layers(blocks)[:-1])


def _layers(blocks):
    """Return the offsets of the blocks in each layer, bottom first."""
    levels = [int(block.position[2] / block.size[2]) for block in blocks]
    layers = [[] for _ in range(max(levels) + 1)]
    for level, block in zip(levels, blocks, strict=True):
        layers[level].append(block.position[0] + block.position[1])
    return layers
