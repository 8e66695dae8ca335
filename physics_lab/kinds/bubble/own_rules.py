"""What a user's rule is asked about a shot, and how its answer is read."""

from collections.abc import Mapping, Sequence
from typing import Any

from physics_lab.core.answer import Json
from physics_lab.core.errors import BadAnswer
from physics_lab.core.own_rules import Function, OwnRules, Survey
from physics_lab.core.replies import Reply, read_reply
from physics_lab.kinds.bubble.answer import BareCell, BubbleAnswer
from physics_lab.kinds.bubble.case import BubbleCase, BubbleClaim
from physics_lab.kinds.bubble.conventions import CONVENTIONS, classify
from physics_lab.kinds.bubble.measuring.survey import survey
from physics_lab.kinds.grids import whole_number
from rules.bubble import exact
from rules.bubble.grid import MAX_SIDE

_FIELDS = ("cell", "bounces", "contact_point", "popped", "dropped", "board", "score", "full")
_NOT_OF_THE_SHOT = {"name", "description", "expect", "allow_conventions", "colours", "engine"}


class BubbleOwnRules(OwnRules[BubbleCase, BubbleAnswer]):
    parameters = ("board", "angle")
    conventions = CONVENTIONS
    side_fields = ("bounces", "contact_point")

    def ask(self, function: Function, case: BubbleCase) -> BubbleAnswer:
        """A bare None is an answer only if the board is full."""
        board, shot = case.position, case.required_shot()
        if shot.angle is None:
            return BubbleAnswer(cell=shot.cell, does_not_apply="The shot has no angle to give it.")
        returned: Any = function(board.all_rows(), shot.angle)
        if isinstance(returned, Mapping):
            return self.whole_answer(case, returned)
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

    def request(self, case: BubbleCase) -> Json:
        grid = case.grid
        return super().request(case) | {
            "board": case.position.all_rows(),
            "shot": case.required_shot().model_dump(mode="json", exclude_none=True),
            "launcher": [grid.launcher_x, grid.launcher_y],
        }

    def read(self, case: BubbleCase, reply: Reply) -> BubbleAnswer:
        claim = read_reply(BubbleClaim, reply, _FIELDS, nullable=["cell"])
        given = {field: getattr(claim, field) for field in claim.model_fields_set}
        for field in given.keys() & {"popped", "dropped"}:
            given[field] = sorted(set(given[field]))
        return BubbleAnswer(**given)

    def classify(
        self, case: BubbleCase, answer: BubbleAnswer, truth: BubbleAnswer, fault: str
    ) -> str:
        return classify(case, answer, truth)

    def sample(self, case: BubbleCase, answer: BubbleAnswer) -> Json | None:
        """Record where a flown shot landed, if the answer shows that."""
        if case.required_shot().angle is None:
            return None
        left = enumerate(answer.board)
        added = {(row, column) for row, text in left for column, m in enumerate(text) if m != "."}
        cells = (
            {answer.cell} if answer.cell else {*added, *answer.popped} - {*case.position.bubbles}
        )
        if len(cells) != 1 or max(map(abs, cell := cells.pop())) > 2 * MAX_SIDE:
            return None
        keys = case.model_dump(mode="json", exclude_unset=True, exclude=_NOT_OF_THE_SHOT)
        return {"case": keys, "cell": list(cell)}

    def survey(self, samples: Sequence[Json]) -> Survey[BubbleCase] | None:
        return survey(samples)
