"""What each bubble rule says about a case."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from physics_lab.core.kind import Answer, BadAnswer
from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.kinds.grids import as_lists, whole_number
from rules.bubble import Board, Flight, Landing, exact, original, place
from rules.bubble.grid import Cell, Point


def landing_answer(cell: Cell | None, bounces: int, landing: Landing) -> Answer:
    return {
        "cell": None if cell is None else list(cell),
        "bounces": bounces,
        "popped": as_lists(landing.popped),
        "dropped": as_lists(landing.dropped),
        "score": landing.score,
        "board": list(landing.board.rows),
        "full": False,
    }


def flight_evidence(flight: Flight) -> Answer:
    path = [_rounded(point) for point in flight.path]
    return {"full": flight.cell is None, "contact_point": path[-1], "path": path}


def exact_answer(case: BubbleCase) -> Answer:
    board, shot = case.position, case.required_shot()
    if shot.angle is None:
        return landing_answer(shot.cell, 0, _landed(board, shot.cell, shot.colour))
    flight = exact(board, shot.angle)
    landing = _landed(board, flight.cell, shot.colour)
    return landing_answer(flight.cell, flight.bounces, landing) | flight_evidence(flight)


def original_answer(case: BubbleCase) -> Answer:
    board, shot = case.position, case.required_shot()
    if shot.angle is None:
        return exact_answer(case)
    walk = original.walk(board, original.start_cell(board.grid), -math.radians(shot.angle))
    return landing_answer(walk.cell, walk.bounces, _landed(board, walk.cell, shot.colour))


def own_answer(function: Callable[..., object], case: BubbleCase) -> Answer:
    """Ask `function(board, angle)` for a cell. None is an answer only if the board is full."""
    board, shot = case.position, case.required_shot()
    if shot.angle is None:
        return {"cell": list(shot.cell or ())}  # With no flight, there is nothing to ask.
    returned: Any = function(board.all_rows(), shot.angle)
    if returned is None and exact(board, shot.angle).cell is None:
        return {"cell": None, "full": True}
    try:
        if not isinstance(returned, set | frozenset | dict | bytes):
            row, column = returned
            return {"cell": [whole_number(row), whole_number(column)]}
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


def _rounded(point: Point) -> Sequence[float]:
    return [round(point[0], 6), round(point[1], 6)]
