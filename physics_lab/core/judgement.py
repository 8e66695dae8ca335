"""All that was said about one case, and whether the case passes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Literal

from physics_lab.core.answer import ENGINES_DIFFER, NOT_COMPARED, Json
from physics_lab.core.comparison import decisive, unchecked
from physics_lab.core.kind import Kind
from physics_lab.core.rule import A, C

Status = Literal["pass", "fail", "error"]


@dataclass(frozen=True)
class Judgement(Generic[C, A]):
    """After an `error`, answers may be missing."""

    kind: Kind[C, A] = field(repr=False, compare=False)
    case: C = field(repr=False)
    status: Status
    message: str = ""
    answers: Mapping[str, A] = field(default_factory=dict)  # By rule.
    comparisons: Mapping[str, str] = field(default_factory=dict)  # By rule.
    simulations: Mapping[str, A] = field(default_factory=dict)  # By engine.
    recording: Json | None = field(default=None, repr=False, compare=False)  # Of `simulation`.
    in_depth: bool = False  # Whether the costly evidence was sought.
    # Why a rule that must agree was not checked here, or an engine checked nothing, by its name.
    not_checked: Mapping[str, str] = field(default_factory=dict)
    reasons: Mapping[str, str] = field(
        default_factory=dict, compare=False
    )  # Of a whole run's faults.

    @property
    def name(self) -> str:
        return self.case.name

    @property
    def answered(self) -> bool:
        return self.kind.exact_rule in self.answers

    @property
    def exact(self) -> A:
        """The exact rule's answer. It gives nothing if the case broke before there was one."""
        return self.answers.get(self.kind.exact_rule) or self.kind.answer_type()

    @property
    def engine(self) -> str | None:
        """The name of the engine that the rules were compared with."""
        return decisive(self.kind, self.simulations)

    @property
    def simulation(self) -> A | None:
        return None if self.engine is None else self.simulations[self.engine]

    @property
    def truth(self) -> A:
        """What the rules were compared with: the simulation, or else the exact rule."""
        seen = self.simulation
        return self.exact if seen is None or seen.does_not_apply else seen

    @property
    def wrong_rules(self) -> list[str]:
        return [rule for rule in self.answers if not self.agrees(rule)]

    def agrees(self, rule: str) -> bool:
        """Tell whether no fault was found. The rule may not have been checked."""
        return self.comparisons[rule] not in self.kind.faults

    def unchecked(self, rule: str) -> list[str]:
        """List the fields that a rule left out."""
        return unchecked(self.kind, self.answers[rule], self.truth)

    @property
    def differences(self) -> dict[str, bool]:
        """The figures on which the exact rule and the engine differ, and whether each is grave."""
        if self.simulation is None or ENGINES_DIFFER in self.comparisons.values():
            return {}
        return self.kind.differences(self.case, self.exact, self.simulation)

    def to_json(self) -> Json:
        """Return the case's entry in `run --json`."""
        seen = [answer.to_json() | {"engine": name} for name, answer in self.simulations.items()]
        extras = {
            "simulations": seen if len(seen) > 1 else [],
            "differences": [*self.differences],
            "not_checked": dict(self.not_checked),
        }
        return {
            "name": self.name,
            "kind": self.kind.name,
            "status": self.status,
            "message": self.message,
            "rules": {
                rule: answer.to_json()
                | {"agrees": None if self.comparisons[rule] in NOT_COMPARED else self.agrees(rule)}
                | {"comparison": self.comparisons[rule]}
                | ({"not_checked": left} if (left := self.unchecked(rule)) else {})
                for rule, answer in self.answers.items()
            },
            "simulation": seen[0] if seen else None,
        } | {key: value for key, value in extras.items() if value}

    @classmethod
    def from_json(cls, kind: Kind[C, A], case: C, entry: Json) -> "Judgement[C, A]":
        """Undo `to_json`. Raises LookupError, TypeError or ValueError for anything else."""
        read, rules = kind.answer_type.model_validate, dict(entry["rules"])
        seen = entry.get("simulations") or filter(None, [entry["simulation"]])
        return cls(
            kind,
            case,
            entry["status"],
            entry["message"],
            {rule: read(answer) for rule, answer in rules.items()},
            {rule: answer["comparison"] for rule, answer in rules.items()},
            {dict(answer).get("engine", kind.engine): read(answer) for answer in seen},
            not_checked=dict(entry.get("not_checked", {})),
        )


AnyJudgement = Judgement[Any, Any]
