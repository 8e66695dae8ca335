"""A game's answer, in digits, and how it stands beside one cascade."""

import re
from dataclasses import dataclass, replace
from typing import Self

from physics_lab.kinds.match3 import differences as names
from physics_lab.kinds.match3.answer import Match3Answer, Wave
from physics_lab.kinds.match3.any_order import far_apart
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.differences import Difference
from physics_lab.kinds.match3.promises import (
    cells_text,
    could_slide_so,
    misplaced,
    standing,
    unsettled,
)
from rules import match3
from rules.match3 import Cascade, legal_swaps
from rules.match3.gems import NO_GEM, Rows, cells_where, split_row, to_array
from rules.match3.swaps import after_swap


class Unreadable(Exception):
    def __init__(self, why: str, wave: int | None) -> None:
        self.difference = Difference(names.WRONG_BOARD, why, wave)


@dataclass(frozen=True)
class Told:
    """Each field is None if the answer does not give it."""

    case: Match3Case
    board: Rows | None
    waves: tuple[Wave, ...] | None
    depth: int | None
    score: int | None
    dead: bool | None

    @classmethod
    def of(cls, case: Match3Case, answer: Match3Answer) -> Self:
        """Raises Unreadable if a board is not one of this game."""
        waves = tuple(
            wave | Wave(board=_read(case, wave.board, number)) if wave.gives("board") else wave
            for number, wave in enumerate(answer.waves)
        )
        return cls(
            case,
            None if answer.board is None else _read(case, answer.board, None),
            waves if answer.gives("waves") else None,
            answer.depth,
            answer.score,
            answer.dead if answer.gives("dead") else None,
        )

    @property
    def shown(self) -> list[Rows] | None:
        """The board after each wave, if they are all given."""
        if self.waves is None or not all(wave.gives("board") for wave in self.waves):
            return None
        return [wave.board for wave in self.waves]

    def last_board_only(self) -> Self:
        board = self.board or (shown[-1] if (shown := self.shown) else None)
        return replace(self, board=board, waves=None, depth=None, score=None)

    def fits(self, cascade: Cascade) -> bool:
        """Tell whether all but the score and `dead` is as in a cascade, or as after its shuffle."""
        if self.depth not in (None, cascade.depth) or self._first_wrong_wave(cascade) is not None:
            return False
        return self.board in (None, cascade.board) or self._is_shuffled(cascade.board)

    def is_beyond_luck(self, cascade: Cascade) -> bool:
        """Tell whether the answer is wrong whatever the new gems are."""
        if self.depth == 0 or self.waves == () or self.board == self.case.start:
            return True
        if self.waves and self._wrongly_cleared(self.waves[0], cascade.waves[0]):
            return True
        return self.board is not None and self._on_its_face(self.board) is not None

    def is_unfilled(self, cascade: Cascade) -> bool:
        """Tell whether the first wrong wave only shows its board before the refill."""
        number = self._first_wrong_wave(cascade)
        if number is None or number >= min(cascade.depth, len(self.shown or ())):
            return False
        wave, given = cascade.waves[number], to_array((self.shown or [])[number])
        wrong = cells_where(given != to_array(wave.board))
        return wrong == wave.new and all(given[cell] & NO_GEM for cell in wrong)

    def distance(self, cascade: Cascade) -> int:
        """Count the cells in which the last board differs from a cascade's."""
        return int((to_array(self.board or cascade.board) != to_array(cascade.board)).sum())

    def wrong_score(self, cascade: Cascade) -> Difference | None:
        for number, (said, wave) in enumerate(zip(self.waves or (), cascade.waves, strict=False)):
            if said.gives("score") and said.score != wave.score:
                why = f"it scores {said.score}, not {wave.score}."
                return Difference(names.WRONG_SCORE, why, number)
        if self.score in (None, cascade.score):
            return None
        return Difference(names.WRONG_SCORE, f"it scores {self.score}, not {cascade.score}.")

    def wrong_dead(self, cascade: Cascade) -> Difference | None:
        swaps = [] if self.dead is None else legal_swaps(cascade.board, squares=self.case.squares)
        if self.dead in (None, not swaps):
            return None
        if not swaps:
            return Difference(names.WRONG_DEAD, "it sees a move, but the board is dead.")
        why = f"it calls the board dead, but {cells_text(swaps[0])} can be swapped."
        return Difference(names.WRONG_DEAD, why)

    def fault(self, cascade: Cascade) -> Difference:
        """Name the first thing that does not fit the cascade. Diagonal slides excuse it."""
        number = self._first_wrong_wave(cascade)
        start = after_swap(self.case.start, self.case.swap)
        befores = [start, *(wave.board for wave in cascade.waves)]
        if number is not None:
            return replace(self._in_wave(cascade, number, befores[number]), wave=number)
        if self.board is None or self.board == cascade.board:
            why = f"it counts {self.depth} for depth, not {cascade.depth}."
            return Difference(names.WRONG_DEPTH, why)
        if not cascade.waves and self.board == start:
            return Difference(names.KEPT, "the swap makes no match, and is not undone.")
        if cascade.waves and self.board == self.case.start and self.case.swap:
            return self._undone(cascade)
        if found := self._on_its_face(self.board):
            return found
        if self.waves:
            return Difference(names.WRONG_BOARD, "its last board is not that of its last wave.")
        if any(wave.slides for wave in cascade.waves):
            return Difference(names.SLIDES)
        given = to_array(self.board)

        def unlike(step: tuple[Rows, match3.Wave]) -> int:
            return len(set(cells_where(given != to_array(step[1].board))) - set(step[1].new))

        steps = [*zip(befores, cascade.waves, strict=False)] or [(start, _no_wave(start))]
        return misplaced(*min(steps, key=unlike), self.board)

    def _in_wave(self, cascade: Cascade, number: int, before: Rows) -> Difference:
        told = self.waves or ()
        if number == len(told):
            if number == 0 and self.case.swap and self.board in (None, self.case.start):
                return self._undone(cascade)
            cells = cells_text(cascade.waves[number].cleared)
            return Difference(names.STANDING, f"it has stopped, with a match standing at {cells}.")
        said = told[number]
        wave = cascade.waves[number] if number < cascade.depth else _no_wave(before)
        if not said.gives("board") and any(each.slides for each in cascade.waves[:number]):
            return Difference(names.SLIDES)
        if found := self._wrongly_cleared(said, wave):
            return found
        if not said.gives("board") or said.board == wave.board:
            return Difference(names.WRONG_WAVES, "there is no match left for such a wave.")
        if found := unsettled(said.board):
            return found
        if wave.slides and could_slide_so(wave, said.board):
            return Difference(names.SLIDES)
        return misplaced(before, wave, said.board)

    def _undone(self, cascade: Cascade) -> Difference:
        cells = cells_text(cascade.waves[0].cleared)
        return Difference(names.UNDONE, f"it undoes a swap that makes a match at {cells}.")

    def _on_its_face(self, board: Rows) -> Difference | None:
        return unsettled(board) or standing(board, self.case.squares)

    def _first_wrong_wave(self, cascade: Cascade) -> int | None:
        if self.waves is None:
            return None
        for number, (said, wave) in enumerate(zip(self.waves, cascade.waves, strict=False)):
            if self._wrongly_cleared(said, wave) or (said.board or wave.board) != wave.board:
                return number
        return None if len(self.waves) == cascade.depth else min(len(self.waves), cascade.depth)

    def _wrongly_cleared(self, said: Wave, wave: match3.Wave) -> Difference | None:
        """A game may list the blockers that break, and leave out where a special gem is made."""
        if not said.gives("cleared"):
            return None
        emptied = {(r, c) for r, c in wave.cleared if split_row(wave.holed[r])[c] == "."}
        if spared := sorted(emptied.difference(said.cleared)):
            return Difference(names.STANDING, f"it does not clear {cells_text(spared)}.")
        if extra := sorted(set(said.cleared).difference(wave.cleared, wave.broken)):
            return Difference(names.VANISHES, f"it clears {cells_text(extra)}, in no match.")
        return None

    def _is_shuffled(self, end: Rows) -> bool:
        board, squares = self.board or end, self.case.squares
        gems, given = to_array(end), to_array(board)
        return (
            far_apart(gems, given)
            and bool((gems & NO_GEM == given & NO_GEM).all())
            and not legal_swaps(end, squares=squares)
            and not standing(board, squares)
            and bool(legal_swaps(board, squares=squares))
        )


def _no_wave(board: Rows) -> match3.Wave:
    return match3.Wave((), 0, board, board)


def _read(case: Match3Case, rows: Rows, wave: int | None) -> Rows:
    """Put a board in digits. A game may write an empty cell as it writes a hole."""
    cells = [split_row(row) for row in case.in_digits(rows)]
    for number, row in enumerate(cells):
        if odd := [gem for gem in row if not re.fullmatch("[0-6][hvb]?|[r.x_]", gem)]:
            raise Unreadable(f"row {number} has {odd[0]!r}, which is no gem of this game.", wave)
    height, width = case.shape
    if len(cells) != height or {len(row) for row in cells} != {width}:
        raise Unreadable(f"the board is not of the right size, {height} × {width}.", wave)
    return tuple(
        "".join(
            "_" if gem == "." != was else gem
            for gem, was in zip(row, split_row(start), strict=True)
        )
        for row, start in zip(cells, case.start, strict=True)
    )
