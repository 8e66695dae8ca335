"""How games of real Jenga went, and how well each rule foresaw that."""

import statistics
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from physics_lab.show.text import counted

Details = Mapping[str, Any]  # Of one game.

_COLUMNS = {
    "stands or falls": ("moves_right", "moves"),
    "falls foreseen": ("falls_foreseen", "falls"),
    "loose or not": ("blocks_right", "blocks"),
}


def totals(games: Sequence[Details]) -> dict[str, Any]:
    scores: dict[str, Counter[str]] = {}
    for game in games:
        for rule, counts in game["rule_scores"].items():
            scores.setdefault(rule, Counter()).update(counts)
    layers = [game["layers"] for game in games]
    spread = {"median": statistics.median(layers), "least": min(layers), "most": max(layers)}
    return {"layers": spread, "rule_scores": {rule: dict(own) for rule, own in scores.items()}}


def sentences(game: Details) -> Iterator[str]:
    layers, taps = counted(game["layers"], "layer"), counted(game["taps"], "tap")
    yield f"The tower reached {layers}, with {taps}."
    for rule, counts in game["rule_scores"].items():
        cells = (f"{title}, {cell}" for title, cell in _cells(counts).items() if cell != "-")
        if told := "; ".join(cells):
            yield f"Score of {rule}: {told}."


def in_text(games: Sequence[Details]) -> Iterator[RenderableType]:
    total = totals(games)
    if len(games) == 1:
        yield Text(next(sentences(games[0])))
    else:
        yield Text("  median layers {median:g} ({least} to {most})".format(**total["layers"]))
    if games[0]["engine"] == "rule":
        yield Text("No engine checked this: equilibrium decided the game, so it cannot be wrong.")
    table = Table("right about", *_COLUMNS, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for rule, counts in total["rule_scores"].items():
        table.add_row(rule, *_cells(counts).values())
    yield from ("", table)


def _cells(counts: Mapping[str, int]) -> dict[str, str]:
    return {
        title: f"{counts[right]:,} of {counts[asked]:,}" if counts[asked] else "-"
        for title, (right, asked) in _COLUMNS.items()
    }
