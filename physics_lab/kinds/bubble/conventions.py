"""Tell a fault in a user's bubble shooter from a choice that such a game is free to make."""

import math
from collections.abc import Iterator

from physics_lab.core.answer import AGREES
from physics_lab.kinds.bubble.answer import BareCell, BubbleAnswer
from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.kinds.bubble.comparing import POINTS, flight_fault, landing_fault
from physics_lab.kinds.bubble.reach import Reach
from physics_lab.kinds.bubble.rules import flight_evidence, landed
from rules.bubble import Board, exact, floating
from rules.bubble.flight import holds
from rules.bubble.grid import Cell, centre, contains, row_length

TIE, FLIGHT, LAST_ROW, LOOSE = "a tie", "the flight", "the last row", "loose bubbles"

CONVENTIONS = {
    FLIGHT: (
        "The shot stops in a cell near the exact one, as it does in a game that flies it in frames "
        "or lets it squeeze past bubbles. A sweep measures whether that is all there is to it."
    ),
    TIE: "Two cells are equally near, and it takes the other. Either is right.",
    POINTS: "It gives points of its own. To settle that, leave 'score' out of its answer.",
    LAST_ROW: (
        "Nothing pops when the shot lands in the last row, as in a game that is then lost. "
        "The key 'rows' settles that: leave that row out, and give 'launcher'."
    ),
    LOOSE: "It drops bubbles that float from the start at another time. No game has such boards.",
}

# Diameters. Unless the case says otherwise, a game may be this coarse. The open-source games that
# we read move a shot 0.2 to 0.42 in a frame, and most stop it between 0.8 and 1 from a bubble.
USUAL_STRIDE, USUAL_CONTACT = 0.5, 0.7

_PIXEL = 0.02  # Diameters. Cells whose distances differ by less are tied, on any screen.
_STOP_TOLERANCE = 0.1  # Diameters, between a game's contact point and the lines of its reach.


def classify(case: BubbleCase, answer: BubbleAnswer, truth: BubbleAnswer) -> str:
    """Hold the flight to what is within reach, and all else to the cell in which it ends."""
    verdicts = []
    for cell, flight in _landings(case, answer, truth):
        landing = _landing(case, answer, cell, truth)
        if landing == AGREES or landing in CONVENTIONS:
            return landing if flight == AGREES else flight
        verdicts.append(landing)
    return verdicts[0] if verdicts else flight_fault(answer, truth)


def settles(case: BubbleCase, cell: Cell) -> bool:
    """Tell whether the case's `stride` and `contact` make it right for the shot to land there."""
    board, angle = case.position, case.required_shot().angle or 90
    flight = exact(board, angle)
    if cell == flight.cell or _tied(
        board, cell, BubbleAnswer(cell=flight.cell) | flight_evidence(flight)
    ):
        return True
    return bool(case.stride and Reach(board, angle, case.contact, case.stride).stops(cell))


def out_of_reach(case: BubbleCase, answer: BubbleAnswer) -> bool:
    """Tell whether no game with the keys of the case could land the shot in the answer's cell."""
    if (angle := case.required_shot().angle) is None or answer.cell is None:
        return False
    stride = USUAL_STRIDE if case.stride is None else case.stride
    contact = case.contact if "contact" in case.model_fields_set else USUAL_CONTACT
    return not Reach(case.position, angle, contact, stride).stops(answer.cell)


def _landings(
    case: BubbleCase, answer: BubbleAnswer, truth: BubbleAnswer
) -> Iterator[tuple[Cell | None, str]]:
    """Yield each cell in which the rule may rightly have landed, with the convention for it."""
    if flight_fault(answer, truth) == AGREES:
        yield truth.cell, AGREES
        if answer.gives("cell"):
            return
    board, angle = case.position, case.required_shot().angle
    if angle is None:
        return
    only_the_cell = flight_fault(answer, truth | BubbleAnswer(cell=answer.cell)) == AGREES
    if answer.cell and only_the_cell and _tied(board, answer.cell, truth):
        yield answer.cell, AGREES if case.stride else TIE
    for contact, verdict in _allowances(case, answer):
        reach = Reach(board, angle, contact, case.stride or USUAL_STRIDE)
        for cell in [answer.cell] if answer.cell else reach.cells():
            if _flies_to(answer, reach, cell, lost := cell[0] == case.rows):
                yield None if lost else cell, verdict


def _allowances(case: BubbleCase, answer: BubbleAnswer) -> Iterator[tuple[float, str]]:
    """Yield each `contact` that a game may have, and what a cell within its reach counts as."""
    if case.stride == 0:
        return
    if case.stride is not None:
        yield case.contact, AGREES
    shows_its_cell = answer.gives("cell") or answer.gives("board") or answer.popped
    if (isinstance(answer, BareCell) or not shows_its_cell) and not case.allow_conventions:
        return
    if "contact" not in case.model_fields_set:
        yield USUAL_CONTACT, FLIGHT
    elif case.stride is None:
        yield case.contact, FLIGHT


def _flies_to(answer: BubbleAnswer, reach: Reach, cell: Cell, lost: bool) -> bool:
    if answer.gives("full") and answer.full != lost:
        return False
    if answer.gives("cell") and answer.cell is None and not lost:
        return False
    return any(
        answer.bounces in (None, stop.bounces)
        and (not answer.contact_point or stop.distance(answer.contact_point) <= _STOP_TOLERANCE)
        for stop in reach.stops(cell)
    )


def _tied(board: Board, cell: Cell, truth: BubbleAnswer) -> bool:
    if truth.cell is None or truth.contact_point is None or not contains(board.grid, *cell):
        return False
    one, other = (
        math.dist(centre(board.grid, *c), truth.contact_point) for c in (cell, truth.cell)
    )
    return cell != truth.cell and one - other < _PIXEL and holds(board.cells(), board.grid, *cell)


def _landing(case: BubbleCase, answer: BubbleAnswer, cell: Cell | None, truth: BubbleAnswer) -> str:
    board, colour = case.position, case.required_shot().colour
    fair = truth if cell == truth.cell else landed(board, cell, colour)
    found = landing_fault(answer, fair)
    if found == "wrong board" and _may_push(case, answer, fair):
        below = fair | BubbleAnswer(board=fair.board[: case.rows - 1])
        found = landing_fault(answer | BubbleAnswer(board=answer.board[1 : case.rows]), below)
    if found in (AGREES, POINTS) or cell is None:
        return found
    joined = board.with_bubble(cell, colour)
    if cell[0] == case.rows - 1 and _leaves(answer, joined, (), ()):
        return LAST_ROW
    if floating(board):
        left = joined.without(fair.popped)
        for dropped in (floating(left), tuple(sorted({*fair.dropped} - {*floating(board)}))):
            if _leaves(answer, joined, fair.popped, dropped):
                return LOOSE
    return found


def _may_push(case: BubbleCase, answer: BubbleAnswer, fair: BubbleAnswer) -> bool:
    """Tell whether the top row of the answer's board can be one that the game has pushed in."""
    due = case.new_row and not (case.new_row_counts == "misses" and fair.popped)
    top = answer.board[0].rstrip(".") if answer.board else ""
    return bool(due) and len(top) == row_length(case.grid, 1) and "." not in top


def _leaves(
    answer: BubbleAnswer, joined: Board, popped: tuple[Cell, ...], dropped: tuple[Cell, ...]
) -> bool:
    after = BubbleAnswer(
        popped=popped, dropped=dropped, board=joined.without(popped + dropped).rows
    )
    return landing_fault(answer, after) in (AGREES, POINTS)
