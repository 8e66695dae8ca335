"""A hand: a force at a body's centre, under PI control of its speed.

Setting the velocity or the pose instead would push through whatever resists, and drag the tower
over.
"""

import math
from functools import cached_property

import numpy as np

from physics_lab.engines.poses import Array, rotations
from physics_lab.engines.rigid.scene import GRAVITY
from physics_lab.engines.rigid.world import World

_GAIN = 96.0  # Per second: how quickly an error in speed is made good,
_MOST_GAIN = 0.8  # unless that is more than this share of it in one step.
_CARRIED = 1 / 3  # Share of the way out from which the hand bears the body's weight.
_PATIENCE = 0.05  # Seconds for which it uses all its strength before it gives up.

# The force of a pull is read at a steady creep, so that the inertia of whatever rides on the body
# is not in it: over these widths of travel, or in a hurry over those.
_MEASURED, _GLANCED = (0.12, 0.22), (0.04, 0.08)
_CREEP = 0.25  # Widths a second.

# The most speed and acceleration. For real blocks the first is 16 cm/s, with time scaled as gravity
# is. In a hurry, a body that comes with under `_EASILY` weights is drawn briskly.
_GENTLY, _BRISKLY, _EASILY = (1.0, 0.7), (4.0, 12.0), 0.8

_CLEAR = 0.1  # Widths beyond the last contact at which a pull ends.


class Hand:
    """Lengths are the scene's, and forces are in weights of the body."""

    def __init__(
        self,
        world: World,
        body: int,
        direction: tuple[float, float],
        out: float,
        strength: float = math.inf,
        hurried: bool = False,
    ) -> None:
        self.world, self.body, self.out, self.strength = world, body, out, strength
        self.axis = np.array([*direction, 0.0])
        self.travel = 0.0
        scene, own = world.scene, world.scene.bodies[body]
        self._mass, self._raised = own.mass, own.bounds[4] > scene.floor + scene.tolerance
        self._start, self._velocity = world.motion(body)
        self._integral = np.zeros(3)
        self._strained = self._speed = 0.0
        self._hurried, self._measured = hurried, _GLANCED if hurried else _MEASURED
        self._felt: list[tuple[float, float]] = []

    @property
    def effort(self) -> float:
        """The force that it has found that it needs, lately."""
        return float(self._integral @ self.axis) / GRAVITY

    @property
    def gave_up(self) -> bool:
        return self._strained >= _PATIENCE

    @property
    def is_out(self) -> bool:
        return self.travel >= self.out + _CLEAR

    @property
    def pull_force(self) -> float | None:
        return self.resistance(*self._measured)

    @property
    def patience(self) -> float:
        """The seconds after which a pull that has not ended never will."""
        return 3 * (self.out + 2) / _GENTLY[0]

    def pull(self) -> None:
        """Take one step of drawing the body out."""
        most, haste = _GENTLY
        if self.travel <= self._measured[1]:
            most, haste = _CREEP, math.inf if self._hurried else haste
        elif self._hurried and self._easy:
            most, haste = _BRISKLY
        else:
            left = max(self.out + _CLEAR - self.travel, 0)
            most = 0.0 if self.is_out else min(most, math.sqrt(_CREEP**2 + 2 * haste * left))
        self._speed = min(self._speed + haste / self.world.settings.rate, most)
        self.step(self._speed)

    @cached_property
    def _easy(self) -> bool:
        return (self.pull_force or 0.0) < _EASILY

    def resistance(self, first: float, last: float) -> float | None:
        """Return the mean force against it over a stretch of its travel, if it came so far."""
        felt = [force for travel, force in self._felt if first <= travel <= last]
        return float(np.mean(felt)) if felt else None

    def step(self, speed: float) -> None:
        world, axis, rate = self.world, self.axis, self.world.settings.rate
        gain, most = min(_GAIN, _MOST_GAIN * rate), self.strength * GRAVITY
        error = axis * speed - self._velocity
        if self.travel < self.out:  # Until it is out, the others guide it.
            error = axis * (error @ axis)
        self._integral += gain**2 / 4 * error / rate
        force = gain * error + self._integral
        if (excess := float(force @ axis) - most) > 0:
            force -= excess * axis
            self._integral -= max(float(self._integral @ axis) - most, 0) * axis
        self._strained = self._strained + 1 / rate if excess > 0 else 0.0
        if self._raised and self.travel > _CARRIED * self.out:
            force[2] += GRAVITY
        world.push(self.body, (self._mass * force).tolist())
        world.advance(1)
        position, velocity = world.motion(self.body)
        against = float((force - (velocity - self._velocity) * rate) @ axis) / GRAVITY
        self.travel, self._velocity = float((position - self._start) @ axis), velocity
        self._felt.append((self.travel, against))


def turned(before: Array, after: Array, pulled: int) -> float:
    """Return the most degrees by which any block but one has turned, as seen from above."""
    turns = rotations(after) @ rotations(before).transpose(0, 2, 1)
    yaws = np.degrees(np.arctan2(turns[:, 1, 0], turns[:, 0, 0]))
    return float(np.delete(abs(yaws), pulled).max(initial=0))
