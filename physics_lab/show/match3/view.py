"""How a match-3 case is shown. A board is a list of rows, each a list of names such as "3h".

letters          the name by which each digit is shown, if it has one
marked           the cells that matter, if the rest are filler
start, swapped   the board before and after the swap
jelly            rows of digits and dots, or none
waves            each with the fields of a Wave, whose `board` and `jelly` are after it, and `fall`
rules            each rule's `score`, its `board` (the last, or after its first wrong `wave`),
                 and the cells in which that `differs`
"""

from collections.abc import Sequence
from typing import Any

from physics_lab.kinds.match3.answer import Match3Answer
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.show.match3 import picture
from physics_lab.show.match3.colours import colours_for
from physics_lab.show.match3.terminal import draw
from physics_lab.show.match3.wording import JudgedSwap, differing, parting
from physics_lab.show.text import printable
from physics_lab.show.view import Drawing, View
from rules.match3.gems import MAX_SIDE, split_row
from rules.match3.position import Position
from rules.match3.swaps import after_swap


class Match3View(View[Match3Case, Match3Answer]):
    script = "assets/views/match3.js"
    in_terminal = staticmethod(draw)
    paint_rule = staticmethod(picture.paint_rule)
    moments = staticmethod(picture.moments)
    paint_moment = staticmethod(picture.paint_moment)

    def drawing(self, judged: JudgedSwap) -> Drawing:
        case, truth, recording = judged.case, judged.truth, judged.recording
        start, swapped = _gems(case.start), _gems(after_swap(case.start, case.swap))
        waves: list[Drawing] = [
            w.model_dump(exclude={"does_not_apply"})
            | {"board": _gems(case.in_digits(w.board)), "fall": None}
            for w in truth.waves
        ]
        if recording is not None:
            for wave, fall in zip(waves, recording["waves"], strict=True):
                wave["fall"] = {"gems": fall["gems"], "frames": fall["frames"]}
        return {
            "colours": colours_for(case.letters),
            "letters": case.letters,
            "marked": case.marked,
            "start": start,
            "jelly": case.jelly,
            "swap": None if case.swap is None else [list(cell) for cell in case.swap],
            "swapped": swapped,
            "answered": judged.answered,
            "waves": waves,
            "time_step": None if recording is None else recording["time_step"],
            "rules": [_ending(judged, name) for name in judged.answers],
        }

    def position(self, game: Any, state: Position) -> Drawing:
        start = _gems(state.board)
        names = {"colours": colours_for(state.letters), "letters": state.letters}
        board = {"start": start, "swapped": start, "jelly": state.jelly, "marked": (), "swap": None}
        return names | board | {"answered": False, "waves": [], "time_step": None, "rules": []}


def _gems(rows: Sequence[str]) -> list[list[str]]:
    """Split rows into gems. A user's rule may have returned any text, of any size."""
    return [[printable(gem) for gem in split_row(row)[:MAX_SIDE]] for row in rows[:MAX_SIDE]]


def _ending(judged: JudgedSwap, name: str) -> dict[str, Any]:
    answer = judged.answers[name]
    rows, right, wave = parting(judged, name)
    board, wrong = _gems(rows), [] if judged.agrees(name) else differing(rows, right)
    return {
        "name": name,
        "agrees": judged.agrees(name),
        "board": board if any(board) else None,
        "score": answer.score,
        "differs": [[r, c] for r, c in wrong if max(r, c) < MAX_SIDE],
        "wave": wave,
    }
