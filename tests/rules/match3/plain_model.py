"""Match-3 on shaped boards, written slowly and plainly from docs/game-rules.md.

It shares no code with the rules. A board is a dict from (row, column) to text, holes left out.
"""

import itertools
import re
from collections import Counter

VALUE = dict(zip("0123456r", (10, 15, 20, 25, 30, 35, 50, 0), strict=True))


class Model:
    def __init__(
        self, rows, refill, specials=(), squares=False, diagonal=False, order="rows", jelly=()
    ):
        names = [re.findall(r"(?:\d[hvb]?|.)\+*", row) for row in rows]
        self.jelly = Counter(
            {(r, c): int(n) for r, row in enumerate(jelly) for c, n in enumerate(row)}
        )
        self.height, self.width = len(names), len(names[0])
        self.at = {(r, c): n for r, row in enumerate(names) for c, n in enumerate(row) if n != "."}
        self.refill, self.order = iter(refill), order
        self.specials, self.squares, self.diagonal = specials, squares, diagonal

    def rows(self):
        columns = range(self.width)
        return tuple("".join(self.at.get((r, c), ".") for c in columns) for r in range(self.height))

    def is_gem(self, cell):
        return self.is_loose(cell) and self.at[cell] != "$"

    def is_loose(self, cell):
        return self.at.get(cell, ".")[-1] not in ".x_+"

    def leaving(self):
        lowest = {c: (r, c) for r, c in sorted(self.at)}
        return {cell for cell in lowest.values() if self.at[cell] == "$"}

    def colour(self, cell):
        first = self.at.get(cell, ".")[0]
        return first if first.isdigit() else None

    def power(self, cell):
        return self.at[cell].lstrip("0123456x_") if self.is_gem(cell) else ""

    def runs(self):
        across = [[(r, c) for c in range(self.width)] for r in range(self.height)]
        lines = [*across, *zip(*across, strict=True)]
        groups = [list(run) for line in lines for _, run in itertools.groupby(line, self.colour)]
        return [run for run in groups if len(run) >= 3 and self.colour(run[0])]

    def matched(self):
        cells = {cell for run in self.runs() for cell in run}
        for r, c in self.at if self.squares else ():
            square = {(r, c), (r + 1, c), (r, c + 1), (r + 1, c + 1)}
            if self.colour((r, c)) and len(set(map(self.colour, square))) == 1:
                cells |= square
        return cells

    def exchange(self, a, b):
        self.at[a], self.at[b] = self.at[b], self.at[a]

    def combines(self, swap):
        powers = [self.power(cell) for cell in swap]
        return all(map(self.is_gem, swap)) and (all(powers) or "r" in powers)

    def allows(self, swap):
        if not all(map(self.is_loose, swap)):
            return False
        self.exchange(*swap)
        lined = self.matched() & set(swap)
        self.exchange(*swap)
        return bool(lined) or self.combines(swap)

    def legal_swaps(self):
        pairs = [((r, c), other) for r, c in self.at for other in ((r, c + 1), (r + 1, c))]
        return [pair for pair in pairs if self.allows(pair)]

    def play(self, swap):
        """Return (cleared, broken, score, board) for each wave."""
        if not self.allows(swap):
            return []
        self.exchange(*swap)
        waves = []
        while self.matched() or self.leaving() or (swap and self.combines(swap)):
            cleared, broken, points = self.clear(swap)
            self.settle()
            waves.append((sorted(cleared), sorted(broken), points * (len(waves) + 1), self.rows()))
            swap = ()
        return waves

    def clear(self, swap):
        runs, made = self.runs(), self.made(swap)
        hit, spent = self.matched(), set()
        if swap and self.combines(swap):
            spent = set(swap)
            hit |= spent | self.combined(swap, spent)
        while waiting := [cell for cell in hit - spent if self.power(cell)]:
            spent.add(waiting[0])
            hit |= self.reach(waiting[0])
        gems = set(filter(self.is_gem, hit))
        beside = {n for r, c in gems for n in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))}
        struck = {cell for cell in hit | beside if self.at.get(cell, ".")[0] == "x"}
        broken = {cell for cell in struck if self.at[cell] == "x"}
        worn = {cell: self.at[cell][:-1] for cell in hit | struck if self.at[cell][-1] == "+"}
        made = {cell: gem + "+" * worn.get(cell, "").count("+") for cell, gem in made.items()}
        points = sum(VALUE[self.at[cell][0]] for cell in (gems | self.matched()).difference(*runs))
        for run in runs:
            points += VALUE[self.colour(run[0])] * len(run) * {3: 1, 4: 2}.get(len(run), 5)
        self.at |= dict.fromkeys(gems | broken | self.leaving(), "_") | worn | made
        self.jelly -= Counter(gems)
        return gems, broken, points

    def made(self, swap):
        runs, made = self.runs(), {}
        long = [run for run in runs if len(run) >= 5 and "rainbow" in self.specials]
        short = [run for run in runs if run not in long]
        for one, other in itertools.combinations(short, 2) if "bomb" in self.specials else ():
            made |= {cell: self.colour(cell) + "b" for cell in set(one) & set(other)}
        outranked = set(made).union(*long)
        for run in runs:  # Rows come first.
            place = ([cell for cell in run if cell in swap] or [run[(len(run) - 1) // 2]])[-1]
            if run in long:
                made[place] = "r"
            elif len(run) >= 4 and "lightning" in self.specials and outranked.isdisjoint(run):
                made.setdefault(place, self.colour(place) + "hv"[run[0][0] != run[1][0]])
        return made

    def within(self, centre, tall, wide):
        return {
            (r, c) for r, c in self.at if abs(r - centre[0]) <= tall and abs(c - centre[1]) <= wide
        }

    def coloured(self, colour):
        return {cell for cell in self.at if self.colour(cell) == colour}

    def reach(self, cell):
        if self.at[cell] == "r":
            counts = Counter(map(self.colour, self.at))
            return self.coloured(max("0123456", key=counts.__getitem__))
        return self.within(cell, *{"h": (0, 99), "v": (99, 0), "b": (1, 1)}[self.power(cell)])

    def combined(self, swap, spent):
        centre, powers = max(swap), sorted(map(self.power, swap))
        if powers == ["r", "r"]:
            return set(self.at)
        if "r" in powers:
            (other,) = (cell for cell in swap if self.at[cell] != "r")
            spent.remove(other)
            alike = self.coloured(self.colour(other))
            self.at |= {cell: self.at[other] for cell in alike if self.at[cell].isdigit()}
            return alike
        if powers == ["b", "b"]:
            return self.within(centre, 2, 2)
        half = int("b" in powers)
        return self.within(centre, half, 99) | self.within(centre, 99, half)

    def settle(self):
        while self.drop_one() or (self.diagonal and self.slide_one()):
            pass
        new = [cell for cell in self.at if self.at[cell] == "?"]
        orders = {
            "rows": lambda r, c: (r, c),
            "rows-up": lambda r, c: (-r, c),
            "backwards": lambda r, c: (-r, -c),
            "columns": lambda r, c: (c, r),
            "columns-up": lambda r, c: (c, -r),
            "layers": lambda r, c: (sum(n[1] == c and n[0] > r for n in new), c),
        }
        for cell in sorted(new, key=lambda cell: orders[self.order](*cell)):
            self.at[cell] = next(self.refill)

    def empties(self):
        return sorted((n for n in self.at if self.at[n] == "_"), key=lambda n: (-n[0], n[1]))

    def drop_one(self):
        for row, column in self.empties():
            above = [(r, column) for r in range(row) if (r, column) in self.at]
            if not above:
                self.at[row, column] = "?"
                return True
            if self.is_loose(above[-1]):
                self.exchange(above[-1], (row, column))
                return True
        return False

    def slide_one(self):
        for row, column in self.empties():
            for source in filter(self.is_loose, [(row - 1, column - 1), (row - 1, column + 1)]):
                self.exchange(source, (row, column))
                return True
        return False
