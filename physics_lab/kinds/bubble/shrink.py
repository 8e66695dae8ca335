"""Smaller and plainer bubble cases, and how near a case is to changing its answer."""

import math
from collections.abc import Hashable, Iterator

from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.kinds.grids import cuts, relabelled
from rules.bubble import Board, Flight, exact, floating


def smaller(case: BubbleCase) -> Iterator[BubbleCase]:
    """Yield the case without some bubbles: first boards that still hang, then any one removal."""
    board = case.position
    cells = list(board.bubbles)[::-1]
    seen = {board.rows}

    def candidates() -> Iterator[Board]:
        yield board.without(cells)
        yield Board.of(board.rows[2:], board.grid)  # Two rows, so that the others keep their shape.
        for cut in cuts(len(cells)):
            rest = board.without(cells[number] for number in cut)
            yield rest.without(floating(rest))
        yield from (board.without([cell]) for cell in cells)

    for candidate in candidates():
        if candidate.rows not in seen:
            seen.add(candidate.rows)
            yield from _valid(case, board=[row.rstrip(".") or "." for row in candidate.rows])


def rounder(case: BubbleCase) -> Iterator[BubbleCase]:
    """Yield the case at rounder angles, then in plainer colours."""
    shot = case.required_shot()
    if shot.angle is not None:
        for step in (10, 5, 1, 0.1, 0.01, 0.001):
            below = math.floor(shot.angle / step + 1e-9)
            if math.isclose(below * step, shot.angle, rel_tol=0, abs_tol=1e-9):
                break
            nearest = round(shot.angle / step)
            for multiple in (nearest, 2 * below + 1 - nearest):
                angle = round(multiple * step, 3)
                yield from _valid(case, shot={"angle": angle, "colour": shot.colour})
    plain = ["".join(mark if mark == "." else "B" for mark in row) for row in case.board]
    if (plain, shot.colour) != (list(case.board), "R"):
        yield from _valid(case, board=plain, shot=shot.as_data() | {"colour": "R"})


def fingerprint(case: BubbleCase) -> Hashable:
    board, shot, grid = case.position, case.required_shot(), case.grid
    aim = shot.cell if shot.angle is None else round(shot.angle, 9)
    images = [(aim, relabelled([shot.colour, *board.rows], keep="."))]
    if shot.angle is not None and not grid.indented_full and grid.launcher_x == grid.columns / 2:
        mirrored = relabelled([shot.colour, *(row[::-1] for row in board.rows)], keep=".")
        images.append((round(180 - shot.angle, 9), mirrored))
    return grid, case.engine.speed, case.engine.time_step, frozenset(images)


def flights_within(case: BubbleCase, distance: float) -> list[Flight]:
    """Return the flights of the exact rule, were the geometry off by up to `distance`."""
    board, shot, grid = case.position, case.required_shot(), case.grid
    if shot.angle is None:
        return []
    shifts = (-distance, 0, distance)
    grids = (
        grid._replace(launcher_x=grid.launcher_x + aside, contact=grid.contact + wider)
        for aside in shifts
        for wider in shifts
    )
    return [exact(Board(board.rows, each), shot.angle) for each in grids]


def _valid(case: BubbleCase, **keys: object) -> Iterator[BubbleCase]:
    try:
        changed = case.changed(**keys)
    except ValueError:
        return
    yield changed
