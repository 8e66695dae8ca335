"""How a kind is drawn: in the terminal, on the page, in a picture and in a window."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from physics_lab.core.judgement import Judgement
from physics_lab.core.rule import A, C

if TYPE_CHECKING:  # Slow to import.
    from PIL.Image import Image
    from rich.console import RenderableType

# All that it takes to draw a case, as JSON-ready data. The page and the pictures both read it.
Drawing = dict[str, Any]

# Seconds, and what to paint. Painting is apart, since a still needs only the last moment.
Moment = tuple[float, Any]


class View(ABC, Generic[C, A]):
    script: ClassVar[str]  # Its module on the page, from the folder of physics_lab.show.page.

    @abstractmethod
    def in_terminal(self, judged: Judgement[C, A]) -> "RenderableType":
        """Draw the case and its outcome in characters. It must also read without colour."""

    @abstractmethod
    def drawing(self, judged: Judgement[C, A]) -> Drawing:
        """Return what there is to draw. The recording may be missing, or every answer."""

    def position(self, game: Any, state: Any) -> Drawing:
        """Draw a game between two moves, for the live lab."""
        raise NotImplementedError

    def names(self, judged: Judgement[C, A]) -> list[str]:
        """List the user's names for the parts of a case, by which a report can find it."""
        return []

    def cause(self, judged: Judgement[C, A]) -> str:
        """Say in a line what goes wrong in the case itself, if anything does."""
        return ""

    def point(self, judged: Judgement[C, A]) -> tuple[float, float] | None:
        """Return the analytic margin and the simulated drift, in block widths, if it has both."""
        return None

    @abstractmethod
    def paint_rule(self, drawing: Drawing, rule: str, size: int) -> "Image":
        """Paint what a rule saw, on a square of `size` pixels."""

    @abstractmethod
    def moments(self, drawing: Drawing) -> Iterator[Moment]:
        """Yield the moments of the replay, each with the seconds for which it is shown."""

    @abstractmethod
    def paint_moment(self, drawing: Drawing, moment: Any, size: int) -> "Image":
        """Paint one of `moments`."""

    def open_window(self, drawing: Drawing, once: bool, opened: Callable[[], None]) -> bool:
        """Play the replay in the engine's own window until it is closed, or only `once`.

        `opened` is called when the window is up. Return False if the engine has none.
        """
        return False
