"""How Jenga towers are swept."""

import contextlib
import random
from collections.abc import Hashable, Iterator

from pydantic import ValidationError

from physics_lab.kinds.boxes.space import BoxSpace
from physics_lab.kinds.jenga.case import JengaCase
from physics_lab.kinds.jenga.generate import played_position
from rules.jenga.original import without
from rules.jenga.tower import slots

_HEIGHTS = {"short": (3, 8), "full": (18, 18)}  # Full layers at the start of the game.


class JengaSpace(BoxSpace[JengaCase]):
    kind = "jenga"
    families = tuple(_HEIGHTS)

    def generate(self, rng: random.Random, family: str, edge: bool) -> JengaCase:
        return JengaCase(
            kind="jenga", layers=played_position(rng, rng.randint(*_HEIGHTS[family]), edge)
        )

    def size(self, case: JengaCase) -> int:
        return "".join(case.layers).count("1")

    def smaller(self, case: JengaCase) -> Iterator[JengaCase]:
        towers = (layers for layers in _smaller(case.layers) if "1" in "".join(layers))
        for layers in towers:
            if case.pull is None:
                yield case.changed(layers=layers)
                continue
            # The layers that went may have been above the pulled block, or below it.
            level, index = case.pull
            for place in dict.fromkeys([level, level - len(case.layers) + len(layers)]):
                with contextlib.suppress(ValidationError):
                    yield case.changed(layers=layers, pull=(place, index))

    def fingerprint(self, case: JengaCase) -> Hashable:
        if case.leans or case.build or case.pull:  # A mirror image is then another case.
            return "/".join(case.layers), case.pull
        return "/".join(min(_mirror_images(case.layers)))


def _smaller(layers: list[str]) -> Iterator[list[str]]:
    """Yield the tower less a run of layers, longest first, and then less each block."""
    run = len(layers) // 2
    while run:
        for start in range(len(layers) - run, -1, -run):
            yield layers[:start] + layers[start + run :]
        run = run // 2 if run > 4 else run - 1
    for level, index in reversed(slots(layers)):
        yield without(layers, level, index)


def _mirror_images(layers: list[str]) -> Iterator[list[str]]:
    """Yield the tower itself, and as seen in a mirror along x, along y and both."""
    for flips in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        yield [layer[:: flips[level % 2]] for level, layer in enumerate(layers)]
