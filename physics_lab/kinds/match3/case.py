"""The keys of a match-3 case."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StrictBool, model_validator

from physics_lab.core.case import Case, Integer, Model, Number, Text, standard_key
from physics_lab.core.errors import FieldError, unknown
from physics_lab.kinds.grids import CellField, typed_sequence
from physics_lab.kinds.match3 import boards, keys
from physics_lab.kinds.match3.boards import DIGITS, MARKS, POWERS, Board, Jelly
from rules.errors import IllegalMove
from rules.match3 import Goal, Points, has_match, parts
from rules.match3.gems import MAX_KINDS, MAX_MOVES, MIN_KINDS, USUAL_SIDE, Rows, split_row, to_array
from rules.match3.ruleset import CHOICES, Ruleset
from rules.match3.supply import Supply, make_supply
from rules.match3.swaps import require_gems, require_jelly, require_neighbours


class WaveClaim(Model):
    cleared: tuple[CellField, ...] | None = None
    score: Integer | None = None
    board: Board | None = None
    """After the fall and the refill."""


class Match3Claim(Model):
    """What a swap does. Only the fields that are given are checked."""

    score: Integer | None = None
    """Of the whole cascade."""
    depth: Integer | None = None
    """The number of waves."""
    board: Board | None = None
    """The final board."""
    dead: StrictBool | None = None
    """Whether the final board has no legal swap."""
    waves: tuple[WaveClaim, ...] | None = None
    """For each wave, any of {cleared, score, board}, with the board after its refill."""
    jelly: Jelly | None = None
    """What is left of it."""


class Match3Expect(Match3Claim):
    """What the standard rule must say, and any known differences from it."""

    rules: dict[str, Match3Claim] = Field(default_factory=dict)
    simulation: Match3Claim | None = None


class Match3Case(Case):
    """A board of gems and one swap on it, or a level to play."""

    kind: Literal["match3"] = "match3"
    board: Board = ()
    """Top row first: gems as 0 to 6 or as letters, . for a hole, x for a blocker, _ for an empty
    cell, $ for an ingredient and ? for a gem to be dealt. Each + locks the gem before it, or gives
    a blocker one more hit. With `specials`: 3h, 3v and 3b, and r for a rainbow."""
    jelly: Jelly = ()
    """The layers under each cell, as digits or . for none. A gem that clears takes one away."""
    swap: keys.SwapField | None = None
    """Two neighbouring cells. A board that starts with a match may leave it out."""
    refill: keys.Refill = ""
    """New gems in order. When they run out, they come from `seed`."""
    seed: Annotated[Integer, Field(ge=-(2**63), lt=2**63)] = 0
    """For the new gems after those of `refill`."""
    gems: Annotated[Integer, Field(ge=MIN_KINDS, le=MAX_KINDS)] = MAX_KINDS
    """The number of kinds of gem."""
    letters: keys.Letters = ""
    """The letter of each colour, in order. The default is those of `board` and `refill`."""
    rows: keys.Side | None = None
    """The game's fixed size, to which a sweep keeps."""
    columns: keys.Side | None = None
    """As `rows`. A level without a board has this size, or 8 × 8."""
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
    clearing: keys.Clearing = "together"
    """Which matches a wave clears. Once it is given, any other order is a fault."""
    special_place: keys.Place = "swapped"
    """Where in its run a special gem is made. Once it is given, any other is a fault."""
    lightning_direction: keys.Direction = "along"
    """To the run that makes it. Once it is given, any other is a fault."""
    lightning_blast: keys.Blast = "line"
    """What lightning clears. Once either blast is given, any other is a fault."""
    bomb_blast: keys.Blast = "square"
    """What a bomb clears."""
    reshuffle: StrictBool | None = None
    """Whether your game answers with a dead board reshuffled. If not given, it may or may not."""
    moves: Annotated[Integer, Field(ge=0, le=MAX_MOVES)] | None = None
    """The moves that a game allows, or has left."""
    goal: keys.GoalKeys | None = None
    """What a level asks for."""
    ingredients_at_once: keys.Side = 1
    """More ingredients arrive only while fewer than this are on the board."""
    stars: keys.Stars = ()
    """The score that earns each star, once the goal is met."""
    spare_move: keys.Worth = 0
    """What each move that a win leaves counts for, towards the stars."""
    score: keys.Count = 0
    """Of a saved game: the points so far."""
    collected: dict[Text, keys.Count] = Field(default_factory=dict)
    """Of a saved game: what has cleared so far, by colour or by the name of a part of a goal."""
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
        chosen = {key: getattr(self, key) for key in ("specials", "squares", "diagonal", *CHOICES)}
        return Ruleset(points=points, **chosen)

    @property
    def game_goal(self) -> Goal | None:
        if self.goal is None:
            return None
        collect = {self._colours.index(name): count for name, count in self.goal.collect.items()}
        others = {name: getattr(self.goal, name) or 0 for name in parts.NAMES}
        return Goal(self.goal.score or 0, collect, **others)

    @property
    def so_far(self) -> dict[int, int]:
        """`collected`, by the places of a tally."""
        return {self._counted[name]: count for name, count in self.collected.items()}

    @property
    def _counted(self) -> dict[str, int]:
        named = *enumerate(self._colours), *enumerate(parts.NAMES, parts.BLOCKERS)
        return {name: place for place, name in named}

    def tally(self) -> parts.Tally:
        return parts.new_tally(self.jelly, self.so_far)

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
        try:
            require_jelly(self.jelly, to_array(self.start))
        except ValueError as error:
            raise FieldError(str(error), "jelly") from None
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
        for name in self.collected.keys() - self._counted.keys():
            raise FieldError(unknown("count", name[:60], list(self._counted)), "collected", name)
        if (goal := self.game_goal) is not None:
            causes = goal.impossible(to_array(self.start), self.tally(), self.ruleset.special_gems)
            for name, cause in causes.items():
                raise FieldError(cause, "goal", name)
