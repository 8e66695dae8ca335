"""How Jenga towers are swept."""

import contextlib
import math
import random
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from physics_lab.core.answer import Json
from physics_lab.kinds.boxes.space import BoxSpace
from physics_lab.kinds.jenga.case import JengaCase
from physics_lab.kinds.jenga.generate import played_position, tapped_position
from physics_lab.kinds.jenga.kind import JengaKind
from physics_lab.kinds.jenga.uneven import keys_of
from rules.jenga.original import without
from rules.jenga.tower import slots
from rules.jenga.uneven import REAL_BLOCK, REAL_SPREAD, Place

# Full layers at the start of the game. Only the family "real" has uneven blocks.
_HEIGHTS = {"short": (3, 8), "full": (18, 18), "real": (3, 18)}
_PERFECT_ONLY = ("tilt", "acceleration", "noise", "build")
_SEEDS = 10_000


class JengaSpace(BoxSpace[JengaCase]):
    kind = "jenga"
    families = tuple(_HEIGHTS)
    like_keys = ("block", "preset", "seed", *_PERFECT_ONLY)
    position_keys = ("layers", "heights", "offsets", "played", "fallen", "felt")

    def generate(self, rng: random.Random, family: str, edge: bool) -> JengaCase:
        return self.generate_like(rng, family, edge, {})

    def generate_like(self, rng: random.Random, family: str, edge: bool, like: Json) -> JengaCase:
        height = rng.randint(*_HEIGHTS[family])
        if family != "real" or any(like.get(key) for key in _PERFECT_ONLY):
            return JengaCase(kind="jenga", layers=played_position(rng, height, edge))
        size = {key: like[key] for key in ("block", "preset") if key in like} or {"preset": "real"}
        seed = like.get("seed", rng.randrange(_SEEDS))
        case = JengaCase(kind="jenga", layers=tapped_position(rng, height, seed), **size)
        spread = float(f"{REAL_SPREAD * case.block[2] / REAL_BLOCK[2]:.3g}")
        return case.changed(spread=like.get("spread", spread), seed=seed)

    def size(self, case: JengaCase) -> int:
        return "".join(case.layers).count("1")

    def smaller(self, case: JengaCase) -> Iterator[JengaCase]:
        """Cut out a run of layers, longest first, and then each block."""
        count = len(case.layers)
        run = count // 2
        while run:
            for start in range(count - run, -1, -run):
                yield from _part(case, [*range(start), *range(start + run, count)])
            run = run // 2 if run > 4 else run - 1
        for place in reversed(slots(case.layers)):
            yield from _part(case, range(count), place)

    def rounder(self, case: JengaCase) -> Iterator[JengaCase]:
        """Set the blocks straight, make a layer perfect, and round the thicknesses."""
        if not case.uneven:
            return
        if case.offsets is not None:
            yield _written(case, heights=keys_of(case.tower)["heights"])
            return
        table, thick = keys_of(case.tower)["heights"], case.block[2]
        digits = -math.floor(math.log10(thick))
        for level, row in enumerate(table):
            perfect = [own and thick for own in row]
            rounded = ([own and round(own, digits + n) for own in row] for n in (2, 3))
            for plainer in (perfect, *rounded):
                if plainer == row:
                    break
                with contextlib.suppress(ValidationError):
                    yield _written(case, heights=[*table[:level], plainer, *table[level + 1 :]])

    def clear_cut(self, case: JengaCase) -> bool:
        if case.uneven and JengaKind().exact.screen(case).too_close:
            return False
        return super().clear_cut(case)

    def fingerprint(self, case: JengaCase) -> Hashable:
        if case.uneven:  # Towers whose blocks rank alike by thickness show the same thing.
            rows = case.tower.by_layer(case.tower.heights)
            ranks = tuple(tuple(sorted(range(3), key=lambda i: row[i] or 0)) for row in rows)
            return "/".join(case.layers), ranks, case.pull, case.probe
        if case.leans or case.build or case.pull or case.probe:  # A mirror image is another case.
            return "/".join(case.layers), case.pull, case.probe
        return "/".join(min(_mirror_images(case.layers)))


def _part(case: JengaCase, levels: Sequence[int], gone: Place | None = None) -> Iterator[JengaCase]:
    """Yield the tower with only these levels, less a block, if that is still a case."""
    layers = without(case.layers, *gone) if gone else case.layers
    keys: Json = {"layers": [layers[level] for level in levels]}
    if case.uneven:
        tables = (each for each in keys_of(case.tower).items() if each[0] != "layers")
        for key, rows in tables:
            keys[key] = [
                [None if (level, i) == gone else rows[level][i] for i in range(3)]
                for level in levels
            ]
    with contextlib.suppress(ValueError):
        for key, place in (("pull", case.pull), ("probe", case.probe)):
            keys |= {key: (levels.index(place[0]), place[1])} if place else {}
        if "1" in "".join(keys["layers"][-1:] if case.uneven else keys["layers"]):
            yield _written(case, **keys)


def _written(case: JengaCase, **keys: Any) -> JengaCase:
    """Return the case with new keys, and without those from which its blocks were made."""
    kept = case.model_dump(
        exclude_unset=True, exclude={"expect", "spread", "seed", "offsets", "felt"}
    )
    return JengaCase.model_validate(kept | keys)


def _mirror_images(layers: list[str]) -> Iterator[list[str]]:
    """Yield the tower itself, and as seen in a mirror along x, along y and both."""
    for flips in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        yield [layer[:: flips[level % 2]] for level, layer in enumerate(layers)]
