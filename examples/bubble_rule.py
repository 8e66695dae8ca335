"""A landing rule as a game might have it: move in small steps, then take the nearest empty cell.

    physics-lab sweep bubble --rule examples/bubble_rule.py:landing --cases 200

It is right for most shots. The sweep finds those on which a step of 0.1 carries it too far.
"""

import math

ROW_HEIGHT = math.sqrt(3) / 2
STEP = 0.1


def landing(board, angle):
    """`board` is every row as a string, with "." for an empty cell. Return (row, column)."""
    centres = {
        (row, column): (column + 0.5 + row % 2 / 2, 0.5 + row * ROW_HEIGHT)
        for row, text in enumerate(board)
        for column in range(len(text))
    }
    empty = [(row, column) for row, column in centres if board[row][column] == "."]
    bubbles = [centres[cell] for cell in centres.keys() - empty]

    right = len(board[0]) - 0.5
    x, y = len(board[0]) / 2, 0.5 + len(board) * ROW_HEIGHT
    dx, dy = STEP * math.cos(math.radians(angle)), -STEP * math.sin(math.radians(angle))
    while y > 0.5 and all(math.dist((x, y), bubble) > 0.999 for bubble in bubbles):
        x, y = x + dx, y + dy
        if not 0.5 <= x <= right:
            x, dx = (1 - x if x < 0.5 else 2 * right - x), -dx
    return min(empty, key=lambda cell: round(math.dist(centres[cell], (x, y)), 4))
