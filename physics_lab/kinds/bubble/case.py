"""The keys of a bubble case."""

import math
import string
from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, model_validator

from physics_lab.core.case import Case, Integer, Model, Number, Text
from physics_lab.core.errors import FieldError
from physics_lab.kinds.bubble.keys import (
    Aim,
    Angle,
    Colour,
    Colours,
    Counted,
    Diameters,
    FirstRow,
    OddRows,
    Rows,
    Seconds,
)
from physics_lab.kinds.grids import CellField
from rules.bubble import Board, Grid, make_grid
from rules.bubble.board import COLOURS, EMPTY
from rules.bubble.grid import (
    DEFAULT_CONTACT,
    MAX_CONTACT,
    MAX_ROW_HEIGHT,
    MAX_SIDE,
    MIN_ROW_HEIGHT,
    ROW_HEIGHT,
    Cell,
    centre,
    row_length,
    width,
)
from rules.bubble.shots import MAX_SHOTS, require_angle, require_vacant
from rules.errors import IllegalMove

MAX_LAUNCHER_DEPTH = 200  # Diameters below the ceiling.
MAX_STRIDE = 100  # Diameters in one fixed step.
MAX_STEPS = 200_000  # Fixed steps in one flight: a few seconds of work.

# In the order in which a palette takes them.
LETTERS = "".join(dict.fromkeys(COLOURS + string.ascii_uppercase))
MAX_PALETTE = len(LETTERS + string.digits)


class Shot(Model):
    """A bubble to add: flown at an angle, or put straight into a cell."""

    angle: Angle | None = None
    """Degrees. 90 is straight up, less is to the right."""
    cell: CellField | None = None
    """[row, column] of an empty cell. This skips the flight."""
    colour: Colour

    @model_validator(mode="after")
    def _one_aim(self) -> Self:
        if (self.angle is None) == (self.cell is None):
            raise ValueError("a shot needs either 'angle' or 'cell'. Give exactly one of them.")
        return self


class Engine(Model):
    """How Pymunk steps the flight. With no time step, it never steps past a collision."""

    speed: Annotated[Number, Field(ge=1e-6, le=1e9)] = 30.0
    """Diameters a second."""
    time_step: Seconds | None = None
    """Seconds in each frame, such as 1/60."""


class Progress(Model):
    """How far a saved game has come. The other keys tell of the field as it is now."""

    fired: Annotated[Integer, Field(ge=0, le=MAX_SHOTS)] = 0
    score: Annotated[Integer, Field(ge=0, le=10**12)] = 0
    lowered: Annotated[Integer, Field(ge=0, lt=MAX_SIDE)] = 0
    """Rows by which the ceiling has come down."""
    since_ceiling: Annotated[Integer, Field(ge=0, le=MAX_SHOTS)] = 0
    """Shots since it last did."""
    since_new_row: Annotated[Integer, Field(ge=0, le=MAX_SHOTS)] = 0
    """Shots, or misses, since a row was last pushed in."""
    crushed: StrictBool = False
    """Whether the board has since been pushed one row further, which lost the game."""


class BubbleClaim(Model):
    """What a shot does. Only the fields that are given are checked."""

    cell: CellField | None = None
    """[row, column] in which the shot lands, counted from 0 at the top left."""
    bounces: Integer | None = None
    """Off the walls."""
    contact_point: tuple[Number, Number] | None = None
    """Where the centre stops, to within 0.001 diameters."""
    popped: tuple[CellField, ...] | None = None
    """Cells in any order, with that of the shot."""
    dropped: tuple[CellField, ...] | None = None
    """Cells in any order."""
    score: Integer | None = None
    """10 for each bubble popped, and 20 for each dropped."""
    board: Rows = ()
    """The board afterwards."""
    full: StrictBool | None = None
    """Whether the shot could not land inside the board."""
    tunnelled: StrictBool | None = None
    """Of the simulation alone: whether a fixed step carried the shot through a bubble."""


class BubbleExpect(BubbleClaim):
    """What the exact rule must say, and any known differences from it."""

    rules: dict[str, BubbleClaim] = Field(default_factory=dict)
    simulation: BubbleClaim | None = None


