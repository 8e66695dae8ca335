"""A load's outline, and whether it hangs over its pallet."""

from collections.abc import Sequence

from physics_lab.kinds.digits import plain
from physics_lab.kinds.stack.case import StackCase

EURO = (1200.0, 800.0)  # Millimetres, as are the rest.
USUAL = (EURO, (1200.0, 1000.0), (1219.2, 1016.0), (1100.0, 1100.0), (1165.0, 1165.0))

_STILL_A_PALLET = 1.5  # A load that reaches more times as far as this is on a floor or a lorry.
_MOST_NAMED = 5


def outline(cases: Sequence[StackCase], axes: Sequence[str] = "xyz") -> str:
    """Say how far the stacks reach. `axes` are the file's names for the lab's x, y and z."""
    boxes = list(map(_bounds, cases))
    spans = [_length(max(box[k + 1] - box[k] for box in boxes)) for k in (0, 2, 4)]
    whose = "The load's outline is" if len(cases) == 1 else "The loads' outlines are up to"
    return f"{whose} {spans[0]} along {axes[0]} by {spans[1]} along {axes[1]}, and {spans[2]} high."


def overhang_notes(cases: Sequence[StackCase], millimetres: float) -> list[str]:
    """`millimetres` are in the cases' unit."""
    over_deck, over_pallet = [], []
    for case in (case for case in cases if not case.container):
        x0, x1, y0, y1, *_ = _bounds(case)
        reach = [x1 - min(0, x0), y1 - min(0, y0)]
        named = f"{case.name} ({_length(reach[0])} × {_length(reach[1])})"
        short, long = sorted(round(side * millimetres, 3) for side in reach)
        if case.deck:
            over_deck += [named] * (min(x0, y0) < 0 or x1 > case.deck[0] or y1 > case.deck[1])
        elif long < _STILL_A_PALLET * EURO[0] and short < _STILL_A_PALLET * EURO[1]:
            over_pallet += [named] * all(long > length or short > width for length, width in USUAL)
    notes = [f"Boxes hang over the deck in {some(over_deck)}."] if over_deck else []
    if over_pallet:
        length, width = (f"{side / millimetres:.4g}" for side in EURO)
        notes.append(
            f"Boxes would hang over a Euro pallet of {length} × {width} in {some(over_pallet)}."
            " The ground has no edge, so they count as supported."
            f" To give it one, add --set deck=[{length},{width}] or your pallet's size."
        )
    return notes


def some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _bounds(case: StackCase) -> list[float]:
    ends = zip(*(block.bounds for block in case.written_blocks()), strict=True)
    return [max(end) if k % 2 else min(end) for k, end in enumerate(ends)]


def _length(value: float) -> str:
    return plain(value, 5).replace(",", "")
