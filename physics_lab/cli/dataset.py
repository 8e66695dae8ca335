"""`physics-lab dataset`."""

import sys
from typing import Annotated

import typer

from physics_lab.cli import options
from physics_lab.core import limits
from physics_lab.show.text import printable


def command(
    output: options.Output,
    kind: Annotated[str, typer.Argument(metavar="KIND", help="stack or jenga")] = "stack",
    cases: options.Cases = 1000,
    seed: options.Seed = 0,
    balanced: Annotated[
        bool, typer.Option("--balanced", help="Half stand and half fall, in each family.")
    ] = False,
    samples: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            max=1_000_000,
            help="Noisy builds behind each probability of collapse; 0 for none. [default: 100]",
        ),
    ] = None,
    families: options.Families = None,
    edge: options.Edge = False,
    keys: options.Keys = None,
    as_json: options.Json = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    timeout: options.Timeout = limits.CASE_SECONDS,
) -> None:
    """Write generated stacks with their verdicts, for training.

    Each also has its margin and its probability of collapse, and a tower has each block's load,
    looseness and outcome. OUT ends in .jsonl or .npz.
    """
    from physics_lab.cli.screen import Screen
    from physics_lab.core.versions import versions
    from physics_lab.kinds.registry import kind_named
    from physics_lab.scenario.cases import parse_keys
    from physics_lab.scenario.files import atomic
    from physics_lab.work.learning import dataset
    from physics_lab.work.learning.examples import Labeller
    from physics_lab.work.sweeping.source import Source
    from physics_lab.work.workers import Workers

    name = kind_named(kind).name
    source = Source(name, seed, tuple(families or ()), edge, parse_keys(keys))
    labeller = Labeller(source, balanced, samples)
    labeller.check()
    dataset.check_name(output, cases)
    atomic.require_outputs([output])

    screen = Screen(as_json)
    with Workers(jobs, scheduler, timeout) as workers, screen.progress() as progress:
        counts = dataset.make(output, labeller, cases, workers, progress, _complain)

    written, interrupted = counts.total() - counts["errors"], counts.total() < cases
    if not written:
        raise typer.Exit(options.INTERRUPTED if interrupted else 1)
    tally = ", ".join(f"{word} {count:,}" for word, count in counts.items() if count)
    screen.say(f"{'Interrupted. ' * interrupted}Wrote {written:,} to {output}: {tally}.")
    summary = {"output": str(output), "cases": written, **counts, "interrupted": interrupted}
    screen.document(lambda: {"versions": versions()} | summary)
    raise typer.Exit(options.INTERRUPTED if interrupted else int(counts["errors"] > 0))


def _complain(message: str) -> None:
    print(f"error: {printable(message)}", file=sys.stderr)
