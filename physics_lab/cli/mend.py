"""`physics-lab mend`."""

from pathlib import Path
from typing import Annotated

import typer

from physics_lab.cli import options
from physics_lab.core import limits
from physics_lab.core.errors import InputError


def command(
    source: Annotated[Path, typer.Argument(metavar="FILE", help="A scenario file of stacks.")],
    output: options.Output,
    keyword: options.Keyword = "",
    keys: options.Keys = None,
    engines: options.Engines = None,
    timeout: options.Timeout = limits.CASE_SECONDS,
    as_json: options.Json = False,
) -> None:
    """Change a plan that falls into one that holds."""
    from physics_lab.cli.screen import Screen
    from physics_lab.kinds.stack.case import StackCase
    from physics_lab.scenario.cases import parse_keys, with_keys
    from physics_lab.scenario.files import atomic
    from physics_lab.scenario.importers.imported import Imported
    from physics_lab.scenario.loader import locate
    from physics_lab.show.registry import wording_of
    from physics_lab.show.repairs import headline, repair_json, repair_lines
    from physics_lab.work.judge import Judge
    from physics_lab.work.mending.repair import mend

    settings, located, cases = parse_keys(keys), locate([source], keyword), []
    for found in located:
        case = with_keys(found.case, settings)
        if not isinstance(case, StackCase):
            cause = f"{case.name!r} is a {case.kind} case, and only stacks can be mended."
            raise InputError(f"{found.place()}: {cause} Choose the stacks with -k.")
        cases.append(case)
    atomic.require_outputs([output], {found.path for found in located})
    screen, repairs = Screen(as_json), []
    judge = Judge(wording_of, ["stack"], engines=engines or (), jobs=1, timeout=timeout)
    with judge, screen.progress() as progress:
        for done, case in enumerate(cases):
            progress("Mending", done, len(cases))
            repairs.append(mend(case, judge))
            screen.say(*repair_lines(repairs[-1]))
    failed = sum(repair.outcome == "not mended" for repair in repairs)
    written = failed < len(repairs)
    if written:
        notes = [headline(repair) for repair in repairs]
        Imported([repair.case for repair in repairs], notes).save(output, source, "Mended")
    left = f" What was not mended ({failed} of {len(repairs)}) is in it as it was."
    screen.say(f"Wrote {output}.{left if failed else ''}" if written else "Nothing was written.")
    saved = str(output) if written else None
    screen.document(lambda: {"output": saved, "cases": list(map(repair_json, repairs))})
    raise typer.Exit(1 if failed else 0)
