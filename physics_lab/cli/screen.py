"""Standard output and the progress bar."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterable, Iterator

from rich.console import Console, RenderableType
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TimeRemainingColumn
from rich.text import Text

_PIPED_WIDTH = 120


class Screen:
    """What a command prints. With `as_json`, text is dropped and one document is printed."""

    def __init__(self, as_json: bool = False) -> None:
        self._as_json = as_json
        width = None if sys.stdout.isatty() else _PIPED_WIDTH
        self.console = Console(width=width, markup=False, highlight=False, emoji=False)

    def show(self, items: Iterable[RenderableType]) -> None:
        if self._as_json:
            return
        for item in items:
            if self.console.is_terminal:
                self.console.print(item)
                continue
            with self.console.capture() as captured:
                self.console.print(item, soft_wrap=isinstance(item, Text))
            print("\n".join(line.rstrip() for line in captured.get().splitlines()), flush=True)

    def document(self, make: Callable[[], object]) -> None:
        if self._as_json:
            print(json.dumps(make(), allow_nan=False))

    @contextlib.contextmanager
    def progress(self) -> Iterator[Callable[[str, int, int], None]]:
        """Give a function of (stage, done, total) that moves a bar, if there is a terminal."""
        shared = self.console.is_terminal and not self._as_json
        console = self.console if shared else Console(stderr=True)
        if not (shared or sys.stderr.isatty()):
            yield lambda stage, done, total: None
            return
        columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
        stages: dict[str, TaskID] = {}
        with Progress(
            *columns, console=console, transient=True, redirect_stdout=False, redirect_stderr=False
        ) as bar:

            def move(stage: str, done: int, total: int) -> None:
                if stage not in stages:
                    stages[stage] = bar.add_task(stage)
                bar.update(stages[stage], completed=done, total=total)

            yield move
