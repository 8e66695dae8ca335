"""Smaller versions of a Jenga tower."""

from collections.abc import Iterator

from rules.jenga.original import without
from rules.jenga.tower import slots


def smaller(layers: list[str]) -> Iterator[list[str]]:
    """Yield the tower less a run of layers, longest first, and then less each block."""
    run = len(layers) // 2
    while run:
        for start in range(len(layers) - run, -1, -run):
            yield layers[:start] + layers[start + run :]
        run = run // 2 if run > 4 else run - 1
    for level, index in reversed(slots(layers)):
        yield without(layers, level, index)


def mirror_images(layers: list[str]) -> Iterator[list[str]]:
    """Yield the tower itself, and as seen in a mirror along x, along y and both."""
    for flips in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        yield [layer[:: flips[level % 2]] for level, layer in enumerate(layers)]
