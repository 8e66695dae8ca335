"""Sound variants of a bubble shooter, and copies with a bug in one line of the flight.

The bugs were written once the checker was finished. Keep them so: develop against others.
"""

import json
import runpy
from pathlib import Path

import physics_lab

_SOURCE = Path(__file__).with_name("shooter.py").read_text()

_PUT_BACK = "self.x = wall"
_STOP = "return (ball.x, ball.y), hit"
_UNDER, _BESIDE = ({"SNAP = nearest_slot": f"SNAP = slot_{way}"} for way in ("under", "beside"))

SOUND = {
    "put back on the wall; nearest slot": {},
    "mirrored; snaps from mid-frame to the slot under it, as Frozen Bubble": _UNDER
    | {
        "COLS, ROWS = 10, 13\nSIZE = 40\nROW_PITCH = 35": "COLS, ROWS = 8, 12\nSIZE = 32\nROW_PITCH = 28",  # noqa: E501
        "HIT = 40": "HIT = 0.82 * SIZE",
        _PUT_BACK: "self.x = 2 * wall - self.x",
        _STOP: "return ((ball.x + ball.before[0]) / 2, (ball.y + ball.before[1]) / 2), hit",
    },
    "turns outside the wall; fast; full rows; the slot beside the hit": _BESIDE
    | {
        _PUT_BACK: "pass",
        "SPEED = 10": "SPEED = 18",
        "= COLS - 1": "= COLS",
        "HIT = 40": "HIT = 36",
    },
    "turns before the wall; steps back from the hit": {
        _PUT_BACK: "self.x = self.before[0] - self.vx",
        _STOP: "return ball.before, hit",
        "SPEED = 10": "SPEED = 14",
    },
    "slow and forgiving; the slot under it": _UNDER
    | {"SPEED = 10": "SPEED = 4", "HIT = 40": "HIT = 29"},
    "frames of uneven length; wide": {
        "self.x += self.vx\n        self.y += self.vy": (
            "dt = 1 + 0.3 * math.sin(9 * self.y)\n"
            "        self.x, self.y = self.x + dt * self.vx, self.y + dt * self.vy"
        ),
        "COLS, ROWS = 10, 13": "COLS, ROWS = 15, 15",
        "ROW_PITCH = 35": "ROW_PITCH = 34",
    },
    "undoes the sideways step; snaps from whole pixels": {
        _PUT_BACK: "self.x = self.before[0]",
        _STOP: "return (int(ball.x), int(ball.y)), hit",
        "HIT = 40": "HIT = 34",
    },
}

_TEST = "(ball.x - x) ** 2 + (ball.y - y) ** 2 < HIT**2"

# The number of the sound variant, its text, and what takes its place.
BUGS = {
    "The left wall forgets the radius": (2, "self.x < RADIUS and", "self.x < 0 and"),
    "The right wall is tested a radius early": (2, "> WIDTH - RADIUS and", "> WIDTH - SIZE and"),
    "The right wall is tested a radius late": (0, "> WIDTH - RADIUS and", "> WIDTH and"),
    "A left bounce puts the ball a radius in": (0, "bounce(RADIUS)", "bounce(SIZE)"),
    "A right bounce mirrors in the wall itself": (1, "bounce(WIDTH - RADIUS)", "bounce(WIDTH)"),
    "A bounce is nudged 8 pixels clear": (
        0,
        _PUT_BACK,
        "self.x = wall - math.copysign(8, self.vx)",
    ),
    "A bounce loses a twentieth of its speed": (4, "= -self.vx", "= -0.95 * self.vx"),
    "A bounce rounds the speed towards zero": (6, "= -self.vx", "= -int(self.vx)"),
    "A bounce moves the ball up once more": (2, "= -self.vx", "= -self.vx; self.y += 2 * self.vy"),
    "The ball slides up the wall": (5, "= -self.vx", "= 0"),
    "The ceiling forgets the radius": (0, "ball.y <= RADIUS", "ball.y <= 0"),
    "The ceiling is a diameter down": (1, "ball.y <= RADIUS", "ball.y <= SIZE"),
    "The ball starts from its corner": (3, "= GUN", "= GUN[0] - RADIUS, GUN[1] - RADIUS"),
    "The gun is centred without the shifted rows": (2, "= GUN", "= COLS * RADIUS, GUN[1]"),
    "The ball starts a row too high": (5, "= GUN", "= GUN[0], GUN[1] - ROW_PITCH"),
    "Pi is 3.1": (0, "math.radians(degrees)", "degrees * 3.1 / 180"),
    "The aim moves in steps of 3°": (4, "radians(degrees)", "radians(3 * round(degrees / 3))"),
    "The upward speed is cut to whole pixels": (
        0,
        "-SPEED * math.sin(turn)",
        "min(int(-SPEED * math.sin(turn)), -1)",
    ),
    "The ball feels a little gravity": (
        1,
        "self.y += self.vy",
        "self.y += self.vy; self.vy *= 0.998",
    ),
    "The position is cut to whole pixels": (
        6,
        "self.x += self.vx",
        "self.x = int(self.x + self.vx)",
    ),
    "The hit distance is a radius": (0, "< HIT**2", "< RADIUS**2"),
    "Bubbles are hit as boxes": (0, _TEST, "abs(ball.x - x) < HIT and abs(ball.y - y) < HIT"),
    "The hit test adds lengths": (3, _TEST, "abs(ball.x - x) + abs(ball.y - y) < HIT"),
    "The first column is never hit": (4, "col in range(COLS)", "col in range(1, COLS)"),
    "Rows below the ball's are never hit": (5, "middle + 2)", "middle)"),
    "The hit test forgets the shift": (
        6,
        "x, y = slot_centre(row, col)",
        "x, y = col * SIZE + RADIUS, row * ROW_PITCH + RADIUS",
    ),
    "Only every third frame is tested": (
        0,
        "hit := touched(grid, ball)",
        "hit := _ % 3 == 0 and touched(grid, ball)",
    ),
    "The snap floors the row": (1, "round((point[1]", "math.floor((point[1]"),
    "The snap divides by the diameter": (4, "RADIUS) / ROW_PITCH", "RADIUS) / SIZE"),
    "The snap takes the first free neighbour": (
        2,
        "min(free, key=lambda slot: math.dist(point, slot_centre(*slot)),",
        "min(free,",
    ),
}


def changes_of(bug):
    variant, right, wrong = BUGS[bug]
    return [*list(SOUND.values())[variant].items(), (right, wrong)]


def sweep(changes, folder, cases, seed=2026):
    """Write the changed game into a folder, and sweep it with the keys of its board alone."""
    source = _SOURCE
    for right, wrong in changes:
        assert source.count(right) == 1, right
        source = source.replace(right, wrong)
    game, like = Path(folder, "game.py"), Path(folder, "game.json")
    game.write_text(source)
    like.write_text(json.dumps(runpy.run_path(str(game))["KEYS"]))
    return physics_lab.sweep("bubble", f"{game}:shoot", like=like, cases=cases, seed=seed, jobs=1)
