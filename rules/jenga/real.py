"""Jenga as people play it: uneven blocks, a tapping finger, and a tower that remembers."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from rules.bodies.vectors import Vector
from rules.errors import IllegalMove
from rules.jenga.actions import HAND, Aim, Outcome, Physics, Standing, gives
from rules.jenga.by_rule import ByRule
from rules.jenga.game import MAX_LAYERS, Jenga, Position, Progress, TakingTurns
from rules.jenga.layer import loose_in_layer
from rules.jenga.uneven import (
    MOST_SPREAD,
    REAL_BLOCK,
    REAL_FRICTION,
    REAL_SPREAD,
    Place,
    Pose,
    Tower,
    thickness,
)

Move = tuple[int, ...]  # Level and index to tap a block. With a slot on top too, to move it.

# Block widths and degrees, or 0.5 mm and 0.5°: the standard deviation with which a block is laid,
# and the grain with which a player sees it.
_SHIFT, _TURN = 0.02, 0.5

_GUESSES = 100  # At the thicknesses of a layer, to find some that fit what was felt.
_TAP_GAIN = -1.0  # Below any move that stands in the ideal game, and above emptying a layer.


class Feel(NamedTuple):
    force: float  # In block weights.
    gives: bool
    played: int  # The number of moves that had been made.
    stuck: bool = False  # Whether the hand gave up on it.


@dataclass(frozen=True)
class State(Progress):
    """A player is handed an `imagined` one, whose thicknesses are guesses."""

    tower: Tower  # After a fall, as it began to go.
    poses: tuple[Pose, ...]  # [x, y, z, qx, qy, qz, qw] of each block of `tower.flat()`.
    seed: int = 0
    felt: dict[Place, Feel] = field(default_factory=dict)  # The latest, of each block.
    imagined: bool = False
    last: Outcome | None = field(default=None, compare=False, repr=False)

    @property
    def layers(self) -> list[str]:
        return list(self.tower.layers)

    def feels(self, place: Place) -> Feel | None:
        """Return what was felt of a block since the last move."""
        feel = self.felt.get(place)
        return feel if feel and feel.played == self.played else None

    def to_json(self) -> dict[str, Any]:
        felt = [[*place, *feel] for place, feel in self.felt.items()]
        told = {"poses": self.poses, "felt": felt, "seed": self.seed, "played": self.played}
        return vars(self.tower) | told | {"fallen": self.fallen}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Undo `to_json`. Raises LookupError, TypeError or ValueError for anything else."""
        layers, (length, width, height) = tuple(map(str, data["layers"])), data["block"]
        offsets = tuple((float(x), float(y), float(yaw)) for x, y, yaw in data["offsets"])
        heights = tuple(map(float, data["heights"]))
        tower = Tower(layers, heights, offsets, (float(length), float(width), float(height)))
        poses = tuple(tuple(map(float, pose)) for pose in data["poses"])
        sound = all(len(pose) == 7 and math.isfinite(sum(pose)) and any(pose[3:]) for pose in poses)
        if not sound or len(layers) > 3 * MAX_LAYERS or len(poses) != len(tower.flat()):
            raise ValueError("this is not the state of a game.")
        felt = {
            (int(level), int(index)): Feel(float(force), bool(loose), int(played), bool(stuck))
            for level, index, force, loose, played, stuck in data["felt"]
        }
        played, fallen = int(data["played"]), bool(data["fallen"])
        return cls(tower, poses, int(data["seed"]), felt, played=played, fallen=fallen)


