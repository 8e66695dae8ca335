"""Random swaps on shaped boards, in the rules (plain and compiled) and in the plain model."""

import random
from collections import Counter

from rules.compiling import compiled
from rules.match3 import legal_swaps, parts, standard, waves
from rules.match3.gems import split_row, to_array, to_rows
from rules.match3.matching import scratch
from rules.match3.ruleset import Ruleset
from rules.match3.supply import make_supply
from rules.match3.swaps import legal_mask
from rules.match3.workspace import Workspace
from tests.rules.match3.plain_model import Model

_ORDERS = ("rows", "rows-up", "backwards", "columns", "columns-up", "layers")


def random_case(rng):
    """Make any board at all: gems may float, and one board in five may start with a match."""
    specials = [name for name in ("lightning", "bomb", "rainbow") if rng.random() < 0.35]
    keys = {"specials": specials, "squares": rng.random() < 0.4, "diagonal": rng.random() < 0.5}
    colours, powers = "0123456"[: rng.randint(4, 5)], ["", "", "", "", "", "h", "v", "b"]
    names = [c + (rng.choice(powers) if specials else "") for c in colours * 6]
    names += [mark for mark in ".x_" for _ in range(rng.choice((0, 1, 3, 5)))]
    names += [
        each
        for each in ("x+", "x++", "$", "0+", "1++", "2h+"[: 2 if specials else 1] + "+")
        if rng.random() < 0.4
    ]
    names += "r" * (bool(specials) and rng.random() < 0.3)
    height, width = rng.randint(1, 8), rng.randint(2, 8)
    rows = ["".join(rng.choices(names, k=width)) for _ in range(height)]
    model = Model(rows, "", **keys)
    tidy = rng.random() < 0.8
    while tidy and (matched := sorted(model.matched())):
        model.at[rng.choice(matched)] = rng.choice(colours)
    refill = "".join(rng.choices("0123456"[: len(colours) + 1], k=3000))
    return model.rows(), refill, keys, rng.choice(_ORDERS)


def compare(count, seed):
    """Raise AssertionError at the first difference. Return how often each thing happened."""
    rng, seen = random.Random(seed), Counter()
    while seen["cascades"] < count:
        board, refill, keys, order = case = random_case(rng)
        jelly = [
            "".join("0" if gem == "." else rng.choice("012") for gem in split_row(row))
            for row in board
        ]
        model = Model(board, refill, order=order, jelly=jelly, **keys)
        swaps = model.legal_swaps()
        assert legal_swaps(board, squares=keys["squares"]) == swaps, case
        if not swaps or not set("".join(board)) & set(".x_"):
            continue
        swap = rng.choice(swaps)
        found = standard(board, swap, refill, refill_order=order, jelly=jelly, **keys)
        record = [(list(w.cleared), list(w.broken), w.score, w.board) for w in found.waves]
        assert record == model.play(swap), (swap, case)
        left = {
            (r, c): int(n)
            for r, row in enumerate(found.jelly)
            for c, n in enumerate(row)
            if n != "."
        }
        assert left == +model.jelly, (swap, case)

        gems, tally = to_array(board), parts.new_tally(jelly)
        switches = Ruleset(refill_order=order, **keys).switches
        arrays = gems, make_supply(queue=refill), tally, legal_mask(gems), scratch(*gems.shape)
        outcome = compiled(waves.cascade)(Workspace(*arrays, switches), (*swap[0], *swap[1]))
        assert (*outcome, to_rows(gems)) == (found.score, found.depth, found.board), (swap, case)
        assert tally.tolist() == found.collected.tolist(), (swap, case)
        assert tally[: parts.BLOCKERS].sum() == sum(len(wave.cleared) for wave in found.waves), (
            swap,
            case,
        )

        seen.update(
            cascades=1,
            waves=found.depth,
            blockers_broken=sum(len(wave.broken) for wave in found.waves),
            locks_opened=int(tally[parts.LOCKS]),
            ingredients_delivered=int(tally[parts.INGREDIENTS]),
            layers_of_jelly=int(tally[parts.JELLY]),
            slides=sum(wave.slides for wave in found.waves),
            cells_left_empty="".join(found.board).count("_"),
        )
    return seen
