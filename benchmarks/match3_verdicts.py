"""False alarms on sound match-3 games with conventions of their own, and faults that are caught.

python -m benchmarks.match3_verdicts

The game below keeps its board by columns, and shares no code with the rules.
"""

import argparse
import itertools
import random
import time
from collections import Counter
from dataclasses import dataclass, replace

from benchmarks.common import print_header, print_row
from physics_lab.core.comparison import between, reviewed
from physics_lab.kinds.match3.differences import UNTRACED
from physics_lab.kinds.match3.generate import FAMILIES, generate
from physics_lab.kinds.registry import kind_named

LIKE = {"rows": 8, "columns": 8, "gems": 6}


@dataclass(frozen=True)
class Game:
    """A rule, as f(board, swap, refill). A cell is (x, y), with y = 0 at the top."""

    order: object = lambda x, y: (x, -y)  # Sorts the empty cells. None shuffles them.
    habit: str = ""
    slip: str = ""
    tells_waves: bool = False

    def __call__(self, board, swap, refill):
        grid = {(x, y): gem for y, row in enumerate(board) for x, gem in enumerate(row)}
        size, rng, waves = (len(board[0]), len(board)), random.Random(str(board)), []
        if self.habit == "own gems":
            refill = iter(lambda: rng.choice("012345"), None)
        if swap:
            a, b = (cell[::-1] for cell in swap)
            grid[a], grid[b] = grid[b], grid[a]
            if not self.matched(grid, size) and self.slip != "keeps an idle swap":
                grid[a], grid[b] = grid[b], grid[a]
        score = 0
        while (cleared := self.matched(grid, size)) and len(waves) < 200:
            score += 10 * len(cleared)
            grid |= dict.fromkeys(cleared, "_")
            self.fall(grid, size)
            if self.habit != "refills when still" or not self.matched(grid, size):
                self.fill(grid, size, refill, rng)
            waves.append({"board": _rows(grid, size)})
        while self.habit == "reshuffles" and waves and not self.is_alive(grid, size):
            grid = {cell: rng.choice("012345") for cell in grid}
        told = {"board": _rows(grid, size), "score": score}
        return told | ({"waves": waves} if self.tells_waves else {})

    def matched(self, grid, size):
        cells = set()
        for (x, y), (dx, dy) in itertools.product(grid, ((1, 0), (0, 1))):
            line = [(x + n * dx, y + n * dy) for n in range(3)]
            if self.slip == "wraps round the edge" and dx:
                line = [(each % size[0], row + each // size[0]) for each, row in line]
            skipped = self.slip == "skips the last row" and dx and y == size[1] - 1
            taken = self.slip == "loses an arm of an L" and dy and self.is_across(grid, line)
            if grid[x, y] != "_" and not skipped and all(grid.get(c) == grid[x, y] for c in line):
                again = self.slip == "clears only three" and line[0] in cells
                cells.update(() if taken or again else line)
        return cells

    def is_across(self, grid, line):
        rows = ({grid.get((x + n + k, y)) for k in range(3)} for x, y in line for n in (-2, -1, 0))
        return any(len(gems) == 1 for gems in rows)

    def fall(self, grid, size):
        for x in range(size[0] - (self.slip == "lets nothing fall in the last column")):
            column = [grid[x, y] for y in range(size[1])]
            fallen = sorted(column, key=lambda gem: gem != "_")
            if self.slip == "fills a gap with the top gem":
                fallen, kept = column[:], [y for y, gem in enumerate(column) if gem != "_"]
                for y in (y for y in reversed(range(size[1])) if column[y] == "_"):
                    if kept and kept[0] < y:
                        fallen[y], fallen[kept[0]] = fallen[kept[0]], "_"
                        kept.pop(0)
            if self.slip == "loses the top gem in a fall" and column[0] != "_" and "_" in column:
                fallen[column.count("_")] = "_"
            grid |= {(x, y): gem for y, gem in enumerate(fallen)}

    def fill(self, grid, size, refill, rng):
        empty, last = [cell for cell in grid if grid[cell] == "_"], None
        empty.sort(key=lambda cell: self.order(*cell) if self.order else rng.random())
        for cell in empty[self.slip == "leaves a cell empty" and len(empty) > 3 :]:
            grid[cell] = next(refill)
            while (self.habit == "never repeats a gem" and grid[cell] == last) or (
                self.habit == "never deals a match" and cell in self.matched(grid, size)
            ):
                grid[cell] = next(refill)
            last = grid[cell]

    def is_alive(self, grid, size):
        pairs = ((a, b) for a in grid for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in grid)
        swapped = (grid | {a: grid[b], b: grid[a]} for a, b in pairs)
        return not self.matched(grid, size) and any(self.matched(each, size) for each in swapped)


def _rows(grid, size):
    return ["".join(grid[x, y] for x in range(size[0])) for y in range(size[1])]


SOUND = {
    "Columns, from the bottom": Game(),
    "Columns, from the right": Game(lambda x, y: (-x, y)),
    "A new random order in each wave": Game(None),
    "Refills only when nothing matches": Game(habit="refills when still"),
    "Never repeats a gem": Game(lambda x, y: (x, y), "never repeats a gem"),
    "Never deals a match": Game(habit="never deals a match"),
    "Deals anew when dead": Game(habit="reshuffles"),
    "Its own random gems": Game(habit="own gems"),
}
SLIPS = (
    "skips the last row",
    "wraps round the edge",
    "clears only three",
    "loses an arm of an L",
    "lets nothing fall in the last column",
    "fills a gap with the top gem",
    "loses the top gem in a fall",
    "leaves a cell empty",
    "keeps an idle swap",
)


def verdicts(game, cases, seed, like=LIKE):
    """Count the comparisons of a sweep, without its engine and its shrinking."""
    kind, rng, counts = kind_named("match3"), random.Random(seed), Counter()
    for family in itertools.islice(itertools.cycle(FAMILIES), cases):
        case = generate(rng, family, False, like)
        answer, exact = kind.own_rules.ask(game, case), kind.exact.answer(case)
        counts[reviewed(kind, case, answer, exact, between(kind, answer, exact))] += 1
    return counts


def faults(counts):
    return Counter({name: counts[name] for name in kind_named("match3").faults if counts[name]})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=2027)
    given = parser.parse_args()
    slipping = {slip[0].upper() + slip[1:]: Game(slip=slip) for slip in SLIPS}
    for title, games, cases in (
        ("Sound", SOUND, given.cases),
        ("Faulty", slipping, given.cases // 4),
    ):
        columns = "Faults with `waves`", "Last board only", "Not followed", "Commonest", "Seconds"
        print_header(f"{title} game, {cases:,} cases", *columns)
        for name, game in games.items():
            start, like = time.process_time(), {} if game.habit == "reshuffles" else LIKE
            told = faults(verdicts(replace(game, tells_waves=True), cases, given.seed, like))
            last = verdicts(game, cases, given.seed, like)
            commonest = "".join(name for name, _ in faults(last).most_common(1))
            seconds = f"{time.process_time() - start:.0f}"
            print_row(name, told.total(), faults(last).total(), last[UNTRACED], commonest, seconds)


if __name__ == "__main__":
    main()
