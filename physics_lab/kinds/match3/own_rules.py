"""What a user's rule is asked about a swap, and how its answer is read."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Annotated, Any

from pydantic import BeforeValidator, StrictBool, model_validator

from physics_lab.core.answer import AGREES, Json
from physics_lab.core.case import Integer, Model
from physics_lab.core.errors import BadAnswer
from physics_lab.core.own_rules import Function, OwnRules
from physics_lab.core.replies import Reply, read_reply
from physics_lab.kinds.grids import CellField, whole_number
from physics_lab.kinds.match3.answer import Match3Answer, Wave
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.diagnosis import diagnose, is_sound
from physics_lab.kinds.match3.differences import CONVENTIONS
from physics_lab.kinds.match3.settings import settings
from rules.match3.gems import Rows
from rules.match3.supply import stream

_UNTOLD = ("marked", "grade", "win_rate")

_REFILL = 1000  # The least that a program is given.
# With few kinds or many cells, cascades are long. These factors are by the number of kinds.
_REFILL_PER_CELL, _LONGER = 15, {3: 20, 4: 2}


def _rows(board: Any) -> Rows:
    """Read rows as they are. What is wrong with them is a fault to be named, and no error."""
    try:
        rows = tuple(map(_row, _in_order(board)))
    except TypeError:
        rows = ()
    if not rows:
        raise ValueError(
            "not a board. Return the rows as a list of strings, such as ['012', '120']."
        )
    return rows


def _row(row: Any) -> str:
    if not isinstance(row, str):
        return "".join(map(_gem, _in_order(row)))
    return "".join(row.split()) if re.fullmatch(r"\S[hvb]?\+*( \S[hvb]?\+*)+", row) else str(row)


def _gem(gem: Any) -> str:
    """Games keep null, -1 or nothing in an empty cell."""
    text = "" if gem is None else gem if isinstance(gem, str) else str(whole_number(gem))
    return "_" if text.strip() in ("", "-1") else text


def _in_order(items: Any) -> list[Any]:
    if isinstance(items, str | bytes | Set | Mapping) or not hasattr(items, "__len__"):
        raise TypeError(items)
    return list(items)


def _board(board: Any) -> Rows:
    return _rows(board.replace("/", "\n").splitlines() if isinstance(board, str) else board)


def _jelly(layers: Any) -> Rows:
    return tuple(row.replace("0", ".").replace("_", ".") for row in _board(layers))


class _Step(Model):
    board: Annotated[Rows, BeforeValidator(_board)] | None = None
    score: Integer | None = None


class _WaveReply(_Step):
    cleared: tuple[CellField, ...] | None = None

    @model_validator(mode="before")
    @classmethod
    def _bare_board(cls, data: Any) -> Any:
        return data if isinstance(data, Mapping) else {"board": data}


class _Reply(_Step):
    depth: Integer | None = None
    dead: StrictBool | None = None
    waves: tuple[_WaveReply, ...] | None = None
    jelly: Annotated[Rows, BeforeValidator(_jelly)] | None = None


class Match3OwnRules(OwnRules[Match3Case, Match3Answer]):
    parameters = ("board", "swap", "refill")
    conventions = CONVENTIONS
    side_fields = ("score", "depth", "dead", "jelly")

    def ask(self, function: Function, case: Match3Case) -> Match3Answer:
        """Take the last board, as strings or rows of gems, or a whole answer."""
        taken = itertools.count()
        refill = (gem for gem, _ in zip(_new_gems(case), taken, strict=False))
        answer = self._answer(case, function(list(case.board), case.swap, refill))
        if answer.board is None or answer.gives("waves"):
            return answer
        return answer | Match3Answer(drawn=next(taken))

    def _answer(self, case: Match3Case, returned: object) -> Match3Answer:
        if isinstance(returned, Mapping):
            return self.whole_answer(case, returned)
        try:
            return Match3Answer(board=_rows(returned))
        except ValueError as error:
            raise BadAnswer(
                f"returned {returned!r:.60} ({type(returned).__name__}), {error}"
            ) from None

    def request(self, case: Match3Case) -> Json:
        rows, columns = case.shape
        length = max(_REFILL, _REFILL_PER_CELL * rows * columns) * _LONGER.get(case.gems, 1)
        length = max(length, len(case.refill))
        keys = {key: value for key, value in super().request(case).items() if key not in _UNTOLD}
        keys |= {"rows": rows, "columns": columns}
        return keys | {"refill": "".join(itertools.islice(_new_gems(case), length))}

    def read(self, case: Match3Case, reply: Reply) -> Match3Answer:
        given = read_reply(_Reply, reply, _Reply.model_fields).model_dump(exclude_none=True)
        if not case.jelly:
            given.pop("jelly", None)
        if "waves" in given:
            given["waves"] = list(map(Wave.claimed, given["waves"]))
        return Match3Answer(**given)

    def classify(
        self, case: Match3Case, answer: Match3Answer, truth: Match3Answer, fault: str
    ) -> str:
        return diagnose(case, answer).name

    def audit(self, case: Match3Case, answer: Match3Answer) -> str:
        """The standard rule leaves a dead board as it is, which a game that reshuffles may not."""
        found = diagnose(case, answer) if case.reshuffle else None
        return AGREES if found is None or is_sound(found) else found.name

    def unverified(self, case: Match3Case, answer: Match3Answer) -> str:
        return diagnose(case, answer).why

    def settings(self, case: Match3Case, answer: Match3Answer) -> Iterable[str]:
        return settings(case, answer)


def _new_gems(case: Match3Case) -> Iterator[str]:
    gems = stream(case.supply())
    return (case.letters[int(gem)] for gem in gems) if case.letters else gems
