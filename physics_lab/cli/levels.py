"""`physics-lab levels`."""

from typing import Annotated, Any

import typer

from physics_lab.cli import options


def command(
    game: Annotated[str, typer.Option(metavar="bubble|match3", help="The game.")] = "bubble",
    count: Annotated[int, typer.Option(metavar="N", min=1, max=10_000, help="How many.")] = 6,
    difficulty: Annotated[
        str | None,
        typer.Option(
            "--difficulty",
            "--grade",
            metavar="BAND",
            help="easy, medium, hard, or win rates such as 30-50%. [default: easy to hard]",
        ),
    ] = None,
    seed: options.Seed = 0,
    save: options.Save = None,
    as_json: options.Json = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Make levels, each with a solution and a measured win rate."""

    from physics_lab.cli.screen import Screen
    from physics_lab.core.errors import InputError, unknown
    from physics_lab.kinds.registry import folded_name
    from physics_lab.scenario.files import atomic
    from physics_lab.work.levels import bubble, match3
    from physics_lab.work.levels.level import orders
    from physics_lab.work.play.tasks import Venue

    makers = {"bubble": bubble.make_level, "match3": match3.make_level}
    if (kind := folded_name(game)) not in makers:
        raise InputError(unknown("game for levels", game, makers))
    wanted = orders(count, seed, difficulty)
    atomic.require_folder(save)
    screen = Screen(as_json)
    made = Venue(jobs, scheduler).each_of(makers[kind], wanted)
    levels = screen.gather("Making levels", made, count)

    entries: list[dict[str, Any]] = []
    noun = "shots" if kind == "bubble" else "moves"
    screen.say(f"level  grade   greedy wins    {noun} allowed  solution  file", style="bold")
    for number, level in enumerate(sorted(levels, key=lambda each: -each.wins), start=1):
        name = f"level-{number:0{max(2, len(str(count)))}}"
        path = save and str(atomic.write_new(save / f"{name}-{level.grade}.yaml", level.text(name)))
        entries.append({"name": name, "path": path} | level.to_json())
        wins = "{:.0%} ({:.0%}–{:.0%})".format(level.win_rate, *level.interval)
        shots = f"{level.allowed:>11}  {len(level.solution):>8}"
        screen.say(f"{number:>5}  {level.grade:6}  {wins:15}  {shots}  {path or ''}")
    if save is None:
        screen.say("Add --save DIR to keep them.")
    screen.document(lambda: {"levels": entries})
    raise typer.Exit(options.INTERRUPTED if len(levels) < count else 0)
