"""Notice a load that hangs over its pallet, since without a `deck` the ground has no edge."""

from collections.abc import Sequence

from physics_lab.kinds.stack.case import StackCase

EURO = (1200.0, 800.0)  # Millimetres, as are the rest.
USUAL = (EURO, (1200.0, 1000.0), (1219.2, 1016.0), (1100.0, 1100.0), (1165.0, 1165.0))

_STILL_A_PALLET = 1.5  # A load that reaches more times as far as this is on a floor or a lorry.
_MOST_NAMED = 5


def overhang_notes(cases: Sequence[StackCase], millimetres: float, on_euro: bool) -> list[str]:
    """`millimetres` are in the cases' unit. Unless `on_euro`, they may be on any usual pallet."""
    over_deck, over_pallet = [], []
    for case in (case for case in cases if not case.container):
        x0, x1, y0, y1, *_ = zip(*(b.bounds for b in case.written_blocks()), strict=True)
        reach = [max(x1) - min(0, *x0), max(y1) - min(0, *y0)]
        named = f"{case.name} ({reach[0]:g} × {reach[1]:g})"
        if case.deck:
            if min(*x0, *y0) < 0 or max(x1) > case.deck[0] or max(y1) > case.deck[1]:
                over_deck.append(named)
            continue
        long, short = (round(side * millimetres, 3) for side in reach)
        if on_euro:
            over = long > EURO[0] or short > EURO[1]
        else:
            long, short = max(long, short), min(long, short)
            fits = any(long <= length and short <= width for length, width in USUAL)
            over = (
                not fits and long < _STILL_A_PALLET * EURO[0] and short < _STILL_A_PALLET * EURO[1]
            )
        over_pallet += [named] * over
    notes = [f"Boxes hang over the deck in {_some(over_deck)}."] if over_deck else []
    if over_pallet:
        length, width = (f"{side / millimetres:.4g}" for side in EURO)
        notes.append(
            f"Boxes would hang over a Euro pallet of {length} × {width} in {_some(over_pallet)}."
            " The ground has no edge, so they count as supported."
            f" To give it one, add --set deck=[{length},{width}] or your pallet's size."
        )
    return notes


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