class BubbleCase(Case):
    """A board of bubbles, and one shot at it."""

    kind: Literal["bubble"] = "bubble"
    board: Rows
    """Top row first. A letter or digit is a colour, and '.' is empty."""
    shot: Shot | None = None
    """{angle, colour}, where 90 is straight up and less is to the right, or {cell, colour}."""
    colours: Colours = ""
    """For players: the colours to shoot, in order. The original rules offer them all at once."""
    rows: Annotated[Integer, Field(ge=1, le=MAX_SIDE)] = 20
    """The height of the grid."""
    columns: Annotated[Integer, Field(ge=2, le=MAX_SIDE)] = 15
    """Its width, which places the walls."""
    first_row: FirstRow = "long"
    """With 'short', rows 0, 2, ... are the ones that sit half a cell to the right."""
    odd_rows: OddRows = "short"
    """With 'full', indented rows keep every column, and the walls are half a cell wider."""
    launcher: tuple[Number, Number] | None = None
    """[x, y] in diameters from the top left. The default is central, one row below the board."""
    contact: Annotated[Diameters, Field(ge=0.1, le=MAX_CONTACT)] = DEFAULT_CONTACT
    """The distance between centres at which a shot stops. Games use about 0.82."""
    row_height: Annotated[Diameters, Field(ge=MIN_ROW_HEIGHT, le=MAX_ROW_HEIGHT)] = ROW_HEIGHT
    """Diameters from one row to the next: the game's pixels, such as 28/32."""
    aim: Aim = (0, 180)
    """The least and the greatest angle to which the launcher turns."""
    stride: Annotated[Diameters, Field(ge=0, le=1)] | None = None
    """Diameters that the game's shot moves in a frame. A user's rule may land as such shots do."""
    palette: Annotated[Integer, Field(ge=1, le=MAX_PALETTE)] | None = None
    """How many colours the game has."""
    ceiling: Annotated[Integer, Field(ge=0, le=MAX_SHOTS)] = 0
    """Of a level: the ceiling drops a row after every so many shots; never, if 0."""
    new_row: Annotated[Integer, Field(ge=0, le=MAX_SHOTS)] = 0
    """A row is pushed in at the top after every so many shots; never, if 0."""
    new_row_counts: Counted = "shots"
    """With 'misses', `new_row` counts only the shots that pop nothing."""
    moves: Annotated[Integer, Field(ge=0, le=MAX_SHOTS)] | None = None
    """Of a level: how many shots the player has."""
    progress: Progress = Field(default_factory=Progress)
    """Of a saved game: {fired, score, lowered, since_ceiling, since_new_row, crushed}."""
    engine: Engine = Field(default_factory=Engine)
    """{speed, time_step}, in diameters a second and seconds, for steps as fixed as a game's."""
    grade: Text = ""
    """Of a level: how hard it is."""
    win_rate: Annotated[Number, Field(ge=0, le=1)] | None = None
    """Of a level: the share of games that the grading player won."""
    expect: BubbleExpect | None = None

    @property
    def grid(self) -> Grid:
        return make_grid(
            self.rows,
            self.columns,
            first_row=self.first_row,
            odd_rows=self.odd_rows,
            launcher=self.launcher,
            contact=self.contact,
            row_height=self.row_height,
            aim=self.aim,
        )

    @property
    def marks(self) -> str:
        """The game's colours: those that the case uses, and more like them to fill `palette`."""
        used = {*"".join(self.board), *self.colours, *(self.shot.colour if self.shot else "")}
        digits = not used.isdisjoint(string.digits)
        order = string.digits + LETTERS if digits else LETTERS + string.digits
        count = max(self.palette or 0, len(used - {EMPTY}))
        return "".join(sorted(order, key=lambda mark: mark not in used)[:count])

    @property
    def position(self) -> Board:
        return Board.of(self.board, self.grid)

    def require_question(self) -> None:
        self.required_shot()

    def required_shot(self) -> Shot:
        if self.shot is None:
            raise FieldError(
                "there is no shot to judge. Add 'shot: {angle: 60, colour: R}', "
                "or ask 'physics-lab hint' for one."
            )
        return self.shot

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if not 0 <= self.aim[0] <= 90 <= self.aim[1] <= 180:
            remedy = "Give one angle from 0 to 90, then one from 90 to 180, as in [8, 172]."
            raise FieldError(f"the launcher must be able to point straight up. {remedy}", "aim")
        if self.rows + self.progress.lowered > MAX_SIDE:
            cause = f"with these, the game began with more than {MAX_SIDE} rows."
            raise FieldError(f"{cause} Lower this, or 'rows'.", "progress", "lowered")
        _require_fit(self.board, self.grid, "board")
        if self.expect is not None:
            _require_fit(self.expect.board, self.grid, "expect", "board")
        if self.palette is not None and len(self.marks) > self.palette:
            cause = f"the case has {len(self.marks)} colours ({self.marks}), not {self.palette}."
            raise FieldError(f"{cause} Raise 'palette', or correct a colour.", "palette")
        if self.launcher is not None:
            _require_free_launcher(self.position, self.shot is None and self.progress.fired > 0)
        if self.shot is None:
            return self
        try:
            if self.shot.cell is not None:
                require_vacant(self.position, self.shot.cell)
            if self.shot.angle is not None:
                require_angle(self.grid, self.shot.angle)
                _require_steppable(self.engine, self.grid, self.shot.angle)
        except IllegalMove as error:
            raise FieldError(str(error), "shot", "cell" if self.shot.cell else "angle") from None
        return self


