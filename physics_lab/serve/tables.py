"""What differs between the games on the page: how a position is drawn, saved and judged."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Generic, NamedTuple, cast

from physics_lab.core.answer import Json
from physics_lab.core.case import Case
from physics_lab.core.errors import InputError
from physics_lab.core.judgement import AnyJudgement
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.games import host_named
from physics_lab.kinds.host import Host
from physics_lab.scenario.cases import make_case
from physics_lab.serve.tasks import shown
from physics_lab.show.bubble.notation import BubbleNotation
from physics_lab.show.games import notation_of
from physics_lab.show.registry import view_of
from physics_lab.show.text import unmet_text
from physics_lab.show.view import View
from physics_lab.work.checker import Checker
from physics_lab.work.play.match import Standing
from rules.bubble import game as bubble
from rules.match3 import position as match3
from rules.match3.gems import Swap
from rules.play.game import Game, M, S


class Step(NamedTuple, Generic[S, M]):
    before: S
    move: M
    after: S


class Table(ABC, Generic[S, M]):
    """A game in play. `level` is the case from which it started."""

    def __init__(self, kind: str, level: Case | None, seed: int, engines: Sequence[str]) -> None:
        self.level, self.seed, self.made = level, seed, 0
        self.host, self.game, self.start = self._set_up(kind, engines)
        self.state, self.notation = self.start, notation_of(self.host)

    def _set_up(self, kind: str, engines: Sequence[str]) -> tuple[Host[Any, S, M], Game[S, M], S]:
        host = host_named(kind)
        if self.level is None:
            return host, (game := host.game({})), game.start(self.seed)
        return host, *host.position(self.level, {}, self.seed)

    def resume(self, checkpoint: Json | None) -> None:
        """Go to a state that the page has kept or, without one, to the first."""
        if checkpoint is not None:
            raise ValueError("this game has no checkpoints.")

    def read(self, text: str) -> M:
        self._require_a_move()
        return cast(M, self.notation.read(self.game, self.state, text))

    def choice(self, player: str) -> M:
        self._require_a_move()
        game, rng = self.game, random.Random(f"lab {self.seed} {self.made}")
        return cast(M, self.host.player(player)(game, game.imagine(self.state, rng), rng).move)

    def _require_a_move(self) -> None:
        if not self.game.moves(self.state):
            raise InputError("the game is over. Undo a move, or start a new game.")

    def step(self, move: M) -> Step[S, M]:
        return Step(self.state, move, self.game.step(self.state, move))

    def play(self, move: M) -> Step[S, M]:
        step = self.step(move)
        self.state, self.made = step.after, self.made + 1
        return step

    def position(self) -> Json:
        """Return all that the page shows of the game as it stands."""
        game, state = self.game, self.state
        over = not game.moves(state)
        return self.picture(state) | {
            "standing": asdict(Standing.of(game, state)) | {"goal": game.unmet(self.start)},
            "players": list(self.host.players),
            "seat": game.seat(state),
            "over": over,
            "winner": game.winner(state),
            "ending": self.ending(state) if over and game.seats == 1 else "",
            "stars": game.stars(state),
            "stuck": game.is_stuck(state),
        }

    @abstractmethod
    def typed(self, move: M) -> str:
        """Write a move as its Notation reads it."""

    def goes_on(self, move: M) -> bool:
        """Tell whether a move only leads up to the one that ends a turn."""
        return False

    def keys(self, state: S) -> Json:
        """Return the position as a case that can be judged, and played on from."""
        return self.host.position_keys(self.game, state)

    def picture(self, state: S) -> Json:
        view = cast(View[Any, Any], view_of(self.host.kind))
        return {"drawing": view.position(self.game, state)}

    def opening(self) -> Json:
        """Return what the level says of a game that the rules cannot tell from its position."""
        return {}

    def ending(self, state: S) -> str:
        """Say how a game for one has ended, and why."""
        game = self.game
        if game.winner(state) is not None:
            return "You won: the goal is met."
        why = "no move is left to make" if game.is_stuck(state) else "the moves have run out"
        if not game.can_be_won:
            return f"Game over: {why}. You scored {game.score(state):,}."
        return f"You lost: {why}, with {unmet_text(game.unmet(state))} to go."

    def questions(self, step: Step[S, M]) -> list[Case]:
        """Return what a move asks of the engine, in order."""
        return [self.case(self.host.case_keys(self.game, *step))]

    def played_out(self, checker: Checker, steps: Sequence[Step[S, M]]) -> Json:
        """Return the `replays` of a turn, and at which part of it a tower `toppled`, if one did."""
        return judged_in_turn(checker, self.questions(steps[-1]))

    def case(self, keys: Json) -> Case:
        return make_case(**keys | {"kind": self.host.kind, "name": self.host.kind})


def judged_in_turn(checker: Checker, questions: Sequence[Case]) -> Json:
    replays: list[Json] = []
    for case in questions:
        fell = falls(judged := checker(case))
        # A tower that stands with its new block needs no replay.
        replays.append(shown(judged, replay=fell or not replays))
        if fell:
            return {"replays": replays, "toppled": "pull" if getattr(case, "pull", None) else "lay"}
    return {"replays": replays, "toppled": False}


def falls(judged: AnyJudgement) -> bool:
    return isinstance(judged.truth, BoxAnswer) and judged.truth.falls is True


class BubbleTable(Table[bubble.Position, bubble.Shot]):
    def typed(self, move: bubble.Shot) -> str:
        return repr(move[3])

    def picture(self, state: bubble.Position) -> Json:
        return super().picture(state) | {
            "case": {"kind": self.host.kind} | self.keys(state),
            "loaded": state.to_come[:2],
            "drops_in": state.ceiling_due,
            "new_row_in": state.new_row_due,
        }

    def ending(self, state: bubble.Position) -> str:
        won = self.game.winner(state) is not None
        if won and not state.fired:
            return "This board has no bubbles, so there is nothing to play."
        return f"You {'won' if won else 'lost'}. {BubbleNotation().ending(self.game, state)}"


class Match3Table(Table[match3.Position, Swap]):
    def typed(self, move: Swap) -> str:
        return " ".join(str(number) for cell in move for number in cell)
