"""What a user's rule is asked about a shot, and how its answer is read."""

from collections.abc import Callable, Mapping
from typing import Any

from physics_lab.core.answer import Json
from physics_lab.core.errors import BadAnswer
from physics_lab.core.replies import Reply, read_reply
from physics_lab.kinds.bubble.answer import BareCell, BubbleAnswer
from physics_lab.kinds.bubble.case import BubbleCase, BubbleClaim
from physics_lab.kinds.grids import whole_number
from rules.bubble import exact

FIELDS = ("cell", "bounces", "contact_point", "popped", "dropped", "board", "score", "full")


def written_out(case: BubbleCase) -> Json:
    """Return the keys of a request that a scenario may leave implicit."""
    grid = case.grid
    return {
        "board": case.position.all_rows(),
        "shot": case.required_shot().model_dump(mode="json", exclude_none=True),
        "launcher": [grid.launcher_x, grid.launcher_y],
    }


def read(reply: Reply) -> BubbleAnswer:
    claim = read_reply(BubbleClaim, reply, FIELDS, nullable=["cell"])
    given = {field: getattr(claim, field) for field in claim.model_fields_set}
    for field in given.keys() & {"popped", "dropped"}:
        given[field] = sorted(set(given[field]))
    return BubbleAnswer(**given)


def ask(function: Callable[..., object], case: BubbleCase) -> BubbleAnswer | Reply:
    """Call `function(board, angle)`. A bare None is an answer only if the board is full."""
    board, shot = case.position, case.required_shot()
    if shot.angle is None:
        return BubbleAnswer(cell=shot.cell, does_not_apply="The shot has no angle to give it.")
    returned: Any = function(board.all_rows(), shot.angle)
    if isinstance(returned, Mapping):
        return returned
    if returned is None and exact(board, shot.angle).cell is None:
        return BareCell(cell=None, full=True)
    try:
        if not isinstance(returned, set | frozenset | bytes):
            row, column = returned
            return BareCell(cell=(whole_number(row), whole_number(column)))
    except (TypeError, ValueError):
        pass
    raise BadAnswer(
        f"returned {returned!r:.60} ({type(returned).__name__}), "
        "not a cell. Return (row, column) as two integers, or a dict."
    )
