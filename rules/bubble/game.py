"""The bubble shooter as a game, under the standard rules and under the original's."""

import random
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property

import numpy as np

from rules.bubble import aiming, flight, original, popping, turns
from rules.bubble.board import COLOURS, EMPTY, Board, Cells, codes
from rules.bubble.dealing import random_board
from rules.bubble.grid import Grid, lowered, make_grid
from rules.bubble.pressure import Clock, Pace
from rules.bubble.shots import MAX_SHOTS, exact, place
from rules.compiling import compiled
from rules.errors import IllegalMove
from rules.play import Game

Shot = tuple[int, int, str, float]  # Row, column, colour and the angle that gets it there.
Placement = tuple[int, int, str]


@dataclass(frozen=True, eq=False)
class Position:
    """A game in progress. A player may look at `colours[fired]` and the one after, and no more."""

    cells: Cells
    colours: Cells  # One for every shot of the game, as character codes.
    grid: Grid  # As it was at the start.
    pace: Pace
    clock: Clock
    fired: int = 0
    score: int = 0

    @property
    def field(self) -> Grid:
        """The grid as it is now, measured from the ceiling."""
        return lowered(self.grid, self.clock.lowered, self.clock.pushed)

    @property
    def crushed(self) -> bool:
        """Whether a bubble has been pushed past the last row, or the ceiling onto the launcher."""
        return aiming.is_crushed(self.field, flight.depth_of(self.cells))

    @cached_property
    def board(self) -> Board:
        """Once crushed, it is on the grid that it last fitted."""
        return Board.from_cells(self.cells, lowered(self.field, -self.crushed))

    @property
    def ceiling_due(self) -> int:
        """The shots until the ceiling drops; 0 if it never does."""
        return self.pace.ceiling and self.pace.ceiling - self.clock.since_ceiling

    @property
    def new_row_due(self) -> int:
        """The shots, or misses, until a row is pushed in; 0 if none ever is."""
        return self.pace.new_row and self.pace.new_row - self.clock.since_new_row

    @property
    def to_come(self) -> str:
        return self.colours[self.fired :].tobytes().decode()

    @cached_property
    def aims(self) -> aiming.Aims:
        aims = aiming.blank_aims(self.grid)
        if self.fired < len(self.colours):
            compiled(aiming.mark_aims)(self.cells, self.field, 0, 1, aims)
        return aims

    def workspace(self) -> turns.Workspace:
        """Return copies of the arrays, for the kernels to play on in."""
        arrays = self.cells.copy(), np.array(self.clock), self.colours.copy()
        return turns.Workspace(*arrays, self.grid, self.pace, popping.scratch(self.grid))


@dataclass(frozen=True)
class _Dealt:
    grid: Grid = field(default_factory=make_grid)
    depth: int = 5  # Rows of bubbles at the start.
    colours: int = 4

    def __post_init__(self) -> None:
        if not 1 <= self.colours <= len(COLOURS):
            raise ValueError(f"cannot play with {self.colours} colours. Use 1 to {len(COLOURS)}.")
        if not 1 <= self.depth <= self.grid.rows:
            raise ValueError(f"cannot deal {self.depth} rows. Use 1 to {self.grid.rows}.")

    def deal(self, rng: random.Random, palette: str = "") -> Board:
        return random_board(rng, self.grid, self.depth, palette or COLOURS[: self.colours])


