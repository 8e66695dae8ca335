"""A bubble shooter as a hobbyist writes one: pixels, frames, and nothing from the lab.

The benchmark makes its variants and its bugs by replacing parts of this text.
"""

import math

COLS, ROWS = 10, 13
SIZE = 40
ROW_PITCH = 35
SHIFTED_COLS = COLS - 1
SPEED = 10
HIT = 40

RADIUS = SIZE // 2
WIDTH = COLS * SIZE + (RADIUS if SHIFTED_COLS == COLS else 0)
GUN = WIDTH / 2, ROWS * ROW_PITCH + SIZE

KEYS = {
    "kind": "bubble",
    "rows": ROWS,
    "columns": COLS,
    "odd_rows": "full" if SHIFTED_COLS == COLS else "short",
    "row_height": ROW_PITCH / SIZE,
    "launcher": [GUN[0] / SIZE, GUN[1] / SIZE],
}


def cols_in(row):
    return SHIFTED_COLS if row % 2 else COLS


def slot_centre(row, col):
    return col * SIZE + RADIUS + row % 2 * RADIUS, row * ROW_PITCH + RADIUS


def ring(row, col):
    steps = [(0, -1), (0, 1), *((dr, dc + row % 2) for dr in (-1, 1) for dc in (-1, 0))]
    near = ((row + dr, col + dc) for dr, dc in steps)
    return [(r, c) for r, c in near if 0 <= r < ROWS and 0 <= c < cols_in(r)]


class Ball:
    def __init__(self, degrees):
        self.x, self.y = GUN
        turn = math.radians(degrees)
        self.vx = SPEED * math.cos(turn)
        self.vy = -SPEED * math.sin(turn)
        self.before = self.x, self.y

    def update(self):
        self.before = self.x, self.y
        self.x += self.vx
        self.y += self.vy
        if self.x < RADIUS and self.vx < 0:
            self.bounce(RADIUS)
        if self.x > WIDTH - RADIUS and self.vx > 0:
            self.bounce(WIDTH - RADIUS)

    def bounce(self, wall):
        self.x = wall
        self.vx = -self.vx


def touched(grid, ball):
    middle = int(ball.y // ROW_PITCH)
    for row in range(middle - 2, middle + 2):
        for col in range(COLS):
            if (row, col) in grid:
                x, y = slot_centre(row, col)
                if (ball.x - x) ** 2 + (ball.y - y) ** 2 < HIT**2:
                    return row, col
    return None


def fly(grid, degrees):
    ball = Ball(degrees)
    for _ in range(5000):
        ball.update()
        if ball.y <= RADIUS:
            break
        if hit := touched(grid, ball):
            return (ball.x, ball.y), hit
    return (ball.x, ball.y), None


def nearest_slot(grid, point, hit):
    free = [(r, c) for r in range(ROWS) for c in range(cols_in(r)) if (r, c) not in grid]
    free.sort(key=lambda slot: math.dist(point, slot_centre(*slot)))
    return next(s for s in free if s[0] == 0 or any(other in grid for other in ring(*s)))


def slot_under(grid, point, hit):
    row = max(round((point[1] - RADIUS) / ROW_PITCH), 0)
    col = int((point[0] - row % 2 * RADIUS) // SIZE)
    slot = row, min(max(col, 0), cols_in(row) - 1)
    return nearest_slot(grid, point, hit) if slot in grid else slot


def slot_beside(grid, point, hit):
    free = [slot for slot in ring(*hit) if slot not in grid] if hit else []
    best = min(free, key=lambda slot: math.dist(point, slot_centre(*slot)), default=None)
    return best or nearest_slot(grid, point, hit)


SNAP = nearest_slot


def spread(grid, slots, colour=None):
    for slot in slots:
        fresh = (s for s in ring(*slot) if s in grid and s not in slots)
        slots += [s for s in fresh if colour in (None, grid[s])]
    return slots


def shoot(board, angle, *, case):
    """This is all that the lab calls."""
    grid = {(r, c): m for r, text in enumerate(board) for c, m in enumerate(text) if m != "."}
    slot = SNAP(grid, *fly(grid, angle))
    grid[slot] = case["shot"]["colour"]
    popped = spread(grid, [slot], grid[slot])
    if len(popped) < 3:
        return {"cell": slot, "popped": [], "dropped": []}
    grid = {slot: colour for slot, colour in grid.items() if slot not in popped}
    held = spread(grid, [slot for slot in grid if slot[0] == 0])
    return {"cell": slot, "popped": popped, "dropped": [s for s in grid if s not in held]}
