"""What the runner, the sweep and the reports need to know about a kind of case."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from physics_lab.core.case import Case

if TYPE_CHECKING:
    from rich.console import RenderableType

    from physics_lab.core.result import Result

C = TypeVar("C", bound=Case)

# What a rule or an engine says, as JSON-ready data (lists, never tuples): the fields of `expect`,
# and any evidence beside them.
Answer = dict[str, Any]

# Comparisons that are no fault of the rule. A kind names its own faults.
AGREES = "agrees"
MARGINAL = "marginal"
TOO_CLOSE = "too close to call"


class BadAnswer(Exception):
    """A user's rule returned the wrong thing. The message reads on from the rule's name."""


@dataclass(frozen=True)
class Simulated:
    """The engine's answer, and the frames of a replay if they were asked for."""

    answer: Answer
    recording: dict[str, Any] | None = None


class Kind(ABC, Generic[C]):
    """A kind of case: its schema, rules, simulation, generator and shrinker."""

    name: ClassVar[str]
    case_type: type[C]
    rules: Mapping[str, Callable[[C], Answer]]
    exact_rule: ClassVar[str]
    on_request: ClassVar[tuple[str, ...]] = ()  # Rules that answer only when named or pinned.
    rule_parameters: ClassVar[tuple[str, ...]]  # Of a user's own rule.
    faults: ClassVar[tuple[str, ...]]  # What `compare` can say of a rule that is wrong.
    families: ClassVar[tuple[str, ...]]  # What `generate` can make.
    unit: ClassVar[str]  # What `size` counts, in the plural.

    def shorthand(self, text: str) -> dict[str, Any] | None:
        """Return the keys of a case, if `text` is this kind's way of typing one in a word."""
        return None

    # Judging

    def rule_version(self, rule: str) -> str:
        """Tell a built-in rule from itself under other settings. Raise InputError for bad ones."""
        return "built-in"

    def screen(self, rule: str, case: C) -> Answer:
        """Answer with no more evidence than `compare` needs. Sweeps call this very often."""
        return self.rules[rule](case)

    @abstractmethod
    def ask(self, function: Callable[..., object], case: C) -> Answer:
        """Put the case to a user's own rule. Raise BadAnswer if it returns the wrong thing."""

    @abstractmethod
    def simulate(self, case: C, record: bool = False) -> Simulated:
        """Put the case to the engine. Recording changes no answer."""

    @abstractmethod
    def compare(self, answer: Answer, truth: Answer) -> str:
        """Return AGREES, MARGINAL or a fault. `truth` is the engine's or the exact rule's."""

    def too_close(self, case: C, exact: Answer, simulation: Answer) -> bool:
        """Tell whether the case lies inside the engine's measured resolution."""
        return False

    def diagnose(self, case: C, simulation: Answer) -> Answer:
        """Return evidence, never a verdict, on why the engine parts from the exact rule."""
        return {}

    def study(self, case: C, exact: Answer, simulation: Answer | None) -> tuple[Answer, Answer]:
        """Return evidence too costly for every run, to add to each of the two answers."""
        return {}, {}

    def meets(self, case: C, field: str, expected: Any, answer: Answer) -> bool:
        """Tell whether an answer has the value that `expect` gives for one field."""
        return bool(answer.get(field) == expected)

    # Telling

    @abstractmethod
    def verdict(self, answer: Answer) -> str:
        """Put an answer in a few words, such as "falls" or "lands at (0, 4)"."""

    def tally(self, exact: Answer) -> str | None:
        """Return a word under which `run` counts this answer in its totals, if any."""
        return None

    def evidence(self, answer: Answer) -> str:
        """Put an answer's evidence in one line, for the table that `compare` prints."""
        return ""

    def notes(self, case: C, result: "Result") -> list[str]:
        """Put findings beyond the verdicts in plain sentences. The exact rule has answered."""
        return []

    @abstractmethod
    def explain(self, case: C, rule: str, result: "Result") -> str:
        """Say in one sentence why `rule` parts from `result.truth`."""

    @abstractmethod
    def draw(self, case: C, result: "Result") -> "RenderableType":
        """Draw the case and its outcome for a terminal. It must also read without colour."""

    # Sweeping

    @abstractmethod
    def generate(self, rng: random.Random, family: str, edge: bool) -> C:
        """Make a random case; with `edge`, one near the point where the answer changes."""

    @abstractmethod
    def size(self, case: C) -> int:
        """Count the case's parts, in `unit`."""

    @abstractmethod
    def smaller(self, case: C) -> Iterator[C]:
        """Yield valid cases with less in them, boldest cut first, then every single removal."""

    def rounder(self, case: C) -> Iterator[C]:
        """Yield valid cases with plainer numbers. Every chain of them must come to an end."""
        return iter(())

    def in_mid_air(self, case: C) -> bool:
        """Tell whether something in the case starts with nothing to hold it."""
        return False

    def clear_cut(self, case: C) -> bool:
        """Tell whether the exact answer is far enough from changing for the case to be pinned."""
        return True

    @abstractmethod
    def fingerprint(self, case: C) -> Hashable:
        """Return a value that a case shares with its duplicates and its mirror images."""

    @abstractmethod
    def pin(self, exact: Answer) -> Answer:
        """Pick the fields of the exact answer that a saved counterexample has under `expect`."""
