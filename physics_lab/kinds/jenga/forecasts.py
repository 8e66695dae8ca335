"""What each rule expects of a tap or a move in real Jenga, beside what then happens."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.jenga import resting
from rules.jenga.actions import Result, Standing, gives, on_top
from rules.jenga.by_rule import ByRule
from rules.jenga.layer import loose_by_layers, stands_by_layers
from rules.jenga.real import Move, RealJenga, State, place_of
from rules.stack import original, support

_EXACT = "equilibrium"
RULES = ("original", "support", "layer", _EXACT)

# By rule: `loose`, of the block, and `stands`, of the tower after a move. A rule may give neither.
Forecast = Mapping[str, Mapping[str, bool]]


@dataclass(frozen=True)
class Action:
    """A tap or a move. `number` counts the turns from 1."""

    number: int
    move: Move
    result: Result
    force: float | None  # In block weights.
    moved: float  # The farthest that the block dragged another.
    happened: Mapping[str, bool]
    predicted: Forecast

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"move": list(self.move)}


def forecast(game: RealJenga, state: State, move: Move) -> Forecast:
    """The rules are given the real thicknesses and places, which no player is."""
    tower, place = state.tower, place_of(move)
    said: dict[str, dict[str, bool]] = {name: {} for name in RULES}
    said["layer"]["loose"] = place in loose_by_layers(tower)
    if rest := resting.at_rest(tower):
        said[_EXACT]["loose"] = place in resting.loose(tower, rest)
    if len(move) == 3:
        aim = game.aim(state, move)
        towers = tower.without(place), on_top(tower, place, aim)[0]
        for name, rule in (("original", original), ("support", support)):
            said[name]["stands"] = all(rule(t.levelled().flat()).stands is True for t in towers)
        said["layer"]["stands"] = all(stands_by_layers(each.layers) for each in towers)
        outcome = ByRule(game.physics.friction).move(Standing(tower, state.poses), place, aim)
        said[_EXACT]["stands"] = outcome.result in ("laid", "stuck")
    return {name: fields for name, fields in said.items() if fields}


def action(game: RealJenga, before: State, move: Move, after: State) -> Action:
    outcome = after.last
    assert outcome is not None
    force = None if outcome.force is None else round(outcome.force, 3)
    happened = {} if force is None else {"loose": gives(force, game.physics.friction)}
    happened |= {"stands": not after.fallen} if len(move) == 3 else {}
    told = outcome.result, force, float(f"{outcome.moved:.3g}"), happened
    return Action(before.played + 1, move, *told, forecast(game, before, move))


def scores(actions: Iterable[Action]) -> dict[str, dict[str, int]]:
    """Count, for each rule, how often it was asked and how often it was right."""
    counts = {name: Counter[str]() for name in RULES}
    for each in actions:
        for name, said in each.predicted.items():
            own = counts[name]
            if "stands" in said:
                stood = each.happened["stands"]
                own.update(moves=1, moves_right=said["stands"] == stood)
                own.update(falls=not stood, falls_foreseen=not stood and not said["stands"])
            if "loose" in said and "loose" in each.happened:
                own.update(blocks=1, blocks_right=said["loose"] == each.happened["loose"])
    keys = ("moves", "moves_right", "falls", "falls_foreseen", "blocks", "blocks_right")
    return {name: {key: int(own[key]) for key in keys} for name, own in counts.items()}
