"""How a kind is shown: in the report, in a picture and in a window.

Each kind's package has a module `view` with a `VIEW`, imported only when something is shown.
"""

import importlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    from PIL.Image import Image

    from physics_lab.core.result import Result

# All that it takes to draw a case, as JSON-ready data. The page and the pictures both read it.
Stage = dict[str, Any]

# Seconds, and what to paint. Painting is apart, since a still needs only the last moment.
Moment = tuple[float, Any]


class View(ABC):
    engine: ClassVar[str]  # As a reader knows it.
    script: ClassVar[str]  # Its module on the page, from the folder of physics_lab.show.page.

    @abstractmethod
    def stage(self, result: "Result") -> Stage:
        """Return what there is to draw. The result may lack its recording, or every answer."""

    def point(self, result: "Result") -> tuple[float, float] | None:
        """Return the analytic margin and the simulated drift, in block widths, if it has both."""
        return None

    @abstractmethod
    def paint_rule(self, stage: Stage, rule: str, size: int) -> "Image":
        """Paint what a rule saw, on a square of `size` pixels."""

    @abstractmethod
    def moments(self, stage: Stage) -> Iterator[Moment]:
        """Yield the moments of the replay, each with the seconds for which it is shown."""

    @abstractmethod
    def paint_moment(self, stage: Stage, moment: Any, size: int) -> "Image":
        """Paint one of `moments`."""

    def open_window(self, result: "Result", once: bool, opened: Callable[[], None]) -> None:
        """Play a recorded result until the window is closed, or only `once`.

        `opened` is called when the window is up. This default is for
        an engine with no window of its own.
        """
        from physics_lab.show.pictures.player import play

        play(result, once, opened)


def view_of(kind: str) -> View:
    folder = "boxes" if kind in ("jenga", "stack") else kind
    view: View = importlib.import_module(f"{__package__}.{folder}.view").VIEW
    return view
