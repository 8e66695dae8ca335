"""Standard output and the progress bar."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from rich.console import Console, RenderableType
from rich.progress import BarColumn, MofNCompleteColumn, TaskID, TimeRemainingColumn
from rich.progress import Progress as Bar
from rich.text import Text

from physics_lab.core.progress import Progress, unwatched
from physics_lab.core.versions import RESULTS_FORMAT
from physics_lab.show.text import printable

T = TypeVar("T")

_PIPED_WIDTH = 120


class Screen:
    """What a command prints. With `as_json`, text is dropped and one document is printed."""

    def __init__(self, as_json: bool = False) -> None:
        self.as_json = as_json
        width = None if sys.stdout.isatty() else _PIPED_WIDTH
        self.console = Console(width=width, markup=False, highlight=False, emoji=False)
        self._terminal = self.console.is_terminal

    def say(self, *lines: str, style: str = "") -> None:
        self.show(Text(printable(line), style) for line in lines)

    def show(self, items: Iterable[RenderableType]) -> None:
        if self.as_json:
            return
        for item in items:
            if self._terminal:
                self.console.print(item)
                continue
            if isinstance(item, Text):  # Rich would take longer over it than a rule over its case.
                text = item.plain
            else:
                with self.console.capture() as captured:
                    self.console.print(item)
                text = captured.get()
            print("\n".join(line.rstrip() for line in text.splitlines()), flush=True)

    def document(self, make: Callable[[], Mapping[str, object]]) -> None:
        if self.as_json:
            print(json.dumps({"format": RESULTS_FORMAT, **make()}, allow_nan=False))

    def gather(self, task: str, items: Iterable[T], total: int) -> list[T]:
        """Return the items, counted on a bar as they come. After Ctrl-C there are fewer."""
        done: list[T] = []
        with contextlib.suppress(KeyboardInterrupt), self.progress() as progress:
            progress(task, 0, total)
            for item in items:
                done.append(item)
                progress(task, len(done), total)
        return done

    @contextlib.contextmanager
    def progress(self) -> Iterator[Progress]:
        """Give a function that moves a bar, if there is a terminal."""
        shared = self._terminal and not self.as_json
        console = self.console if shared else Console(stderr=True)
        if not (shared or sys.stderr.isatty()):
            yield unwatched
            return
        columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
        tasks: dict[str, TaskID] = {}
        with Bar(
            *columns, console=console, transient=True, redirect_stdout=False, redirect_stderr=False
        ) as bar:

            def move(task: str, done: int, total: int) -> None:
                if task not in tasks:
                    tasks[task] = bar.add_task(task)
                bar.update(tasks[task], completed=done, total=total)

            yield move
