"""The plainest shots that show a game's geometry to be wrong."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.kinds.bubble.generate import whole_degrees
from physics_lab.kinds.bubble.measuring.fitting import as_shots, chances
from physics_lab.kinds.bubble.measuring.model import Figures
from rules.bubble import Board, exact
from rules.bubble.grid import row_length

_KEPT = 5
_CLEAR = 0.8  # Of the chance that the mended game lands right, less the chance that this one does.
_BLUR = -2.8  # About three pixels, so that a shot near the border of two cells is not clear.


class _Try(NamedTuple):
    case: BubbleCase  # For its other keys.
    board: Board
    angle: float


def plainest(
    cases: Sequence[BubbleCase], game: Figures | None, mended: Figures, stride: float
) -> tuple[BubbleCase, ...]:
    """List shots that `game` lands wrongly and `mended` rightly, on as few bubbles as can be.

    `cases` are some that showed the fault, to fall back on, as when there is no model of the game.
    Each shot comes with the game's own stride, and then with none, for where a frame would
    excuse it.
    """
    ranks: list[tuple[tuple[bool, int, int, float], _Try]] = []
    for tries in _tries(cases, invent=game is not None):
        flights = [(each, exact(each.board, each.angle)) for each in tries]
        landed = [(each, flight.cell, flight.bounces) for each, flight in flights if flight.cell]
        if not landed:
            continue
        shots = as_shots([(each.board, each.angle, cell) for each, cell, _ in landed])
        right = chances(shots, mended._replace(blur=_BLUR))
        wrong = chances(shots, game._replace(blur=_BLUR)) if game else 0
        for (each, _, bounces), gap in zip(landed, (right - wrong).tolist(), strict=True):
            size = (len(each.board.bubbles), bounces) if gap > _CLEAR else (0, 0)
            ranks.append(((gap <= _CLEAR, *size, -gap), each))
        if sum(not rank[0] for rank, _ in ranks) >= _KEPT:
            break
    return tuple(
        case.changed(
            board=[row.rstrip(".") or "." for row in board.rows],
            shot={"angle": angle, "colour": case.required_shot().colour},
            stride=allowed,
        )
        for _, (case, board, angle) in sorted(ranks, key=lambda ranked: ranked[0])[:_KEPT]
        for allowed in (stride, 0)
    )


def _tries(cases: Sequence[BubbleCase], invent: bool) -> Iterator[list[_Try]]:
    like = cases[0]
    for boards in _plain(like) if invent else ():
        yield [_Try(like, board, angle) for board in boards for angle in whole_degrees(like.grid)]
    yield [_Try(case, case.position, case.required_shot().angle or 90) for case in cases]


def _plain(case: BubbleCase) -> Iterator[list[Board]]:
    """Yield the empty board, then some with one bubble, then some with one strand."""
    grid, colour = case.grid, case.required_shot().colour
    other = min({*case.position.bubbles.values()} - {colour}, default=colour)
    room = int((grid.launcher_y - 2.5) / grid.row_height)
    yield [Board.of([], grid)]
    columns = sorted({round(share * (row_length(grid, 0) - 1)) for share in (0.2, 0.4, 0.6, 0.8)})
    for depth in (1, 4):
        if depth <= min(room, grid.rows):
            yield [
                Board.holding(
                    {(row, min(column, row_length(grid, row) - 1)): other for row in range(depth)},
                    grid,
                )
                for column in columns
            ]
