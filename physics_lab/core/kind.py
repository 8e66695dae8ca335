"""A kind of case, as it is judged. It is swept through a Space, and told through a Wording."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic

from pydantic import ValidationError

from physics_lab.core.answer import AGREES, Json
from physics_lab.core.errors import BadAnswer
from physics_lab.core.replies import Reply, read_reply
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
    # Differences that are a game's own choice, each with a sentence on what would settle it.
    conventions: ClassVar[Mapping[str, str]] = {}
    pinned: ClassVar[tuple[str, ...]]  # The fields that a saved case has under `expect`.

    # Those of a user's function. One that declares no kinds is matched by how many it takes.
    rule_parameters: ClassVar[tuple[str, ...]] = ()

    @property
    def rules_by_name(self) -> Mapping[str, Rule[C, A]]:
        return {rule.name: rule for rule in self.rules}

    @property
    def exact(self) -> Rule[C, A]:
        return self.rules_by_name[self.exact_rule]

    @abstractmethod
    def compare(self, answer: A, truth: A) -> str:
        """Return AGREES, MARGINAL or a fault. `truth` is an engine's or the exact rule's."""

    def differences(self, case: C, exact: A, simulation: A) -> dict[str, bool]:
        """Name the figures on which the two really differ, and whether each fails the case."""
        return {}

    def too_close(self, case: C, exact: A, simulation: A, resolution: float) -> bool:
        """Tell whether the case lies inside the engine's resolution."""
        return False

    def ask(self, function: Callable[..., object], case: C) -> A:
        """Put the case to a user's function. Raise BadAnswer if it returns the wrong thing."""
        returned = function(case)
        try:
            return self.answer_type.model_validate(returned)
        except ValidationError:
            fields = ", ".join(self.answer_type.model_fields)
            raise BadAnswer(f"returned {returned!r:.60}. Return a dict of: {fields}.") from None

    def request(self, case: C) -> Json:
        """Return the case as a user's program is given it: its keys, with their defaults."""
        untold = {"kind", "name", "description", "allow_conventions", "expect"}
        return case.model_dump(mode="json", exclude=untold)

    def read(self, case: C, reply: Reply) -> A:
        """Read a program's reply, or a function's dict. Raise BadAnswer if it makes no sense."""
        return read_reply(self.answer_type, reply, self.answer_type.model_fields)

    def consult(self, program: Callable[[Json], Reply], case: C) -> A:
        """Put the case to a user's program."""
        return self.whole_answer(case, program(self.request(case)))

    def whole_answer(self, case: C, reply: Reply) -> A:
        answer = self.read(case, reply) if reply else self.answer_type()
        if answer.model_fields_set:
            return answer
        return self.answer_type(does_not_apply="Its answer has no field.")

    def classify(self, case: C, answer: A, truth: A) -> str:
        """Look again at a fault of a user's rule. Return a fault, a convention or AGREES."""
        return self.compare(answer, truth)

    def audit(self, case: C, answer: A) -> str:
        """Check those fields of a user's answer that `compare` does not look at."""
        return AGREES

    def settings(self, case: C, answer: A) -> Iterable[str]:
        """Yield keys, such as "contact: 0.8", under which the exact rule gives this answer."""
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
