"""Tasks for playing a game on the page. Each request has the whole game so far."""

import random
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import Field

from physics_lab.core.answer import Json
from physics_lab.core.case import Case
from physics_lab.core.errors import FieldError, InputError, RuleFailed
from physics_lab.kinds.registry import kind_named
from physics_lab.scenario.cases import validate, with_keys
from physics_lab.serve.files import scenario_file
from physics_lab.serve.tables import BubbleTable, Match3Table, Step, Table, falls, judged_in_turn
from physics_lab.serve.tasks import Request, rules_of
from physics_lab.serve.towers import IdealTower, RealTower
from physics_lab.show.games import notation_of
from physics_lab.show.registry import wording_of
from physics_lab.work.checker import Checker
from physics_lab.work.play.match import Standing

_MOST_MOVES = 10_000  # No game allows more.
_TABLES: dict[str, type[Table[Any, Any]]] = {
    "jenga": IdealTower,
    "bubble": BubbleTable,
    "match3": Match3Table,
}

Typed = Annotated[str, Field(max_length=40)]  # A move, as it is typed in the terminal.


class GameSoFar(Request):
    kind: Literal["jenga", "bubble", "match3"]
    case: Json | None = None  # The level. Without one, the game is dealt.
    seed: Annotated[int, Field(ge=0, lt=2**53)] = 0
    moves: Annotated[list[Typed], Field(max_length=_MOST_MOVES)] = Field(default_factory=list)
    checkpoints: dict[Annotated[int, Field(ge=0)], Json] = Field(default_factory=dict)  # By moves.


class Turn(GameSoFar):
    move: Typed = ""
    player: Typed = ""  # A built-in one, which chooses in place of `move`.


class Saving(GameSoFar):
    last: bool = False  # Whether it is the last move that is saved, or the position.
    toppled: bool = False
    aim: float | None = None  # Of a bubble.
    description: Annotated[str, Field(max_length=1000)] = ""


@dataclass(frozen=True)
class _Game:
    table: Table[Any, Any]
    state: Any
    seed: int
    made: int  # Moves.

    def read(self, text: str) -> Any:
        self.require_a_move()
        return notation_of(self.table.host).read(self.table.game, self.state, text)

    def choice(self, player: str) -> Any:
        self.require_a_move()
        game, rng = self.table.game, random.Random(f"lab {self.seed} {self.made}")
        return self.table.host.player(player)(game, game.imagine(self.state, rng), rng).move

    def step(self, move: Any) -> Step[Any, Any]:
        return Step(self.state, move, self.table.game.step(self.state, move))

    def after(self, step: Step[Any, Any]) -> "_Game":
        return replace(self, state=step.after, made=self.made + 1)

    def require_a_move(self) -> None:
        if not self.table.game.moves(self.state):
            raise InputError("the game is over. Undo a move, or start a new game.")


def position(checker: Checker, request: GameSoFar) -> Json:
    now = _replayed(checker, request)
    return _position(now) | ({} if request.moves else now.table.opening())


def turn(checker: Checker, request: Turn) -> Json:
    """Make a move, and have the engine play it out. A player may lead up to it with others."""
    now, steps = _replayed(checker, request), list[Step[Any, Any]]()
    while not steps or (request.player and now.table.goes_on(steps[-1].move)):
        move = now.choice(request.player) if request.player else now.read(request.move)
        steps.append(now.step(move))
        now = now.after(steps[-1])
    return _turn(checker, now.table, steps) | {"position": _position(now)}


def recap(checker: Checker, request: GameSoFar) -> Json:
    """Play out again the move that led to a position, or else a tower that was saved as fallen."""
    if request.moves:
        table, step = _last_step(checker, request)
        return {"turn": _turn(checker, table, [step])}
    level = _level(request)
    return {"turn": judged_in_turn(checker, [level]) if level and _has_fallen(level) else None}


def _turn(checker: Checker, table: Table[Any, Any], steps: list[Step[Any, Any]]) -> Json:
    return table.played_out(checker, steps) | {
        "moves": [table.typed(step.move) for step in steps],
        "words": notation_of(table.host).describe(steps[-1].move),
        "seat": table.game.seat(steps[0].before),
    }


