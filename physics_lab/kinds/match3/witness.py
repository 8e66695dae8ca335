"""Put a match-3 case to Pymunk. The engine does the falling; what clears is the rules' word."""

from typing import Any

import numpy as np

from physics_lab.core.witness import Simulated, Witness
from physics_lab.engines import gem_fall
from physics_lab.kinds.match3.answer import Match3Answer
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.rules import cascade_answer
from rules.match3.gems import (
    EMPTY,
    HITS,
    HOLE,
    NEW,
    NO_GEM,
    Cell,
    Gems,
    Rows,
    cells_where,
    split_row,
    to_rows,
)
from rules.match3.swaps import follow

_FRAME_EVERY = 2  # Steps. Thirty frames a second are enough for a replay.
_RECORDED_WAVES = 30  # Later waves keep only their first and last frames.


class Match3Witness(Witness[Match3Case, Match3Answer]):
    name = "pymunk"
    title = "Pymunk"
    kinds = ("match3",)

    def simulate(self, case: Match3Case, record: bool = False) -> Simulated[Match3Answer]:
        """Follow the cascade with every straight fall made by the engine, the new gems' too.

        Ingredients fall as gems do, and a locked gem is as fixed as a blocker.

        A recording has `time_step`, the seconds between frames, and `waves`. Each wave has:

            cleared  [[row, column], ...]
            gems     [[column, name], ...]: every gem of the columns that move, such as [2, "3h"]
            frames   for each frame, the row of each of `gems`; new ones start above row 0

        Frames end before any diagonal slide. A new gem that is still to slide is named "?".
        """
        falls: list[tuple[list[Cell], gem_fall.Fallen, Rows]] = []

        def fall(board: Gems) -> None:
            starts = _starts(board)
            if not starts:
                falls.append(([], gem_fall.Fallen((), ()), ()))
                return
            holes, blockers = set(cells_where(board == HOLE)), cells_where(board & HITS != 0)
            fallen = gem_fall.fall(starts, len(board), record, holes=holes, blockers=blockers)
            ends = [(row, column) for row, (_, column) in zip(fallen.rows, starts, strict=True)]
            if len(set(ends)) != len(ends) or not all(0 <= row < len(board) for row in fallen.rows):
                raise RuntimeError("Pymunk left two gems in one cell, or one outside the board.")
            gems = [board[start] if start[0] >= 0 else NEW for start in starts]
            for start in starts:
                if start[0] >= 0:
                    board[start] = EMPTY
            for end, gem in zip(ends, gems, strict=True):
                board[end] = gem
            falls.append((ends, fallen, to_rows(board)))

        cascade = follow(
            case.start, case.swap, case.supply(), case.ruleset, case.tally(), fall=fall
        )
        answer = cascade_answer(case, cascade)
        if any(wave.slides for wave in cascade.waves):
            answer |= Match3Answer(not_simulated=("diagonal slides",))
        if not record:
            return Simulated(answer)
        waves: list[dict[str, Any]] = []
        for wave, (ends, fallen, landed) in zip(cascade.waves, falls, strict=True):
            names = [split_row(row) for row in (landed if wave.slides else wave.board)]
            every = _FRAME_EVERY if len(waves) < _RECORDED_WAVES else len(fallen.frames) + 1
            frames = [*fallen.frames[::every], fallen.rows]
            waves.append(
                {
                    "cleared": [list(cell) for cell in wave.cleared],
                    "gems": [[c, names[r][c]] for r, c in ends],
                    "frames": [[round(row, 2) for row in frame] for frame in frames],
                }
            )
        recording = {"time_step": _FRAME_EVERY * gem_fall.TIME_STEP, "waves": waves}
        return Simulated(answer, recording)


def _starts(board: Gems) -> list[Cell]:
    """List the gems of each column that is not full, and a new one for each cell in the open."""
    starts = []
    for column, cells in enumerate(board.T):
        if EMPTY in cells:
            in_the_open = np.cumsum(cells & HITS != 0) == 0
            new = range(-int(np.sum(in_the_open & (cells == EMPTY))), 0)
            kept = np.flatnonzero(cells & (NO_GEM | HITS) == 0).tolist()
            starts += [(row, column) for row in (*new, *kept)]
    return starts
