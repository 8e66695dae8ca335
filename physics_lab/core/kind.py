"""A kind of case, as it is judged. It is swept through a Space, and told through a Wording."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic

from physics_lab.core.answer import Json
from physics_lab.core.own_rules import OwnRules
from physics_lab.core.rule import A, C, Rule


class Kind(ABC, Generic[C, A]):
    name: ClassVar[str]
    case_type: type[C]
    answer_type: type[A]
    rules: Sequence[Rule[C, A]]
    exact_rule: ClassVar[str]
    engine: ClassVar[str]  # The witness that is called unless others are chosen.
    faults: ClassVar[tuple[str, ...]]  # What `compare` can say of a rule that is wrong.
    checks: ClassVar[Mapping[str, str]] = {}  # The fault for each field that a rule may leave out.
    rare_faults: ClassVar[tuple[str, ...]] = ()  # Those that a table lists only if they occur.
    pinned: ClassVar[tuple[str, ...]]  # The fields that a saved case has under `expect`.

    @property
    def rules_by_name(self) -> Mapping[str, Rule[C, A]]:
        return {rule.name: rule for rule in self.rules}

    @property
    def exact(self) -> Rule[C, A]:
        return self.rules_by_name[self.exact_rule]

    @property
    def own_rules(self) -> OwnRules[C, A]:
        return OwnRules(self.answer_type)

    @abstractmethod
    def compare(self, answer: A, truth: A) -> str:
        """Return AGREES, MARGINAL or a fault. `truth` is an engine's or the exact rule's."""

    def differences(self, case: C, exact: A, simulation: A) -> dict[str, bool]:
        """Name the figures on which the two really differ, and whether each fails the case."""
        return {}

    def too_close(self, case: C, exact: A, simulation: A, resolution: float) -> bool:
        """Tell whether the rule puts the case inside the engine's resolution."""
        return False

    def clear_cut(self, case: C) -> bool:
        """Tell whether the exact answer is so far from changing that any rule should find it."""
        return True

    def unsimulated(self, simulation: A) -> str:
        """Say in a sentence what an engine took from the rules, and so did not check."""
        return ""

    def breaches(self, case: C, exact: A, simulation: A | None) -> Iterable[str]:
        """Say in a sentence each which limits the case breaks, unless `expect` allows for that."""
        return ()

    def objection(self, case: C) -> str:
        """Say in a sentence why no real game could ask this, though the rules can answer it."""
        return ""

    def study(self, case: C, exact: A) -> A:
        """Add to the exact answer the evidence that is too costly for every run."""
        return exact

    def meets(self, case: C, field: str, expected: Any, answer: A) -> bool:
        """Tell whether an answer has the value that `expect` gives for one field."""
        return bool(answer.json_of(field) == expected)

    def pin(self, answer: A) -> Json:
        """Return the `expect` that holds a case to an answer."""
        return {field: answer.json_of(field) for field in self.pinned}

    def shorthand(self, text: str) -> Json | None:
        """Return the keys of a case, if `text` is this kind's way of typing one in a word."""
        return None
