"""A match-3 rule as a game might have it. This one is right, so the sweep finds nothing.

physics-lab sweep match3 --rule examples/match3_rule.py:resolve --cases 200
"""


def resolve(board, swap, refill):
    """`board` is rows of digits, and `refill` yields new digits for ever. Return the last board."""
    grid = [list(row) for row in board]
    if swap:
        (r1, c1), (r2, c2) = swap
        grid[r1][c1], grid[r2][c2] = grid[r2][c2], grid[r1][c1]
        if not matched(grid) & set(swap):
            return board
    while cleared := matched(grid):
        for c in range(len(grid[0])):
            kept = [row[c] for r, row in enumerate(grid) if (r, c) not in cleared]
            for row, gem in zip(grid, [None] * (len(grid) - len(kept)) + kept, strict=True):
                row[c] = gem
        grid = [[gem or next(refill) for gem in row] for row in grid]
    return ["".join(row) for row in grid]


def matched(grid):
    gems = {(r, c): gem for r, row in enumerate(grid) for c, gem in enumerate(row)}
    cells = set()
    for (r, c), gem in gems.items():
        for line in ([(r, c), (r, c + 1), (r, c + 2)], [(r, c), (r + 1, c), (r + 2, c)]):
            if all(gems.get(cell) == gem for cell in line):
                cells.update(line)
    return cells
