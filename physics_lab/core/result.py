"""The outcome of judging one case, and of judging many."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from physics_lab.core import limits
from physics_lab.core.case import Case
from physics_lab.core.kind import Answer, Kind
from physics_lab.kinds import kind_named

if TYPE_CHECKING:
    from physics_lab.show.page import Report

Status = Literal["pass", "fail", "error"]


@dataclass(frozen=True)
class Result:
    """What every rule and the engine said about a case, and whether that is what was expected.

    Each answer in `rules` also has `agrees` (a bool) and `comparison` (the same, in words).
    After an `error`, answers may be missing.
    """

    case: Case = field(repr=False)
    status: Status
    message: str = ""
    rules: dict[str, Answer] = field(default_factory=dict)
    simulation: Answer | None = None
    recording: dict[str, Any] | None = field(default=None, repr=False, compare=False)

    @property
    def name(self) -> str:
        return self.case.name

    @property
    def kind(self) -> str:
        return self.case.kind

    @property
    def exact(self) -> Answer:
        """The exact rule's answer; empty if the case broke before there was one."""
        return self.rules.get(self._kind.exact_rule, {})

    @property
    def truth(self) -> Answer:
        """What the rules were compared with: the simulation, or else the exact rule."""
        return self.exact if self.simulation is None else self.simulation

    @property
    def notes(self) -> list[str]:
        """Findings beyond the verdicts, such as a critical angle, as plain sentences."""
        return self._kind.notes(self.case, self) if self.exact else []

    @property
    def _kind(self) -> Kind[Any]:
        return kind_named(self.case.kind)

    def to_json(self) -> dict[str, Any]:
        """Return the case's entry in `run --json`."""
        return {
            "name": self.name,
            "kind": self.kind,
            "status": self.status,
            "message": self.message,
            "rules": self.rules,
            "simulation": self.simulation,
        }

    def report(self) -> "Report":
        """Make a page with this case's replay, to save or to show in a notebook."""
        from physics_lab.show.page import build_report

        return build_report([self], self.name)

    def save_image(self, path: str | os.PathLike[str]) -> None:
        """Write the picture of `compare --image`: a still or, to a .gif, an animation."""
        from physics_lab.show.page.drawings import recorded
        from physics_lab.show.pictures.figure import Figure

        Figure(recorded(self)).save(Path(path))

    def _repr_html_(self) -> str:
        from physics_lab.show.notebook import result_html

        return result_html(self)


class Results(list[Result]):
    """A list of results that can also show itself."""

    def report(self, replays: int | None = limits.REPORT_REPLAYS) -> "Report":
        """Make the page of `run --html`, with so many replays of passing cases (None for all)."""
        from physics_lab.show.page import build_report

        return build_report(self, replays=replays)

    def _repr_html_(self) -> str:
        from physics_lab.show.notebook import results_html

        return results_html(self)
