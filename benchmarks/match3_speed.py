"""Steps a second of the batched match-3 environment, beside `tile-match-gym`.

    pip install --no-deps --target build/peer tile-match-gym pygame
    PYTHONPATH=build/peer python -m benchmarks match3_speed

The peer pins an old Numba, hence --no-deps. Both sides play random legal swaps on 8 × 8 boards
of seven colours, 20 moves to a game. The time is the CPU time in `step` and `reset`, legal moves
and observations included. A step that only restarts a game costs time and counts as no move.
"""

import argparse
import statistics
import time

import gymnasium
import numpy as np
from tile_match_gym.tile_match_env import TileMatchEnv

import physics_lab.envs  # noqa: F401
from benchmarks.common import print_header, print_machine, print_row
from physics_lab.core.intervals import mean_interval

MOVES = 20


def ours(specials, count, games, rng):
    envs = gymnasium.make_vec("physics_lab/Match3-v0", count, specials=specials, moves=MOVES)
    _, infos = envs.reset(seed=int(rng.integers(2**31)))
    seconds = 0.0
    for _ in range(games * (MOVES + 1)):
        actions = (infos["action_mask"] * rng.uniform(1, 2, infos["action_mask"].shape)).argmax(1)
        start = time.process_time()
        infos = envs.step(actions)[-1]
        seconds += time.process_time() - start
    return count * games * MOVES / seconds


def peer(specials, games, rng):
    made = (["cookie"], ["vertical_laser", "horizontal_laser", "bomb"]) if specials else ([], [])
    env = TileMatchEnv(8, 8, 7, MOVES, *made, seed=int(rng.integers(2**31)))
    draws = iter(rng.random(games * MOVES).tolist())
    start = time.process_time()
    for _ in range(games):
        _, info = env.reset()
        for _ in range(MOVES):
            legal = info["effective_actions"]
            info = env.step(legal[int(next(draws) * len(legal))])[-1]
    return games * MOVES / (time.process_time() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--envs", type=int, default=1024)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seed", type=int, default=2026)
    given = parser.parse_args()
    rng = np.random.default_rng(given.seed)
    print_machine()
    print_header("Special gems", "physics-lab", "tile-match-gym", "Ratio (95% interval)")
    for specials in (False, True):
        ours(specials, 2, 1, rng), peer(specials, 20, rng)  # Both compile first.
        rounds = [
            (ours(specials, given.envs, 10, rng), peer(specials, 100, rng))
            for _ in range(given.rounds)
        ]
        speeds = (f"{statistics.fmean(side):,.0f}" for side in zip(*rounds, strict=True))
        ratios = [fast / slow for fast, slow in rounds]
        ratio = "{:.0f} ({:.0f} to {:.0f})".format(statistics.fmean(ratios), *mean_interval(ratios))
        print_row("on" if specials else "off", *speeds, ratio)


if __name__ == "__main__":
    main()
