"""`physics-lab dataset`."""

import contextlib
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from physics_lab.cli import options
from physics_lab.core import limits


def command(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT", help="A name ending in .jsonl or .npz.")
    ],
    kind: Annotated[str, typer.Argument(metavar="KIND", help="stack or jenga")] = "stack",
    cases: Annotated[
        int, typer.Option("--cases", "--count", metavar="N", min=1, help="How many to generate.")
    ] = 1000,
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
    """Write generated stacks with their verdicts, margins and collapse probabilities."""
    from physics_lab.cli.screen import Screen
    from physics_lab.core.versions import RESULTS_FORMAT, versions
    from physics_lab.kinds import kind_named
    from physics_lab.scenario.cases import parse_keys
    from physics_lab.scenario.files import atomic
    from physics_lab.show.terminal import plain
    from physics_lab.work.learning import dataset
    from physics_lab.work.learning.examples import Labeller
    from physics_lab.work.sweeping.source import Source
    from physics_lab.work.workers import Broken, Workers

    chosen = kind_named(kind)
    source = Source(chosen.name, seed, tuple(families or ()), edge, parse_keys(keys or []))
    labeller = Labeller(source, balanced, samples)
    labeller.check()
    dataset.check_name(output, cases)
    atomic.require_writable(output)

    screen = Screen(as_json)
    counts = Counter(dict.fromkeys(("stands", "falls", "marginal", "errors"), 0))

    def examples(workers: Workers) -> Iterator[dict[str, Any]]:
        with contextlib.suppress(KeyboardInterrupt), screen.progress() as progress:
            for index, outcome in enumerate(workers.map(labeller, range(cases))):
                if isinstance(outcome, Broken):
                    counts["errors"] += 1
                    print(f"error: case {index}: {outcome.cause}", file=sys.stderr)
                else:
                    counts[chosen.verdict(outcome)] += 1
                    yield outcome
                progress("Labelling", index + 1, cases)
        if counts.total() == counts["errors"]:  # Leave an earlier file as it was.
            raise typer.Exit(options.INTERRUPTED if counts.total() < cases else 1)

    with Workers(jobs, scheduler, timeout) as workers:
        dataset.write(output, examples(workers))

    written, interrupted = counts.total() - counts["errors"], counts.total() < cases
    tally = ", ".join(f"{word} {count:,}" for word, count in counts.items() if count)
    screen.show([plain(f"{'Interrupted. ' * interrupted}Wrote {written:,} to {output}: {tally}.")])
    summary = {"output": str(output), "cases": written, **counts, "interrupted": interrupted}
    screen.document(lambda: {"format": RESULTS_FORMAT, "versions": versions()} | summary)
    raise typer.Exit(options.INTERRUPTED if interrupted else int(counts["errors"] > 0))
