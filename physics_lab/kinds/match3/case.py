"""The keys of a match-3 case."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StrictBool, model_validator

from physics_lab.core.case import Case, Integer, Model, Number, Text, standard_key
from physics_lab.core.errors import FieldError
from physics_lab.kinds.grids import CellField, typed_sequence
from physics_lab.kinds.match3 import boards, keys
from physics_lab.kinds.match3.boards import DIGITS, MARKS, POWERS, Board
from rules.errors import IllegalMove
from rules.match3 import Goal, Points, has_match
from rules.match3.gems import MAX_KINDS, MAX_MOVES, MIN_KINDS, USUAL_SIDE, Rows, split_row
from rules.match3.ruleset import Ruleset
from rules.match3.supply import Supply, make_supply
from rules.match3.swaps import require_gems, require_neighbours


class WaveClaim(Model):
    cleared: tuple[CellField, ...] | None = None
    score: Integer | None = None
    board: Board | None = None
    """After the fall and the refill."""


class Match3Claim(Model):
    """What a swap does. Only the fields that are given are checked."""

    score: Integer | None = None
    depth: Integer | None = None
    """The number of waves."""
    board: Board | None = None
    dead: StrictBool | None = None
    """Whether the final board has no legal swap."""
    waves: tuple[WaveClaim, ...] | None = None


class Match3Expect(Match3Claim):
    """What the standard rule must say, and any known differences from it."""

    rules: dict[str, Match3Claim] = Field(default_factory=dict)
    simulation: Match3Claim | None = None


class Match3Case(Case):
    """A board of gems and one swap on it, or a level to play."""

    kind: Literal["match3"] = "match3"
    board: Board = ()
    """Top row first: gems as 0 to 6 or as letters, . for a hole, x for a blocker, _ for an empty
    cell and ? for a gem to be dealt. With `specials`: 3h, 3v and 3b, and r for a rainbow."""
    swap: keys.SwapField | None = None
    """Two neighbouring cells. A board that starts with a match may leave it out."""
    refill: keys.Refill = ""
    """New gems in order. When they run out, they come from `seed`."""
    seed: Annotated[Integer, Field(ge=-(2**63), lt=2**63)] = 0
    gems: Annotated[Integer, Field(ge=MIN_KINDS, le=MAX_KINDS)] = MAX_KINDS
    """The number of kinds of gem."""
    letters: keys.Letters = ""
    """The letter of each colour, in order. The default is those of `board` and `refill`."""
    rows: keys.Side | None = None
    """The game's fixed size, to which a sweep keeps."""
    columns: keys.Side | None = None
    specials: keys.Specials = False
    """Which of lightning, bomb and rainbow are left by long and crossing runs; true for all."""
    squares: StrictBool = False
    """Whether 2 × 2 is a match."""
    diagonal: StrictBool = False
    """Whether gems slide in under blockers."""
    refill_order: keys.RefillOrder = "rows"
    """The order in which new gems are drawn. Once it is given, any other is a fault."""
    points: keys.Scoring = "standard"
    """The scoring. Once it is given, any other is a fault."""
    moves: Annotated[Integer, Field(ge=1, le=MAX_MOVES)] | None = None
    """The moves that a game allows."""
    goal: keys.GoalKeys | None = None
    grade: Text = ""
    """Of a level: how hard it is."""
    win_rate: Annotated[Number, Field(ge=0, le=1)] | None = None
    """Of a level: the share of games that the grading player won."""
    marked: tuple[CellField, ...] = ()
    """The cells that matter, for drawings. The rest are filler."""
    expect: Match3Expect | None = None

    @property
    def start(self) -> Rows:
        """The board in digits, as the rules take it. Without one, every gem is to be dealt."""
        undealt = ("?" * (self.columns or USUAL_SIDE),) * (self.rows or USUAL_SIDE)
        return self.in_digits(self.board) or undealt

    @property
    def shape(self) -> tuple[int, int]:
        return len(start := self.start), len(split_row(start[0]))

    @property
    def has_special_gems(self) -> bool:
        return any(power in row for row in self.start for power in POWERS)

    @property
    def is_shaped(self) -> bool:
        return any(mark in row for row in self.start for mark in MARKS)

    @property
    def ruleset(self) -> Ruleset:
        points = None if isinstance(self.points, str) else Points(**self.points.model_dump())
        return Ruleset(self.specials, self.squares, self.diagonal, self.refill_order, points)

    @property
    def game_goal(self) -> Goal | None:
        if self.goal is None:
            return None
        collect = {self._colours.index(name): count for name, count in self.goal.collect.items()}
        return Goal(self.goal.score or 0, collect, self.goal.blockers)

    @property
    def _colours(self) -> list[str]:
        return list(self.letters or DIGITS[: self.gems])

    def sets(self, key: str) -> bool:
        return key in self.model_fields_set

    def spelt(self, rows: Iterable[str]) -> Rows:
        """Write rows of digits as this case's board is written."""
        return boards.in_letters(rows, self.letters)

    def in_digits(self, rows: Iterable[str] | None) -> Rows:
        return boards.in_digits(rows or (), self.letters)

    def supply(self, seed: int | None = None) -> Supply:
        (queue,) = self.in_digits([self.refill])
        return make_supply(self.seed if seed is None else seed, self.gems, queue)

    def require_question(self) -> None:
        if not self.board:
            raise FieldError("the key 'board' is missing. Add it.")
        if "?" in "".join(self.board):
            raise FieldError(
                "the board has gems that are still to be dealt (?). Write them out, or use the "
                "file as a level: 'physics-lab play match3 --from FILE'.",
                "board",
            )
        if self.swap is None and not has_match(self.start, squares=self.squares):
            raise FieldError(
                "there is no swap to judge, and no match on the board. "
                "Add 'swap: [[0, 0], [0, 1]]', or ask 'physics-lab hint' for one."
            )

    @model_validator(mode="before")
    @classmethod
    def _gems_by_letter(cls, data: Any) -> Any:
        """Take `gems: RGBY` for `letters: RGBY`."""
        typed = {standard_key(key): key for key in data} if isinstance(data, dict) else {}
        gems = data[typed["gems"]] if "gems" in typed else None
        if not isinstance(gems, str | list) or not any(map(str.isalpha, str(gems))):
            return data
        if "letters" in typed and typed_sequence(data[typed["letters"]]) != typed_sequence(gems):
            raise FieldError("'letters' names the colours too. Keep one of the two.", "gems")
        return {key: data[key] for key in data if key != typed["gems"]} | {"letters": gems}

    @model_validator(mode="after")
    def _possible(self) -> Self:
        case = self._with_letters()
        boards.require_rectangle(case.start)
        case._check_gems()
        case._check_places()
        case._check_goal()
        return case

    def _with_letters(self) -> Self:
        """Write out `letters` and `gems`, which would else change as the board does."""
        board, key = "".join(self.board), "letters"
        if not self.letters and self.specials and set(board + self.refill) - set(DIGITS) == {"R"}:
            return self.model_copy(update={"board": tuple(map(str.lower, self.board))})
        letters, kinds = self.letters, self.gems if self.sets("gems") else None
        if not letters:
            if not (found := boards.letters_in(board + self.refill)):
                return self
            letters, key = boards.alphabet(found, kinds), "board" if board else "refill"
        boards.require_letters(letters, bool(self.specials), key)
        if kinds not in (None, len(letters)):
            cause = f"there are {len(letters)} colours ({letters}), not {kinds}. Change one."
            raise FieldError(cause, "gems")
        return self.model_copy(update={"letters": letters, "gems": len(letters)})

    def _check_gems(self) -> None:
        if self.has_special_gems and not self.specials:
            raise FieldError(
                "the board has h, v, b or r, which stand for special gems. Add 'specials: true', "
                "or write every colour as a digit, or every colour as a capital.",
                "board",
            )
        texts = {"board": "".join(self.board), "refill": self.refill}
        for key, others in (("board", MARKS + POWERS), ("refill", "")):
            if wrong := set(texts[key]).difference(self._colours, others):
                remedy = "Write every gem in the same way"
                if max(wrong).isdigit() and not self.letters:
                    remedy = "Change it, or raise 'gems'"
                raise FieldError(f"gem {max(wrong)} is not among {self._kinds}. {remedy}.", key)

    @property
    def _kinds(self) -> str:
        return f"the {self.gems} kinds ({self.letters or f'0 to {self.gems - 1}'})"

    def _check_places(self) -> None:
        shape = self.shape
        for key, size in zip(("rows", "columns"), shape, strict=True):
            if getattr(self, key) not in (None, size):
                raise FieldError(f"the board has {size} {key}. Change it, or this key.", key)
        if any(not (0 <= r < shape[0] and 0 <= c < shape[1]) for r, c in self.marked):
            raise FieldError("a marked cell is off the board. Leave it out.", "marked")
        if self.swap is not None:
            try:
                require_neighbours(shape, self.swap)
                require_gems(self.start, self.swap)
            except IllegalMove as error:
                raise FieldError(str(error), "swap") from None

    def _check_goal(self) -> None:
        for name in self.goal.collect if self.goal else ():
            if name not in self._colours:
                cause = f"the colour {name[:60]!r} is not in play. Choose among {self._kinds}."
                raise FieldError(cause, "goal", "collect", name)
        if self.goal and self.goal.blockers and "x" not in "".join(self.start):
            cause = "the board has no blocker to break. Add an x to it, or leave this out."
            raise FieldError(cause, "goal", "blockers")
