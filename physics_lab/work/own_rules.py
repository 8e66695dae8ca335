"""A user's function as a rule."""

import contextlib
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, TypeVar

from physics_lab.core.answer import Answer
from physics_lab.core.case import Case
from physics_lab.core.errors import BadAnswer, InputError, RuleFailed
from physics_lab.core.kind import Kind
from physics_lab.core.own_rules import Function
from physics_lab.core.rule import Rule
from physics_lab.kinds.registry import kind_named
from physics_lab.work.own_code import OwnCode, guarded, load_function
from physics_lab.work.workers import Broken, Workers, mark_activity

F = TypeVar("F", bound=Function)

# The attributes in which a function keeps what it declares.
_DECLARED, _BODIES = "physics_lab_kinds", "physics_lab_bodies"


def rule(*kinds: str, bodies: bool = False) -> Callable[[F], F]:
    """Declare the kinds that a function judges: `@physics_lab.rule("stack", "jenga")`.

    With `bodies`, it is also given stacks that have other shapes and poses than upright boxes.
    """
    if not kinds or not all(isinstance(kind, str) for kind in kinds):
        raise InputError('name the kinds that the rule judges, as in @rule("stack").')
    names = tuple(kind_named(kind).name for kind in kinds)

    def declare(function: F) -> F:
        setattr(function, _DECLARED, names)
        setattr(function, _BODIES, bodies)
        return function

    return declare


@dataclass(frozen=True)
class FunctionRule(Rule[Case, Answer]):
    name: str
    kinds: tuple[str, ...]
    code: OwnCode
    seconds: float  # For each call.

    own = True

    def answer(self, case: Case) -> Answer:
        kind: Kind[Case, Answer] = kind_named(case.kind)
        function = guarded(self.code, self.seconds)
        takes_bodies = getattr(load_function(self.code), _BODIES, False)
        if not takes_bodies and (reason := kind.own_rules.needs_bodies(case)):
            return kind.answer_type(does_not_apply=reason)
        if _takes_case(self.code):
            function = partial(function, case=kind.own_rules.request(case))
        try:
            return kind.own_rules.ask(function, case)
        except BadAnswer as error:
            raise RuleFailed(f"{self.name} {error}") from None

    def version(self) -> str:
        return self.code.version()

    def answers_to(self, pin: str) -> bool:
        """The pin may leave out the folders."""
        path = f"/{self.code.name}".replace("\\", "/")
        return pin == self.name or (":" in pin and path.endswith(f"/{pin}"))


def kinds_judged(
    code: OwnCode, kinds: Sequence[Kind[Any, Any]], workers: Workers
) -> tuple[str, ...]:
    """Return those of the kinds that a function declares, or else that its parameters suit."""
    found = workers.call(_inspect, code)
    if isinstance(found, Broken):
        raise InputError(found.cause)
    declared, counts = found
    if declared:
        judged = tuple(kind.name for kind in kinds if kind.name in declared)
        problem = f"judges only {', '.join(declared)}, and there is no such case here."
    else:
        judged = tuple(kind.name for kind in kinds if len(kind.own_rules.parameters) in counts)
        problem = (
            f"has the wrong parameters for these cases. Write: {'; '.join(map(_form, kinds))}."
        )
    if not judged:
        raise InputError(f"{code.name} {problem}")
    return judged


def _form(kind: Kind[Any, Any]) -> str:
    if kind.own_rules.parameters:
        return f"for {kind.name}, f({', '.join(kind.own_rules.parameters)})"
    return f'for {kind.name}, f(case) under @physics_lab.rule("{kind.name}")'


def _inspect(code: OwnCode) -> tuple[tuple[str, ...], list[int]]:
    mark_activity(f"loading {code.name}")
    function = load_function(code)
    return getattr(function, _DECLARED, ()), _parameter_counts(function, _takes_case(code))


@cache
def _takes_case(code: OwnCode) -> bool:
    """Tell whether it is written as f(..., *, case), to be given all that a program is."""
    try:
        parameter = inspect.signature(load_function(code)).parameters.get("case")
    except (TypeError, ValueError):
        return False
    return parameter is not None and parameter.kind is parameter.KEYWORD_ONLY


def _parameter_counts(function: Function, takes_case: bool) -> list[int]:
    """Return how many arguments it can take, as few as possible first."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return [1, 2, 3]
    counts = []
    for count in (1, 2, 3):
        with contextlib.suppress(TypeError):
            signature.bind(*range(count), **{"case": None} if takes_case else {})
            counts.append(count)
    open_ended = any(p.kind is p.VAR_POSITIONAL for p in signature.parameters.values())
    return counts if open_ended else counts[:1]