@dataclass(frozen=True)
class Bubble(_Dealt, Game[Position, Shot]):
    """Clear the board to win. Running out of shots, or of cells that a shot can reach, loses.

    Moves are the landings of the angles from 1° to 179° that the launcher can take, in steps of
    0.1°. A colour that has left the board by the time that it is loaded is replaced with one that
    is still there.
    """

    shots: int = 200
    ceiling: int = 0  # The ceiling drops a row after every so many shots; never, if 0.
    _: KW_ONLY
    new_row: int = 0  # A row is pushed in after every so many shots; never, if 0.
    misses_only: bool = False  # Whether `new_row` counts only the shots that pop nothing.
    clock: Clock = field(default_factory=Clock)  # At the start.
    layout: Board | None = None  # The board at the start, in place of a deal. It sets the grid.
    loaded: str = ""  # The colours of the first shots. The rest are random.
    palette: str = ""  # The colours to deal and to shoot. By default, shots take the board's.

    def __post_init__(self) -> None:
        if self.layout is None:
            super().__post_init__()
        else:
            object.__setattr__(self, "grid", self.layout.grid)
        if not (0 if self.layout else 1) <= self.shots <= MAX_SHOTS:
            raise ValueError(f"cannot play {self.shots} shots. Use 1 to {MAX_SHOTS:,}.")
        paces = {"the ceiling cannot drop": self.ceiling, "a row cannot come in": self.new_row}
        for event, every in paces.items():
            if not 0 <= every <= MAX_SHOTS:
                remedy = f"Use 1 to {MAX_SHOTS:,}, or 0 for never."
                raise ValueError(f"{event} every {every} shots. {remedy}")

    @property
    def pace(self) -> Pace:
        return Pace(self.ceiling, self.new_row, self.misses_only)

    def start(self, seed: int) -> Position:
        rng = random.Random(f"bubble {seed}")
        board = self.layout or self.deal(rng, self.palette)
        colours = self.palette or sorted({*"".join(board.rows)} - {EMPTY}) or COLOURS[0]
        spare = "".join(rng.choices(colours, k=self.shots))
        return self.position(board, (self.loaded + spare)[: self.shots])

    def position(self, board: Board, colours: str) -> Position:
        """Return the start of a game on this board, with one shot for each of `colours`."""
        return Position(board.cells(), codes(colours), board.grid, self.pace, self.clock)

    def moves(self, state: Position) -> list[Shot]:
        rows, columns = state.aims[0].nonzero()
        angles = (state.aims[0, rows, columns] / 10).tolist()
        cells = zip(rows.tolist(), columns.tolist(), angles, strict=True)
        return [(row, column, chr(state.colours[state.fired]), a) for row, column, a in cells]

    def advance(self, state: Position, move: Shot) -> Position:
        game = state.workspace()
        score, _ = compiled(turns.take_turn)(game, state.fired, move[:2])
        progress = Clock(*game.clock.tolist()), state.fired + 1, state.score + score
        return Position(game.cells, game.colours, state.grid, state.pace, *progress)

    def step(self, state: Position, move: Shot) -> Position:
        """Also accept a shot at any other angle, if it does land in the cell that it names."""
        moves = self.moves(state)
        if moves and move not in moves and move == self.shot_at(state, move[3]):
            return self.advance(state, move)
        return super().step(state, move)

    def shot_at(self, state: Position, angle: float) -> Shot:
        """Return the move that shoots the current colour at an angle."""
        cell = exact(state.board, angle).cell
        if cell is None:
            raise IllegalMove(f"the board is full where a shot at {angle:g}° ends. Aim elsewhere.")
        return *cell, state.to_come[0], angle

    def score(self, state: Position) -> int:
        return state.score

    def gains(self, state: Position) -> dict[Shot, float]:
        """Rate shots by their score."""
        moves, scores = self.moves(state), np.zeros(state.cells.shape, np.int64)
        if moves:
            compiled(turns.score_all)(state.workspace(), state.aims, ord(moves[0][2]), scores)
        return {move: int(scores[move[:2]]) for move in moves}

    def winner(self, state: Position) -> int | None:
        return None if state.cells.any() else 0

    def moves_left(self, state: Position) -> int:
        return len(state.colours) - state.fired

    def unmet(self, state: Position) -> dict[str, int]:
        left = int(np.count_nonzero(state.cells))
        return {"bubbles": left} if left else {}

    def is_stuck(self, state: Position) -> bool:
        return bool(self.moves_left(state) and state.cells.any() and not state.aims.any())

    def extended(self, state: Position, moves: int, rng: random.Random) -> Position:
        more = np.array(_any_present(state, moves, rng), np.int8)
        return replace(state, colours=np.concatenate([state.colours, more]))

    def imagine(self, state: Position, rng: random.Random) -> Position:
        colours = state.colours.copy()
        hidden = colours[state.fired + 2 :]
        hidden[:] = _any_present(state, len(hidden), rng)
        imagined = replace(state, colours=colours)
        if "aims" in vars(state):  # They do not depend on the colours, and are slow to find.
            vars(imagined)["aims"] = state.aims
        return imagined

    def playout(self, state: Position, seat: int, horizon: int, luck: int) -> float:
        """Return minus the number of shots that the game is expected to take in all."""
        aims = aiming.blank_aims(state.grid)
        return -compiled(turns.playout)(state.workspace(), state.fired, horizon, luck, aims)


@dataclass(frozen=True)
class Offer:
    """A board under the original's rules, and the colours that are always on offer."""

    board: Board
    colours: str
    score: int = 0


class OriginalBubble(_Dealt, Game[Offer, Placement]):
    """Put any colour on offer in any cell next to a bubble, for as long as that scores."""

    def start(self, seed: int) -> Offer:
        return Offer(self.deal(random.Random(f"bubble {seed}")), COLOURS[: self.colours])

    def moves(self, state: Offer) -> list[Placement]:
        return list(self.gains(state))

    def advance(self, state: Offer, move: Placement) -> Offer:
        landing = place(state.board, move[:2], move[2])
        return Offer(landing.board, state.colours, state.score + landing.score)

    def score(self, state: Offer) -> int:
        return state.score

    def gains(self, state: Offer) -> dict[Placement, int]:
        return original.scoring_moves(state.board, state.colours)

    def winner(self, state: Offer) -> int | None:
        return None if state.board.rows else 0


def _any_present(state: Position, count: int, rng: random.Random) -> list[int]:
    """Draw the codes of colours that are on the board."""
    return rng.choices(sorted(set(state.cells.tobytes()) - {0}) or [ord(COLOURS[0])], k=count)
