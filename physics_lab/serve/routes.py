"""The tasks, by the name under /api/ at which the page asks for them."""

from typing import Any

from physics_lab.serve import building, files, playing
from physics_lab.serve.tasks import CaseRequest, Task

TASKS: dict[str, Task[Any]] = {
    "read": Task(files.Upload, files.read, slow=True),
    "save": Task(CaseRequest, files.save),
    "editable": Task(CaseRequest, building.editable),
    "hulls": Task(building.Hulls, building.hulls),
    "rules": Task(CaseRequest, building.by_the_rules),
    "engine": Task(CaseRequest, building.by_the_engine, slow=True),
    "position": Task(playing.GameSoFar, playing.position, slow=True),
    "turn": Task(playing.Turn, playing.turn, slow=True),
    "hint": Task(playing.GameSoFar, playing.hint, slow=True),
    "opinions": Task(playing.GameSoFar, playing.opinions),
}
