"""`physics-lab train`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from physics_lab.cli import options


def command(
    paths: Annotated[list[Path], typer.Argument(metavar="DATA", help="Files from `dataset`.")],
    output: options.Output,
    epochs: Annotated[int, typer.Option(metavar="N", min=1, help="Passes over the data.")] = 100,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Train the rule `learned` on data sets, into an NPZ file. Needs the extra `learn`."""
    from physics_lab.cli.screen import Screen
    from physics_lab.core.intervals import wilson
    from physics_lab.kinds.boxes import weights
    from physics_lab.scenario.files import atomic
    from physics_lab.work.learning import dataset, training

    atomic.require_outputs([output], paths)
    screen = Screen(as_json)
    with screen.progress() as progress:
        trained = training.train(paths, seed, epochs, progress)
    dataset.write_arrays(output, trained.network.to_arrays())

    accuracy = trained.right / trained.held_out
    low, high = wilson(trained.right, trained.held_out)
    screen.say(
        f"Trained on {trained.examples:,} stacks. Right on {accuracy:.1%} of {trained.held_out:,} "
        f"that were held out (95% interval {low:.1%} to {high:.1%}).",
        f"Next: {weights.VARIABLE}={shlex.quote(str(output))} "
        "physics-lab sweep stack --rule learned",
    )
    screen.document(
        lambda: {
            "output": str(output),
            "examples": trained.examples,
            "held_out": trained.held_out,
            "accuracy": accuracy,
            "interval": [low, high],
        }
    )
