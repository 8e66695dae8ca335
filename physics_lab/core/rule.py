"""A rule: anything that answers a case without an engine."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from physics_lab.core.answer import Answer
from physics_lab.core.case import Case

C = TypeVar("C", bound=Case)
A = TypeVar("A", bound=Answer)
Judged = TypeVar("Judged", bound=Case, contravariant=True)  # A rule for stacks suits towers.


class Rule(ABC, Generic[Judged, A]):
    """It is sent to worker processes, so it must be possible to pickle it."""

    name: str
    kinds: tuple[str, ...]  # Those that it can judge.
    by_default: bool = True  # Otherwise it answers only when it is named or pinned.
    own: bool = False  # Whether it is a user's, and so may have conventions of its own.

    @abstractmethod
    def answer(self, case: Judged) -> A:
        """Raise RuleFailed if a user's code breaks."""

    def screen(self, case: Judged, explained: bool = False) -> A:
        """Answer with no more than a comparison needs. Sweeps call this very often.

        If `explained`, add what the case's `expect` and its lines in a terminal need.
        """
        return self.answer(case)

    def version(self) -> str:
        """Change when the answers could, so that stale results are not resumed.

        Raise InputError if the rule's settings are wrong.
        """
        return "built-in"

    def answers_to(self, pin: str) -> bool:
        """Tell whether a name under `expect.rules` means this rule."""
        return pin == self.name


@dataclass(frozen=True)
class BuiltIn(Rule[C, A]):
    """A function from a case to its answer."""

    name: str
    kinds: tuple[str, ...]
    function: Callable[[C], A]
    by_default: bool = True

    def answer(self, case: C) -> A:
        return self.function(case)
