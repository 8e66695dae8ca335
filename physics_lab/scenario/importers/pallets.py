"""A load's outline, and whether it hangs over its pallet."""

from collections.abc import Sequence
from functools import partial

from physics_lab.core.phrases import listed, number
from physics_lab.kinds.stack.case import StackCase
from physics_lab.scenario.importers.doubt import Doubt, Reading, holds

EURO = (1200.0, 800.0)  # Millimetres, as are the rest.
USUAL = (EURO, (1200.0, 1000.0), (1219.2, 1016.0), (1100.0, 1100.0), (1165.0, 1165.0))

_STILL_A_PALLET = 1.5  # A load that reaches more times as far as this is on a floor or a lorry.
_length = partial(number, digits=5, commas=False)


def outline(cases: Sequence[StackCase], axes: Sequence[str] = "xyz") -> str:
    """Say how far the stacks reach. `axes` are the file's names for the lab's x, y and z."""
    boxes = list(map(_bounds, cases))
    spans = [_length(max(box[k + 1] - box[k] for box in boxes)) for k in (0, 2, 4)]
    whose = "The load's outline is" if len(cases) == 1 else "The loads' outlines are up to"
    return f"{whose} {spans[0]} along {axes[0]} by {spans[1]} along {axes[1]}, and {spans[2]} high."


def overhang_notes(cases: Sequence[StackCase]) -> list[str]:
    over = []
    for case in cases:
        x0, x1, y0, y1, *_ = _bounds(case)
        if case.deck and (min(x0, y0) < 0 or x1 > case.deck[0] or y1 > case.deck[1]):
            over.append(case.name)
    return [f"Boxes hang over the deck in {listed(over)}."] if over else []


def check_pallet(case: StackCase, millimetres: float, path: object) -> None:
    """Ask about a load that fits no usual pallet, and holds only because the ground has no edge.

    `millimetres` are in the case's unit.
    """
    x0, x1, y0, y1, *_ = _bounds(case)
    short, long = sorted(round(side * millimetres, 3) for side in (x1, y1))
    if min(x0, y0) < 0 or long > _STILL_A_PALLET * EURO[0] or short > _STILL_A_PALLET * EURO[1]:
        return
    if any(long <= length and short <= width for length, width in USUAL):
        return
    length, width = (float(f"{side / millimetres:.4g}") for side in EURO[:: 1 if x1 > y1 else -1])
    if holds(case) and not holds(case.model_copy(update={"deck": (length, width)})):
        readings = [
            Reading("It is on a Euro pallet", {"keys": {"deck": [length, width]}}),
            Reading("The ground has no edge", {"keys": {"deck": None}}),
        ]
        cause = f"{case.name} reaches to {_length(x1)} × {_length(y1)}, beyond any usual pallet."
        raise Doubt(f"{cause} What does it stand on?", readings, path)


def _bounds(case: StackCase) -> list[float]:
    ends = zip(*(block.bounds for block in case.written_blocks()), strict=True)
    return [max(end) if k % 2 else min(end) for k, end in enumerate(ends)]
