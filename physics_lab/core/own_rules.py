"""How a kind deals with users' own rules: what they are asked, and what they may do otherwise."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic

from physics_lab.core.answer import AGREES, Json
from physics_lab.core.errors import BadAnswer
from physics_lab.core.replies import Reply, read_reply
from physics_lab.core.rule import A, C

Function = Callable[..., object]
Program = Callable[[Json], Reply]

_UNTOLD = {"kind", "name", "description", "allow_conventions", "expect"}


@dataclass(frozen=True)
class Flaw(Generic[C]):
    """A fault that shows only in many answers together, such as a wall that is slightly out."""

    fault: str  # One of the kind's.
    why: str  # Whole sentences, with the figure and its interval.
    shown_by: tuple[int, ...]  # Places among the samples of the answers that it explains.
    examples: tuple[C, ...]  # Plainest first. Their own keys make each fail alone.


@dataclass(frozen=True)
class Survey(Generic[C]):
    """What a rule's answers show together."""

    figures: Json = field(default_factory=dict)
    remarks: tuple[str, ...] = ()
    flaws: tuple[Flaw[C], ...] = ()
    # By convention or fault, keys that the answers bear out, such as "stride: 0.3".
    settings: Mapping[str, str] = field(default_factory=dict)


class OwnRules(Generic[C, A]):
    """As it stands, a function is given the case, and any field of an answer may come back."""

    # Those of a function. One that declares no kinds is matched by how many it takes.
    parameters: ClassVar[tuple[str, ...]] = ()
    # Differences that are a game's own choice, each with a sentence on what would settle it.
    conventions: ClassVar[Mapping[str, str]] = {}
    # Fields on which no other depends. A fault in one of them does not hide a fault in the rest.
    side_fields: ClassVar[tuple[str, ...]] = ()

    def __init__(self, answer_type: type[A]) -> None:
        self.answer_type = answer_type

    # Asking. Each of these raises BadAnswer if what comes back makes no sense.

    def ask(self, function: Function, case: C) -> A:
        returned = function(case)
        if isinstance(returned, self.answer_type):
            return returned
        if isinstance(returned, Mapping):
            return self.whole_answer(case, returned)
        fields = ", ".join(self.answer_type.model_fields)
        raise BadAnswer(f"returned {returned!r:.60}. Return a dict of: {fields}.")

    def consult(self, program: Program, case: C) -> A:
        return self.whole_answer(case, program(self.request(case)))

    def request(self, case: C) -> Json:
        """Return the case as a program is given it: its keys, with their defaults."""
        return case.model_dump(mode="json", exclude=_UNTOLD)

    def whole_answer(self, case: C, reply: Reply) -> A:
        """Read a program's reply or a function's dict, either of which may decline the case."""
        fields = dict(reply)
        if reason := fields.pop("does_not_apply", None):
            reason = reason[:500] if isinstance(reason, str) else "It gives no reason."
            return self.answer_type(does_not_apply=reason)
        if fields and (answer := self.read(case, fields)).model_fields_set:
            return answer
        empty = f"Its answer has no field. Does it know the kind {case.kind!r}?"
        return self.answer_type(does_not_apply=empty)

    def read(self, case: C, reply: Reply) -> A:
        return read_reply(self.answer_type, reply, self.answer_type.model_fields)

    def needs_bodies(self, case: C) -> str:
        """Say why a function that has not declared `bodies=True` cannot be given this case."""
        return ""

    # Judging

    def classify(self, case: C, answer: A, truth: A, fault: str) -> str:
        """Look again at a fault. Return it or a finer one, a convention, or AGREES."""
        return fault

    def audit(self, case: C, answer: A) -> str:
        """Check those fields of an answer that the kind's `compare` does not look at."""
        return AGREES

    def undecided(self, case: C, answer: A, truth: A, comparison: str) -> str:
        """Look again at an answer that `compare` found marginal, or could not check."""
        return comparison

    def settings(self, case: C, answer: A) -> Iterable[str]:
        """Yield keys, such as "contact: 0.8", under which the exact rule gives this answer."""
        return ()

    def sample(self, case: C, answer: A) -> Json | None:
        """Return the little that `survey` needs of an answer, if it has a use for it."""
        return None

    def survey(self, samples: Sequence[Json]) -> Survey[C] | None:
        """Look at the answers of a run or a sweep together, unless they are too few."""
        return None

    def unverified(self, case: C, answer: A) -> str:
        """Say in a sentence why `classify` found this answer NOT_CHECKED, and what would help."""
        return ""
