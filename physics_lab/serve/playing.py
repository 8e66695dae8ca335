"""Tasks for playing a game on the page. Each request has the whole game so far."""

from dataclasses import replace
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
from physics_lab.show.registry import wording_of
from physics_lab.work.checker import Checker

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


def position(checker: Checker, request: GameSoFar) -> Json:
    table = _replayed(checker, request)
    return table.position() | ({} if request.moves else table.opening())


def turn(checker: Checker, request: Turn) -> Json:
    """Make a move, and have the engine play it out. A player may lead up to it with others."""
    table, steps = _replayed(checker, request), list[Step[Any, Any]]()
    while not steps or (request.player and table.goes_on(steps[-1].move)):
        move = table.choice(request.player) if request.player else table.read(request.move)
        steps.append(table.play(move))
    return _turn(checker, table, steps) | {"position": table.position()}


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
        "words": table.notation.describe(steps[-1].move),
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
        table = _replayed(checker, request)
        keys = table.keys(table.state)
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
    table = _replayed(checker, request)
    move = table.choice(adviser := table.host.adviser)
    words = f"{adviser} would play {table.notation.describe(move)}."
    return {"move": table.typed(move), "words": words}


def opinions(checker: Checker, request: GameSoFar) -> Json:
    """Say what each rule expects of the tower if each block is pulled and laid in its best slot."""
    table, kind = _replayed(checker, request), kind_named("jenga")
    if not isinstance(table, IdealTower):
        raise InputError("only a tower of perfect blocks has these.")
    rules = rules_of(checker, kind.name)
    said: dict[str, Json] = {name: {} for name in rules}
    for block in sorted({table.typed(move[:2]) for move in table.game.moves(table.state)}):
        pulled, laid = table.questions(table.step(table.read(block)))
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


def _replayed(checker: Checker, request: GameSoFar) -> Table[Any, Any]:
    level = _level(request)
    table_type = RealTower if getattr(level, "uneven", False) else _TABLES[request.kind]
    try:
        table = table_type(request.kind, level, request.seed, checker.engines)
        table.made = max((n for n in request.checkpoints if n <= len(request.moves)), default=0)
        table.resume(request.checkpoints.get(table.made))
        for text in request.moves[table.made :]:
            table.play(table.read(text))
    except ValueError as error:
        raise InputError(str(error)) from None
    return table


def _last_step(checker: Checker, request: GameSoFar) -> tuple[Table[Any, Any], Step[Any, Any]]:
    if not request.moves:
        raise InputError("no move has been made.")
    table = _replayed(checker, request.model_copy(update={"moves": request.moves[:-1]}))
    return table, table.step(table.read(request.moves[-1]))
