"""What an engine of rigid bodies must provide. Everything else is asked of it through this."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from physics_lab.engines.poses import Array
from physics_lab.engines.rigid.scene import Scene

LOOKS = 24  # At a world, in a simulated second.
FLOOR = -1  # In place of a body's index.


@dataclass(frozen=True)
class Settings:
    rate: int  # Steps a second: a multiple of LOOKS.
    iterations: int


class Patches(NamedTuple):
    """The points at which bodies meet, a row for each."""

    pairs: NDArray[np.intp]  # (n, 2): indices of bodies, or FLOOR.
    points: Array  # (n, 3): midway between the two surfaces.
    normals: Array  # (n, 3): the direction in which the first body is pushed.
    forces: Array  # Along the normal.
    depths: Array  # Of the overlap. Negative across a gap.
    frictions: Array  # (n, 3): the friction force on the first body.


class World(ABC):
    """A scene under gravity, in the scene's own units."""

    def __init__(self, scene: Scene, settings: Settings) -> None:
        self.scene, self.settings, self.steps = scene, settings, 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def time(self) -> float:
        return self.steps / self.settings.rate

    def advance(self, steps: int) -> None:
        for _ in range(steps):
            self.step()
            self.steps += 1

    @abstractmethod
    def step(self) -> None:
        """Take one time step, with the scene's gravity and forces."""

    @abstractmethod
    def frames(self) -> Array:
        """Return the pose of every body's frame, fixed ones too: [x, y, z, qx, qy, qz, qw]."""

    @abstractmethod
    def contacts(self) -> Patches:
        """Return the contacts of the last step."""

    @abstractmethod
    def motion(self, index: int) -> tuple[Array, Array]:
        """Return the position and the velocity of a free body's centre of mass."""

    @abstractmethod
    def push(self, index: int, force: list[float]) -> None:
        """Apply a force at a body's centre of mass, for the next step only."""

    @abstractmethod
    def place(self, frames: Array) -> None:
        """Put every body at rest in these poses, given as `frames` returns them."""

    @abstractmethod
    def soften(self) -> None:
        """Make the contacts springs, if they are not, so that supports share a load."""

    @abstractmethod
    def close(self) -> None:
        """Free what the engine holds."""


class Engine(ABC):
    """An engine, with what has been measured of where it can be trusted.

    A `scene` below may be only the pile in which something moved.
    """

    name: str
    refinements: tuple[Settings, ...]  # From coarse to fine, and at least three.
    # For a game of real Jenga, and to confirm a fall in one. Contacts stay rigid, since soft ones
    # hide a gap of 0.01 mm.
    tower_refinements: tuple[Settings, Settings]
    budget: float  # The bodies × steps × iterations that a run after the second may cost.
    warm_start: float | None = None  # Share of each force kept for the next step, if it is set.

    @abstractmethod
    def open(self, scene: Scene, settings: Settings) -> World:
        """Return a fresh world."""

    def open_sliding(self, scene: Scene, settings: Settings) -> World:
        """Return a world in which supports of one height share a load, even as one slides."""
        world = self.open(scene, settings)
        world.soften()
        return world

    def steady(self) -> "Engine":
        """Return the engine as it is set for a tower that has to last."""
        return self

    @abstractmethod
    def resolution(self, scene: Scene) -> float:
        """Return the margin, in block widths, below which its verdict may be wrong."""

    @abstractmethod
    def too_soft(self, scene: Scene, settings: Settings) -> str | None:
        """Say what about the scene could make it move, at these settings, when it should not."""

    def too_large(self, scene: Scene) -> str | None:
        """Say why no run that the budget allows could decide the scene, if that is known."""
        return None

    def affordable(self, scene: Scene, settings: Settings) -> float:
        """Return the simulated seconds that the budget pays for."""
        return self.budget / (settings.iterations * settings.rate * len(scene.bodies))

    def roughness(self, scene: Scene) -> float:
        """Return how wide a gap, in block widths, its own copies of the shapes may have."""
        return 0.0

    def variant(self, scene: Scene) -> "Engine | None":
        """If it can only bracket the scene's frictions, return the engine with the upper ones."""
        return None
