"""A witness: an engine, as one kind of case or several are put to it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Generic

from physics_lab.core.answer import Json
from physics_lab.core.rule import A, C


@dataclass(frozen=True)
class Simulated(Generic[A]):
    """The engine's answer, and the frames of a replay if they were asked for."""

    answer: A
    recording: Json | None = None


class Witness(ABC, Generic[C, A]):
    name: ClassVar[str]  # For --engine.
    title: ClassVar[str]  # As a reader knows it.
    kinds: ClassVar[tuple[str, ...]]

    @abstractmethod
    def simulate(self, case: C, record: bool = False) -> Simulated[A]:
        """Answer without asking any rule. Recording changes no answer."""

    def resolution(self, simulation: A) -> float:
        """Return how near to the edge this answer may be wrong, as measured, in the kind's unit."""
        return 0.0

    def wavers(self, case: C, simulation: A) -> bool:
        """Tell whether its answer changes if the case is nudged by about its resolution.

        Only then is a case too close to call, whatever the exact rule says of its own margin.
        """
        return True

    def diagnose(self, case: C, simulation: A) -> A:
        """Add evidence, never a verdict, on why the simulation parts from the exact rule."""
        return simulation

    def study(self, case: C, simulation: A) -> A:
        """Add figures that are too costly for every run."""
        return simulation
