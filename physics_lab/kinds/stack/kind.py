"""How a stack is judged."""

from functools import partial

from physics_lab.core.rule import BuiltIn
from physics_lab.kinds.boxes.exact import briefly, from_equilibrium, screened
from physics_lab.kinds.boxes.kind import BoxKind
from physics_lab.kinds.boxes.pulling import with_pull
from physics_lab.kinds.boxes.rules import COMMON_RULES, from_area
from physics_lab.kinds.stack.case import StackCase


class StackKind(BoxKind[StackCase]):
    name = "stack"
    case_type = StackCase
    rules = (
        *COMMON_RULES,
        BuiltIn("area", (name,), from_area),
        BuiltIn(
            "equilibrium",
            (name,),
            partial(with_pull, from_equilibrium),
            partial(with_pull, screened),
            short=partial(with_pull, briefly),
        ),
    )
