"""The keys of a match-3 case."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, StrictBool, model_validator

from physics_lab.core.case import Case, Integer, Model
from physics_lab.core.errors import FieldError
from physics_lab.kinds.grids import ROWS_JSON_SCHEMA, CellField, typed_rows, typed_sequence
from rules.errors import IllegalMove
from rules.match3 import has_match
from rules.match3.gems import MAX_KINDS, MAX_SIDE, MIN_KINDS, split_row
from rules.match3.supply import Supply, make_supply
from rules.match3.swaps import require_neighbours

MAX_REFILL = 100_000


def _rows(value: object) -> tuple[str, ...]:
    typed = typed_rows(value)
    rows = tuple("".join(text.lower().split()) for text in typed)
    if not any(rows):
        raise ValueError("the board is empty. Give rows of digits, such as ['012', '120'].")
    if len(rows) > MAX_SIDE or any(len(row) > 2 * MAX_SIDE for row in rows):
        raise ValueError(_TOO_LARGE)
    columns = len(split_row(rows[0]))
    for number, row in enumerate(rows):
        gems = split_row(row)
        for gem in gems:
            if gem[0] not in "0123456r":
                raise FieldError(
                    f"row {number} has {gem!r}, which is not a gem. Use the digits 0 to 6.", number
                )
        if len(gems) != columns:
            raise FieldError(
                f"the rows are ragged: row {number} has {len(gems)} gems, and row 0 has "
                f"{columns}. Make them all the same length.",
                number,
            )
        words = typed[number].lower().split()
        if len(words) > 1 and words != gems:
            raise FieldError(
                f"row {number} ({typed[number]!r}) has spaces between only some of its gems. "
                "Give each row its own line.",
                number,
            )
    if columns > MAX_SIDE:
        raise ValueError(_TOO_LARGE)
    return rows


_TOO_LARGE = f"the board is past the limit of {MAX_SIDE} × {MAX_SIDE} gems. Use a smaller one."


def _refill(value: object) -> str:
    gems = "" if value is None else typed_sequence(value)
    if wrong := gems.lstrip("0123456"):
        raise ValueError(f"{wrong[0]!r} is not a gem. Use the digits 0 to 6.")
    return gems


def _two_cells(value: object) -> object:
    if isinstance(value, list | tuple) and len(value) == 4:
        return value[:2], value[2:]
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("a swap is two cells. Write it as [[row, column], [row, column]].")
    return value


Rows = Annotated[tuple[str, ...], BeforeValidator(_rows, json_schema_input_type=ROWS_JSON_SCHEMA)]
Refill = Annotated[
    str,
    Field(max_length=MAX_REFILL),
    BeforeValidator(_refill, json_schema_input_type=str | int | list[str | int] | None),
]


class Match3Claim(Model):
    """What a swap does. Only the fields that are given are checked."""

    score: Integer | None = None
    depth: Integer | None = None
    """The number of waves."""
    board: Rows | None = None
    dead: StrictBool | None = None
    """Whether the final board has no legal swap."""


class Match3Expect(Match3Claim):
    """What the standard rule must say, and any known differences from it."""

    rules: dict[str, Match3Claim] = Field(default_factory=dict)
    simulation: Match3Claim | None = None


class Match3Case(Case):
    """A board of gems, and one swap on it."""

    kind: Literal["match3"] = "match3"
    board: Rows
    """Top row first, gems 0 to 6. With `specials`: 3h, 3v and 3b, and r for a rainbow."""
    swap: Annotated[tuple[CellField, CellField], BeforeValidator(_two_cells)] | None = None
    """Two neighbouring cells. A board that starts with a match may leave it out."""
    refill: Refill = ""
    """New gems in order. When they run out, they come from `seed`."""
    seed: Annotated[Integer, Field(ge=-(2**63), lt=2**63)] = 0
    gems: Annotated[Integer, Field(ge=MIN_KINDS, le=MAX_KINDS)] = MAX_KINDS
    """The number of kinds of gem."""
    specials: StrictBool = False
    """Whether long and crossing runs leave lightning, bombs and rainbows."""
    expect: Match3Expect | None = None

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.board), len(split_row(self.board[0]))

    @property
    def has_special_gems(self) -> bool:
        return not all(row.isdigit() for row in self.board)

    def supply(self) -> Supply:
        return make_supply(self.seed, self.gems, self.refill)

    def require_question(self) -> None:
        if self.swap is None and not has_match(self.board):
            raise FieldError(
                "there is no swap to judge, and no match on the board. "
                "Add 'swap: [[0, 0], [0, 1]]', or ask 'physics-lab hint' for one."
            )

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.has_special_gems and not self.specials:
            raise FieldError(
                "the board has letters, which stand for special gems. "
                "Use only digits, or add 'specials: true'.",
                "board",
            )
        for key, text in (("board", "".join(self.board)), ("refill", self.refill)):
            highest = max(map(int, filter(str.isdigit, text)), default=0)
            if highest >= self.gems:
                raise FieldError(
                    f"gem {highest} is not among the {self.gems} kinds (0 to {self.gems - 1}). "
                    "Change it, or raise 'gems'.",
                    key,
                )
        if self.swap is not None:
            try:
                require_neighbours(self.shape, self.swap)
            except IllegalMove as error:
                raise FieldError(str(error), "swap") from None
        return self
