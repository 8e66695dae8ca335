"""Put a match-3 case to Pymunk. The engine does the falling; what clears is the rules' word."""

from typing import Any

import numpy as np

from physics_lab.core.witness import Simulated, Witness
from physics_lab.engines import gem_fall
from physics_lab.kinds.match3.answer import Match3Answer
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.rules import cascade_answer
from rules.match3.gems import HOLE, Gems, split_row
from rules.match3.swaps import follow

_FRAME_EVERY = 2  # Steps. Thirty frames a second are enough for a replay.
_RECORDED_WAVES = 30  # Later waves keep only their first and last frames.


class Match3Witness(Witness[Match3Case, Match3Answer]):
    name = "pymunk"
    title = "Pymunk"
    kinds = ("match3",)

    def simulate(self, case: Match3Case, record: bool = False) -> Simulated[Match3Answer]:
        """Follow the cascade with every fall made by the engine, the new gems' too.

        A recording has `time_step`, the seconds between frames, and `waves`. Each wave has:

            cleared  [[row, column], ...]
            gems     [[column, name], ...]: every gem of the columns that move, such as [2, "3h"]
            frames   for each frame, the row of each of `gems`; new ones start above row 0
        """
        falls: list[tuple[list[int], gem_fall.Fallen]] = []

        def fall(board: Gems) -> None:
            starts = _starts(board)
            if not starts:
                falls.append(([], gem_fall.Fallen((), ())))
                return
            fallen = gem_fall.fall(starts, len(board), record)
            ends = [(row, column) for row, (_, column) in zip(fallen.rows, starts, strict=True)]
            if len(set(ends)) != len(ends) or not all(0 <= row < len(board) for row in fallen.rows):
                raise RuntimeError("Pymunk left two gems in one cell, or one outside the board.")
            gems = [board[start] if start[0] >= 0 else HOLE for start in starts]
            for end, gem in zip(ends, gems, strict=True):
                board[end] = gem
            falls.append(([column for _, column in starts], fallen))

        cascade = follow(case.board, case.swap, case.supply(), case.specials, fall=fall)
        if not record:
            return Simulated(cascade_answer(cascade))
        waves: list[dict[str, Any]] = []
        for wave, (columns, fallen) in zip(cascade.waves, falls, strict=True):
            names = [split_row(row) for row in wave.board]
            every = _FRAME_EVERY if len(waves) < _RECORDED_WAVES else len(fallen.frames) + 1
            frames = [*fallen.frames[::every], fallen.rows]
            waves.append(
                {
                    "cleared": [list(cell) for cell in wave.cleared],
                    "gems": [[c, names[r][c]] for r, c in zip(fallen.rows, columns, strict=True)],
                    "frames": [[round(row, 2) for row in frame] for frame in frames],
                }
            )
        recording = {"time_step": _FRAME_EVERY * gem_fall.TIME_STEP, "waves": waves}
        return Simulated(cascade_answer(cascade), recording)


def _starts(board: Gems) -> list[tuple[int, int]]:
    """List the gems of each column that has holes, with a blank new one above it for each."""
    starts = []
    for column, gems in enumerate(board.T):
        kept = np.flatnonzero(gems != HOLE).tolist()
        if len(kept) < len(gems):
            starts += [(row, column) for row in (*range(len(kept) - len(gems), 0), *kept)]
    return starts
