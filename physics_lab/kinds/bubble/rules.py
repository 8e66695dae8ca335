"""What each bubble rule says about a case."""

import math
from collections.abc import Callable
from typing import Any

from physics_lab.core.errors import BadAnswer
from physics_lab.kinds.bubble.answer import BubbleAnswer
from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.kinds.grids import whole_number
from rules.bubble import Board, Flight, Landing, exact, original, place
from rules.bubble.grid import Cell


def landing_answer(cell: Cell | None, bounces: int, landing: Landing) -> BubbleAnswer:
    return BubbleAnswer(
        cell=cell,
        bounces=bounces,
        popped=landing.popped,
        dropped=landing.dropped,
        score=landing.score,
        board=landing.board.rows,
        full=False,
    )


def flight_evidence(flight: Flight) -> BubbleAnswer:
    path = tuple((round(x, 6), round(y, 6)) for x, y in flight.path)
    return BubbleAnswer(full=flight.cell is None, contact_point=path[-1], path=path)


def exact_answer(case: BubbleCase) -> BubbleAnswer:
    board, shot = case.position, case.required_shot()
    if shot.angle is None:
        return landing_answer(shot.cell, 0, _landed(board, shot.cell, shot.colour))
    flight = exact(board, shot.angle)
    landing = _landed(board, flight.cell, shot.colour)
    return landing_answer(flight.cell, flight.bounces, landing) | flight_evidence(flight)


def original_answer(case: BubbleCase) -> BubbleAnswer:
    board, shot = case.position, case.required_shot()
    if shot.angle is None:
        return exact_answer(case)
    walk = original.walk(board, original.start_cell(board.grid), -math.radians(shot.angle))
    return landing_answer(walk.cell, walk.bounces, _landed(board, walk.cell, shot.colour))


def own_answer(function: Callable[..., object], case: BubbleCase) -> BubbleAnswer:
    """Ask `function(board, angle)` for a cell. None is an answer only if the board is full."""
    board, shot = case.position, case.required_shot()
    if shot.angle is None:
        return BubbleAnswer(cell=shot.cell)  # With no flight, there is nothing to ask.
    returned: Any = function(board.all_rows(), shot.angle)
    if returned is None and exact(board, shot.angle).cell is None:
        return BubbleAnswer(cell=None, full=True)
    try:
        if not isinstance(returned, set | frozenset | dict | bytes):
            row, column = returned
            return BubbleAnswer(cell=(whole_number(row), whole_number(column)))
    except (TypeError, ValueError):
        pass
    raise BadAnswer(
        f"returned {returned!r:.60} ({type(returned).__name__}), "
        "not a cell. Return (row, column) as two integers."
    )


def _landed(board: Board, cell: Cell | None, colour: str) -> Landing:
    if cell is None or not board.is_vacant(cell):
        return Landing((), (), board)
    return place(board, cell, colour)
