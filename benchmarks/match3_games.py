"""A match-3 game as a developer might write it, and ten sound variants of it.

It shares no code with the rules or the checker. A cell is (x, y), with y = 0 at the top.
"""

import random
import re
from dataclasses import dataclass, field

EMPTY = "_"


@dataclass(frozen=True)
class Game:
    """A rule, as f(board, swap, refill). `keys` is what its author would put in a --like file."""

    keys: dict = field(default_factory=lambda: {"rows": 8, "columns": 8, "gems": 6})
    clears: str = "all"
    fills: object = lambda x, y: (x, -y)  # Sorts the empty cells. None shuffles them.
    habit: str = ""
    rewards: dict = field(default_factory=dict)  # What "four", "five" and "corner" leave.
    place: str = "swapped"
    blasts: dict = field(default_factory=dict)  # Whether a gem reaches (dx, dy), by its power.
    tells: tuple = ("waves", "score", "dead")

    def __call__(self, board, swap, refill):
        play = Play(self, board, refill)
        play.move([cell[::-1] for cell in swap or ()])
        told = {"waves": play.waves, "score": play.score, "dead": not play.has_move()}
        return {"board": play.rows()} | {key: told[key] for key in told if key in self.tells}


class Play:
    def __init__(self, game, board, refill):
        names = [re.findall(r"\d[hvb]?|r", row) for row in board]
        self.game, self.width, self.height = game, len(names[0]), len(names)
        self.grid = {(x, y): gem for y, row in enumerate(names) for x, gem in enumerate(row)}
        self.rng, self.refill = random.Random(str(board)), refill
        self.waves, self.score = [], 0
        if game.habit == "own gems":
            self.refill = iter(lambda: self.rng.choice("012345"), None)

    def rows(self):
        return ["".join(self.grid[x, y] for x in range(self.width)) for y in range(self.height)]

    def colour(self, cell):
        first = self.grid.get(cell, EMPTY)[0]
        return first if first.isdigit() else None

    def exchange(self, a, b):
        self.grid[a], self.grid[b] = self.grid[b], self.grid[a]

    def move(self, swap):
        forced = set()
        if swap:
            self.exchange(*swap)
            forced = self.rainbow_swap(swap)
            if not (forced or self.runs()):
                self.exchange(*swap)
                return
        while (runs := self.runs()) or forced:
            self.wave(self.choose(runs), forced, swap)
            forced, swap = set(), []
        if self.game.habit == "refills when still":
            self.fill()
        if self.game.habit == "reshuffles" and not self.has_move():
            self.shuffle()

    def rainbow_swap(self, swap):
        if "r" not in map(self.grid.get, swap):
            return set()
        colours = {self.colour(cell) for cell in swap} - {None}
        return {*swap, *(cell for cell in self.grid if self.colour(cell) in colours or not colours)}

    def runs(self):
        across = [[(x, y) for x in range(self.width)] for y in range(self.height)]
        down = [[(x, y) for y in range(self.height)] for x in range(self.width)]
        return [run for line in across + down for run in self.runs_in(line)]

    def runs_in(self, line):
        found, start = [], 0
        for end in range(1, len(line) + 1):
            if end == len(line) or self.colour(line[end]) != self.colour(line[start]):
                if end - start >= 3 and self.colour(line[start]):
                    found.append(line[start:end])
                start = end
        return found

    def choose(self, runs):
        if not runs or self.game.clears == "all":
            return runs
        if self.game.clears == "lowest":
            return [max(runs, key=lambda run: run[-1][1])]
        if self.game.clears == "any one":
            return [self.rng.choice(runs)]
        if self.game.clears == "rows first":
            return [run for run in runs if run[0][1] == run[1][1]] or runs
        chosen = runs[:1]  # One run, with all that cross it.
        for run in chosen:
            chosen += [other for other in runs if other not in chosen and set(other) & set(run)]
        return chosen

    def wave(self, runs, forced, swap):
        made = self.made(runs, swap)
        cleared = forced.union(*runs)
        waiting = [cell for cell in cleared if self.grid[cell][1:]]
        for x, y in waiting:
            reaches = self.game.blasts[self.grid[x, y][1]]
            for cell in self.grid:
                if (
                    cell not in cleared
                    and self.grid[cell] != EMPTY
                    and reaches(cell[0] - x, cell[1] - y)
                ):
                    cleared.add(cell)
                    waiting += [cell] if self.grid[cell][1:] else []
        points = 10 * len(cleared) * (len(self.waves) + 1)
        self.score += points
        for cell in cleared:
            self.grid[cell] = made.get(cell, EMPTY)
        self.fall()
        if self.game.habit != "refills when still" or not self.runs():
            self.fill()
        listed = (
            {"cleared": [cell[::-1] for cell in cleared]} if "cleared" in self.game.tells else {}
        )
        self.waves.append({"board": self.rows(), "score": points} | listed)

    def made(self, runs, swap):
        made, rewards = {}, self.game.rewards
        for run in runs:
            corners = [cell for other in runs if other != run for cell in other if cell in run]
            shape = "five" if len(run) > 4 else "corner" if corners else "four" * (len(run) == 4)
            if shape not in rewards:
                continue
            places = {"middle": run[len(run) // 2], "first": run[0], "any": self.rng.choice(run)}
            swapped = next((cell for cell in run if cell in swap), run[-1])
            place = corners[0] if shape == "corner" else places.get(self.game.place, swapped)
            power = rewards[shape][run[0][0] == run[1][0]]  # For a row, and for a column.
            made[place] = "r" if power == "r" else self.colour(place) + power
        return made

    def fall(self):
        for x in range(self.width):
            floor = self.height - 1
            for y in range(self.height - 1, -1, -1):
                if self.grid[x, y] != EMPTY:
                    self.exchange((x, y), (x, floor))
                    floor -= 1

    def fill(self):
        empty, order = [cell for cell in self.grid if self.grid[cell] == EMPTY], self.game.fills
        for cell in sorted(empty, key=lambda cell: order(*cell) if order else self.rng.random()):
            self.grid[cell] = next(self.refill)
            for _ in range(20 if self.game.habit == "never deals a match" else 0):
                if self.is_matched(cell):
                    self.grid[cell] = next(self.refill)

    def is_matched(self, cell):
        (x, y), colour = cell, self.colour(cell)
        for dx, dy in ((1, 0), (0, 1)):
            alike = [self.colour((x + n * dx, y + n * dy)) == colour for n in range(-2, 3)]
            if colour and any(all(alike[first : first + 3]) for first in range(3)):
                return True
        return False

    def has_move(self):
        for x, y in self.grid:
            for other in ((x + 1, y), (x, y + 1)):
                if other in self.grid:
                    self.exchange((x, y), other)
                    matches = self.is_matched((x, y)) or self.is_matched(other)
                    self.exchange((x, y), other)
                    if matches:
                        return True
        return "r" in self.grid.values()

    def shuffle(self):
        gems = list(self.grid.values())
        while True:
            self.rng.shuffle(gems)
            self.grid = dict(zip(self.grid, gems, strict=True))
            if not self.runs() and self.has_move():
                return


_LINES = {"h": lambda dx, dy: dy == 0, "v": lambda dx, dy: dx == 0}
_SPECIAL = {"rows": 8, "columns": 8, "gems": 5, "specials": True}

SOUND = {
    "Clears all at once, and refills by columns": Game(),
    "Clears the lowest run first": Game(clears="lowest", fills=lambda x, y: (y, x)),
    "Clears one group at a time, with its own random gems": Game(clears="group", habit="own gems"),
    "Clears rows before columns, and never deals a match": Game(
        clears="rows first", habit="never deals a match", fills=lambda x, y: (-x, y)
    ),
    "Refills only when nothing matches, in a random order": Game(
        habit="refills when still", fills=None
    ),
    "Reshuffles a dead board": Game({"rows": 6, "columns": 6, "gems": 6}, habit="reshuffles"),
    "Lightning across its run, in the middle": Game(
        _SPECIAL, rewards={"four": "vh"}, place="middle", blasts=_LINES
    ),
    "Four leave a bomb, an L lightning that clears a cross, five a rainbow": Game(
        _SPECIAL,
        rewards={"four": "bb", "corner": "hh", "five": "rr"},
        blasts={"h": lambda dx, dy: dx * dy == 0, "b": lambda dx, dy: max(abs(dx), abs(dy)) < 2},
    ),
    "Any one run at a time, with special gems anywhere in it and a diamond blast": Game(
        _SPECIAL,
        clears="any one",
        rewards={"four": "hv", "five": "bb"},
        place="any",
        blasts=_LINES | {"b": lambda dx, dy: abs(dx) + abs(dy) < 3},
    ),
    "Bombs that clear their diagonals, with `cleared`": Game(
        _SPECIAL,
        rewards={"four": "bb", "corner": "bb", "five": "bb"},
        place="first",
        blasts={"b": lambda dx, dy: abs(dx) == abs(dy)},
        tells=("waves", "score", "dead", "cleared"),
    ),
}
