"""The two games of Jenga on the page: with perfect blocks, and with real ones."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast

from physics_lab.core.answer import AGREES, Json
from physics_lab.core.case import Case
from physics_lab.core.errors import InputError
from physics_lab.kinds.games import host_named
from physics_lab.kinds.jenga import forecasts, real_host
from physics_lab.kinds.jenga.case import JengaCase
from physics_lab.kinds.registry import witness_named
from physics_lab.serve.tables import Step, Table
from physics_lab.show.boxes.drawing import bare_drawing
from physics_lab.show.boxes.film import carried
from physics_lab.work.checker import Checker
from rules.jenga import game as ideal
from rules.jenga import real, resting
from rules.jenga.tower import slots, to_blocks

S = TypeVar("S", ideal.Position, real.State)

_CLAIMS = {"loose": ("carries a load", "loose"), "stands": ("falls", "stands")}  # For no and yes.


class _Tower(Table[S, ideal.Move]):
    def typed(self, move: ideal.Move) -> str:
        return " ".join(map(str, move))

    def opening(self) -> Json:
        if not isinstance(level := self.level, JengaCase):
            return {}
        if level.fallen:
            return {"toppled": "lay" if level.pull is None else "pull"}
        return {} if level.pull is None else {"pending": {"move": self._pulling(level.pull)}}

    def _pulling(self, place: ideal.Move) -> str:
        return self.typed(place)

    def _standing(self, state: S) -> Json:
        free = {move[:2] for move in self.game.moves(state)}
        return {
            "blocks": [{"at": at, "free": at in free} for at in slots(state.layers)],
            "played": state.played,
            "fallen": state.fallen,
        }


class IdealTower(_Tower[ideal.Position]):
    def keys(self, state: ideal.Position) -> Json:
        given = self.level.as_data() if self.level else {}
        return super().keys(state) | {k: given[k] for k in ("block", "friction") if k in given}

    def picture(self, state: ideal.Position) -> Json:
        size = cast(JengaCase, self.case(self.keys(state))).block
        drawing = bare_drawing(to_blocks(state.layers, size))
        return self._standing(state) | {"drawing": drawing}

    def questions(self, step: Step[ideal.Position, ideal.Move]) -> list[Case]:
        """The block is pulled, and then the tower has to stand with it on top."""
        pull = self.keys(step.before) | {"pull": step.move[:2]}
        return [self.case(pull), self.case(self.keys(step.after))]


class RealTower(_Tower[real.State]):
    """Its moves are simulated, so the page keeps states from which they need not be again."""

    game: real.RealJenga

    def _set_up(self, kind: str, engines: Sequence[str]) -> tuple[Any, real.RealJenga, real.State]:
        host, case = host_named(kind, real_host.REAL), cast(JengaCase, self.level)
        game, start = host.position(case, {"engine": "rule"}, self.seed)
        engine = next((name for name in engines if name in real_host.ENGINES), "bullet")
        physics = real_host.physics_named(engine, case.friction).with_film()
        return host, replace(cast(real.RealJenga, game), physics=physics), start

    def resume(self, checkpoint: Json | None) -> None:
        """`start` was laid by the rule, which is quick. A game needs the engine's own tower."""
        if checkpoint is None:
            settings = {"engine": self.game.physics.name}
            _, self.state = self.host.position(self.level, settings, self.start.seed)
            return
        try:
            self.state = real.State.from_json(checkpoint)
        except (LookupError, TypeError, ValueError):
            raise InputError("this is not the state of a game. Start a new one.") from None

    def position(self) -> Json:
        return super().position() | {"checkpoint": self.state.to_json()}

    def typed(self, move: real.Move) -> str:
        return "tap " * (len(move) == 2) + super().typed(move)

    def _pulling(self, place: ideal.Move) -> str:
        return f"pull {place[0]} {place[1]}"

    def goes_on(self, move: real.Move) -> bool:
        return len(move) == 2

    def picture(self, state: real.State) -> Json:
        rest = None if state.fallen else resting.at_rest(state.tower)
        standing = self._standing(state)
        for n, block in enumerate(standing["blocks"]):
            block["load"] = rest and round(float(rest.loads[n]), 1)
            if feel := state.felt.get(block["at"]):
                block["felt"] = feel._asdict() | {"now": feel.played == state.played}
        return standing | {"real": True, "drawing": bare_drawing(state.tower.flat(), state.poses)}

    def played_out(self, checker: Checker, steps: Sequence[Step[real.State, real.Move]]) -> Json:
        """The game itself is the simulation. Each rule's forecast is set against it."""
        actions = [forecasts.action(self.game, *step) for step in steps]
        (before, _, after), action = steps[-1], actions[-1]
        film = real_host.film_of(after.last) if after.last else None
        drawing = bare_drawing(after.tower.flat(), after.poses, film and carried(film))
        engine = witness_named(self.game.physics.name, "jenga").title
        words = self.notation.outcome(before, after)
        replay = {
            "status": "pass",
            "message": "",
            "notes": [],
            "simulations": [_card(engine, action.happened, "")],
            "rules": [
                _card(rule, said, AGREES if _right(said, action.happened) else "wrong")
                for rule, said in action.predicted.items()
            ],
            "drawings": [{"engine": engine, "drawing": drawing}],
        }
        return {
            "replays": [replay],
            "toppled": {"dragged": "pull", "toppled": "lay"}.get(action.result, False),
            "outcome": words,
            "scores": forecasts.scores(actions),
        }


def _right(said: Any, happened: Any) -> bool:
    return all(happened.get(field, value) == value for field, value in said.items())


def _card(who: str, said: Any, comparison: str) -> Json:
    verdict = ", ".join(_CLAIMS[field][value] for field, value in said.items())
    return {
        "who": who,
        "verdict": verdict,
        "comparison": comparison,
        "agrees": comparison != "wrong",
    }