def fixed_steps(engine: Engine, grid: Grid, angle: float) -> float:
    """Count the fixed steps of a shot across the empty board; 0 under the default stepping."""
    if engine.time_step is None:
        return 0
    return grid.launcher_y / math.sin(math.radians(angle)) / engine.speed / engine.time_step


def on_the_launcher(board: Board) -> Cell | None:
    grid, at = board.grid, (board.grid.launcher_x, board.grid.launcher_y)
    return next((c for c in board.bubbles if math.dist(centre(grid, *c), at) < grid.contact), None)


def _require_fit(rows: tuple[str, ...], grid: Grid, *path: str) -> None:
    if len(rows) > grid.rows:
        raise FieldError(
            f"the board has {len(rows)} rows, but only {grid.rows} fit. "
            f"Remove some, or raise 'rows' (the limit is {MAX_SIDE}).",
            *path,
        )
    for number, row in enumerate(rows):
        if len(row) > (room := row_length(grid, number)):
            key = "'odd_rows: full'" if len(row) == grid.columns else "'columns'"
            raise FieldError(
                f"row {number} is too long: it has {len(row)} cells, and {room} fit. "
                f"Shorten it, or set {key}.",
                *path,
                number,
            )


def _require_free_launcher(board: Board, may_be_lost: bool) -> None:
    grid = board.grid
    x, y = grid.launcher_x, grid.launcher_y
    if not (0.5 < x < width(grid) - 0.5 and 0.5 < y <= MAX_LAUNCHER_DEPTH):
        raise FieldError(
            f"the launcher is outside the field. Keep x between 0.5 and {width(grid) - 0.5:g}, "
            f"and y between 0.5 and {MAX_LAUNCHER_DEPTH}.",
            "launcher",
        )
    if not may_be_lost and (cell := on_the_launcher(board)):
        raise FieldError(
            f"the launcher overlaps the bubble at {cell}. Move one of the two.", "launcher"
        )


def _require_steppable(engine: Engine, grid: Grid, angle: float) -> None:
    if engine.time_step is not None and engine.speed * engine.time_step > MAX_STRIDE:
        raise FieldError(
            f"one step would carry the shot past the limit of {MAX_STRIDE} diameters. "
            "Give 'speed' in diameters a second, and 'time_step' in seconds, such as 1/60.",
            "engine",
        )
    if fixed_steps(engine, grid, angle) > MAX_STEPS:
        raise FieldError(
            f"the flight would run past the limit of {MAX_STEPS:,} steps. "
            "Raise 'speed' or 'time_step', or leave 'time_step' out.",
            "engine",
        )
