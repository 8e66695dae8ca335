"""Match-3 levels: a shaped board with its pieces, a goal, a number of moves, and stars."""

import itertools
import random
import statistics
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
_THEMES = ("gems", "jelly", "jelly", "ingredients", "blockers", "blockers", "locks", "specials")
_ROUND = 50  # Points.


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
        games = (_game(keys, greedy, seed) for seed in range(GRADING_GAMES))
        ends = [game.states[-1] for game in games if game.winner == 0]
        wins, stars = len(ends), _stars([*ends, solved.states[-1]])
        keys, steps[0] = keys | stars, keys | stars | steps[0]
        findings = (engine_says(Match3Case.model_validate(step)) for step in steps)
        if order.accepts(wins) and not any(each in Match3Kind.faults for each in findings):
            task = f"Meet the goal in at most {keys['moves']} moves."
            return Level("match3", task, keys, keys["moves"], solved.moves, tuple(steps), wins)
    raise order.missed()


def _stars(wins: list[Position]) -> Keys:
    """Give one star for any win, two to the better half of these, and three to the best tenth."""
    per_move = statistics.fmean(end.score for end in wins) / _MOST_MOVES * 3
    spare = _ROUND * max(1, round(per_move / _ROUND))
    worth = sorted(end.score + spare * end.moves_left for end in wins)
    two = _ROUND * max(2, worth[len(worth) // 2] // _ROUND)
    three = max(two + _ROUND, _ROUND * (worth[len(worth) * 9 // 10] // _ROUND))
    return {"stars": [1, two, three], "spare_move": spare}


def draft(rng: random.Random, hardness: float) -> Keys:
    """Return the keys of a level, all but `moves` and its stars."""
    gems, theme = 5 + (rng.random() < 0.6 * hardness), rng.choice(_THEMES)
    scale = rng.uniform(0.8, 1.2) * (1 + hardness / 2) * (1 if gems == 5 else 0.6)
    deep = rng.random() < hardness  # Whether its pieces take two hits.
    piece = {"blockers": "x+" if deep else "x", "locks": "?+", "jelly": "j"}.get(theme, "")
    cells = _layout(rng, piece)
    while piece and not any(piece in row for row in cells):  # The holes took its place.
        cells = _layout(rng, piece)
    keys: Keys = {"gems": gems, "specials": True}
    keys |= {"diagonal": True} if theme in ("blockers", "locks") else {}
    if theme == "jelly":
        layers = "2" if deep else "1"
        keys["jelly"] = ["".join(layers if each == "j" else "." for each in row) for row in cells]
    elif theme == "ingredients":
        for column in rng.sample(range(1, len(cells[0]) - 1), 1 + deep):
            next(row for row in cells if row[column] == "?")[column] = "$"
    keys["board"] = ["".join(row).replace("j", "?") for row in cells]

    colours = rng.sample(range(gems), rng.randint(1, 2))
    collect = {str(colour): 5 * round(9 * scale) for colour in sorted(colours)}
    counts: list[Keys] = [{"collect": collect}, {"score": 500 * round(16 * scale)}]
    goal = rng.choice(counts) if theme == "gems" else {theme: True} | rng.choice([{}, {}, *counts])
    goal |= {"specials": round(8 * scale)} if theme == "specials" else {}
    dealt = Match3Host().position(Match3Case.model_validate(keys), {}, rng.getrandbits(32))[1]
    return (
        {"board": None}
        | keys
        | {"board": list(dealt.board), "goal": goal, "seed": rng.getrandbits(32)}
    )


def _layout(rng: random.Random, piece: str) -> list[list[str]]:
    """Draw a board that is its own mirror image, with holes and perhaps a patch of one piece."""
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
    patches = [
        [(r, c) for r, c in cells if r > last - 2],  # A floor.
        [(r, c) for r, c in cells if last - r + half - c < 3],  # A heap.
        [(r, c) for r, c in cells if r >= middle and c == 0],  # Walls.
        [(r, c) for r, c in cells if r in (level, last) and c % 2],  # Studs.
    ]
    marks = dict.fromkeys(rng.choice(patches) if piece else [], piece)
    marks |= dict.fromkeys(itertools.chain(*rng.sample(holes, rng.randint(1, 2))), ".")
    return [
        [marks.get((r, min(c, columns - 1 - c)), "?") for c in range(columns)] for r in range(rows)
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
        step |= {"swap": swap} | ({"jelly": list(before.jelly)} if before.jelly else {})
        said = Match3Kind().exact.answer(Match3Case.model_validate(step))
        yield step | {"expect": {"score": said.score, "board": list(said.board or ())}}
