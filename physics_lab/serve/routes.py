"""The tasks, by the name under /api/ at which the page asks for them."""

from collections.abc import Callable
from typing import Any, get_type_hints

from pydantic import ValidationError

from physics_lab.core.answer import Json
from physics_lab.core.errors import InputError
from physics_lab.scenario.problems import first_problem
from physics_lab.serve import building, files, playing
from physics_lab.work.checker import Checker
from rules.errors import IllegalMove

TASKS: dict[str, Callable[[Checker, Any], Json]] = {
    "read": files.read,
    "save": files.save,
    "editable": building.editable,
    "hulls": building.hulls,
    "rules": building.by_the_rules,
    "glance": building.at_a_glance,
    "engine": building.by_the_engine,
    "study": building.in_depth,
    "mend": building.mend,
    "removable": building.removable,
    "sheet": building.sheet,
    "recap": playing.recap,
    "saved": playing.saved,
    "position": playing.position,
    "turn": playing.turn,
    "hint": playing.hint,
    "opinions": playing.opinions,
}


def answer(checker: Checker, name: str, body: Any) -> Json:
    """Run a task on a body of the type that its `request` has. Raise InputError to refuse it."""
    request = get_type_hints(TASKS[name])["request"]
    try:
        return TASKS[name](checker, request.model_validate(body))
    except ValidationError as error:
        raise first_problem(error) from None
    except IllegalMove as error:
        raise InputError(str(error)) from None
