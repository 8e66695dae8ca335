"""The players of real Jenga. They go by what they see and what they have felt."""

import random
import statistics
from collections import Counter

from rules.jenga.actions import HAND
from rules.jenga.layer import loose_by_layers
from rules.jenga.real import Move, State, place_of
from rules.jenga.turns import LEAST_MARGIN
from rules.jenga.uneven import Place
from rules.play import Choice, Game, Player, greedy

_GUESSES = 60  # Imagined towers from which the chance that a block is loose is found.
_CANDIDATES, _TRIALS = 4, 5  # Moves that are played out by the rule, and in how many towers each.
_WORTH_A_TAP = 0.02  # The least chance of being loose.


def random_move(game: Game[State, Move], state: State, rng: random.Random) -> Choice[Move]:
    """Move any block, without a tap."""
    gains = {move: gain for move, gain in game.gains(state).items() if len(move) == 3}
    move = rng.choice(list(gains))
    return Choice(move, gains[move])


def blind(game: Game[State, Move], state: State, rng: random.Random) -> Choice[Move]:
    """Play greedily, as in the ideal game, and never tap."""
    found = greedy(game, state, rng)
    return found if len(found.move) == 3 else random_move(game, state, rng)


def tapper(game: Game[State, Move], state: State, rng: random.Random) -> Choice[Move]:
    """Tap until a block gives, and move it. If none does, move the one that resisted least.

    It starts with blocks that gave before, and leaves till last those that resisted. A value is
    the force that was last felt, in block weights.
    """
    if not (safe := _safe_moves(game, state)):
        return blind(game, state, rng)
    now = {place: feel for place in safe if (feel := state.feels(place))}
    forces: dict[Move, float] = {safe[place]: feel.force for place, feel in now.items()}
    if len(now) == len(safe) or any(feel.gives for feel in now.values()):
        place = min(now, key=lambda place: (now[place].force, place[1] != 1, -place[0]))
        return Choice(safe[place], now[place].force, forces)

    def promise(place: Place) -> tuple[int, int, float]:
        feel = state.felt.get(place)
        if feel is None:
            return 1, 0, rng.random()
        return (0, 0, rng.random()) if feel.gives else (2, feel.played, feel.force)

    place = min((place for place in safe if place not in now), key=promise)
    return Choice(place, state.felt[place].force if place in state.felt else 0.0, forces)


def montecarlo(game: Game[State, Move], state: State, rng: random.Random) -> Choice[Move]:
    """Weigh the risk in towers that fit what it has felt, and tap while that may lower it.

    A move's value is the share of them that the rule sees it bring down. A tap's is the chance
    that the block resists.
    """
    if not (safe := _safe_moves(game, state)):
        return Choice(blind(game, state, rng).move, 1.0)
    towers = [game.imagine(state, rng) for _ in range(_GUESSES)]
    loose = Counter(place for each in towers for place in loose_by_layers(each.tower))
    now = {place: feel for place in safe if (feel := state.feels(place))}
    likeliest = sorted(now, key=lambda place: now[place].force)[:_CANDIDATES]
    gave = [place for place in likeliest if now[place].gives]
    untapped = [place for place in safe if place not in now]

    def risk(place: Place) -> float:
        fitting = [t for t in towers if (place in loose_by_layers(t.tower)) == now[place].gives]
        trials = (fitting or towers)[:_TRIALS]
        return statistics.fmean(game.advance(each, safe[place]).fallen for each in trials)

    risks: dict[Move, float] = {safe[place]: risk(place) for place in gave}
    if untapped and min(risks.values(), default=1.0) > 0:
        place = max(untapped, key=lambda place: (loose[place], -_last_force(state, place)))
        if not risks or loose[place] > _WORTH_A_TAP * _GUESSES:
            return Choice(place, 1 - loose[place] / _GUESSES, risks)
    risks |= {safe[place]: risk(place) for place in likeliest if not gave}
    move = min(risks, key=risks.__getitem__)
    return Choice(move, risks[move], risks)


def _safe_moves(game: Game[State, Move], state: State) -> dict[Place, Move]:
    """Return the best move of each block that the ideal tower could do without."""
    gains = game.gains(state)
    moves = (move for move in gains if len(move) == 3 and gains[move] >= LEAST_MARGIN)
    # With equal margins the middle slot comes first, which keeps the top balanced.
    return {place_of(move): move for move in sorted(moves, key=lambda m: (gains[m], m[2] == 1))}


def _last_force(state: State, place: Place) -> float:
    return state.felt[place].force if place in state.felt else HAND / 4


PLAYERS: dict[str, Player] = {
    "random": random_move,
    "greedy": blind,
    "tapper": tapper,
    "montecarlo": montecarlo,
}