@dataclass(frozen=True)
class RealJenga(TakingTurns[State]):
    """Tap any blocks that may be taken, each once, and then move one as in the ideal game.

    If the hand gives up on a block, the same player tries another.
    """

    physics: Physics = field(default_factory=lambda: ByRule(REAL_FRICTION))
    spread: float = REAL_SPREAD
    block: Vector = REAL_BLOCK

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.spread <= (most := MOST_SPREAD * self.block[2]):
            raise ValueError(f"cannot play with a spread of {self.spread:g}. Use 0 to {most:g}.")

    def start(self, seed: int) -> State:
        return self.position(
            Tower.drawn(["111"] * self.layers, self.spread, seed, self.block), seed
        )

    def position(self, tower: Tower, seed: int = 0, played: int = 0) -> State:
        if standing := self.physics.lay(tower):
            return State(*standing, seed, played=played)
        flat = tuple((*block.position, 0.0, 0.0, 0.0, 1.0) for block in tower.flat())
        return State(tower, flat, seed, played=played, fallen=True)

    def moves(self, state: State) -> list[Move]:
        return list(self.gains(state))

    def gains(self, state: State) -> dict[Move, float]:
        """Rate a move by its margin in the ideal game. It knows nothing of what is loose."""
        ideal = {} if state.fallen else Jenga().gains(Position.of(state.tower.layers))
        feels = {place: state.feels(place) for place in map(place_of, ideal)}
        taps: dict[Move, float] = {place: _TAP_GAIN for place, feel in feels.items() if not feel}
        stuck = {place for place, feel in feels.items() if feel and feel.stuck}
        return taps | {move: gain for move, gain in ideal.items() if move[:2] not in stuck}

    def step(self, state: State, move: Move) -> State:
        if (feel := state.feels(place_of(move))) and move not in self.moves(state):
            if feel.stuck:
                raise IllegalMove("the hand has given up on that block. Choose another.")
            if len(move) == 2:
                raise IllegalMove("that block has been tapped in this turn. Move it, or go on.")
        return super().step(state, move)

    def advance(self, state: State, move: Move) -> State:
        physics = ByRule(self.physics.friction) if state.imagined else self.physics
        now, place = Standing(state.tower, state.poses), place_of(move)
        if len(move) == 2:
            outcome = physics.tap(now, place)
        else:
            outcome = physics.move(now, place, self.aim(state, move))
        after = replace(state, tower=outcome.left.tower, poses=outcome.left.poses, last=outcome)
        if outcome.result in ("tapped", "stuck"):
            stuck = outcome.result == "stuck"
            force = HAND if stuck else round(outcome.force or 0.0, 3)
            feel = Feel(force, gives(force, physics.friction), state.played, stuck)
            return replace(after, felt=state.felt | {place: feel})
        felt = {at: feel for at, feel in state.felt.items() if at != place}
        return replace(after, felt=felt, played=state.played + 1, fallen=outcome.result != "laid")

    def aim(self, state: State, move: Move) -> Aim:
        rng, shift = random.Random(f"hand {state.seed} {state.played}"), _SHIFT * self.block[1]
        return Aim(move[2], (rng.gauss(0, shift), rng.gauss(0, shift), rng.gauss(0, _TURN)))

    def imagine(self, state: State, rng: random.Random) -> State:
        """Guess thicknesses that fit what was felt, and blur the poses as an eye would."""
        tower, grain = state.tower, _SHIFT * self.block[1]
        guesses = [self._guess(state, level, rng) for level in range(len(tower.layers))]
        heights = tuple(guesses[level][index] or 0.0 for level, index in tower.places)
        offsets = tuple(
            (_blur(x, grain), _blur(y, grain), _blur(yaw, _TURN)) for x, y, yaw in tower.offsets
        )
        seen = replace(tower, heights=heights, offsets=offsets)
        poses = tuple(_seen(pose, grain) for pose in state.poses)
        luck, felt = rng.getrandbits(48), dict(state.felt)
        return replace(
            state, tower=seen, poses=poses, seed=luck, felt=felt, imagined=True, last=None
        )

    def _guess(self, state: State, level: int, rng: random.Random) -> Sequence[float | None]:
        felt = {i: state.felt[level, i].gives for i in range(3) if (level, i) in state.felt}
        for _ in range(_GUESSES):
            heights = [
                thickness(rng, self.block[2], self.spread) if cell == "1" else None
                for cell in state.tower.layers[level]
            ]
            loose = loose_in_layer(heights)
            if all((index in loose) == gave for index, gave in felt.items()):
                break
        return heights


def place_of(move: Move) -> Place:
    level, index = move[:2]
    return level, index


def _blur(value: float, grain: float) -> float:
    return round(value / grain) * grain + 0.0


def _seen(pose: Pose, grain: float) -> Pose:
    turn = [_blur(part, math.radians(_TURN) / 2) for part in pose[3:6]]
    rest = math.copysign(math.sqrt(max(0.0, 1 - math.fsum(part**2 for part in turn))), pose[6])
    return (*(_blur(at, grain) for at in pose[:3]), *turn, rest)
