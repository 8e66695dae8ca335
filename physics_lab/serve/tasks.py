"""What the page may ask for. A task runs in a worker, and keeps nothing between two requests."""

from typing import Any

from pydantic import BaseModel, ConfigDict

from physics_lab.core.answer import Json
from physics_lab.core.case import Case
from physics_lab.core.judgement import AnyJudgement
from physics_lab.core.rule import Rule
from physics_lab.kinds.registry import kind_named
from physics_lab.scenario.cases import validate
from physics_lab.show.page.drawings import details, drawn
from physics_lab.work.checker import Checker


class Request(BaseModel):
    """The body of a request."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class CaseRequest(Request):
    case: Json  # The keys of a scenario.

    def checked(self, question: bool = True) -> Case:
        return validate(self.case, question)


def rules_of(checker: Checker, kind: str) -> dict[str, Rule[Any, Any]]:
    """Return the rules whose verdicts the page shows."""
    usual = {rule.name: rule for rule in kind_named(kind).rules if rule.by_default}
    return usual | {rule.name: rule for rule in checker.rules if kind in rule.kinds}


def shown(judged: AnyJudgement, replay: bool = False) -> Json:
    """Return what a report has of a case: its status, its verdicts and its drawings."""
    return {"status": judged.status} | details(judged) | drawn(judged, replay)
