"""Batched match-3 on plain boards, beside an earlier commit: its speed, and the same games.

    python -m benchmarks.match3_release

Each side runs in a process of its own, in turns. Both play the same random legal swaps, and the
time is the CPU time of `Match3Batch`, restarts included.
"""

import argparse
import hashlib
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from subprocess import PIPE

import numpy as np

ROOT = Path(__file__).resolve().parents[1]
MOVES = 20
GAMES = {
    "8 × 8": (8, 8, 7, False),
    "8 × 8, special gems": (8, 8, 7, True),
    "4 × 4, often reshuffled": (4, 4, 6, True),
}


def play(settings, count, games):
    """Return moves a second, and a digest of every board and score."""
    from rules.match3 import game

    try:
        from rules.match3.batch import Match3Batch
    except ImportError:
        Match3Batch = game.Match3Batch  # Where the first release has it.
    batch = Match3Batch(game.Match3(*settings, MOVES), count)
    for number in range(count):
        batch.seed(number, number)
    rng, digest, seconds = np.random.default_rng(0), hashlib.sha256(), 0.0
    for step in range(games * (MOVES + 1)):
        actions = (batch.legal * rng.uniform(1, 2, batch.legal.shape)).argmax(1)
        start = time.process_time()
        batch.step(actions) if step % (MOVES + 1) else batch.restart(batch.over.copy())
        seconds += time.process_time() - start
        digest.update(batch.boards.tobytes() + batch.scores.tobytes())
    return count * games * MOVES / seconds, digest.hexdigest()


def side(tree):
    """Start this script on the rules of one tree. It plays each game that it is sent."""
    command = [sys.executable, __file__, "--side"]
    environment = os.environ | {"PYTHONPATH": str(tree)}
    return subprocess.Popen(command, env=environment, stdin=PIPE, stdout=PIPE, text=True)


def measured(process, settings):
    print(json.dumps(settings), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def compare(new, old, rounds):
    from benchmarks.common import print_header, print_machine, print_row

    print_machine()
    print_header("Board", "Moves a second", "Earlier", "Ratio (quartiles)", "Same games")
    for name, settings in GAMES.items():
        pairs = [(measured(new, settings), measured(old, settings)) for _ in range(rounds + 1)]
        speeds = [(now[0], then[0]) for now, then in pairs[1:]]  # The first round compiles.
        low, middle, high = statistics.quantiles(now / then for now, then in speeds)
        print_row(
            name,
            *(f"{statistics.median(each):,.0f}" for each in zip(*speeds, strict=True)),
            f"{middle:.2f} ({low:.2f} to {high:.2f})",
            "yes" if all(now[1] == then[1] for now, then in pairs) else "NO",
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default="d556877")
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--side", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.side:
        for line in sys.stdin:
            print(json.dumps(play(json.loads(line), 1024, 1)), flush=True)
        return
    from benchmarks.common import unpacked  # The other side's tree has no such function.

    with unpacked(given.against) as tree, side(ROOT) as new, side(tree) as old:
        compare(new, old, given.rounds)


if __name__ == "__main__":
    main()