def saved(checker: Checker, request: Saving) -> Json:
    """Return a file that expects what happens. A tower that fell is saved as it went down."""
    kind, judged, level = kind_named(request.kind), None, _level(request)
    alone = replace(checker, rules=(), simulate=kind.name == "jenga")
    if request.last or (request.toppled and request.moves):
        table, step = _last_step(checker, request)
        for case in table.questions(step):
            if falls(judged := alone(case)):
                break
        if not request.last:
            case = with_keys(case, {"fallen": True, "played": step.after.played})
    elif level and _has_fallen(level):
        judged = alone(case := level.changed())
    else:
        now = _replayed(checker, request)
        keys = now.table.keys(now.state)
        if request.aim is not None and "angle" in keys.get("shot", ()):
            keys["shot"] = keys["shot"] | {"angle": request.aim}
        case = validate(keys | {"kind": kind.name, "name": kind.name}, question=False)
    told: Json = {"description": request.description} if request.description else {}
    try:
        case.require_question()
    except FieldError:  # As where a bubble covers the launcher.
        return scenario_file(case.changed(**told))
    expect = kind.pin(exact := kind.exact.answer(case))
    if judged and falls(judged):
        known = {} if exact.falls is True else {"rules": {kind.exact_rule: expect}}
        expect = {"falls": True} | known
    return scenario_file(with_keys(case, told | {"expect": expect}))


def hint(checker: Checker, request: GameSoFar) -> Json:
    now = _replayed(checker, request)
    host = now.table.host
    move = now.choice(host.adviser)
    words = f"{host.adviser} would play {notation_of(host).describe(move)}."
    return {"move": now.table.typed(move), "words": words}


def opinions(checker: Checker, request: GameSoFar) -> Json:
    """Say what each rule expects of the tower if each block is pulled and laid in its best slot."""
    now, kind = _replayed(checker, request), kind_named("jenga")
    if not isinstance(now.table, IdealTower):
        raise InputError("only a tower of perfect blocks has these.")
    rules = rules_of(checker, kind.name)
    said: dict[str, Json] = {name: {} for name in rules}
    for block in sorted({now.table.typed(move[:2]) for move in now.table.game.moves(now.state)}):
        pulled, laid = now.table.questions(now.step(now.read(block)))
        for name, rule in rules.items():
            try:
                answer = rule.screen(pulled)
                answer = rule.screen(laid) if answer.stands is True else answer
                said[name][block] = wording_of(kind.name).verdict(answer)
            except RuleFailed:
                said[name][block] = "no answer"
    return {"exact": kind.exact_rule, "rules": said}


def _level(request: GameSoFar) -> Case | None:
    level = None if request.case is None else validate(request.case, question=False)
    if level is not None and level.kind != request.kind:
        raise InputError(f"this is a {level.kind} case. Open it in that game's tab.")
    return level


def _has_fallen(level: Case) -> bool:
    return bool(getattr(level, "fallen", False))


def _replayed(checker: Checker, request: GameSoFar) -> _Game:
    level = _level(request)
    table_type = RealTower if getattr(level, "uneven", False) else _TABLES[request.kind]
    try:
        table = table_type.set_up(request.kind, level, request.seed, checker.engines)
        made = max((n for n in request.checkpoints if n <= len(request.moves)), default=None)
        state = table.first() if made is None else table.resume(request.checkpoints[made])
        now = _Game(table, state, request.seed, made or 0)
        for text in request.moves[now.made :]:
            now = now.after(now.step(now.read(text)))
    except ValueError as error:
        raise InputError(str(error)) from None
    return now


def _last_step(checker: Checker, request: GameSoFar) -> tuple[Table[Any, Any], Step[Any, Any]]:
    if not request.moves:
        raise InputError("no move has been made.")
    before = _replayed(checker, request.model_copy(update={"moves": request.moves[:-1]}))
    return before.table, before.step(before.read(request.moves[-1]))


def _position(now: _Game) -> Json:
    table, game, state = now.table, now.table.game, now.state
    over = not game.moves(state)
    return table.picture(state) | {
        "standing": asdict(Standing.of(game, state)) | {"goal": game.unmet(table.start)},
        "checkpoint": table.checkpoint(state),
        "players": list(table.host.players),
        "seat": game.seat(state),
        "over": over,
        "winner": game.winner(state),
        "ending": table.ending(state) if over and game.seats == 1 else "",
        "stars": game.stars(state),
        "stuck": game.is_stuck(state),
    }
