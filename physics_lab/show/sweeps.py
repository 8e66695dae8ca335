"""The findings of a sweep in a terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from physics_lab.core.answer import NOT_COMPARED
from physics_lab.kinds.registry import space_of
from physics_lab.scenario.saving import scenario_text
from physics_lab.show.terminal import plain, table
from physics_lab.show.text import counted
from physics_lab.show.words import rate_cells
from physics_lab.work.sweeping.findings import Findings


def headline(findings: Findings) -> str:
    if findings.cases and findings.nothing_checked:
        return f"{findings.rule} decided none of {counted(findings.cases, 'case')}"
    cases = counted(findings.cases, "case")
    return f"{findings.rule} is wrong on {findings.disagreements:,} of {cases}"


def remarks(findings: Findings) -> Iterator[str]:
    """Say each convention once, and what else the table of rates does not."""
    if findings.cases and findings.nothing_checked:
        yield findings.nothing_checked
    elif findings.declined:
        unchecked = counted(sum(findings.counts[word] for word in NOT_COMPARED), "case")
        yield f"Not checked in {unchecked}. {findings.declined}"
    if findings.survey:
        yield from (*findings.survey.remarks, *(flaw.why for flaw in findings.survey.flaws))
    for name, count in findings.conventions.items():
        cases = counted(count, "case")
        yield f"A convention, and no fault, in {cases}: {name}. {findings.advice(name)}"
    for fault, rate in findings.rates().items():
        if fault in findings.examples and not rate["count"]:
            yield f"The fault '{fault}' showed only in a case that was being shrunk."
        if rate["count"] and (advice := findings.advice(fault)):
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
    for fault, found in findings.examples.items():
        space = space_of(found.case.kind)
        heading = f"The smallest counterexample ({space.unit}: {found.size}): {fault}"
        yield from ("", plain(heading, "bold"), "")
        for line in scenario_text([found.case], found.why).splitlines():
            yield plain(f"    {line}", "dim" if line.startswith("#") else "")
    if findings.examples:
        yield ""
        yield from (plain(f"Saved {path}") for path in sorted(findings.paths + findings.opposites))
        if not findings.paths:
            yield Text("Add --save DIR to keep counterexamples as scenario files.")
        elif alone := len(findings.paths) - len(findings.opposites):
            yield Text(f"For {alone} of them, no case with the opposite answer was found.")
