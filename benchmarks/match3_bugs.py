"""Thirty one-line bugs in the game of `match3_games`, written after the checker was finished."""

import inspect
from dataclasses import dataclass

from benchmarks import match3_games

PLAIN, SHUFFLES, STRIPES = (list(match3_games.SOUND)[n] for n in (0, 5, 6))
POINTS = {"points": {"gem": 10, "combo": True}}


@dataclass(frozen=True)
class Bug:
    right: str
    wrong: str
    variant: str = PLAIN
    more_keys: dict | None = None  # For its --like file.

    def game(self):
        source, names = inspect.getsource(match3_games), {"__name__": match3_games.__name__}
        assert source.count(self.right) == 1, self.right
        exec(source.replace(self.right, self.wrong), names)
        return names["SOUND"][self.variant]


_ROWS = "across = [[(x, y) for x in range(self.width)] for y in range(self.height)]"
_COLUMNS = "down = [[(x, y) for y in range(self.height)] for x in range(self.width)]"
_LINES = "return [run for line in across + down for run in self.runs_in(line)]"
_RUN = "found.append(line[start:end])"
_FALL = "for y in range(self.height - 1, -1, -1):"
_LOOP = "while (runs := self.runs()) or forced:"
_CLEARED = "cleared = forced.union(*runs)"

BUGS = {
    "The first column is not searched": Bug(
        _COLUMNS, _COLUMNS.replace("(self.width", "(1, self.width")
    ),
    "Rows are searched one cell short": Bug(_ROWS, _ROWS.replace("width", "width - 1")),
    "A run that ends at the edge is missed": Bug("range(1, len(line) + 1)", "range(1, len(line))"),
    "Gem 0 never matches": Bug("if first.isdigit() else", 'if first in "123456" else'),
    "A run of five is no match": Bug("if end - start >= 3 and", "if end - start in (3, 4) and"),
    "Only one run is found in each line": Bug(
        "        return found\n", "        return found[:1]\n"
    ),
    "At most four gems of a run clear": Bug(_RUN, "found.append(line[start:end][:4])"),
    "A run takes the gem after it too": Bug(_RUN, "found.append(line[start : end + 1])"),
    "Columns run on into each other": Bug(_LINES, _LINES.replace("+ down", "+ [sum(down, [])]")),
    "Two runs with one start count as one": Bug(
        _LINES, "return list({r[0]: r for l in across + down for r in self.runs_in(l)}.values())"
    ),
    "The gem where two runs cross stays": Bug(
        _CLEARED, "cleared = {c for run in runs for c in run if sum(c in r for r in runs) == 1}"
    ),
    "The swapped partner clears too": Bug(_CLEARED, "cleared = forced.union(*runs, swap)"),
    "An idle upright swap is kept": Bug(
        "if not (forced or self.runs()):",
        "if not (forced or self.runs() or swap[0][0] == swap[1][0]):",
    ),
    "Only the first swapped cell is tested": Bug(
        "if not (forced or self.runs()):", "if not (forced or self.is_matched(swap[0])):"
    ),
    "An undo copies instead of exchanging": Bug(
        "self.exchange(*swap)\n                return",
        "self.grid[swap[0]] = self.grid[swap[1]]\n                return",
    ),
    "The cascade stops after four waves": Bug(
        _LOOP, "while len(self.waves) < 4 and (runs := self.runs()):"
    ),
    "Later waves look only at rows": Bug(
        _LINES, _LINES.replace("+ down", "+ down * (not self.waves)")
    ),
    "The top row never falls": Bug(_FALL, "for y in range(self.height - 1, 0, -1):"),
    "Nothing falls into the bottom row": Bug(
        "floor = self.height - 1\n            " + _FALL,
        "floor = self.height - 2\n            for y in range(floor, -1, -1):",
    ),
    "A gem falls at most three cells": Bug(
        "(x, y), (x, floor))", "(x, y), (x, min(floor, y + 3)))"
    ),
    "A fall copies the gem and leaves it too": Bug(
        "self.exchange((x, y), (x, floor))",
        "self.grid[x, floor] = self.grid[x, y] if y else next(self.refill)",
    ),
    "A wave brings at most eight new gems": Bug(
        "else self.rng.random()):", "else self.rng.random())[:8]:"
    ),
    "The search for a move forgets gapped pairs": Bug(
        "for first in range(3)):", "for first in (0, 2)):"
    ),
    "The search for a move skips the last row": Bug(
        "if other in self.grid:", "if other in self.grid and y < self.height - 1:"
    ),
    "A reshuffle may leave a match": Bug(
        "if not self.runs() and self.has_move():", "if self.has_move():", SHUFFLES
    ),
    "A board with only upright moves is reshuffled": Bug(
        "for other in ((x + 1, y), (x, y + 1)):", "for other in ((x + 1, y),):", SHUFFLES
    ),
    "A gem in two runs scores twice": Bug(
        "10 * len(cleared)", "10 * sum(map(len, runs))", more_keys=POINTS
    ),
    "The multiplier stops at three": Bug(
        "(len(self.waves) + 1)", "min(len(self.waves) + 1, 3)", more_keys=POINTS
    ),
    "A special gem takes the colour of the top left gem": Bug(
        "self.colour(place) + power", "self.colour((0, 0)) + power", STRIPES
    ),
    "A falling special gem loses its power": Bug(
        "self.exchange((x, y), (x, floor))",
        "self.grid[x, y], self.grid[x, floor] = EMPTY, self.grid[x, y][: 2 if y == floor else 1]",
        STRIPES,
    ),
}
