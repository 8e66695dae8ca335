"""Real Jenga for `play` and `hint`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from physics_lab.core.answer import Json
from physics_lab.core.case import Case
from physics_lab.core.errors import InputError, unknown
from physics_lab.kinds.host import Host, Settings
from physics_lab.kinds.jenga.case import JengaCase
from physics_lab.kinds.jenga.uneven import keys_of
from rules.jenga import real_players
from rules.jenga.actions import HAND, Outcome, Physics, gives
from rules.jenga.by_rule import ByRule
from rules.jenga.real import Feel, Move, RealJenga, State, place_of
from rules.jenga.uneven import MOST_SPREAD, REAL_BLOCK, REAL_FRICTION, REAL_SPREAD, Tower
from rules.play import Game

REAL = "real"
ENGINES = ("bullet", "mujoco", "rule")

_LEAST_FRICTION = 0.05  # With less, a finger cannot tell a loose block from a loaded one.


def physics_named(engine: str, friction: float = REAL_FRICTION) -> Physics:
    match engine.strip().lower():
        case "rule":
            return ByRule(friction)
        case "bullet" | "pybullet":
            from physics_lab.engines.bullet.engine import BULLET
            from physics_lab.engines.jenga.physics import Simulated

            return Simulated(BULLET, friction)
        case "mujoco":
            from physics_lab.engines.jenga.physics import Simulated
            from physics_lab.engines.mujoco.engine import MUJOCO

            return Simulated(MUJOCO, friction)
    raise InputError(unknown("engine", engine, ENGINES))


class RealJengaHost(Host[JengaCase, State, Move]):
    kind = "jenga"
    rules = REAL
    players = real_players.PLAYERS
    adviser = "tapper"
    deal_settings = ("layers", "spread")
    play_settings = ("engine",)

    def game(self, settings: Settings) -> RealJenga:
        physics = physics_named(settings.get("engine", "bullet"))
        return RealJenga(
            physics=physics, **{key: settings[key] for key in settings.keys() - {"engine"}}
        )

    def position(self, case: JengaCase, settings: Settings, seed: int) -> tuple[RealJenga, State]:
        """A tower of perfect blocks gets real ones, drawn from the seed."""
        if case.block[0] < 3 * case.block[1] * (1 - 1e-9):
            raise ValueError("the players need blocks at least three widths long. Change 'block'.")
        if case.friction < _LEAST_FRICTION:
            raise ValueError(
                f"a tap tells nothing at a friction under {_LEAST_FRICTION}. Raise it."
            )
        if case.leans:
            raise ValueError("the game is played on a level table that is at rest.")
        tower, thick = case.tower, case.block[2]
        spread = case.spread if case.spread is not None else REAL_SPREAD * thick / REAL_BLOCK[2]
        if case.spread is None and case.heights is None:
            drawn = Tower.drawn(case.layers, spread, seed, case.block)
            tower = replace(tower, heights=drawn.heights)
        physics = physics_named(settings.get("engine", "bullet"), case.friction)
        game = RealJenga(physics=physics, spread=min(spread, MOST_SPREAD * thick), block=case.block)
        state = game.position(tower, seed, case.played)
        felt = {
            (level, index): Feel(force, gives(force, case.friction), played, force >= HAND)
            for level, index, force, played in case.felt
        }
        return game, replace(state, felt=felt, fallen=state.fallen or case.fallen)

    def case_keys(
        self, game: Game[State, Move], before: State, move: Move, after: State
    ) -> dict[str, Any]:
        """Ask about the tower that a move left or, if it never got so far, about the hand."""
        result = after.last.result if after.last else "laid"
        if result in ("laid", "toppled"):
            return _tower_keys(game, after)
        key = "probe" if result == "tapped" else "pull"
        return _tower_keys(game, before) | {key: list(place_of(move))}

    def worth_replaying(self, cases: Sequence[Case]) -> Sequence[Case]:
        return ()  # The game has its own film of each move.

    def position_keys(self, game: Game[State, Move], state: State) -> dict[str, Any]:
        """When the case is opened, the engine lays each block afresh where it lay."""
        felt = [[*place, feel.force, feel.played] for place, feel in state.felt.items()]
        return _tower_keys(game, state) | {"felt": felt, "fallen": state.fallen}


def _tower_keys(game: Game[State, Move], state: State) -> dict[str, Any]:
    assert isinstance(game, RealJenga)
    own = {"block": list(game.block), "friction": game.physics.friction}
    real = (game.block, game.physics.friction) == (REAL_BLOCK, REAL_FRICTION)
    return ({"preset": REAL} if real else own) | keys_of(state.tower) | {"played": state.played}


def film_of(outcome: Outcome) -> Json | None:
    """Return a tap or a move as a witness's recording of the blocks of `outcome.left.tower`."""
    if (frames := outcome.frames) is None:
        return None
    from physics_lab.engines.rigid import replay

    film = replay.film_of(outcome.left.tower.flat(), frames.round(4), len(frames) - 1)
    return film | {"pulled": outcome.block}


HOST = RealJengaHost()
