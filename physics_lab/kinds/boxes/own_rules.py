"""What a user's rule is asked about a stack, and how its answer is read."""

from typing import Any

from physics_lab.core.own_rules import Function, OwnRules
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.rules import from_function


class BoxOwnRules(OwnRules[Any, BoxAnswer]):
    parameters = ("blocks",)

    def ask(self, function: Function, case: BoxCase) -> BoxAnswer:
        return from_function(function, case)
