"""The findings of a sweep in a terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from physics_lab.kinds.registry import space_of
from physics_lab.scenario.saving import scenario_text
from physics_lab.show.terminal import plain, table
from physics_lab.show.text import counted
from physics_lab.show.words import rate_cells
from physics_lab.work.sweeping.findings import Findings


def headline(findings: Findings) -> str:
    return f"{findings.rule} is wrong on {findings.disagreements:,} of {findings.cases:,} cases"


def remarks(findings: Findings) -> Iterator[str]:
    """Say each convention once, and what else the table of rates does not."""
    if findings.cases and not findings.checked:
        yield "Nothing was checked: there was no answer to compare in any case."
    for name, count in findings.conventions.items():
        cases = counted(count, "case")
        yield f"A convention, and no fault, in {cases}: {name}. {findings.advice(name)}"
    for fault in findings.rates():
        if advice := findings.advice(fault):
            yield f"Are the game's keys right? The fault '{fault}' may lie in them. {advice}"


def findings_in_text(findings: Findings) -> Iterator[RenderableType]:
    ending = " before it was interrupted" if findings.interrupted else ""
    yield plain(f"{headline(findings)}{ending}.", "bold")
    made = table("", "cases", "rate", "95% interval", numbers_from=1)
    rates = findings.rates()
    for fault, rate in rates.items():
        made.add_row(fault, *rate_cells(rate))
    for comparison, count in sorted(findings.counts.items()):
        if comparison not in rates:
            made.add_row(comparison, f"{count:,}")
    yield from ("", made)
    for note in remarks(findings):
        yield from ("", plain(note))
    for message in findings.errors:
        yield plain(f"error in {message}", "magenta")
    if not findings.counterexamples:
        return
    smallest = findings.counterexamples[0]
    space = space_of(smallest.case.kind)
    yield from (
        "",
        Text(f"The smallest counterexample ({space.unit}: {smallest.size}):", "bold"),
        "",
    )
    for line in scenario_text([smallest.case], smallest.why).splitlines():
        yield plain(f"    {line}", "dim" if line.startswith("#") else "")
    yield ""
    if space.in_mid_air(smallest.case):
        yield Text("It starts with something in mid-air. To shrink without that, add --grounded.")
    for path in findings.paths:
        yield plain(f"Saved {path}")
    if not findings.paths:
        yield Text("Add --save DIR to keep counterexamples as scenario files.")
