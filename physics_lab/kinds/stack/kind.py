"""How a stack is judged."""

from physics_lab.kinds.boxes.exact import Exact
from physics_lab.kinds.boxes.kind import BoxKind
from physics_lab.kinds.boxes.pulling import with_pull
from physics_lab.kinds.boxes.rules import AREA, COMMON_RULES
from physics_lab.kinds.stack.case import StackCase


class StackKind(BoxKind[StackCase]):
    name = "stack"
    case_type = StackCase
    rules = (*COMMON_RULES, AREA, Exact((name,), with_pull))
