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
    colour, other = _plainest_colours(case)
    for kept in ("", shot.colour):  # A pop needs its group.
        recoloured = {mark: colour if mark == kept else other for mark in case.marks}
        plain = [row.translate(str.maketrans(recoloured)) for row in case.board]
        if (plain, colour) != (list(case.board), shot.colour):
            yield from _valid(case, board=plain, shot=shot.as_data() | {"colour": colour})


def _plainest_colours(case: BubbleCase) -> tuple[str, str]:
    """Choose a colour for the shot and one for the rest. A user's game is shown none new."""
    if case.palette is None and not case.allow_conventions:
        return "R", "B"
    colour = case.required_shot().colour
    return colour, min(set(case.position.bubbles.values()) - {colour}, default=colour)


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
