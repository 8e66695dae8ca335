"""What another package subclasses to add a kind or an engine. See docs/architecture.md."""

from physics_lab.core.answer import AGREES, MARGINAL, Answer
from physics_lab.core.case import Case, Model
from physics_lab.core.kind import Kind
from physics_lab.core.own_rules import OwnRules
from physics_lab.core.rule import Rule
from physics_lab.core.space import Space
from physics_lab.core.witness import Simulated, Witness
from physics_lab.core.wording import Wording

__all__ = [
    "AGREES",
    "MARGINAL",
    "Answer",
    "Case",
    "Kind",
    "Model",
    "OwnRules",
    "Rule",
    "Simulated",
    "Space",
    "Witness",
    "Wording",
]
