"""Tasks for playing a game on the page. Each request has the whole game so far."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from physics_lab.core.answer import Json
from physics_lab.core.case import Case
from physics_lab.core.errors import InputError, RuleFailed
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.games import host_named
from physics_lab.kinds.registry import kind_named
from physics_lab.scenario.cases import validate
from physics_lab.serve.files import keys_of
from physics_lab.serve.tables import TABLES, Table
from physics_lab.serve.tasks import Request, shown
from physics_lab.show.games import notation_of
from physics_lab.show.registry import wording_of
from physics_lab.work.checker import Checker
from physics_lab.work.play.match import Standing
from rules.errors import IllegalMove
from rules.play import Choice

_MOST_MOVES = 10_000  # No game allows more.

Typed = Annotated[str, Field(max_length=40)]  # A move, as it is typed in the terminal.


class GameSoFar(Request):
    kind: Literal["jenga", "bubble", "match3"]
    case: Json | None = None  # The level. Without one, the game is dealt.
    seed: Annotated[int, Field(ge=0, lt=2**53)] = 0
    moves: Annotated[list[Typed], Field(max_length=_MOST_MOVES)] = Field(default_factory=list)


class Turn(GameSoFar):
    move: Typed = ""
    player: Typed = ""  # A built-in one, which chooses in place of `move`.


@dataclass(frozen=True)
class _Game:
    table: Table[Any, Any]
    start: Any
    state: Any

    def read(self, text: str) -> Any:
        self.require_a_move()
        return notation_of(self.table.host).read(self.table.game, self.state, text)

    def choice(self, player: str, request: GameSoFar) -> Choice[Any]:
        self.require_a_move()
        game, rng = self.table.game, random.Random(f"lab {request.seed} {len(request.moves)}")
        return self.table.host.player(player)(game, game.imagine(self.state, rng), rng)

    def after(self, move: Any) -> "_Game":
        return _Game(self.table, self.start, self.table.game.step(self.state, move))

    def require_a_move(self) -> None:
        if not self.table.game.moves(self.state):
            raise InputError("the game is over. Undo a move, or start a new game.")


def position(checker: Checker, request: GameSoFar) -> Json:
    return _position(checker, _replayed(request))


def turn(checker: Checker, request: Turn) -> Json:
    """Make a move, and have the engine play it out. A tower that it topples ends the game."""
    before = _replayed(request)
    try:
        move = (
            before.choice(request.player, request).move
            if request.player
            else before.read(request.move)
        )
        after = before.after(move)
    except IllegalMove as error:
        raise InputError(str(error)) from None
    table = before.table
    replays, toppled = _played_out(checker, table.questions(before.state, move, after.state))
    return {
        "move": table.typed(move),
        "words": notation_of(table.host).describe(move),
        "replays": replays,
        "toppled": toppled,
        "position": _position(checker, after),
    }


def _played_out(checker: Checker, questions: Sequence[Case]) -> tuple[list[Json], bool]:
    """Return the runs of the engine that are to be shown, and whether a tower fell in one."""
    replays: list[Json] = []
    for case in questions:
        judged = checker(case)
        falls = isinstance(judged.truth, BoxAnswer) and judged.truth.falls is True
        moves = falls or not replays  # A tower that stands with its new block needs no replay.
        replays.append(shown(judged, replay=moves) | {"scenario": keys_of(case)})
        if falls:
            return replays, True
    return replays, False


def hint(_: Checker, request: GameSoFar) -> Json:
    now = _replayed(request)
    host = now.table.host
    choice = now.choice(host.adviser, request)
    words = notation_of(host).advice(host.adviser, now.table.game, choice)
    return {"move": now.table.typed(choice.move), "words": words}


def opinions(checker: Checker, request: GameSoFar) -> Json:
    """Say what each rule expects of the tower if each block is pulled and laid in its best slot."""
    now, kind = _replayed(request), kind_named("jenga")
    if request.kind != kind.name:
        raise InputError("only Jenga has blocks to ask the rules about.")
    rules = {rule.name: rule for rule in kind.rules if rule.by_default}
    rules |= {rule.name: rule for rule in checker.rules if kind.name in rule.kinds}
    said: dict[str, Json] = {name: {} for name in rules}
    for block in sorted({now.table.typed(move[:2]) for move in now.table.game.moves(now.state)}):
        move = now.read(block)
        pulled, laid = now.table.questions(now.state, move, now.after(move).state)
        for name, rule in rules.items():
            try:
                answer = rule.screen(pulled)
                answer = rule.screen(laid) if answer.stands is True else answer
                said[name][block] = wording_of(kind.name).verdict(answer)
            except RuleFailed:
                said[name][block] = "no answer"
    return {"exact": kind.exact_rule, "rules": said}


def _replayed(request: GameSoFar) -> _Game:
    host = host_named(request.kind)
    level = None if request.case is None else validate(request.case, question=False)
    if level is not None and level.kind != host.kind:
        raise InputError(f"this is a {level.kind} case. Open it in that game's tab.")
    try:
        if level is None:
            game = host.game({})
            start = game.start(request.seed)
        else:
            game, start = host.position(level, {}, request.seed)
        now = _Game(TABLES[host.kind](host, game, level), start, start)
        for text in request.moves:
            now = now.after(now.read(text))
    except ValueError as error:
        raise InputError(str(error)) from None
    return now


def _position(checker: Checker, now: _Game) -> Json:
    table, game, state = now.table, now.table.game, now.state
    return table.picture(checker, state) | {
        "standing": asdict(Standing.of(game, state)) | {"goal": game.unmet(now.start)},
        "case": {"kind": table.host.kind} | table.keys(state),
        "players": list(table.host.players),
        "seat": game.seat(state),
        "over": not game.moves(state),
        "winner": game.winner(state),
        "can_be_won": game.can_be_won,
        "stuck": game.is_stuck(state),
    }
