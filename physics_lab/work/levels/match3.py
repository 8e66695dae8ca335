"""Match-3 levels: a shaped board, a goal and a number of moves."""

import itertools
import random
from collections.abc import Iterator
from typing import Any

from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.host import Match3Host
from physics_lab.kinds.match3.kind import Match3Kind
from physics_lab.work.levels.level import (
    GRADING_GAMES,
    TRIAL_SEEDS,
    TRIES,
    Level,
    Order,
    engine_says,
    moves_for,
)
from rules.chance import first_state
from rules.match3.gems import Swap
from rules.match3.players import planner
from rules.match3.position import Position
from rules.play import Played, Player, greedy, play

Keys = dict[str, Any]

_FEWEST_MOVES, _MOST_MOVES = 10, 35


def make_level(order: Order) -> Level:
    """Draft levels until one takes a fair number of moves, is solved, and grades as wanted."""
    rng = random.Random(f"match3 {order.seed}")
    for _ in range(TRIES):
        keys = draft(rng, order.hardness)
        trials = (_game(keys | {"moves": _MOST_MOVES + 1}, greedy, seed) for seed in TRIAL_SEEDS)
        keys["moves"] = moves_for(order.aim, trials, _MOST_MOVES + 1)
        if not _FEWEST_MOVES <= keys["moves"] <= _MOST_MOVES:
            continue
        solved = _game(keys, planner, 0)
        steps = list(_steps(keys, solved))
        # After a reshuffle, the next case would not start from the board that the last one left.
        joined = all(a["expect"]["board"] == b["board"] for a, b in itertools.pairwise(steps))
        if solved.winner is None or not joined:
            continue
        wins = sum(_game(keys, greedy, seed).winner == 0 for seed in range(GRADING_GAMES))
        findings = (engine_says(Match3Case.model_validate(step)) for step in steps)
        if order.accepts(wins) and not any(each in Match3Kind.faults for each in findings):
            task = f"Meet the goal in at most {keys['moves']} moves."
            return Level("match3", task, keys, keys["moves"], solved.moves, tuple(steps), wins)
    raise order.missed()


def draft(rng: random.Random, hardness: float) -> Keys:
    """Return the keys of a level, all but `moves`."""
    gems, blocked = 5 + (rng.random() < 0.6 * hardness), rng.random() < 0.6
    keys: Keys = {"board": _layout(rng, blocked), "gems": gems, "specials": True}
    keys |= {"diagonal": True} if blocked else {}
    scale = rng.uniform(0.8, 1.2) * (1 + hardness / 2) * (1 if gems == 5 else 0.6)
    colours = rng.sample(range(gems), rng.randint(1, 2))
    collect = {str(colour): 5 * round(9 * scale) for colour in sorted(colours)}
    goals: list[Keys] = [{"collect": collect}, {"score": 500 * round(16 * scale)}]
    goal = {"blockers": True} | rng.choice([{}, *goals]) if blocked else rng.choice(goals)
    dealt = Match3Host().position(Match3Case.model_validate(keys), {}, rng.getrandbits(32))[1]
    return keys | {"board": list(dealt.board), "goal": goal, "seed": rng.getrandbits(32)}


def _layout(rng: random.Random, blocked: bool) -> list[str]:
    """Draw a board that is its own mirror image, with holes and perhaps blockers."""
    rows, columns = rng.randint(7, 9), rng.randint(7, 9)
    last, middle, half = rows - 1, rows // 2, (columns - 1) // 2
    cells = list(itertools.product(range(rows), range(half + 1)))
    size, level = rng.randint(1, 2), rng.randint(middle, last)
    holes = [
        [(r, c) for r, c in cells if r + c < size],  # The top corners.
        [(r, c) for r, c in cells if last - r + c < size],  # The bottom ones.
        [(r, c) for r, c in cells if abs(r - middle) + c < size],  # A waist.
        [(r, c) for r, c in cells if abs(r - middle) < size and c == half],  # An island.
        [(r, c) for r, c in cells if r + half - c < size],  # A notch.
    ]
    blockers = [
        [(r, c) for r, c in cells if r > last - 2],  # A floor.
        [(r, c) for r, c in cells if last - r + half - c < 3],  # A heap.
        [(r, c) for r, c in cells if r >= middle and c == 0],  # Walls.
        [(r, c) for r, c in cells if r in (level, last) and c % 2],  # Studs.
    ]
    marks = dict.fromkeys(rng.choice(blockers) if blocked else [], "x")
    marks |= dict.fromkeys(itertools.chain(*rng.sample(holes, rng.randint(1, 2))), ".")
    return [
        "".join(marks.get((r, min(c, columns - 1 - c)), "?") for c in range(columns))
        for r in range(rows)
    ]


def _game(keys: Keys, player: Player, seed: int) -> Played[Position, Swap]:
    game, start = Match3Host().position(Match3Case.model_validate(keys), {}, seed)
    return play(game, [player], seed, start)


def _steps(keys: Keys, solved: Played[Position, Swap]) -> Iterator[Keys]:
    """Yield a case for each swap. A `refill` would be drawn in every game, so each has a `seed`."""
    rules = {key: keys[key] for key in keys if key not in ("moves", "goal")}
    for number, (before, swap) in enumerate(zip(solved.states, solved.moves, strict=False)):
        seed = first_state(int(before.supply[0]))  # It is its own inverse.
        step = (rules if number else keys) | {"board": list(before.board), "seed": seed}
        step["swap"] = swap
        said = Match3Kind().exact.answer(Match3Case.model_validate(step))
        yield step | {"expect": {"score": said.score, "board": list(said.board or ())}}
