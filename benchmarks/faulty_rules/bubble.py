"""Landing rules with one plausible fault each, for the usual 20 × 15 board."""

import math

_ROW = math.sqrt(3) / 2


def wrong_row_parity(board, angle):
    """Indents the even rows instead of the odd ones."""
    return _land(board, angle, indented=0)


def no_bounce(board, angle):
    """Slides up the wall instead of bouncing."""
    return _land(board, angle, bounce=False)


def bounces_at_the_wall_itself(board, angle):
    """Turns when its centre, not its edge, reaches the wall."""
    return _land(board, angle, wall_gap=0.0)


def square_rows(board, angle):
    """Spaces rows one diameter apart, as on a square grid."""
    return _land(board, angle, row_height=1.0)


def shot_is_a_point(board, angle):
    """Stops only when its centre enters a bubble."""
    return _land(board, angle, contact=0.5)


def coarse_steps(board, angle):
    """Moves half a diameter at a time, and snaps from wherever it then is."""
    return _land(board, angle, step=0.5)


def _land(
    board, angle, indented=1, bounce=True, wall_gap=0.5, row_height=_ROW, contact=0.999, step=0.02
):
    centres = {
        (row, column): (column + 0.5 + 0.5 * (row % 2 == indented), 0.5 + row * row_height)
        for row, text in enumerate(board)
        for column in range(len(text))
    }
    bubbles = [at for (row, column), at in centres.items() if board[row][column] != "."]
    x, y = 7.5, 0.5 + 20 * row_height
    dx, dy = math.cos(math.radians(angle)), -math.sin(math.radians(angle))
    while y > 0.5:
        free = min((math.dist((x, y), at) for at in bubbles), default=math.inf) - contact
        if free <= 0:
            break
        stride = max(step, min(free, y - 0.5, 1.0)) if step < 0.1 else step
        x, y = x + stride * dx, y + stride * dy
        inside = min(max(x, wall_gap), 15 - wall_gap)
        if inside != x:
            x, dx = (2 * inside - x, -dx) if bounce else (inside, dx)
    empty = (cell for cell in centres if board[cell[0]][cell[1]] == ".")
    return min(empty, key=lambda cell: round(math.dist(centres[cell], (x, y)), 4))
