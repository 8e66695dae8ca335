"""Users' match-3 games: false alarms on sound ones, corrupted boards, and bugs that are found.

python -m benchmarks match3_verdicts [sound] [final] [corrupted] [bugs]

Each case is judged as a default sweep judges it, without the engine and without shrinking.
"""

import argparse
import itertools
import random
from collections import Counter
from dataclasses import replace

from benchmarks.common import print_header, print_row
from benchmarks.match3_bugs import BUGS
from benchmarks.match3_games import SOUND, Game
from physics_lab.core.answer import AGREES, NOT_CHECKED
from physics_lab.core.comparison import between, reviewed
from physics_lab.kinds.registry import kind_named, space_of
from physics_lab.scenario.cases import with_keys

KIND, SPACE = kind_named("match3"), space_of("match3")


def cases(keys, seed):
    rng = random.Random(seed)
    for family in itertools.cycle(SPACE.families):
        case = SPACE.generate_like(rng, family, False, keys)
        yield with_keys(case, {key: keys[key] for key in keys if not case.sets(key)})


def verdict(game, case):
    answer, exact = KIND.own_rules.ask(game, case), KIND.exact.answer(case)
    return reviewed(KIND, case, answer, exact, between(KIND, answer, exact))


def verdicts(game, keys, count, seed):
    return Counter(verdict(game, case) for case in itertools.islice(cases(keys, seed), count))


def faults(counts):
    return sum(counts[name] for name in KIND.faults)


def corrupted(game):
    """Return the game with one gem of its final board changed, or two exchanged."""

    def rule(board, swap, refill):
        told = game(board, swap, refill)
        rng, width = random.Random(str((board, swap))), len(board[0])
        gems = list(right := "".join(told["board"]))
        while "".join(gems) == right:
            a, b = rng.sample(range(len(gems)), 2)
            gems[a], gems[b] = (gems[b], gems[a]) if a % 2 else (rng.choice(right), gems[b])
        rows = ["".join(gems[first : first + width]) for first in range(0, len(gems), width)]
        return told | {"board": rows}

    return rule


def table(title, games, count, seed):
    print_header(f"{title}, {count:,} cases", "Faults", "Agrees", "Convention", "Not checked")
    for name, (game, keys) in games.items():
        counts = verdicts(game, keys, count, seed)
        conventions = sum(counts[each] for each in KIND.own_rules.conventions)
        print_row(name, faults(counts), counts[AGREES], conventions, counts[NOT_CHECKED])


def first_finding(bug, seed, most=1000):
    """Return the number of the first case that a bug fails, from 1, and the fault."""
    game = bug.game()
    for number, case in enumerate(
        itertools.islice(cases(game.keys | (bug.more_keys or {}), seed), most), 1
    ):
        if (found := verdict(game, case)) in KIND.faults:
            return number, found
    return "", "not found"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["sound", "final", "corrupted", "bugs"])
    parser.add_argument("--cases", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=2027)
    given = parser.parse_args()
    if "sound" in given.parts:
        games = {name: (game, game.keys) for name, game in SOUND.items()}
        table("Sound game, with `waves`", games, given.cases, given.seed)
    if "final" in given.parts:
        games = {name: (replace(game, tells=()), game.keys) for name, game in SOUND.items()}
        table("Sound game, final board only", games, given.cases // 10, given.seed)
    if "corrupted" in given.parts:
        ways = {"With `waves`": Game(), "Alone": Game(fills=lambda x, y: (y, x), tells=())}
        games = {name: (corrupted(game), game.keys) for name, game in ways.items()}
        table("Corrupted final board", games, given.cases // 2, given.seed)
    if "bugs" in given.parts:
        print_header("Bug", "Found at case", "As")
        for name, bug in BUGS.items():
            print_row(name, *first_finding(bug, given.seed))


if __name__ == "__main__":
    main()
