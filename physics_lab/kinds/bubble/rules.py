"""What each bubble rule says about a case."""

import math

from physics_lab.kinds.bubble.answer import BubbleAnswer
from physics_lab.kinds.bubble.case import BubbleCase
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
        return landed(board, shot.cell, shot.colour)
    flight = exact(board, shot.angle)
    return landed(board, flight.cell, shot.colour, flight.bounces) | flight_evidence(flight)


def original_answer(case: BubbleCase) -> BubbleAnswer:
    board, shot = case.position, case.required_shot()
    if shot.angle is None:
        return exact_answer(case)
    walk = original.walk(board, original.start_cell(board.grid), -math.radians(shot.angle))
    return landed(board, walk.cell, shot.colour, walk.bounces)


def landed(board: Board, cell: Cell | None, colour: str, bounces: int = 0) -> BubbleAnswer:
    """Return what follows once a shot is in a cell: nothing, if no bubble can go there."""
    if cell is None or not board.is_vacant(cell):
        return landing_answer(cell, bounces, Landing((), (), board))
    return landing_answer(cell, bounces, place(board, cell, colour))
