"""The tasks, by the name under /api/ at which the page asks for them."""

from typing import Any

from physics_lab.serve import building, files, playing
from physics_lab.serve.tasks import CaseRequest, Task

TASKS: dict[str, Task[Any]] = {
    "read": Task(files.Upload, files.read),
    "save": Task(files.Saving, files.save),
    "editable": Task(CaseRequest, building.editable),
    "hulls": Task(building.Hulls, building.hulls),
    "rules": Task(CaseRequest, building.by_the_rules),
    "glance": Task(CaseRequest, building.at_a_glance),
    "engine": Task(CaseRequest, building.by_the_engine),
    "study": Task(CaseRequest, building.in_depth),
    "mend": Task(CaseRequest, building.mend),
    "removable": Task(CaseRequest, building.removable),
    "sheet": Task(CaseRequest, building.sheet),
    "recap": Task(playing.GameSoFar, playing.recap),
    "saved": Task(playing.Saving, playing.saved),
    "position": Task(playing.GameSoFar, playing.position),
    "turn": Task(playing.Turn, playing.turn),
    "hint": Task(playing.GameSoFar, playing.hint),
    "opinions": Task(playing.GameSoFar, playing.opinions),
}
