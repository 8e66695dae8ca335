"""`physics-lab levels`."""

from typing import Annotated

import typer

from physics_lab.cli import options


def command(
    count: Annotated[int, typer.Option(metavar="N", min=1, max=10_000, help="How many.")] = 6,
    seed: options.Seed = 0,
    save: options.Save = None,
    as_json: options.Json = False,
    jobs: options.Jobs = None,
) -> None:
    """Make bubble levels from easy to hard, each with a solution and a measured win rate."""
    import contextlib

    from rich.text import Text

    from physics_lab.cli.screen import Screen
    from physics_lab.core.versions import RESULTS_FORMAT
    from physics_lab.scenario.files import atomic
    from physics_lab.show.text import printable
    from physics_lab.work.levels import make_level, orders
    from physics_lab.work.play.match import each_of

    atomic.require_folder(save)
    screen = Screen(as_json)
    levels = []
    with contextlib.suppress(KeyboardInterrupt), screen.progress() as progress:
        progress("Making levels", 0, count)
        for level in each_of(make_level, orders(count, seed), jobs):
            levels.append(level)
            progress("Making levels", len(levels), count)

    entries = []
    screen.show([Text("level  grade   greedy wins    shots allowed  solution  file", "bold")])
    for number, level in enumerate(sorted(levels, key=lambda each: -each.wins), start=1):
        name = f"level-{number:0{max(2, len(str(count)))}}"
        path = save and str(atomic.write_new(save / f"{name}-{level.grade}.yaml", level.text(name)))
        entries.append({"name": name, "path": path} | level.to_json())
        wins = "{:.0%} ({:.0%}–{:.0%})".format(level.win_rate, *entries[-1]["interval"])
        shots = f"{len(level.colours):>11}  {len(level.solution):>8}"
        screen.show(
            [Text(f"{number:>5}  {level.grade:6}  {wins:15}  {shots}  {printable(path or '')}")]
        )
    if save is None:
        screen.show([Text("Add --save DIR to keep them.")])
    screen.document(lambda: {"format": RESULTS_FORMAT, "levels": entries})
    raise typer.Exit(options.INTERRUPTED if len(levels) < count else 0)
